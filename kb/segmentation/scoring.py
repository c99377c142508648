"""The paper's measures: boundaries, tokens and types, pooled over the sentences."""

from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from typing import NamedTuple

from kb.segmentation.lines import MORPHEME, WORD, Letters
from kb.segmentation.rows import SegmentationScore


class Attempt(NamedTuple):
    letters: Letters
    found: Sequence[int]  # the label before each letter
    right: Sequence[int]


class _Units(NamedTuple):
    boundaries: set[tuple[int, int]]
    tokens: dict[tuple[int, int, int], str]


def score(attempts: Sequence[Attempt], lines: str) -> Iterator[SegmentationScore]:
    for level, least in (("words", WORD), ("morphemes", MORPHEME)):
        found = _units([(letters, labels) for letters, labels, _ in attempts], least)
        right = _units([(letters, labels) for letters, _, labels in attempts], least)
        types = set(found.tokens.values())
        yield SegmentationScore(
            level,
            lines,
            *_agreement(found.boundaries, right.boundaries),
            *_agreement(set(found.tokens), set(right.tokens)),
            *_agreement(types, set(right.tokens.values())),
            round(sum(map(len, found.tokens.values())) / len(found.tokens), 2),
            round(sum(map(len, types)) / len(types), 2),
            len(found.tokens),
            len(types),
        )


def _units(sentences: Sequence[tuple[Letters, Sequence[int]]], least: int) -> _Units:
    units = _Units(set(), {})
    for number, (letters, labels) in enumerate(sentences):
        inner = [gap for gap, label in enumerate(labels) if gap and label >= least]
        units.boundaries.update((number, gap) for gap in inner)
        for start, end in pairwise([0, *inner, len(letters)]):
            units.tokens[number, start, end] = "".join(letters[start:end])
    return units


def _agreement(found: Set[object], right: Set[object]) -> tuple[float, float, float]:
    """Precision, recall and F1. Two empty sets agree."""
    if not found and not right:
        return 1.0, 1.0, 1.0
    both = len(found & right)
    precision, recall = both / max(len(found), 1), both / max(len(right), 1)
    return round(precision, 4), round(recall, 4), round(2 * both / (len(found) + len(right)), 4)
