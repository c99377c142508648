"""Completing a terminology."""

from __future__ import annotations

import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kb.api.base import NO_LIMITS, Base, Languages, PathLike, codes
from kb.api.terminology import Consent, Paths, confirmer, layout_of, paths_of, targets_of
from kb.errors import InputError
from kb.lookup.limits import Limits

if TYPE_CHECKING:
    from kb.completion.back_translation import BackTranslation
    from kb.completion.clustering import Clustering
    from kb.completion.estimating import Estimate
    from kb.completion.proposing import Request
    from kb.terminology.completing import Completion, Proposer
    from kb.terminology.document import Layout
    from kb.terminology.exporting import Destination
    from kb.terminology.loading import Files
    from loaders.languages import Tag


class CompletionMethods(Base):
    def complete(
        self,
        terminology: Paths,
        to_lang: Languages,
        *,
        from_langs: Languages = None,
        all: bool = False,
        method: str | None = None,
        top: int = 3,
        min_confidence: float = 0.3,
        output: PathLike | None = None,
        format: str | None = None,
        overwrite: bool = False,
        name: str | None = None,
        langs: Languages = None,
        columns: Mapping[str, str] | None = None,
        header: int | None = None,
        sheet: str | None = None,
        separators: str | None = None,
        yes: Consent = False,
        adopt: bool = False,
        settings: BackTranslation | Clustering | None = None,
        limits: Limits = NO_LIMITS,
        corpus: str | None = None,
    ) -> Completion:
        """Propose terms for the concepts that lack one, of a stored terminology or of files.

        A stored one keeps the proposals for review, and `name` stores the files first. `output` gets the file with the
        proposals added. `corpus` names a stored one, whose candidates in the target are preferred.
        """
        from kb.terminology.exporting import Destination

        targets = _targets(to_lang)
        request = _request(from_langs, all, method, top, min_confidence, settings, limits)
        to = Destination(Path(output), format, overwrite) if output else None
        layout = layout_of(langs, columns, header, sheet, separators)
        proposer = None if corpus is None else self._corpus_proposer(corpus, targets, request)
        return self._complete(terminology, layout, targets, request, to, name, yes, adopt, proposer)

    def _corpus_proposer(self, corpus: str, targets: list[Tag], request: Request) -> Proposer:
        from kb.corpus.corroborating import Usage, propose_with
        from kb.corpus.reading import candidates_in, read_candidates

        found = {target.lang: read_candidates(self.database, corpus, target.lang) for target in targets}
        if not any(found.values()):
            candidates_in(self.database, corpus, targets[0].lang)  # says which languages it has
        for lang in (lang for lang, terms in found.items() if not terms):
            self.progress.warn(f"{corpus} has no candidates in {lang}, which is completed without it.")
        usages = {lang: Usage(corpus, terms) for lang, terms in found.items() if terms}
        return partial(propose_with, self.database, usages, request)

    def _complete(
        self,
        terminology: Paths,
        layout: Layout,
        targets: list[Tag],
        request: Request,
        to: Destination | None,
        name: str | None,
        yes: Consent,
        adopt: bool,
        proposer: Proposer | None = None,
    ) -> Completion:
        from kb.terminology.completing import check, complete, stored_subject, subject_of_files
        from kb.terminology.store.importing import check_name, store_files

        if not (files := self._files(terminology, layout)):
            if name and name != terminology:
                raise InputError(f"{terminology!r} is no file, and --name stores a file. Leave --name out.")
            subject = stored_subject(self.database, str(terminology))
            return complete(self.database, subject, targets, request, to, proposer)
        subject = subject_of_files(files)
        if name is None:
            return complete(self.database, subject, targets, request, to, proposer)
        check_name(name)
        check(self.database, subject, targets, request, to, proposer)
        imported, ids = store_files(self.database, name, files, keep=False, confirm=confirmer(yes), adopt=adopt)
        stored = stored_subject(self.database, name)
        subject = replace(stored, understood_as=subject.understood_as, original=subject.original, ids=ids)
        completion = complete(self.database, subject, targets, request, to, proposer)
        completion.imported = imported
        return completion

    def estimate(
        self,
        terminology: Paths,
        to_lang: Languages,
        *,
        from_langs: Languages = None,
        all: bool = False,
        method: str | None = None,
        min_confidence: float = 0.3,
        langs: Languages = None,
        columns: Mapping[str, str] | None = None,
        header: int | None = None,
        sheet: str | None = None,
        separators: str | None = None,
        settings: BackTranslation | Clustering | None = None,
        limits: Limits = NO_LIMITS,
    ) -> list[Estimate]:
        """The precision and coverage to expect of `complete`. Nothing is stored."""
        from kb.completion.estimating import estimate
        from kb.terminology.completing import check, stored_subject, subject_of_files
        from kb.terminology.tags import own_tag

        targets = _targets(to_lang)
        request = _request(from_langs, all, method, 1, min_confidence, settings, limits)
        files = self._files(terminology, layout_of(langs, columns, header, sheet, separators))
        subject = subject_of_files(files) if files else stored_subject(self.database, str(terminology))
        check(self.database, subject, targets, request, None)
        each = partial(estimate, concepts=subject.concepts, request=request, progress=self.progress)
        return [row for one in targets for row in self.database.use(partial(each, target=own_tag(one, subject.tags)))]

    def _files(self, terminology: Paths, layout: Layout) -> Files | None:
        """None for the name of a stored terminology."""
        from kb.terminology.loading import is_file, read_files

        if isinstance(terminology, str | os.PathLike) and not is_file(terminology):
            return None
        return read_files(paths_of([terminology]), layout, self.progress)


def _targets(to_lang: Languages) -> list[Tag]:
    if not (targets := targets_of(to_lang)):
        raise InputError("Name the language to complete with --to.")
    return targets


def _request(
    from_langs: Languages,
    all: bool,
    method: str | None,
    top: int,
    min_confidence: float,
    settings: object,
    limits: Limits,
) -> Request:
    from kb.completion.proposing import Request

    chosen: dict[str, Any] = {key: one for key, one in (("method", method), ("settings", settings)) if one}
    return Request(codes(from_langs), all, top=top, min_confidence=min_confidence, limits=limits, **chosen)
