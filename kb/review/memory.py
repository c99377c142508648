"""What a process keeps of one terminology's queue, from one import or completion to the next."""

import threading
from collections.abc import Callable
from typing import TypeVar

import numpy as np

from kb.home import Home
from kb.review import saving
from kb.review.standings import FIELDS, Standings
from kb.store.connection import Connection
from kb.terminology.store.reading import Stored
from loaders.languages import Tag

Kept = TypeVar("Kept")

FEWEST_SAVED = 2000  # concepts; fewer are read in well under a tenth of a second
_STEPS_BETWEEN_SAVES = 50  # the database remembers 100
_MOST_KEPT = 32


class Memory:
    """Hold its lock from before reading the `Stored` that it is given."""

    def __init__(self, home: Home) -> None:
        self.lock = threading.Lock()
        self._home = home
        self._stamp: str | None = None
        self._may_load = True
        self._standings: dict[str, Standings] = {}
        self._kept: dict[object, object] = {}

    def begin(self, stored: Stored, *, refresh: bool) -> None:
        self._may_load = not refresh
        if refresh or stored.stamp != self._stamp:
            self._stamp, self._standings, self._kept = stored.stamp, {}, {}

    def keep(self, key: object, make: Callable[[], Kept]) -> Kept:
        value = self._kept.pop(key) if key in self._kept else make()
        self._kept[key] = value
        if len(self._kept) > _MOST_KEPT:
            del self._kept[next(iter(self._kept))]
        return value  # type: ignore[return-value]

    def standings(self, connection: Connection, stored: Stored, tag: Tag) -> Standings:
        known = self._standings.get(str(tag)) or self._load(stored, tag)
        if not (known and known.catch_up(connection, stored)):
            self._save(stored, known := Standings.read(connection, stored, tag))
        elif known.unsaved_steps >= _STEPS_BETWEEN_SAVES:
            self._save(stored, known)
        self._standings[str(tag)] = known
        return known

    def _load(self, stored: Stored, tag: Tag) -> Standings | None:
        saved = saving.load(self._home, stored, tag) if self._may_load else None
        return (
            Standings(tag, saved.mark, saved.ids, saved.methods, np.frombuffer(saved.table, FIELDS)) if saved else None
        )

    def _save(self, stored: Stored, one: Standings) -> None:
        one.unsaved_steps = 0
        if stored.stamp and len(one.ids) >= FEWEST_SAVED:
            table = np.rec.fromarrays([one.lacks, one.level, one.method], dtype=FIELDS).tobytes()
            saved = saving.Saved(saving.FORMAT, stored.stamp, one.mark, one.ids, list(one.method_codes), table)
            saving.save(self._home, stored, one.tag, saved)
