"""Growing one cluster by simulated annealing (Schaeffer 2005), on a graph that is only partly fetched."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

Node = int | np.int32
Numbers = NDArray[np.int32]

# When a cluster meets a node whose links are not fetched, it asks for this many of its likeliest next nodes.
_ASKED_AHEAD = 48
_MEMBER = 1 << 30  # taken off a member's count of neighbours in the cluster, so that it is never picked again


@njit(cache=True)
def fitness(size: int, inside: int, outside: int) -> float:
    """Φ: local density times relative density, from the counts of members and of links inside and leading out."""
    return 2.0 * inside * inside / (size * (size - 1) * (inside + outside)) if size > 1 and inside else 0.0


@njit(cache=True)
def anneal(
    seed: int,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    neighbours: Numbers,
    order: NDArray[np.uint64],
    place: Numbers,
    temperatures: NDArray[np.float64],
    iterations: int,
    max_added: int,
    allow_removal: bool,
    random_seed: int,
) -> tuple[Numbers, float]:
    """The best cluster and its fitness; or the nodes to fetch first, and -1.

    A node's neighbours are `neighbours[starts[node]:ends[node]]`; its start is -1 until they are fetched. The rows of
    `order` break ties. `place` is scratch space, all -1 before and after.
    """
    if starts[seed] < 0:
        return np.full(1, seed, np.int32), -1.0
    first = neighbours[starts[seed] : ends[seed]]
    if (starts[first] < 0).any():
        return first[starts[first] < 0], -1.0
    np.random.seed(random_seed)
    # The nodes in or beside the cluster, and how many neighbours each has in it.
    seen, counts = [np.int32(seed)], [0]
    shared = [0]  # the places in `seen` of those that have had two or more, among which the likeliest nearly always is
    place[seed] = 0
    members = [np.int32(seed)]
    members.extend(first[_sorted(first, order)])
    inside = outside = 0
    for node in members:
        inside, outside = _after(1, counts[place[node]], ends[node] - starts[node], inside, outside)
        _move(1, node, neighbours[starts[node] : ends[node]], place, seen, counts, shared)
    current = best_fitness = fitness(len(members), inside, outside)
    best = np.array(members)
    for move in range(len(temperatures) * iterations):
        if allow_removal and len(members) > 1 and np.random.random() < 0.5:
            sign, node = -1, members[np.random.randint(1, len(members))]
        else:
            sign, node = 1, _likeliest(shared, 2, seen, counts, order)
            if node < 0:
                node = _likeliest(range(len(seen)), 1, seen, counts, order)
            if node < 0 or len(members) > len(first) + max_added:
                if allow_removal:
                    continue
                break
            if starts[node] < 0:
                best, best_fitness = _unfetched(node, np.array(seen), np.array(counts), starts, order), -1.0
                break
        linked = counts[place[node]] + (_MEMBER if sign < 0 else 0)
        new_inside, new_outside = _after(sign, linked, ends[node] - starts[node], inside, outside)
        changed = fitness(len(members) + sign, new_inside, new_outside)
        if changed < current and np.random.random() >= np.exp((changed - current) / temperatures[move // iterations]):
            continue
        if sign > 0:
            members.append(node)
        elif _stays_connected(members, node, starts, ends, neighbours, place, counts):
            members.remove(node)
        else:
            continue
        _move(sign, node, neighbours[starts[node] : ends[node]], place, seen, counts, shared)
        inside, outside, current = new_inside, new_outside, changed
        if current > best_fitness:
            best, best_fitness = np.array(members), current
    for node in seen:
        place[node] = -1
    return best, best_fitness


@njit(cache=True)
def _after(sign: int, linked: int, degree: int, inside: int, outside: int) -> tuple[int, int]:
    return inside + sign * linked, outside + sign * (degree - 2 * linked)


@njit(cache=True)
def _move(
    sign: int, node: Node, around: Numbers, place: Numbers, seen: list[np.int32], counts: list[int], shared: list[int]
) -> None:
    counts[place[node]] -= sign * _MEMBER
    for other in around:
        if place[other] < 0:
            place[other] = len(seen)
            seen.append(other)
            counts.append(0)
        counts[place[other]] += sign
        if counts[place[other]] == 2:
            shared.append(int(place[other]))
    if sign < 0:
        shared[:] = [at for at, count in enumerate(counts) if count >= 2]


@njit(cache=True)
def _precedes(one: Node, other: Node, order: NDArray[np.uint64]) -> bool:
    for column in range(order.shape[1]):
        if order[one, column] != order[other, column]:
            return bool(order[one, column] < order[other, column])
    return False


@njit(cache=True)
def _sorted(nodes: Numbers, order: NDArray[np.uint64]) -> NDArray[np.intp]:
    places = np.arange(len(nodes))
    for column in range(order.shape[1] - 1, -1, -1):
        places = places[np.argsort(order[:, column][nodes[places]], kind="mergesort")]
    return places


@njit(cache=True)
def _likeliest(
    places: list[int] | range, fewest: int, seen: list[np.int32], counts: list[int], order: NDArray[np.uint64]
) -> np.int32:
    """Of the outside nodes at these places, the one with most neighbours in the cluster, or -1."""
    best, most = np.int32(-1), fewest
    for at in places:
        if counts[at] >= most and (counts[at] > most or best < 0 or _precedes(seen[at], best, order)):
            best, most = seen[at], counts[at]
    return best


@njit(cache=True)
def _unfetched(
    needed: Node, seen: Numbers, counts: NDArray[np.int64], starts: NDArray[np.int64], order: NDArray[np.uint64]
) -> Numbers:
    waiting = (counts > 0) & (starts[seen] < 0)
    nodes = seen[waiting]
    promise = counts[waiting] + 1 / (2.0 + order[:, 0][nodes])
    return np.append(nodes[np.argsort(-promise)[:_ASKED_AHEAD]], np.int32(needed))


@njit(cache=True)
def _stays_connected(
    members: list[np.int32],
    leaving: Node,
    starts: NDArray[np.int64],
    ends: NDArray[np.int64],
    neighbours: Numbers,
    place: Numbers,
    counts: list[int],
) -> bool:
    reached, waiting = {members[0]}, [members[0]]
    while waiting:
        node = waiting.pop()
        for other in neighbours[starts[node] : ends[node]]:
            if counts[place[other]] < 0 and other != leaving and other not in reached:
                reached.add(other)
                waiting.append(other)
    return len(reached) == len(members) - 1
