"""A terminology's tree, for the queue's filter and order by branch."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from kb.store.connection import Connection


class Hierarchy:
    def __init__(self, connection: Connection, name: str) -> None:
        concepts, parents = connection.read("review/hierarchy", name=name)[0]
        self._has_parent = set(concepts)
        self._children: dict[str, list[str]] = defaultdict(list)
        for concept, parent in zip(concepts, parents, strict=True):
            self._children[parent].append(concept)

    def under(self, roots: Iterable[str]) -> Iterator[str]:
        """Each root and all below it, depth first, and each concept once."""
        seen, waiting = set(), list(roots)[::-1]
        while waiting:
            if (concept := waiting.pop()) not in seen:
                seen.add(concept)
                yield concept
                waiting += self._children.get(concept, [])[::-1]

    def in_order(self, ids: Sequence[str]) -> Iterator[str]:
        # Concepts in a cycle are under no root, and come last.
        return self.under([*(id for id in ids if id not in self._has_parent), *ids])
