"""What has changed from one snapshot to another."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from kb.build.engine import Engine, open_engine, sql
from kb.build.snapshot import Snapshot
from kb.memory import Memory
from kb.progress import Progress

_BATCH = 10_000


class Difference:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        counts = "SELECT count(*), (SELECT count(*) FROM meaning_to_describe) FROM change"
        self.links, self.meanings = engine.sql(counts).fetchall()[0]

    def batches(self, view: str) -> Iterator[list[dict[str, Any]]]:
        """The rows of `link_to_put`, `link_to_remove` or `meaning_to_describe`."""
        for batch in self._engine.table(view).to_arrow_reader(_BATCH):
            yield batch.to_pylist()


@contextmanager
def compare(old: Snapshot, new: Snapshot, progress: Progress, memory: Memory) -> Iterator[Difference]:
    with open_engine(new.read_summary()["links"], new.folder, memory) as engine:
        with progress.step("Comparing with the last build"):
            old.attach(engine, "old_")
            new.attach(engine)
            engine.execute(sql("difference"))
        yield Difference(engine)
