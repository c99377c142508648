"""A file of predictions: the rows that `coin` or `complete` prints, or any table with an id and a text."""

import json
from collections.abc import Iterator, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from kb.coining.formation.analyses import Case
from kb.coining.scoring import scored_words
from kb.coining.task import entries_of
from kb.errors import InputError
from kb.progress import Progress
from kb.terminology.model import DEPRECATED, Concept
from kb.text.stop_words import general_stop_words
from loaders.files import open_text
from loaders.formulas import unguarded
from loaders.languages import Tag, find_language
from loaders.table import guess_delimiter, split_rows
from loaders.text import tidy

_IDS = "concept", "id"


def read_predictions(path: Path, field: str, lang: str) -> dict[str, str]:
    """Each concept's first prediction in the language, by its id."""
    found: dict[str, str] = {}
    for row in _rows(path):
        row = {name.strip().lower(): value for name, value in row.items()}
        id = next((row[name] for name in _IDS if name in row), None)
        if id is None or field.lower() not in row:
            raise InputError(
                f"{path} needs a `concept` or `id`, and `{field}`, in each row. One has only: {', '.join(row)[:300]}. "
                "Name the predictions' field with --field."
            )
        is_first = str(row.get("rank") or 1).strip() in ("1", "1.0", "1,0")
        if is_first and (not row.get("lang") or find_language(str(row["lang"])) == lang):
            found.setdefault(tidy(str(id)), tidy(str(row[field.lower()] or "")))
    return found


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with open_text(path) as stream:
        text = stream.read()
    if text.lstrip().startswith("{"):
        for number, line in enumerate(text.split("\n"), 1):
            try:
                yield from [{**json.loads(line)}] if line.strip() else ()
            except (ValueError, TypeError, RecursionError):
                raise InputError(f"{path}, line {number}, is no JSON object. Give one a line, or a CSV file.") from None
        return
    rows = (row.cells for row in split_rows(text, guess_delimiter(text), path) if any(map(str.strip, row.cells)))
    header = next((cells for cells in rows if {cell.strip().lower() for cell in cells}.intersection(_IDS)), None)
    if not header:
        raise InputError(f"{path} has no column headed `concept` or `id`. Add a header, as `coin --format csv` does.")
    for cells in rows:
        yield dict.fromkeys(header, "") | dict(zip(header, map(unguarded, cells), strict=False))


def cases_of(
    predictions: Mapping[str, str], concepts: Sequence[Concept], from_lang: str, target: Tag, progress: Progress
) -> list[Case]:
    """The reference's concepts that have both a prediction and a term to check it by."""
    entries = entries_of(concepts, from_lang, target)
    cases = [
        Case(entry.term, entry.answer, predictions[entry.id], _terms_in_use(concept, target.lang))
        for entry, concept in zip(entries, concepts, strict=True)
        if entry.answer and entry.id in predictions
    ]
    if not cases:
        raise InputError(
            f"No prediction has the id of a concept that has a term in {target}. Check --reference and --to."
        )
    unpredicted = sum(bool(entry.answer) for entry in entries) - len(cases)
    if unpredicted or len(predictions) > len(cases):
        progress.warn(
            f"Left out: {unpredicted:,} of the reference's terms that have no prediction, and "
            f"{len(predictions) - len(cases):,} predictions that have no term to be checked by."
        )
    return cases


def _terms_in_use(concept: Concept, lang: str) -> list[str]:
    return [label.text for label in concept.labels if label.tag.lang == lang and label.status != DEPRECATED]


def read_stop_words(path: str | PathLike[str] | None, lang: str) -> set[str]:
    """With no file, the language's commonest words."""
    if not path:
        return set(general_stop_words(lang))
    with open_text(Path(path)) as stream:
        return set(scored_words(tidy(stream.read()), ()))
