"""Each row's closest rows, through an inverted index. Nothing the size of all pairs is ever held."""

from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kb.progress import Progress
from kb.text.numbered import Ids
from kb.thesaurus.rows import MOST_NEIGHBORS
from kb.thesaurus.sparse import Floats

NONE = -1  # fills a list that has too few neighbours
_ROWS_AT_ONCE = 256

_Arrays = tuple[Any, Any, Any]


class Lists(NamedTuple):
    """A row for each entry, the best neighbour first."""

    neighbors: Ids
    scores: Floats

    def sorted_by(self, scores: NDArray[np.floating]) -> "Lists":
        order = np.argsort(np.where(self.neighbors == NONE, np.inf, -scores), axis=1, kind="stable")
        return Lists(np.take_along_axis(self.neighbors, order, 1), np.take_along_axis(scores.astype("f"), order, 1))


class Preference(NamedTuple):
    """Makes a score of a cosine: its distance from the row's mean, in standard deviations, and then these."""

    bias: Floats  # [the entry's kind, the neighbour]
    kinds: Ids
    bonus: csr_array  # of some pairs
    hosts: int  # the first so many rows have only each other as neighbours


def nearest(vectors: csr_array, progress: Progress, preference: Preference | None = None) -> tuple[Lists, Floats]:
    """The lists, and their cosines. `vectors` have unit length."""
    size = vectors.shape[0]
    standardise = preference is not None
    bias, kinds, bonus, hosts = preference or Preference(
        np.zeros((1, size), np.float32), np.zeros(size, np.int32), csr_array((size, size), dtype=np.float32), size
    )
    matrices = _arrays(vectors), _arrays(vectors.T.tocsr()), _arrays(bonus)
    shape = size, MOST_NEIGHBORS
    found = np.full(shape, NONE, np.int32), np.full(shape, -np.inf, np.float32), np.zeros(shape, np.float32)

    def search(first: int) -> None:
        _search(first, min(size, first + _ROWS_AT_ONCE), *matrices, bias, kinds, hosts, standardise, *found)

    threads = ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS)  # type: ignore[attr-defined]
    with progress.step("Comparing the entries", size) as advance, threads:
        for _ in threads.map(search, range(0, size, _ROWS_AT_ONCE)):
            advance(_ROWS_AT_ONCE)
    return Lists(*found[:2]), found[2]


def _arrays(matrix: csr_array) -> _Arrays:
    # Unsigned indexes spare Numba the test for negative ones.
    return matrix.indptr.astype(np.int64), matrix.indices.astype(np.uint32), matrix.data.astype(np.float32, copy=False)


@numba.njit(cache=True, nogil=True, fastmath={"reassoc", "contract"})
def _search(
    first: int,
    last: int,
    vectors: _Arrays,
    index: _Arrays,
    bonus: _Arrays,
    bias: Floats,
    kinds: Ids,
    hosts: int,
    standardise: bool,
    neighbors: Ids,
    scores: Floats,
    cosines: Floats,
) -> None:
    products, ranking = np.zeros(len(kinds), np.float32), np.zeros(len(kinds), np.float32)
    for row in range(first, last):
        products[:] = 0
        for cell in range(vectors[0][row], vectors[0][row + 1]):
            column, weight = vectors[1][cell], vectors[2][cell]
            others = index[1][index[0][column] : index[0][column + 1]]
            weights = index[2][index[0][column] : index[0][column + 1]]
            for place in range(len(others)):
                products[others[place]] += weight * weights[place]
        products[row] = 0
        size = hosts if row < hosts else len(kinds)
        mean, scale = _moments(products[:size]) if standardise else (np.float32(0), np.float32(1))
        own_bias = bias[kinds[row]]
        for other in range(size):
            ranking[other] = (products[other] - mean) * scale + own_bias[other]
        for cell in range(bonus[0][row], bonus[0][row + 1]):
            ranking[bonus[1][cell]] += bonus[2][cell]
        _keep_best(ranking[:size], products, neighbors[row], scores[row])
        for place in range(neighbors.shape[1]):
            cosines[row, place] = products[neighbors[row, place]] if neighbors[row, place] != NONE else 0


@numba.njit(cache=True, nogil=True, fastmath=True)
def _moments(values: Floats) -> tuple[np.float32, np.float32]:
    """The mean, and one over the standard deviation."""
    total = squares = 0.0
    for place in range(len(values)):
        total += values[place]
        squares += values[place] * values[place]
    mean = total / len(values)
    return np.float32(mean), np.float32(1 / np.sqrt(max(squares / len(values) - mean * mean, 1e-12)))


@numba.njit(cache=True, nogil=True)
def _keep_best(ranking: Floats, products: Floats, neighbors: Ids, scores: Floats) -> None:
    """Of those that share a context. The earlier, which is the more frequent, wins a tie."""
    least = scores[-1]
    for other in range(len(ranking)):
        if ranking[other] > least and products[other] > 0:
            place = len(scores) - 1
            while place and scores[place - 1] < ranking[other]:
                neighbors[place], scores[place] = neighbors[place - 1], scores[place - 1]
                place -= 1
            neighbors[place], scores[place] = other, ranking[other]
            least = scores[-1]
