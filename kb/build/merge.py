"""Merging the caches into one filtered graph."""

import tempfile
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from kb.build.engine import Engine, open_engine, sql
from kb.build.filters import Filter
from kb.build.links import write_links
from kb.build.nodes import write_nodes
from kb.build.rules import TOO_FEW_LINKS, TOO_MANY_LINKS, rules_of
from kb.build.schema import RECORD_SCHEMA
from kb.build.snapshot import Snapshot
from kb.errors import HomeError
from kb.files import file_pattern, write_json
from kb.memory import UNCAPPED, Memory
from kb.progress import Progress

_RECORDS_IN_A_PART = 700_000
_STEPS = 6


def merge(
    inputs: Mapping[str, Sequence[Path]],
    chosen: Filter,
    snapshot: Snapshot,
    progress: Progress,
    memory: Memory = UNCAPPED,
) -> None:
    """`inputs` are each source's files of records."""
    names = list(inputs)
    records = count_records(file for files in inputs.values() for file in files)
    with (
        open_engine(records, snapshot.folder, memory) as engine,
        tempfile.TemporaryDirectory(dir=snapshot.folder) as scratch,
        progress.step("Merging and filtering", _STEPS) as advance,
    ):
        engine.execute("SET VARIABLE names = ?::VARCHAR[]", [names])
        engine.execute("SET partitioned_write_max_open_files = 200")
        attach_records(engine, list(inputs.values()))
        _attach_aliases(engine)
        engine.execute(sql("statements"))
        advance(1)
        forms = engine.sql("SELECT count(*) FROM form").fetchall()[0][0]
        parts = _attest(engine, chosen, Path(scratch), 1 + forms * _RECORDS_IN_A_PART // max(records, 1))
        engine.execute(sql("dropped"), [str(snapshot.dropped)])
        advance(2)
        is_linked = write_links(parts, names, forms, snapshot.links)
        advance(2)
        write_nodes(engine, snapshot, is_linked)
        snapshot.attach(engine, "merged_")
        write_json(snapshot.summary, _summary(engine, names))
        advance(1)


def count_records(files: Iterable[Path]) -> int:
    records = 0
    for file in files:
        try:
            records += pq.read_metadata(file).num_rows
        except pa.ArrowInvalid:
            raise HomeError(f"A cache is damaged. Delete the folder {file.parent}, and build again.") from None
    return records


def attach_records(engine: Engine, sources: Sequence[Sequence[Path]]) -> None:
    """Show the sources' files as the view `record`, whose `source` counts from 1."""
    files = [(number, file) for number, its_files in enumerate(sources) for file in its_files]
    if files:
        engine.execute("SET VARIABLE files = ?", [[file_pattern(file) for _, file in files]])
        engine.execute("SET VARIABLE source_of_file = ?", [[number + 1 for number, _ in files]])
        engine.execute(
            "CREATE VIEW record AS SELECT *, getvariable('source_of_file')[file_index::INTEGER + 1] AS source "
            "FROM read_parquet(getvariable('files'), hive_partitioning = false)"
        )
    else:
        engine.register("record", RECORD_SCHEMA.append(pa.field("source", pa.int32())).empty_table())


def _attach_aliases(engine: Engine) -> None:
    same = engine.sql("SELECT meaning, min(target) FROM record WHERE relation = 'same_as' GROUP BY meaning").fetchall()
    aliases = _chain_ends(dict(same))
    columns = {"id": list(aliases), "stored": list(aliases.values())}
    engine.register("alias", pa.table({name: pa.array(values, pa.string()) for name, values in columns.items()}))


def _chain_ends(same_as: dict[str, str]) -> dict[str, str]:
    """Each meaning's id after all the maps: its own, to its ILI, to WordNet 3.0's. A cycle meets at its least."""
    ends: dict[str, str] = {}
    for start in same_as:
        chain: dict[str, None] = {}
        at = start
        while at in same_as and at not in chain and at not in ends:
            chain[at] = None
            at = same_as[at]
        end = min(list(chain)[list(chain).index(at) :]) if at in chain else ends.get(at, at)
        ends.update(dict.fromkeys(chain, end))
    return ends


def _attest(engine: Engine, chosen: Filter, scratch: Path, span: int) -> list[Path]:
    """Make the view `attestation`: each record between node ids, with the rule that drops it, if one does."""
    langs = [lang for (lang,) in engine.sql("SELECT DISTINCT lang FROM form WHERE lang <> ''").fetchall()]
    rules = rules_of(chosen.name, langs)
    names = [*rules.terms, *rules.links, *((TOO_FEW_LINKS, TOO_MANY_LINKS) if chosen.name == "thesis" else ())]
    engine.execute("SET VARIABLE rules = ?::VARCHAR[]", [names])

    def first_met(conditions: dict[str, str]) -> str:
        return "".join(f" WHEN {condition} THEN {names.index(name) + 1}" for name, condition in conditions.items())

    engine.execute(sql("numbering").format(term_rules=first_met(rules.terms)))
    # Left to itself, the planner underrates the records, and holds them in memory in place of the nodes.
    engine.execute("SET disabled_optimizers = 'join_order,build_side_probe_side'")
    parts = _keep(engine, sql("attestations").format(link_rules=first_met(rules.links)), {}, scratch / "all", span)
    engine.execute("RESET disabled_optimizers")
    if chosen.name != "thesis":
        return parts
    most = 2 * engine.sql(sql("common_languages")).fetchall()[0][0] if chosen.max_degree == "2n" else chosen.max_degree
    degrees = {"least": chosen.min_degree, "most": most, "too_few": len(names) - 1}
    return _keep(engine, sql("degrees"), degrees, scratch / "by degree", span)


def _keep(engine: Engine, query: str, parameters: dict[str, object], folder: Path, span: int) -> list[Path]:
    """Put attestations on disk, in a folder for each `span` of start nodes, so that each is sorted alone in memory."""
    engine.execute(sql("in_parts").format(query=query, span=span), parameters | {"folder": str(folder)})
    parts = sorted(folder.glob("part=*"), key=lambda part: int(part.name.removeprefix("part=")))
    if parts:
        engine.read_parquet(f"{file_pattern(folder)}/*/*", hive_partitioning=False).create_view("attestation")
    elif not parameters:
        engine.execute(f"CREATE TABLE attestation AS {query}")
    return parts


def _summary(engine: Engine, names: Sequence[str]) -> dict[str, object]:
    sources: dict[str, Any] = {name: {"kept": 0, "dropped": {}} for name in names}
    for name, rule, links in engine.sql(sql("by_source")).fetchall():
        (sources[name]["dropped"] if rule else sources[name])[rule or "kept"] = links
    result = engine.sql(sql("summary"))
    return dict(zip(result.columns, result.fetchall()[0], strict=True), sources=sources)
