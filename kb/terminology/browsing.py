"""Looking around a stored terminology without reading all of it."""

from collections.abc import Sequence
from typing import NamedTuple

from kb.lookup.headwords import keys_in_any_language
from kb.store.connection import Connection
from kb.terminology.model import PREFERRED, Concept, Label
from kb.terminology.store.reading import Stored, read_concepts, stored_from
from kb.terminology.tags import stored_tag
from loaders.languages import Tag
from loaders.text import fold, tidy

_MOST_MATCHES = 300  # that are ranked


class Outline(NamedTuple):
    name: str
    concepts: int
    tags: list[str]
    targets: list[str]  # the tags that it was completed in
    files: list[str]  # that it was imported from


class Twig(NamedTuple):
    """A concept in a tree or a list, under one of its terms."""

    concept: str
    text: str
    tag: str
    narrower: int


class Coverage(NamedTuple):
    """How many concepts stand where in one language. The four add up to all."""

    tag: str
    imported: int
    reviewed: int
    proposed: int
    missing: int


def outlines(connection: Connection) -> list[Outline]:
    found = [(stored_from(name, said), size) for name, said, size in connection.read("terminology/outlines")]
    return [
        Outline(one.name, size, list(map(str, one.tags)), list(map(str, one.targets)), one.files) for one, size in found
    ]


def narrower(
    connection: Connection, stored: Stored, *, parent: str | None, tags: Sequence[Tag], skip: int, limit: int
) -> list[Twig]:
    rows = connection.read("terminology/narrower", name=stored.name, parent=parent, skip=skip, limit=limit)
    counts = {row[0]: row[1] for row in rows}

    def twig(concept: Concept) -> Twig:
        label = min(concept.labels, key=lambda one: (one.tag not in tags, one.status != PREFERRED), default=None)
        return _twig(concept, label, counts[concept.id])

    return list(map(twig, read_concepts(connection, stored.name, list(counts))))


def search(connection: Connection, stored: Stored, *, text: str, limit: int) -> list[Twig]:
    if not (keys := keys_in_any_language(text)):
        return []
    rows = connection.read("terminology/search", name=stored.name, text=tidy(text), keys=keys, most=_MOST_MATCHES)
    counts = {row[0]: row[1] for row in rows}

    def distance(label: Label) -> tuple[int, int]:
        own = fold(label.text, label.tag.lang)
        kinds = (0 if own == key else 1 if own.startswith(key) else 2 if key in own else 3 for key in keys)
        return min(kinds), len(own)

    ranked = []
    for concept in read_concepts(connection, stored.name, list(counts)):
        label = min(concept.labels, key=distance, default=None)
        closeness = distance(label) if label and concept.id != tidy(text) else (0, 0)
        ranked.append((closeness, _twig(concept, label, counts[concept.id])))
    return [twig for _, twig in sorted(ranked, key=lambda pair: pair[0])[:limit]]


def _twig(concept: Concept, label: Label | None, narrower: int) -> Twig:
    return Twig(concept.id, label.text if label else concept.id, str(label.tag) if label else "", narrower)


def coverage(connection: Connection, stored: Stored) -> list[Coverage]:
    counts = {str(tag): [0, 0, 0] for tag in stored.tags}
    for written, kind, concepts in connection.read("terminology/coverage", name=stored.name):
        counts.setdefault(str(stored_tag(written)), [0, 0, 0])[kind] += concepts
    size = next((one.concepts for one in outlines(connection) if one.name == stored.name), 0)
    return [Coverage(tag, own[0], own[1], own[2], max(0, size - sum(own))) for tag, own in counts.items()]
