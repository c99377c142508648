"""Writing a loader's records as Parquet."""

import gc
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from kb.batches import batches
from kb.build.schema import PARQUET_OPTIONS, RECORD_SCHEMA
from loaders.reader import Columns
from loaders.records import Record

_ROWS_IN_A_GROUP = 60_000


def write_records(runs: Iterable[Columns | Iterator[Record]], path: Path) -> None:
    waiting: list[pa.RecordBatch] = []
    rows = 0
    with pq.ParquetWriter(path, RECORD_SCHEMA, **PARQUET_OPTIONS) as writer:
        # A batch holds no cycles, and the collector would walk it again and again while it grows.
        gc.disable()
        try:
            for batch in _as_arrow(runs):
                waiting.append(batch)
                if (rows := rows + len(batch)) >= _ROWS_IN_A_GROUP:
                    writer.write_batch(pa.concat_batches(waiting))
                    waiting, rows = [], 0
                    gc.collect(0)
        finally:
            gc.enable()
        if waiting:
            writer.write_batch(pa.concat_batches(waiting))


def _as_arrow(runs: Iterable[Columns | Iterator[Record]]) -> Iterator[pa.RecordBatch]:
    for run in runs:
        if isinstance(run, dict):
            yield _from_columns(run)
        else:
            for records in batches(run, _ROWS_IN_A_GROUP):
                yield pa.RecordBatch.from_struct_array(pa.array(records, pa.struct(RECORD_SCHEMA)))


def _from_columns(columns: Columns) -> pa.RecordBatch:
    values = [columns.get(name, Record._field_defaults.get(name)) for name in Record._fields]
    rows = min(len(column) for column in values if isinstance(column, list))
    arrays = [
        pa.array(column, kind, size=rows) if isinstance(column, list) else pa.repeat(pa.scalar(column, kind), rows)
        for column, kind in zip(values, RECORD_SCHEMA.types, strict=True)
    ]
    return pa.record_batch(arrays, schema=RECORD_SCHEMA)
