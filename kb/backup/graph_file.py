"""A whole database as a file, written and loaded over Bolt, for a server whose own files are out of reach.

It is a run of MessagePack frames: the schema, then batches of nodes, then batches of links.
"""

from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Any

import msgspec
import numpy as np

from kb.backup.values import as_plain, from_plain
from kb.batches import batches
from kb.build.carry import add_schema, read_schema
from kb.progress import Progress
from kb.store.connection import Connection
from kb.store.marker import RESTORING, STORE_FORMAT, create_schema

GRAPH_FILE = "graph.msgpack"
_BATCH = 10_000
_LENGTH_BYTES = 8


def write_graph(connection: Connection, path: Path, progress: Progress) -> None:
    total = connection.read("backup/count")[0][0]
    with path.open("wb") as file, progress.step("Reading the database", total) as advance:
        _put(file, "schema", read_schema(connection))
        for kind in ("nodes", "links"):
            for rows in batches(connection.stream(f"backup/{kind}"), _BATCH):
                _put(file, kind, [[*row[:-1], as_plain(row[-1])] for (row,) in rows])
                advance(len(rows))


def load_graph(connection: Connection, path: Path | None, progress: Progress) -> None:
    """Replace all that the database holds. Until that is done, its marker makes other commands refuse it."""
    connection.write("backup/begin", format=RESTORING)
    with progress.step("Emptying the database"):
        for query in ("backup/delete_links", "backup/delete_nodes"):
            while connection.write(query, most=_BATCH)[0][0]:
                pass
        for kind, query in (("CONSTRAINT", "carry/constraints"), ("INDEX", "carry/indexes")):
            for name, _ in connection.read(query):
                connection.execute(f"DROP {kind} `{name.replace('`', '``')}`")
    marker = _load(connection, path, progress) if path else {}
    create_schema(connection)
    # Another store counts its transactions from elsewhere.
    connection.write("backup/finish", marker={"format": STORE_FORMAT} | marker | {"sealed": None})


def _load(connection: Connection, path: Path, progress: Progress) -> dict[str, Any]:
    """Returns the marker's properties, which are set last."""
    schema, marker, ids = {}, {}, _Ids()
    with progress.step("Loading the database", path.stat().st_size) as advance:
        for kind, rows, size in _frames(path):
            if kind == "schema":
                schema = rows
            elif kind == "nodes":
                for old_id, _, properties in (row for row in rows if "Yamtg" in row[1]):
                    marker = from_plain(properties)
                    ids.add([old_id], [connection.read("backup/marker_id")[0][0]])
                rows = [row for row in rows if "Yamtg" not in row[1]]
                nodes = [[labels, from_plain(properties)] for _, labels, properties in rows]
                ids.add([row[0] for row in rows], connection.write("backup/create_nodes", nodes=nodes)[0][0])
            else:
                ends = ids.new([row[:2] for row in rows])
                links = [[*pair, row[2], from_plain(row[3])] for pair, row in zip(ends, rows, strict=True)]
                connection.write("backup/create_links", links=links)
            advance(size)
    with progress.step("Indexing"):
        add_schema(connection, schema)
    return marker


class _Ids:
    """Each node's new id by its old one, in arrays: a dictionary of 19 million would take gigabytes."""

    def __init__(self) -> None:
        self._old, self._new = array("q"), array("q")
        self._order = np.zeros(0, np.intp)

    def add(self, old: list[int], new: list[int]) -> None:
        self._old.extend(old)
        self._new.extend(new)

    def new(self, pairs: list[list[int]]) -> list[list[int]]:
        """-1, which matches no node, for one that someone made while the backup was read."""
        old, new = np.asarray(self._old), np.asarray(self._new)
        if len(self._order) != len(old):
            self._order = np.argsort(old)
        places = self._order[np.minimum(np.searchsorted(old, pairs, sorter=self._order), len(old) - 1)]
        return list(np.where(old[places] == pairs, new[places], -1).tolist())


def _put(file: IO[bytes], kind: str, rows: object) -> None:
    frame = msgspec.msgpack.encode([kind, rows])
    file.write(len(frame).to_bytes(_LENGTH_BYTES) + frame)


def _frames(path: Path) -> Iterator[tuple[str, Any, int]]:
    with path.open("rb") as file:
        while size := int.from_bytes(file.read(_LENGTH_BYTES)):
            kind, rows = msgspec.msgpack.decode(file.read(size))
            yield kind, rows, size
