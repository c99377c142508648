"""Coining terms that no dictionary has."""

from __future__ import annotations

import os
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from kb.api.base import NO_LIMITS, Languages, PathLike, codes
from kb.api.completion import CompletionMethods
from kb.api.formation import FormationMethods
from kb.api.terminology import Consent, Paths, layout_of, targets_of
from kb.coining.request import DEFINITION_AND_TERM, Coining, LanguageModel
from kb.errors import InputError
from kb.lookup.limits import Limits

if TYPE_CHECKING:
    from kb.coining.task import Examples
    from kb.terminology.completing import Completion


class CoiningMethods(CompletionMethods, FormationMethods):
    def coin(
        self,
        terminology: Paths,
        from_lang: str,
        to_lang: Languages,
        *,
        examples: Paths = (),
        examples_langs: Languages = None,
        model: PathLike | LanguageModel | None = None,
        mode: str = DEFINITION_AND_TERM,
        all: bool = False,
        top: int = 3,
        min_confidence: float = 0,
        classifier: PathLike | None = None,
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
        limits: Limits = NO_LIMITS,
    ) -> Completion:
        """Coin terms for the concepts that lack one. They are stored and written as those of `complete` are.

        `examples` are stored terminologies or files that have both languages. `model` names a Hugging Face model, a
        folder or an endpoint.
        """
        from kb.coining.coining import Coiner
        from kb.completion.request import Request
        from kb.files import check_destination
        from kb.terminology.exporting import Destination

        if len(sources := codes(from_lang)) != 1 or not (targets := targets_of(to_lang)):
            raise InputError("Name the one language to coin from with --from, and the language to coin in with --to.")
        asked = model if model is None or isinstance(model, LanguageModel) else LanguageModel(os.fspath(model))
        if asked and asked.cache:
            check_destination(Path(asked.cache))
        request = Request(sources, all, top=top, min_confidence=min_confidence)
        coining = Coining(sources[0], all, mode, top, min_confidence, asked, limits)
        to = Destination(Path(output), format, overwrite) if output else None
        classifiers = {one.lang: found for one in targets if (found := self._classifier(one.lang, classifier))}
        coiner = Coiner(
            self.database, coining, self._examples(examples, examples_langs, to.path if to else None), classifiers
        )
        layout = layout_of(langs, columns, header, sheet, separators)
        return self._complete(terminology, layout, targets, request, to, name, yes, adopt, coiner)

    def _examples(self, examples: Paths, langs: Languages, output: Path | None) -> list[Examples]:
        """Files are read together, so that one for each language makes whole concepts."""
        from kb.coining.task import Examples
        from kb.terminology.completing import stored_subject, subject_of_files
        from kb.terminology.loading import is_file

        given = [examples] if isinstance(examples, str | os.PathLike) else list(examples)
        found = [
            Examples(str(one), stored_subject(self.database, str(one)).concepts) for one in given if not is_file(one)
        ]
        paths = [Path(one) for one in given if is_file(one)]
        if output and output.exists() and any(path.exists() and output.samefile(path) for path in paths):
            raise InputError(f"{output} holds the examples. Give -o another file.")
        if paths and (files := self._files(paths, layout_of(langs, None, None, None, None))):
            found.append(Examples(", ".join(path.name for path in paths), subject_of_files(files).concepts))
        return found
