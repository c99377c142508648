"""The rows that `segment` returns."""

from typing import NamedTuple


class Segmented(NamedTuple):
    text: str
    probabilities: list[float]  # of each of its boundaries, in order, being of the kind written


class Doubt(NamedTuple):
    line: int
    before: str
    label: str  # none, morpheme or word
    after: str
    probability: float  # of that label
    word: float  # of a word boundary here
    morpheme: float  # of a boundary within a word


class FoundWord(NamedTuple):
    text: str
    score: float  # the mean chance of a token's edges, and of no word boundary between them
    frequency: int
    morphemes: list[str]  # its most frequent analysis


class SegmentationScore(NamedTuple):
    level: str  # words or morphemes
    lines: str  # all, or the rest: those that were not given as sentences
    boundary_precision: float
    boundary_recall: float
    boundary_f1: float
    token_precision: float
    token_recall: float
    token_f1: float
    type_precision: float
    type_recall: float
    type_f1: float
    token_length: float
    type_length: float
    tokens: int
    types: int
