"""Finding what an update changes without merging the whole graph.

Under every filter but the thesis's, a link depends on its own records alone. So the records among the terms of the
changed sources, merged once as they were and once as they are, differ exactly as the two whole graphs would.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from kb.build.engine import open_engine, sql
from kb.build.merge import attach_records, count_records, merge
from kb.build.recipe import Recipe
from kb.build.snapshot import Snapshot
from kb.files import file_pattern, write_json
from kb.progress import Progress

# Past this, the change is likely to go through the bulk importer, which needs the whole merge anyway.
MOST_CHANGED_RECORDS = 250_000


def merge_nearby(old: Recipe, new: Recipe, scratch: Path, progress: Progress) -> tuple[Snapshot, Snapshot] | None:
    """The part of both graphs in which they may differ, and the new one's summary; None if it cannot be told so."""
    if old.filter != new.filter or new.filter.name == "thesis":
        return None
    caches = {recipe.fingerprints[name]: files for recipe in (old, new) for name, files in recipe.inputs().items()}
    changed = {cache for _, cache in old.fingerprints.items() ^ new.fingerprints.items()}
    changed_files = [file for cache in changed for file in caches[cache]]
    if not changed_files or count_records(changed_files) > MOST_CHANGED_RECORDS:
        return None
    with open_engine(0, scratch, new.home.memory) as engine, progress.step("Finding what has changed"):
        engine.read_parquet([file_pattern(file) for file in changed_files], hive_partitioning=False).to_table("changed")
        kinds = "SELECT bool_or(meaning <> ''), bool_or(relation = 'same_as') FROM changed"
        has_meanings, has_maps = engine.sql(kinds).fetchall()[0]
        # A map between ids makes a meaning's records depend on other sources'.
        if has_maps or (has_meanings and old.snapshot.read_summary()["has_maps"]):
            return None
        attach_records(engine, list(caches.values()))
        engine.execute(sql("nearby"), [str(scratch / "records")])
    nearby = {cache: _parts(scratch / "records" / f"source={number}") for number, cache in enumerate(caches, 1)}
    before, after = Snapshot(scratch / "before"), Snapshot(scratch / "after")
    for recipe, part in ((old, before), (new, after)):
        part.folder.mkdir()
        merge({name: nearby[cache] for name, cache in recipe.fingerprints.items()}, recipe.filter, part, progress)
    if not new.snapshot.summary.exists():
        untouched = {name for name, _ in old.fingerprints.items() & new.fingerprints.items()}
        summary = _updated(old.snapshot.read_summary(), before.read_summary(), after.read_summary(), untouched)
        write_json(new.snapshot.summary, summary)
    return before, after


def _parts(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.parquet"))


def _updated(whole: dict[str, Any], before: dict[str, Any], after: dict[str, Any], untouched: Iterable[str]) -> Any:
    """The part holds every record of a changed source, and so all of its figures."""
    by_source = {name: whole["sources"][name] for name in untouched}
    sums = {figure: whole[figure] - before[figure] + after[figure] for figure in ("links", "unmapped")}
    return whole | sums | {"sources": after["sources"] | by_source, "langs": sorted({*whole["langs"], *after["langs"]})}
