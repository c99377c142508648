"""Statistics by group, on arrays."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

Column = NDArray[Any]
Table = dict[str, Column]


def numbered(keys: Iterable[Hashable]) -> Column:
    """The same number for equal keys."""
    numbers: dict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(numbers.__getitem__, keys), np.int64)


def sum_by(groups: Column, values: Column, size: int = 0) -> Column:
    return np.bincount(groups, values, size)


def max_by(groups: Column, values: Column, size: int) -> Column:
    """0 for an empty group."""
    highest = np.zeros(size, values.dtype)
    np.maximum.at(highest, groups, values)
    return highest


def mean_of_others(groups: Column, values: Column, prior: float, weights: Column | None = None) -> Column:
    """For each item, the mean of the rest of its group, with one more item whose value is `prior`."""
    weights = np.ones(len(values)) if weights is None else weights
    totals, sizes = sum_by(groups, values * weights), sum_by(groups, weights)
    return np.asarray((totals[groups] - values * weights + prior) / (sizes[groups] - weights + 1))


def distinct_by(groups: Column, values: Column, size: int) -> Column:
    """How many different values each group has."""
    width = int(values.max(initial=0)) + 1
    pairs = np.sort(groups.astype(np.int64) * width + values)
    return np.bincount(pairs[np.diff(pairs, prepend=-1) > 0] // width, minlength=size)


def logistic(logits: Column) -> Column:
    return np.asarray(1 / (1 + np.exp(-np.clip(logits, -30, 30))))
