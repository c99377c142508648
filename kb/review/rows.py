"""What the review queue returns."""

from typing import NamedTuple

from kb.terminology.model import Concept, Proposed
from loaders.languages import Tag


class ReviewItem(NamedTuple):
    """A concept that awaits a term in one language."""

    concept: Concept
    tag: Tag
    proposals: list[Proposed]  # undecided, the best first; there may be none
    parents: list[Concept]
    cursor: str  # as `after`, it asks for the items that follow this one


class Threshold(NamedTuple):
    """What accepting in bulk from a confidence up would do."""

    confidence: float
    accepted: int
    expected_errors: float


class ReviewSummary(NamedTuple):
    waiting: int
    selected: int  # of those
    methods: dict[str, int]  # of all that wait
    thresholds: list[Threshold]  # within the selection, for each hundredth
