"""Where each concept of a terminology stands in one language, as arrays that are filtered and sorted in no time."""

from collections.abc import Sequence
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from kb.review.selection import NO_PROPOSAL
from kb.store.connection import Connection
from kb.terminology.collector import paused_collector
from kb.terminology.store.reading import Stored
from loaders.languages import Tag

LEVELS = 1_000_000  # of confidence
# A level is 0 with no proposal, and else 1 more than the confidence in LEVELS.
FIELDS = np.dtype([("lacks", bool), ("level", "<i4"), ("method", "<i2")])
_MARK_LENGTH = 8


class Standings:
    """A concept's row is its place in the file. `mark` is the last step of review that they take in."""

    def __init__(self, tag: Tag, mark: str, ids: list[str], methods: list[str], table: NDArray[Any]) -> None:
        self.tag, self.mark, self.ids = tag, mark, ids
        self.rows = dict(zip(ids, range(len(ids)), strict=True))
        self.method_codes = {method: code for code, method in enumerate(methods)}
        self.lacks, self.level, self.method = (table[name].copy() for name in ("lacks", "level", "method"))
        self.unsaved_steps = 0

    @classmethod
    def read(cls, connection: Connection, stored: Stored, tag: Tag) -> "Standings":
        with paused_collector():
            found = sorted(_read(connection, stored, tag, None), key=itemgetter(0))
        ids = [row[1] for row in found]
        standings = cls(tag, _last_mark(stored), ids, [NO_PROPOSAL], np.zeros(len(ids), FIELDS))
        standings._put(found)
        return standings

    @property
    def waiting(self) -> NDArray[np.bool_]:
        return np.asarray(self.lacks | (self.level > 0))

    def catch_up(self, connection: Connection, stored: Stored) -> bool:
        """With the steps of review since, in any process. False if there were too many, or one too large, to tell."""
        if self.mark == _last_mark(stored):
            return True
        if self.mark not in stored.touched:
            return False
        ids = [step[_MARK_LENGTH:] for step in stored.touched[stored.touched.index(self.mark) + 1 :]]
        if "" in ids:
            return False
        self.reread(connection, stored, list(set(ids)))
        self.mark = _last_mark(stored)
        self.unsaved_steps += len(ids)
        return True

    def reread(self, connection: Connection, stored: Stored, ids: Sequence[str]) -> None:
        known = [self.rows[id] for id in ids if id in self.rows]
        found = [row for row in _read(connection, stored, self.tag, ids) if row[1] in self.rows]
        self.lacks[known] = self.level[known] = self.method[known] = 0
        self._put(found)

    def _put(self, found: Sequence[Sequence[Any]]) -> None:
        rows, codes = [self.rows[row[1]] for row in found], self.method_codes
        self.lacks[rows] = [row[2] for row in found]
        self.level[rows] = [0 if row[3] is None else level_of(row[3]) for row in found]
        self.method[rows] = [0 if row[3] is None else codes.setdefault(row[4] or "", len(codes)) for row in found]


def level_of(confidence: float) -> int:
    return 1 + round(LEVELS * min(confidence, 1))


def _last_mark(stored: Stored) -> str:
    return "".join(stored.touched[-1:])


def _read(connection: Connection, stored: Stored, tag: Tag, ids: Sequence[str] | None) -> list[list[Any]]:
    # A link that a user wrote may have no tag, and then goes by its term's language.
    written = {str(tag), *(str(own) for own in stored.tags if own == tag), *[tag.lang] * (tag == Tag(tag.lang))}
    return list(connection.read("review/standings", name=stored.name, ids=ids, tags=list(written))[0][0])
