"""What a build tells of itself."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from kb.build.caches import Cache
from kb.build.recipe import Recipe
from kb.store.database import Database

_COMMONEST_UNKNOWN = 10


class SourceReport(NamedTuple):
    source: str
    links: int  # kept
    read: dict[str, int]  # entries, pages…
    dropped: dict[str, int]  # links, by the filter's rule
    skipped: dict[str, int]  # by the loader, by reason
    unknown: dict[str, int]  # the commonest templates and language names that the loader has no rule for


class BuildReport(NamedTuple):
    terms: int  # users' own included
    meanings: int
    links: int  # from sources
    languages: int
    filter: str
    via: str | None  # bulk or bolt; None if there was nothing to do
    sources: list[SourceReport]
    changed: list[str]  # the sources that are new or changed since the last build; all, if the filter is


def report(
    database: Database, caches: Sequence[Cache], recipe: Recipe, via: str | None, before: Mapping[str, str]
) -> BuildReport:
    """`before` has the fingerprints of the last build's sources."""
    summary = recipe.snapshot.read_summary()
    sources = []
    for cache in caches:
        name, tally = cache.source.name, cache.tally()
        kept, dropped = summary["sources"][name]["kept"], summary["sources"][name]["dropped"]
        unknown = dict(tally.unknown.most_common(_COMMONEST_UNKNOWN))
        sources.append(SourceReport(name, kept, dict(tally.read), dropped, dict(tally.skipped), unknown))
    changed = [name for name, fingerprint in recipe.fingerprints.items() if before.get(name) != fingerprint]
    terms, meanings, languages = database.read("build/totals", langs=summary["langs"])[0]
    return BuildReport(terms, meanings, summary["links"], languages, recipe.filter.name, via, sources, changed)
