"""Stored corpora, and accepting their candidates."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Sequence

from kb.api.base import NO_LIMITS, Base, Languages, codes
from kb.corpus.rows import Accepted, Candidate, CorpusRow, CorpusTerm, TermPair
from kb.errors import InputError
from kb.lookup.limits import Limits
from loaders.languages import language

ALIGNED = 0.55  # the least score of a pair; see docs/corpora.md


class Corpora:
    """`base.corpus`: the subcommands of `yamtg corpus`."""

    def __init__(self, base: Base) -> None:
        self._base = base

    def store(self, name: str, lang: str, candidates: Iterable[Candidate], *, adopt: bool = False) -> int:
        """Replace the corpus's candidates in this language, all or nothing. Returns how many it now has there."""
        from kb.corpus.storing import store_candidates

        return store_candidates(self._base.database, name, language(lang), candidates, adopt=adopt)

    def list(self) -> builtins.list[CorpusRow]:
        """A row for each corpus and language."""
        from kb.corpus.reading import list_corpora

        return list_corpora(self._base.database)

    def show(
        self,
        name: str,
        lang: str | None = None,
        *,
        min_score: float | None = None,
        containing: str = "",
        lacking: str | None = None,
        offset: int = 0,
        limit: int | None = None,
    ) -> builtins.list[CorpusTerm]:
        """A page of candidates, the best first. `lacking` names a stored terminology, whose terms are left out."""
        from kb.corpus.reading import read_candidates
        from kb.terminology.store.reading import use_stored

        database, code = self._base.database, language(lang) if lang else None
        if lacking is not None:
            use_stored(database, lacking, lambda *_: None)
        return read_candidates(
            database,
            name,
            code,
            min_score=min_score,
            containing=containing,
            lacking=lacking,
            offset=offset,
            limit=limit,
        )

    def accept(
        self,
        name: str,
        terms: str | Sequence[str] = (),
        *,
        into: str,
        lang: str | None = None,
        min_score: float | None = None,
        top: int | None = None,
    ) -> Accepted:
        """Make a concept of each named candidate, or of the best ones, in a terminology that may be new."""
        from kb.corpus.accepting import accept, chosen

        texts = [terms] if isinstance(terms, str) else terms
        if bool(texts) == (min_score is not None or top is not None):
            raise InputError("Either name the candidates to accept, or give --min-score or --top.")
        candidates = self.show(name, lang, min_score=min_score, limit=top)
        candidates = chosen(candidates, texts, name) if texts else candidates
        return accept(self._base.database, into, [[one] for one in candidates])

    def align(
        self,
        name: str,
        other: str | None = None,
        *,
        langs: Languages = None,
        min_score: float = ALIGNED,
        limits: Limits = NO_LIMITS,
    ) -> builtins.list[TermPair]:
        """Pair the candidates of two languages that the graph links, whole or by parts. They may be in two corpora."""
        from kb.corpus.aligning import align

        first, second = self._sides(name, other, langs)
        return [pair for pair in align(self._base.database, first, second, limits) if pair.score >= min_score]

    def accept_pairs(self, name: str, pairs: Sequence[TermPair], other: str | None = None, *, into: str) -> Accepted:
        """Make a concept of each pair that `align` gave. One that has either term already gains the other."""
        from kb.corpus.accepting import accept

        terms = {(one.text, one.lang): one for corpus in {name, other or name} for one in self.show(corpus)}
        groups = [[terms.get(key) or CorpusTerm(*key, 0, 0, {}) for key in (pair[:2], pair[2:4])] for pair in pairs]
        return accept(self._base.database, into, groups)

    def _sides(self, name: str, other: str | None, langs: Languages) -> builtins.list[builtins.list[CorpusTerm]]:
        from kb.corpus.reading import candidates_in, use_corpus

        database, names = self._base.database, (name, other or name)
        for corpus in names:
            use_corpus(database, corpus, lambda _: None)
        present = [row.lang for corpus in dict.fromkeys(names) for row in self.list() if row.name == corpus]
        two = codes(langs) or present
        if len(two) != 2 or two[0] == two[1]:
            raise InputError(
                f"Aligning takes two languages, and there are candidates in: {', '.join(present)}. Extract another "
                "language into the corpus, name a second corpus, or choose two with --langs."
            )
        return [candidates_in(database, corpus, lang) for corpus, lang in zip(names, two, strict=True)]

    def delete(self, name: str) -> None:
        """With the terms that nothing else uses. What was accepted into a terminology stays there."""
        from kb.corpus.storing import delete_corpus
        from kb.thesaurus.storing import forget_neighbors

        delete_corpus(self._base.database, name)
        forget_neighbors(self._base.database, name)


class CorpusMethods(Base):
    @property
    def corpus(self) -> Corpora:
        return Corpora(self)
