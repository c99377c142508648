"""Reading the graph out of Neo4j into a snapshot, for when no build's snapshot can be trusted to match it."""

from collections.abc import Iterable, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from kb.batches import batches
from kb.build.engine import open_engine, sql
from kb.build.properties import PARALLEL_LISTS
from kb.build.schema import LINK_SCHEMA, NODE_SCHEMA
from kb.build.snapshot import Snapshot
from kb.files import file_pattern
from kb.memory import Memory
from kb.progress import Advance, Progress
from kb.store.connection import Connection

_BATCH = 50_000


def dump(
    connection: Connection, snapshot: Snapshot, loaded: Sequence[str] | None, progress: Progress, memory: Memory
) -> Snapshot:
    """Every link of the four types that builds make or, given `loaded`, those that name one of these sources."""
    nodes, links = snapshot.folder / "stored-nodes.parquet", snapshot.folder / "stored-links.parquet"
    total = connection.read("store/count_links")[0][0]
    with progress.step("Reading the stored graph", total) as advance:
        node_rows = (tuple(row[0]) for row in connection.stream("graph/nodes"))
        _write(str(nodes), NODE_SCHEMA.set(0, pa.field("id", pa.string())), node_rows, lambda _: None)
        link_rows = (_link_row(*row[0]) for row in connection.stream("graph/links", loaded=loaded))
        link_schema = LINK_SCHEMA.set(0, pa.field("a", pa.string())).set(1, pa.field("b", pa.string()))
        _write(str(links), link_schema, link_rows, advance)
        with open_engine(total, snapshot.folder, memory) as engine:
            engine.read_parquet(file_pattern(nodes)).create_view("stored_node")
            engine.read_parquet(file_pattern(links)).create_view("stored_link")
            engine.execute(sql("renumber"))
            engine.table("node").write_parquet(str(snapshot.nodes))
            engine.table("link").write_parquet(str(snapshot.links))
    nodes.unlink()
    links.unlink()
    return snapshot


def _link_row(start: str, end: str, link_type: str, properties: dict[str, Any]) -> tuple[object, ...]:
    """Users may have put a value of any type under our keys; such a value counts as absent."""

    def list_of(key: str, kind: type) -> list[Any] | None:
        values = properties.get(key)
        values = values if isinstance(values, list) else [values]
        return values if all(type(value) is kind for value in values) else None

    relation, score = properties.get("type"), properties.get("score")
    return (
        start,
        end,
        link_type,
        relation if link_type == "RELATED" and isinstance(relation, str) else None,
        list_of("sources", str) or [],
        float(score) if isinstance(score, int | float) else None,
        *(list_of(key, type(silent)) if key in properties else None for key, silent in PARALLEL_LISTS.items()),
    )


def _write(file: str, schema: pa.Schema, rows: Iterable[tuple[object, ...]], advance: Advance) -> None:
    with pq.ParquetWriter(file, schema) as writer:
        for batch in batches(rows, _BATCH):
            writer.write_batch(pa.RecordBatch.from_struct_array(pa.array(batch, pa.struct(schema))))
            advance(len(batch))
