"""Choosing the solved examples that a prompt shows."""

import random
from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array

from kb.batches import batches
from kb.coining.terms import Entry

_GRAM = 4
_ENTRIES_AT_ONCE = 200


def random_shots(entry: Entry, examples: Sequence[Entry], count: int, seed: int) -> list[Entry]:
    """Drawn anew for each entry, and the same whatever else is asked, so that a cached answer is found again."""
    return random.Random(f"{seed} {entry.term} {entry.definition}").sample(examples, min(count, len(examples)))


def similar_shots(entries: Sequence[Entry], examples: Sequence[Entry], count: int) -> list[list[Entry]]:
    """By the cosine of their terms' letter 4-grams and their definitions' words. The nearest comes last."""
    clues = list(map(_clues, examples))
    spread = Counter(clue for some in clues for clue in some)
    columns = {clue: at for at, clue in enumerate(spread)}
    rarity = np.log(1 + len(examples) / np.array(list(spread.values())))

    def vectors(rows: Sequence[dict[str, float]]) -> csr_array:
        cells = [(row, columns[c], w) for row, some in enumerate(rows) for c, w in some.items() if c in columns]
        at, column, weight = np.array(cells).reshape(-1, 3).T
        at, column = at.astype(int), column.astype(int)
        weight = weight * rarity[column]
        return csr_array((weight / np.sqrt(np.bincount(at, weight**2))[at], (at, column)), (len(rows), len(columns)))

    if not examples:
        return [[] for _ in entries]
    known = vectors(clues).T.tocsr()
    likeness = (
        row
        for some in batches(entries, _ENTRIES_AT_ONCE)
        for row in (vectors(list(map(_clues, some))) @ known).toarray()
    )
    return [[examples[at] for at in np.argsort(-row, kind="stable")[:count][::-1]] for row in likeness]


def _clues(entry: Entry) -> dict[str, float]:
    term = f" {entry.term.lower()} "
    grams = dict.fromkeys((term[at : at + _GRAM] for at in range(len(term) - _GRAM + 1)), 1.0)
    return dict.fromkeys((f":{word}" for word in entry.definition.lower().split()), 0.4) | grams | {"": 0.01}
