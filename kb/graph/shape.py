"""The shape of the graph's largest connected component: is it a small world?"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, connected_components

Integers = NDArray[np.int64]

# Up to here every path of two links is looked at; past it, a sample that gives C to within 0.003.
_PATHS_SAMPLED = 200_000
# How many links the searches for the mean path length may cross in all, though at least `_FEWEST_STARTS` are made.
_SEARCH_BUDGET = 20_000_000
_FEWEST_STARTS, _MOST_STARTS = 8, 500
_TAIL_FROM_DEGREE = 5


def largest_component(starts: Integers, ends: Integers, ids: Integers, langs: Integers) -> dict[str, float]:
    """`langs` has a number for the language of each of `ids`, and 0 for a meaning."""
    if not len(starts):
        return {}
    size = int(ids.max()) + 1
    graph = csr_array((np.ones(len(starts), bool), (starts, ends)), shape=(size, size))
    graph = graph + graph.T
    graph.sort_indices()
    # SciPy's searches would copy the graph each time into floats, and again to make it symmetric.
    graph.data = np.broadcast_to(1.0, graph.nnz)
    _, component_of = connected_components(graph, connection="strong")
    inside = component_of == np.bincount(component_of).argmax()
    all_degrees = np.diff(graph.indptr).astype(np.int64) * inside
    degrees = all_degrees[inside]
    nodes, links = len(degrees), int(degrees.sum()) // 2
    density = 2 * links / (nodes * (nodes - 1))
    random = np.random.default_rng(0)
    clustering = _clustering(graph, all_degrees, random)
    figures = {
        "nodes": nodes,
        "links": links,
        "languages": int(np.count_nonzero(np.unique(langs[inside[ids]]))),
        "density": density,
        "mean degree": 2 * links / nodes,
        "standard deviation of degree": float(degrees.std()),
        "clustering coefficient": clustering,
        # In an Erdős–Rényi graph it equals the density.
        "clustering, times a random graph's": clustering / density,
        "links per V ln V": links / (nodes * math.log(nodes)),
        "mean path length": _mean_path_length(graph, np.flatnonzero(inside), random),
    }
    if len(tail := degrees[degrees >= _TAIL_FROM_DEGREE]):
        # The maximum-likelihood estimate for a discrete power law.
        figures["power-law exponent of degrees"] = 1 + len(tail) / float(np.log(tail / (_TAIL_FROM_DEGREE - 0.5)).sum())
    return figures


def _clustering(graph: csr_array, degrees: Integers, random: np.random.Generator) -> float:
    """The share of paths of two links whose ends are linked too. Nodes outside the component have degree 0."""
    paths = degrees * (degrees - 1) // 2
    if paths.sum() <= _PATHS_SAMPLED:
        counted = graph[degrees > 0][:, degrees > 0].astype(np.int64)
        return float((counted @ counted).multiply(counted).sum() / (2 * paths.sum())) if paths.any() else 0.0
    middles = random.choice(len(degrees), _PATHS_SAMPLED, p=paths / paths.sum())
    first = random.integers(degrees[middles])
    second = (first + random.integers(1, degrees[middles])) % degrees[middles]
    return float(
        graph[graph.indices[graph.indptr[middles] + first], graph.indices[graph.indptr[middles] + second]].mean()
    )


def _mean_path_length(graph: csr_array, members: NDArray[np.intp], random: np.random.Generator) -> float:
    nodes = len(members)
    searches = min(nodes, _MOST_STARTS, max(_FEWEST_STARTS, _SEARCH_BUDGET // graph.nnz))
    places, total = np.zeros(graph.shape[0], np.int32), 0
    for start in random.choice(members, searches, replace=False):
        order, parents = breadth_first_order(graph, start)
        places[order] = np.arange(nodes)
        parents_places = places[parents[order[1:]]]
        # The nodes within one more link are those whose parents are within reach now.
        reached = 1
        while reached < nodes:
            total += nodes - reached
            reached = 1 + int(np.searchsorted(parents_places, np.int32(reached)))
    return float(total / (searches * (nodes - 1)))
