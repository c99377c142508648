"""What a build records in the database besides the graph: its sources, and which build it is."""

import os
from collections.abc import Callable, Sequence
from typing import NamedTuple

from kb.build.caches import Cache
from kb.build.properties import NODE_KEYS
from kb.build.recipe import Recipe
from kb.errors import HomeError
from kb.store.connection import Connection, Run


class Stamp(NamedTuple):
    build: str
    home: str
    sources: list[dict[str, str]]
    turn: str

    @classmethod
    def of(cls, recipe: Recipe, caches: Sequence[Cache]) -> "Stamp":
        described = [cache.source._asdict() | {"fingerprint": cache.fingerprint} for cache in caches]
        sources = [{key: row[key] for key in NODE_KEYS["Source"]} for row in described]
        return cls(recipe.name, recipe.home.id, sources, os.urandom(8).hex())

    @property
    def names(self) -> list[str]:
        return [source["name"] for source in self.sources]

    def is_on(self, connection: Connection) -> bool:
        """Whether the stored sources are described so already."""
        stored = {source["name"]: source for source in connection.read("build/stored_sources")[0][0]}
        return all(source.items() <= stored.get(source["name"], {}).items() for source in self.sources)

    def take_turn(self, connection: Connection) -> None:
        """Stop any other home's build of this database at its next transaction."""
        connection.write("build/enter", new_turn=self.turn)

    def transact(self, connection: Connection, work: Callable[[Run], object]) -> None:
        def in_turn(run: Run) -> None:
            if run("build/enter", new_turn=None)[0][0] != self.turn:
                raise HomeError("Another build of this database has taken over. Build again when it has ended.")
            work(run)

        connection.transact(in_turn, new_epoch=True)

    def begin(self, run: Run) -> None:
        run("build/mark", build=None, home=self.home, links=0)
        self.put_sources(run)

    def put_sources(self, run: Run) -> None:
        run("build/put_sources", sources=self.sources)

    def finish(self, run: Run) -> None:
        run("build/retire_sources", names=self.names, our_keys=NODE_KEYS["Source"])
        run("build/mark", build=self.build, home=self.home, links=run("store/count_links")[0][0])
