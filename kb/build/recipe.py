"""What a graph is made from. Its snapshot is merged only when it is needed, and a small update does not need it."""

import hashlib
import tempfile
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

from kb.build.caches import CACHE_FORMAT, Cache
from kb.build.filters import Filter
from kb.build.snapshot import Snapshot
from kb.files import check_free_disk, flush_to_disk, read_json, write_json
from kb.home import Home
from kb.progress import Progress
from kb.store.marker import Marker

# Raise it when the same caches would give another graph.
MERGE_VERSION = 3
_VERSION = [MERGE_VERSION, CACHE_FORMAT]
# The most that a merge, or a new store with the importer's input, takes at once on FreeDict and on the made-up sources.
_MERGE_BYTES_PER_RECORD = 60
_STORE_BYTES_PER_RECORD = 300
_SPARE_BYTES = 50_000_000


@dataclass(frozen=True)
class Recipe:
    home: Home
    fingerprints: dict[str, str]  # by source, in the order of their names
    filter: Filter

    @classmethod
    def of(cls, home: Home, caches: Sequence[Cache], chosen: Filter) -> "Recipe":
        return cls(home, {cache.source.name: cache.fingerprint for cache in caches}, chosen)

    @classmethod
    def last_built(cls, home: Home, marker: Marker | None) -> "Recipe | None":
        """The database's, if this home and this version of yamtg can make its graph again."""
        if not (marker and marker.build and marker.build.isalnum()):
            return None
        saved = read_json(home.snapshots / marker.build / "recipe.json")
        if not saved or saved["version"] != _VERSION:
            return None
        recipe = cls(home, saved["fingerprints"], Filter(**saved["filter"]))
        has_caches = all((home.caches / name).exists() for name in recipe.fingerprints.values())
        return recipe if has_caches and recipe.snapshot.summary.exists() else None

    @property
    def name(self) -> str:
        """The same whenever the graph would be the same."""
        return hashlib.sha256(repr((self.fingerprints, asdict(self.filter), _VERSION)).encode()).hexdigest()[:16]

    @property
    def snapshot(self) -> Snapshot:
        """Where it goes. `merged` sees to it that it is there."""
        return Snapshot(self.home.snapshots / self.name)

    def inputs(self) -> dict[str, list[Path]]:
        return {name: sorted((self.home.caches / cache).glob("*.parquet")) for name, cache in self.fingerprints.items()}

    def save(self) -> None:
        self.snapshot.folder.mkdir(parents=True, exist_ok=True)
        saved = {"fingerprints": self.fingerprints, "filter": asdict(self.filter), "version": _VERSION}
        if not (self.snapshot.folder / "recipe.json").exists():
            write_json(self.snapshot.folder / "recipe.json", saved)

    def check_disk(self, *, for_store: bool) -> None:
        from kb.build.merge import count_records

        records = count_records(file for files in self.inputs().values() for file in files)
        each = _STORE_BYTES_PER_RECORD if for_store else _MERGE_BYTES_PER_RECORD
        check_free_disk(self.home.path, _SPARE_BYTES + records * each, "This build")

    def merged(self, progress: Progress) -> Snapshot:
        snapshot = self.snapshot
        if not snapshot.links.exists():
            from kb.build.merge import merge

            self.check_disk(for_store=False)
            with tempfile.TemporaryDirectory(dir=snapshot.folder) as scratch:
                merge(self.inputs(), self.filter, draft := Snapshot(Path(scratch)), progress, self.home.memory)
                # The links last: they say that the rest is there.
                for file in (draft.nodes, draft.dropped, draft.summary, draft.links):
                    flush_to_disk(file)
                    file.replace(snapshot.folder / file.name)
        return snapshot
