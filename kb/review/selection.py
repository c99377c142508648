"""Which part of the review queue is asked for, and in which order."""

from typing import NamedTuple

ORDERS = ("surest", "doubtful", "method", "branch", "position")
NO_PROPOSAL = "none"  # stands for a method


class Selection(NamedTuple):
    """A part of the queue. A concept's confidence and method are those of its first proposal."""

    min_confidence: float | None = None
    max_confidence: float | None = None
    method: str | None = None  # "none" for the concepts with no proposal
    branch: str | None = None  # a concept's id, for it and all under it


EVERYTHING = Selection()
