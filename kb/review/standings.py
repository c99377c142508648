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


class Standings:
    """A concept's row is its place in the file."""

    def __init__(self, connection: Connection, stored: Stored, tag: Tag) -> None:
        self.tag = tag
        self._name, self._steps = stored.name, stored.steps
        self._written = list({str(tag), tag.lang if tag == Tag(tag.lang) else str(tag)})
        self._written += [str(own) for own in stored.tags if own == tag]
        with paused_collector():
            found = sorted(self._read(connection, None), key=itemgetter(0))
        self.ids: list[str] = [row[1] for row in found]
        self.rows = {id: row for row, id in enumerate(self.ids)}
        self.method_codes = {NO_PROPOSAL: 0}
        self.lacks = np.zeros(len(found), bool)
        self.confidence = np.zeros(len(found))  # NaN with no proposal
        self.method = np.zeros(len(found), np.int64)
        self._put(found)

    @property
    def waiting(self) -> NDArray[np.bool_]:
        return np.logical_or(self.lacks, self.method > 0)

    def catch_up(self, connection: Connection, stored: Stored) -> bool:
        """With the steps of review since, in any process. False if there were too many to tell."""
        missed = stored.steps - self._steps
        if missed <= 0:
            return True
        if missed > len(stored.touched) or "" in (ids := stored.touched[-missed:]):
            return False
        self.reread(connection, list(set(ids)))
        self._steps = stored.steps
        return True

    def reread(self, connection: Connection, ids: Sequence[str]) -> None:
        known = [self.rows[id] for id in ids if id in self.rows]
        found = [row for row in self._read(connection, ids) if row[1] in self.rows]
        self.lacks[known], self.method[known], self.confidence[known] = False, 0, np.nan
        self._put(found)

    def _read(self, connection: Connection, ids: Sequence[str] | None) -> list[list[Any]]:
        return list(connection.read("review/standings", name=self._name, ids=ids, tags=self._written)[0][0])

    def _put(self, found: Sequence[Sequence[Any]]) -> None:
        rows, codes = [self.rows[row[1]] for row in found], self.method_codes
        self.lacks[rows] = [row[2] for row in found]
        self.confidence[rows] = np.clip(np.array([row[3] for row in found], float), 0, 1)
        self.method[rows] = [0 if row[3] is None else codes.setdefault(row[4] or "", len(codes)) for row in found]
