"""The rows that the API's look-ups return."""

from typing import Any, NamedTuple


class Translation(NamedTuple):
    query: str
    text: str
    lang: str
    score: float
    sources: list[str]


class Proposal(NamedTuple):
    concept: str
    text: str
    lang: str
    rank: int
    confidence: float
    method: str
    evidence: dict[str, Any]


class DroppedLink(NamedTuple):
    source: str
    rule: str
    lang1: str
    text1: str
    lang2: str  # "" where text2 is a meaning's id
    text2: str


class Statistic(NamedTuple):
    section: str
    item: str  # the source, pair of languages or degree that the figure is of
    figure: str
    before: float | None  # before filtering
    after: float | None


class QueryResult(list[dict[str, Any]]):
    """A query's rows, each by its column names."""

    def __init__(self, columns: list[str], rows: list[dict[str, Any]]) -> None:
        super().__init__(rows)
        self.columns = columns
        self.changes: dict[str, int] = {}  # what a write did: nodes_created…
        self.hints: list[str] = []  # why it may have found nothing


class Formation(NamedTuple):
    text: str
    labels: list[str]  # of compound, neoclassical, prefix, suffix and syntagm


class Finding(NamedTuple):
    """One figure of an analysis of predictions."""

    analysis: str
    group: str
    terms: int
    exact: float | None  # the share of exact matches
    f1: float | None  # of the words; for a process, of the label
    mean: float | None = None
