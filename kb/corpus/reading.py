"""Reading stored corpora."""

from collections.abc import Callable
from typing import TypeVar

from kb.corpus.rows import CorpusRow, CorpusTerm
from kb.errors import InputError
from kb.store.connection import Connection
from kb.store.database import Database
from loaders.languages import language_name
from loaders.text import fold

Result = TypeVar("Result")

_ALL = 2**31 - 1


def list_corpora(database: Database) -> list[CorpusRow]:
    return [CorpusRow(*row) for row in database.read("corpus/list")] if database.exists() else []


def corpus_names(database: Database) -> list[str]:
    return [name for (name,) in database.read("corpus/names")] if database.exists() else []


def use_corpus(database: Database, name: str, work: Callable[[Connection], Result]) -> Result:
    """Do `work` if there is such a corpus, or say which there are."""
    if name not in (known := corpus_names(database)):
        there = f"The corpora are: {', '.join(known)}." if known else "Make one with `yamtg extract PATH --into NAME`."
        raise InputError(f"No corpus {name!r}. {there}")
    return database.use(work)


def read_candidates(
    database: Database,
    name: str,
    lang: str | None = None,
    *,
    min_score: float | None = None,
    containing: str = "",
    lacking: str | None = None,
    offset: int = 0,
    limit: int | None = None,
) -> list[CorpusTerm]:
    """The best first. `lacking` names a stored terminology, whose terms are left out."""
    if offset < 0 or (limit or 0) < 0:
        raise InputError("The offset and the limit cannot be negative.")
    filters = {"lang": lang, "min_score": min_score, "containing": fold(containing, lang or ""), "lacking": lacking}
    page = {"offset": min(offset, _ALL), "limit": _ALL if limit is None else min(limit, _ALL)}
    rows = use_corpus(database, name, lambda to: to.read("corpus/candidates", name=name, **filters, **page))
    return [CorpusTerm(text, own, said.pop("score", 0.0), said.pop("frequency", 0), said) for text, own, said in rows]


def candidates_in(database: Database, name: str, lang: str) -> list[CorpusTerm]:
    """As `read_candidates`, where having none is an error."""
    if found := read_candidates(database, name, lang):
        return found
    has = ", ".join(language_name(row.lang) for row in list_corpora(database) if row.name == name and row.lang)
    raise InputError(
        f"The corpus {name!r} has no candidates in {language_name(lang)}{f', only in {has}' if has else ''}. "
        f"Add some with `yamtg extract PATH --lang {lang} --into NAME`."
    )
