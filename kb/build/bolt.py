"""Changing the live graph over Bolt, by just the difference."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import compress
from typing import Any, NamedTuple

from kb.build.difference import Difference
from kb.build.ownership import Properties, from_other_end, is_built, reconcile
from kb.build.properties import LINK_KEYS, NODE_KEYS
from kb.build.stamp import Stamp
from kb.progress import Progress
from kb.store.connection import Connection, Run

# The most changes that a server of unknown size is given in one transaction; 1 GB of heap holds them with ease.
ONE_TRANSACTION = 50_000

Row = dict[str, Any]


class StoredLink(NamedTuple):
    id: str
    forward: bool
    properties: Properties


class _Nodes:
    """The terms and meanings that one transaction has found or made."""

    def __init__(self) -> None:
        self.ids: dict[tuple[str, ...], str] = {}
        self.unlinked: set[str] = set()  # when first met, so no stored link of theirs needs looking for

    def put(self, run: Run, ends: list[tuple[str, ...]]) -> None:
        terms = [end for end in ends if end[0] and end not in self.ids]
        meanings = [end for end in ends if not end[0] and end not in self.ids]
        for wanted, (ids, unlinked) in (
            (terms, run("build/put_terms", terms=terms)[0] if terms else ((), ())),
            (meanings, run("build/put_meanings", meanings=[end[1:2] for end in meanings])[0] if meanings else ((), ())),
        ):
            self.ids.update(zip(wanted, ids, strict=True))
            self.unlinked.update(compress(ids, unlinked))


def send(
    connection: Connection,
    change: Difference,
    stamp: Stamp,
    loaded: Collection[str],
    progress: Progress,
    *,
    at_once: bool,
) -> None:
    """`loaded` names the sources that are there now. `at_once` makes it one transaction."""
    total = change.links + change.meanings
    with progress.step(f"Sending {total:,} changes", total) as advance:
        if not at_once:
            for step, size in _steps(change, stamp, loaded, None):
                stamp.transact(connection, step)
                advance(size)
            return

        def everything(run: Run) -> None:
            for step, size in _steps(change, stamp, loaded, _Nodes()):
                step(run)
                advance(size)

        stamp.transact(connection, everything)


def _steps(
    change: Difference, stamp: Stamp, loaded: Collection[str], nodes: _Nodes | None
) -> Iterator[tuple[Callable[[Run], object], int]]:
    """Additions come before removals, so that a build cut short between transactions has taken nothing away."""
    ours = {*loaded, *stamp.names}
    yield stamp.begin, 0
    for rows in change.batches("link_to_put"):
        yield partial(_put_links, rows, ours, nodes), len(rows)
    for rows in change.batches("meaning_to_describe"):
        yield partial(_describe_meanings, rows), len(rows)
    for rows in change.batches("link_to_remove"):
        yield partial(_remove_links, rows, ours), len(rows)
    yield stamp.finish, 0


def find_links(run: Run, pairs: Sequence[Sequence[str | None]]) -> dict[int, list[StoredLink]]:
    """The stored links at each [start, end, type, relation], by its index."""
    found = defaultdict(list)
    for index, *link in run("build/find_links", pairs=pairs)[0][0] if pairs else ():
        found[index].append(StoredLink(*link))
    return found


def _put_links(rows: list[Row], loaded: Collection[str], known: _Nodes | None, run: Run) -> None:
    nodes = known or _Nodes()
    nodes.put(run, _ends(rows))
    pairs = _pairs(rows, nodes.ids)
    doubtful = [index for index, pair in enumerate(pairs) if nodes.unlinked.isdisjoint(pair[:2])]
    stored = {doubtful[at]: links for at, links in find_links(run, [pairs[index] for index in doubtful]).items()}
    created, updated = [], []
    for index, row in enumerate(rows):
        values = row | {"type": row["relation"]}
        built = {key: values[key] for key in LINK_KEYS[row["type"]] if values[key] is not None}
        if index in stored:
            # Where a user has put a link beside the build's, the user's is left alone.
            link = max(stored[index], key=lambda link: is_built(link.properties, loaded))
            wanted = reconcile(row["type"], link.properties, built if link.forward else from_other_end(built), loaded)
            updated.append(_update(link, wanted or {}))
        else:
            created.append([*pairs[index][:3], built])
    # Planning a query takes a server that has just started longer than running it.
    if created:
        run("build/create_links", links=created)
    if updated:
        run("build/update_links", links=updated)


def _describe_meanings(rows: list[Row], run: Run) -> None:
    run("build/describe_meanings", meanings=rows)


def _remove_links(rows: list[Row], loaded: Collection[str], run: Run) -> None:
    ends = _ends(rows)
    ids = dict(zip(ends, run("build/find_nodes", nodes=ends)[0][0], strict=True))
    deleted, updated = [], []
    for index, links in find_links(run, _pairs(rows, ids)).items():
        for link in links:
            if (wanted := reconcile(rows[index]["type"], link.properties, None, loaded)) is None:
                deleted.append(link.id)
            else:
                updated.append(_update(link, wanted))
    run("build/update_links", links=updated)
    run("build/delete_links", ids=deleted, our_keys=LINK_KEYS)
    run("build/delete_bare_nodes", ids=list(ids.values()), our_keys=NODE_KEYS)


def _ends(rows: list[Row]) -> list[tuple[str, ...]]:
    return list(dict.fromkeys(tuple(row[end]) for row in rows for end in ("start", "end")))


def _pairs(rows: list[Row], ids: dict[tuple[str, ...], str]) -> list[list[str | None]]:
    return [[ids[tuple(row["start"])], ids[tuple(row["end"])], row["type"], row["relation"]] for row in rows]


def _update(link: StoredLink, wanted: Properties) -> list[object]:
    """Only what differs, so that an annotation made at this moment is not undone."""
    keys = link.properties.keys() | wanted.keys()
    return [link.id, {key: wanted.get(key) for key in keys if wanted.get(key) != link.properties.get(key)}]
