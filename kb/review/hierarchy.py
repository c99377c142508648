"""A terminology's concepts in the order of its tree."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from kb.store.connection import Connection


def depth_first(connection: Connection, name: str, ids: Sequence[str]) -> Iterator[str]:
    """Each once, under its first parent. Those in a cycle are under no root, and come last."""
    concepts, parents = connection.read("review/hierarchy", name=name)[0]
    children = defaultdict(list)
    for concept, parent in zip(concepts, parents, strict=True):
        children[parent].append(concept)
    below, seen = set(concepts), set()
    waiting = [*(id for id in ids if id not in below), *ids][::-1]
    while waiting:
        if (concept := waiting.pop()) not in seen:
            seen.add(concept)
            yield concept
            waiting += children.get(concept, [])[::-1]
