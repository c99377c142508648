"""The concepts to coin for and the examples to learn from. What is hidden is taken out here."""

import hashlib
import json
from collections.abc import Sequence
from typing import NamedTuple

from kb.coining.request import DEFINITION, TERM, Coining
from kb.coining.terms import Entry
from kb.completion.phrases.frequencies import Frequencies
from kb.completion.ranker.labels import plain_label
from kb.errors import InputError
from kb.terminology.model import DEPRECATED, NO_TAG, PREFERRED, Concept, Label, tags_meant_by
from loaders.languages import Tag, language_name
from loaders.text import fold, plain

_DEFINITIONS_SAMPLED = 200


class Examples(NamedTuple):
    name: str
    concepts: Sequence[Concept]


class Task(NamedTuple):
    target: Tag
    wanted: dict[int, Entry]  # by the index of their concept
    refused: dict[int, set[str]]  # the keys of rejected and deprecated terms
    examples: list[Entry]
    record: dict[str, object]  # of the examples, for the evidence
    had_term: int


def set_task(concepts: Sequence[Concept], given: Sequence[Examples], target: Tag, request: Coining) -> Task:
    own = entries_of(concepts, request.from_lang, target)
    wanted = {index: entry for index, entry in enumerate(own) if request.all or not entry.answer}
    examples = [] if request.all else [entry for entry in own if entry.term and entry.answer]
    names = ["its own terms"] * bool(examples) + [one.name for one in given]
    # A concept is never its own example, though another may have the same source term.
    itself = {entry[:3] for entry in wanted.values() if entry.answer}
    itself_by_id = {(entry.term, entry.id) for entry in wanted.values() if entry.answer}
    for name, its in given:
        if not (pairs := [one for one in entries_of(its, request.from_lang, target) if one.term and one.answer]):
            raise InputError(
                f"No concept of {name} has terms in both {language_name(request.from_lang)} and {target}, so it gives "
                "no examples. Check --examples, --from and --to, and that its columns are headed by their languages."
            )
        examples += [one for one in pairs if one[:3] not in itself and (one.term, one.id) not in itself_by_id]
    examples = list({one[:3]: one for one in examples}.values())
    digest = hashlib.sha256(json.dumps(sorted(one[:3] for one in examples)).encode()).hexdigest()[:12]
    if request.mode == TERM:
        examples = [one._replace(definition="") for one in examples]
    visible = {index: in_mode(entry, request.mode)._replace(answer="") for index, entry in wanted.items()}
    return Task(
        target,
        {index: entry for index, entry in visible.items() if entry.term or entry.definition},
        {index: keys for index in wanted if (keys := _refused(concepts[index], target, request))},
        examples,
        {"from": names, "count": len(examples), "digest": digest},
        len(concepts) - len(wanted),
    )


def in_mode(entry: Entry, mode: str) -> Entry:
    """A concept that has only one of the two keeps that one."""
    if not (entry.term and entry.definition):
        return entry
    return entry._replace(definition="") if mode == TERM else entry._replace(term="") if mode == DEFINITION else entry


def entries_of(concepts: Sequence[Concept], from_lang: str, target: Tag) -> list[Entry]:
    meant = tags_meant_by(target, {label.tag for concept in concepts for label in concept.labels})
    defined_in = {one.tag for concept in concepts for one in concept.definitions if one.tag.lang == target.lang}
    if _are_untagged_in_target(concepts, from_lang, target.lang):
        defined_in.add(NO_TAG)
    return [
        Entry(
            _first([label for label in concept.labels if label.tag.lang == from_lang]),
            next((plain(one.text, target.lang) for one in concept.definitions if one.tag in defined_in), ""),
            _first([label for label in concept.labels if label.tag in meant]),
            concept.id,
        )
        for concept in concepts
    ]


def _first(labels: list[Label]) -> str:
    usable = sorted((one for one in labels if one.status != DEPRECATED), key=lambda one: one.status != PREFERRED)
    return plain(plain_label(usable[0].text) or usable[0].text, usable[0].tag.lang) if usable else ""


def _are_untagged_in_target(concepts: Sequence[Concept], from_lang: str, to_lang: str) -> bool:
    """A column headed only `definition` is in the language, of the two, in which its words are commoner."""
    texts = [one.text for concept in concepts for one in concept.definitions if one.tag == NO_TAG]
    if not (words := " ".join(texts[:_DEFINITIONS_SAMPLED]).split()):
        return False
    ours, theirs = (Frequencies(lang).of_all(words).mean() for lang in (to_lang, from_lang))
    # NaN stands for a language with no frequencies. Running text has a mean of about 5 in its own language.
    return bool(ours > theirs or (ours > 4 and not theirs > 0) or (theirs < 2.5 and not ours > 0))


def _refused(concept: Concept, target: Tag, request: Coining) -> set[str]:
    turned_down = [label for label in concept.labels if label.status == DEPRECATED and not request.all]
    return {
        fold(one.text, target.lang) for one in (*turned_down, *concept.rejected) if tags_meant_by(target, [one.tag])
    }
