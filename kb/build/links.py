"""Sorting attestations and folding them into one row a link, in NumPy, which is several times as fast as SQL here."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from kb.batches import batches
from kb.build.properties import LINK_KEYS, PARALLEL_LISTS
from kb.build.schema import LINK_SCHEMA, PARQUET_OPTIONS

# Each parallel list but `directions`, and the column of the attestations that it gathers.
_GATHERED = {
    "pos": "pos",
    "senses": "sense",
    "ranks": "rank",
    "glosses": "gloss",
    "implicit": "implicit",
    "frequencies": "frequency",
}

_REPETITIVE = ["type", "relation", "score", "sources.list.element", *(f"{key}.list.element" for key in PARALLEL_LISTS)]
_ORDER_SCHEMA = pa.schema(
    {"a": "int32", "b": "int32", "type": "string", "relation": "string", "source": "int16"}
    | {"strength": "float32", "turned": "bool", "pos": "string", "sense": "int32", "rank": "int32"}
    | {"gloss": "string", "implicit": "bool", "frequency": "int32"}
)
_ORDER = [(name, "descending" if name == "strength" else "ascending") for name in _ORDER_SCHEMA.names]
_BATCH = 120_000
# Each thread holds a part in memory, and the one writer cannot keep up with more.
_MOST_THREADS = 4


def write_links(parts: Sequence[Path], names: Sequence[str], nodes: int, file: Path) -> NDArray[np.bool_]:
    """`parts` are folders of attestations, by range of `a`. Returns which nodes have a link."""
    source_names = pa.array(["", *names], pa.string())
    is_linked = np.zeros(nodes, bool)
    threads = min(pa.cpu_count(), _MOST_THREADS)
    options = {"use_dictionary": _REPETITIVE, "write_statistics": ["a", "type"], **PARQUET_OPTIONS}
    with pq.ParquetWriter(file, LINK_SCHEMA, **options) as writer, ThreadPoolExecutor(threads) as pool:
        for some_parts in batches(parts, threads):
            for links in chain.from_iterable(pool.map(lambda part: list(_links_of(part, source_names)), some_parts)):
                is_linked[links["a"].to_numpy()] = is_linked[links["b"].to_numpy()] = True
                writer.write_batch(links)
    return is_linked


def _links_of(part: Path, source_names: pa.Array) -> Iterator[pa.RecordBatch]:
    files = [pq.ParquetFile(file, read_dictionary=["relation", "pos"]) for file in part.iterdir()]
    rows = pa.concat_tables(
        file.read([*_ORDER_SCHEMA.names, "rule"], use_threads=False) for file in files
    ).unify_dictionaries()
    rows = rows.combine_chunks().to_batches()[0]
    # Not while reading: DuckDB pads an enum's dictionary with repeats, which puts PyArrow's indices out.
    rows = rows.drop_columns("type").append_column("type", rows["type"].dictionary_encode())
    order = _in_order(rows)
    starts = rows["a"].to_numpy()[order]
    # A node's links are never cut apart.
    for some in np.split(order, np.searchsorted(starts, starts[_BATCH::_BATCH])):
        if len(some):
            yield _fold(rows.take(some), source_names)


def _in_order(rows: pa.RecordBatch) -> NDArray[np.intp]:
    """The rows that the filter keeps, by link and source, the strongest first. Ties fall the same way each time."""
    kept = np.flatnonzero(rows["rule"].is_null().to_numpy(zero_copy_only=False))
    pairs = (rows["a"].to_numpy().astype(np.int64) << 32 | rows["b"].to_numpy())[kept]
    by_pair = np.argsort(pairs)
    order, repeats = kept[by_pair], np.diff(pairs[by_pair]) == 0
    if repeats.any():
        # Most pairs have one attestation, and only the others need the slow sort by many columns.
        shared = np.flatnonzero(np.append(repeats, False) | np.append(False, repeats))
        keys = rows.select([name for name, _ in _ORDER]).take(order[shared])
        order[shared] = order[shared][pc.sort_indices(pa.Table.from_batches([keys]).cast(_ORDER_SCHEMA), _ORDER)]
    return order


def _fold(rows: pa.RecordBatch, source_names: pa.Array) -> pa.RecordBatch:
    relations = rows["relation"].indices.fill_null(-1)
    starts_link = _changes(rows["a"], rows["b"], rows["type"].indices, relations)
    starts_source = starts_link | _changes(rows["source"])
    best = np.flatnonzero(starts_source)
    said = rows.take(best)
    firsts = np.flatnonzero(starts_link[best])
    links = said.select(["a", "b", "type", "relation"]).take(firsts)

    # A source counts once in each direction, by its strongest attestation.
    strength, turned = rows["strength"].to_numpy().astype(float), rows["turned"].to_numpy(zero_copy_only=False)
    opposite = turned != turned[best][np.cumsum(starts_source) - 1]
    strength_back = np.maximum.reduceat(strength * opposite, best)
    doubt = np.multiply.reduceat((1 - strength[best]) * (1 - strength_back), firsts)
    directions = np.where(turned[best], -1, 1) * np.where(np.logical_or.reduceat(opposite, best), 2, 1)

    def has_no(key: str) -> NDArray[np.bool_]:
        by_type = np.array([key not in LINK_KEYS[name] for name in links["type"].dictionary.to_pylist()])
        return by_type[links["type"].indices.to_numpy()]  # type: ignore[no-any-return]

    offsets = pa.array(np.append(firsts, len(best)), pa.int32())
    lengths = np.diff(offsets)
    columns = dict(zip(links.schema.names, links.columns, strict=True))
    columns["sources"] = pa.ListArray.from_arrays(offsets, source_names.take(said["source"]))
    columns["score"] = pa.array((1 - doubt).round(3), mask=has_no("score"))
    for key, silent in PARALLEL_LISTS.items():
        values = said[_GATHERED[key]] if key in _GATHERED else pa.array(directions)
        values = values.cast(LINK_SCHEMA.field(key).type.value_type).fill_null(silent)
        says = np.logical_or.reduceat(pc.not_equal(values, silent).to_numpy(zero_copy_only=False), firsts)
        columns[key] = _lists(values, lengths, says & ~has_no(key))
    return pa.record_batch(columns).cast(LINK_SCHEMA)


def _lists(values: pa.Array, lengths: NDArray[np.int32], wanted: NDArray[np.bool_]) -> pa.ListArray:
    """The values cut into lists, with null for those not wanted."""
    offsets = pa.array(np.append(0, np.cumsum(lengths * wanted)), pa.int32())
    return pa.ListArray.from_arrays(offsets, values.filter(np.repeat(wanted, lengths)), mask=pa.array(~wanted))


def _changes(*columns: pa.Array) -> NDArray[np.bool_]:
    """Which rows differ from the one before in any of the columns."""
    differs = np.zeros(len(columns[0]), bool)
    differs[0] = True
    for values in (column.to_numpy() for column in columns):
        differs[1:] |= values[1:] != values[:-1]
    return differs
