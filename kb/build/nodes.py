"""Writing a snapshot's nodes."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from kb.build.engine import Engine, sql
from kb.build.schema import NODE_SCHEMA, PARQUET_OPTIONS
from kb.build.snapshot import Snapshot
from loaders.text import key_of

_BATCH = 120_000


def write_nodes(engine: Engine, snapshot: Snapshot, is_linked: NDArray[np.bool_]) -> None:
    """Those that still have a link, in the order of their ids."""

    def linked(batch: pa.RecordBatch) -> pa.RecordBatch:
        return batch.filter(is_linked[batch["id"].to_numpy()])

    with pq.ParquetWriter(snapshot.nodes, NODE_SCHEMA, use_dictionary=["lang", "pos"], **PARQUET_OPTIONS) as writer:
        for meanings in map(linked, engine.sql(sql("meanings")).to_arrow_reader(_BATCH)):
            writer.write_batch(meanings.cast(NODE_SCHEMA))
        for terms in map(
            linked, engine.sql("SELECT id, lang, text FROM node WHERE lang <> ''").to_arrow_reader(_BATCH)
        ):
            if len(terms):
                nothing = pa.nulls(len(terms), pa.string())
                writer.write_batch(
                    pa.record_batch([*terms.columns, _keys(terms), nothing, nothing], schema=NODE_SCHEMA)
                )


def _keys(terms: pa.RecordBatch) -> pa.Array:
    """A language's terms are folded as one text, a line each: no term has a line end, and no rule looks across one."""
    runs = pc.run_end_encode(terms["lang"])
    texts = pc.binary_join(pa.ListArray.from_arrays([0, *runs.run_ends.to_pylist()], terms["text"]), "\n")
    folded = pa.array(map(key_of, texts.to_pylist(), runs.values.to_pylist()), pa.string())
    return pc.split_pattern(folded, "\n").flatten()
