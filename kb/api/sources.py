"""From files to a graph."""

from __future__ import annotations

import os
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from kb.api.base import Base, Languages, PathLike, codes
from kb.errors import InputError
from kb.rows import DroppedLink

if TYPE_CHECKING:
    from kb.build.report import BuildReport
    from kb.catalog import Entry
    from kb.sources.adding import Added
    from kb.sources.registry import Source
    from loaders.records import Record


class SourceMethods(Base):
    def read(self, path: PathLike, *, reader: str | None = None, langs: Languages = None) -> Iterator[Record]:
        """What a loader gets from a file, a folder or an archive."""
        from kb.sources.reading import read_path

        return read_path(path, reader, codes(langs), self.progress)

    def add(
        self,
        *paths: PathLike | Sequence[PathLike],
        reader: str | None = None,
        langs: Languages = None,
        name: str | None = None,
        license: str | None = None,
        starter_for: Languages = None,
    ) -> Added:
        """Register files, folders, archives, URLs or catalogue names, and any starter set: all of them, or none."""
        from kb.sources.adding import add_sources
        from kb.sources.locating import locate

        given = codes(langs)
        arguments = [one for path in paths for one in ([path] if isinstance(path, str | os.PathLike) else path)]
        locations = locate(arguments, codes(starter_for), self.home, self.progress)
        if not locations:
            raise InputError("Nothing to add. Give a path, a URL or a name from `yamtg catalog`, or --for en,fr.")
        return add_sources(self.home, locations, self.progress, reader=reader, langs=given, name=name, license=license)

    def catalog(self, langs: Languages = None, *, starter: bool = False) -> list[Entry]:
        """The published sources for these languages or, with `starter`, the set that `add` would pick."""
        from kb.catalog import entries, starter_set

        return (starter_set if starter else entries)(codes(langs), self.progress)

    def sources(self) -> list[Source]:
        from kb.sources.registry import load_registry

        return [entry.source for entry in load_registry(self.home).entries.values()]

    def remove(self, *names: str) -> list[Source]:
        """Unregister sources. The next build takes their links out; their files stay."""
        from kb.sources.registry import editing_registry

        with editing_registry(self.home, self.progress) as registry:
            return registry.remove(names)

    def build(
        self,
        filter: str | None = None,
        *,
        min_degree: int | None = None,
        max_degree: int | str | None = None,
        via: str | None = None,
        adopt: bool = False,
        memory: str | None = None,
        scheduler: str | None = None,
        caches: PathLike | None = None,
    ) -> BuildReport:
        """Bring the graph up to date with the sources. The filter is remembered, and so is a `memory` such as "6G".

        `scheduler` is the address of a Dask cluster to parse on, and `caches` an fsspec path to keep its results at.
        """
        from kb.build.building import Options, build

        shared = os.fspath(caches) if caches else None
        return build(self.database, Options(filter, min_degree, max_degree, via, adopt, memory, scheduler, shared))

    def dropped(self, *, source: str | None = None, rule: str | None = None) -> Iterator[DroppedLink]:
        """The links that the last build's filter dropped."""
        from kb.graph.dropped import dropped_links

        return dropped_links(self.database, source, rule)
