"""The hierarchical model's tables: each seats tokens of one word, and holds one analysis of it into morphemes."""

from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import NDArray

from kb.segmentation.paper.level import BASE, COUNT, OVERLONG_WEIGHT, STOP, Level, in_place, next_cut, string_at
from kb.segmentation.text import Flags, Floats, Integers

# The columns of a table. Bit n of ANALYSIS is set where a morpheme ends after n + 1 letters.
SIZE, NEXT, ANALYSIS, PINNED = range(4)
# The cells of `Nest.totals`.
ALPHA, MORPHEMES, TABLES = range(3)


class Nest(NamedTuple):
    morphemes: Level  # counted once for each table
    totals: Floats
    tables: NDArray[np.int64]  # table 0 stands for none, and heads the list of free ones
    first_table: Integers  # of each string
    table_at: Integers  # of the word that starts at each place
    sums: Floats  # scratch


def new_nest(morphemes: Level, alpha: float) -> Nest:
    longest, size = morphemes.strings.shape
    tables = np.zeros((size + 2, 4), np.int64)
    tables[:-1, NEXT] = np.arange(1, size + 2)
    first_table, table_at = np.zeros(len(morphemes.weights), np.int32), np.zeros(size, np.int32)
    return Nest(morphemes, np.array([alpha, 0, 0], float), tables, first_table, table_at, np.ones(longest + 1))


@in_place
def _chance(strings: Integers, weights: Floats, totals: Floats, start: int, end: int) -> float:
    string = strings[end - start - 1, start]
    weight = weights[string, COUNT] + totals[ALPHA] * weights[string, BASE]
    return weight / (totals[MORPHEMES] + totals[ALPHA])  # type: ignore[no-any-return]


@in_place
def word_base(strings: Integers, weights: Floats, totals: Floats, sums: Floats, start: int, end: int) -> float:
    """A word's base probability, summed over its analyses. `sums` keeps the sum for each of its beginnings."""
    if end - start > len(strings):
        return OVERLONG_WEIGHT
    stop = STOP / (1 - STOP)
    for length in range(1, end - start + 1):
        total = 0.0
        for before in range(length):
            total += sums[before] * _chance(strings, weights, totals, start + before, start + length)
        sums[length] = total
        stop *= 1 - STOP
    return stop * sums[end - start]  # type: ignore[no-any-return]


@in_place
def _draw_analysis(nest: Nest, start: int, end: int, random: Generator) -> int:
    strings, weights, _, _ = nest.morphemes
    word_base(strings, weights, nest.totals, nest.sums, start, end)
    analysis, length = 0, end - start
    while length:
        analysis |= 1 << (length - 1)
        left, before = random.random() * nest.sums[length], length
        while before and left >= 0:
            before -= 1
            left -= nest.sums[before] * _chance(strings, weights, nest.totals, start + before, start + length)
        length = before
    return analysis


@in_place
def _count(nest: Nest, start: int, analysis: int, change: int) -> None:
    end = start
    while analysis:
        end += 1
        if analysis & 1:
            nest.morphemes.weights[string_at(nest.morphemes.strings, start, end), COUNT] += change
            nest.totals[MORPHEMES] += change
            start = end
        analysis >>= 1


@in_place
def _open(nest: Nest, string: np.uint32, start: int, analysis: int) -> int:
    table = nest.tables[0, NEXT]
    nest.tables[0, NEXT] = nest.tables[table, NEXT]
    nest.tables[table, NEXT], nest.first_table[string] = nest.first_table[string], table
    nest.tables[table, ANALYSIS] = analysis
    nest.totals[TABLES] += 1
    _count(nest, start, analysis, 1)
    return int(table)


@in_place
def seat(nest: Nest, start: int, end: int, count: float, weight: float, random: Generator) -> None:
    """Seat a word with `count` other tokens, whose weight exceeds that by its chance of a new table."""
    string = string_at(nest.morphemes.strings, start, end)
    left, table = random.random() * weight, nest.first_table[string]
    if left < count:
        while left >= nest.tables[table, SIZE]:
            left -= nest.tables[table, SIZE]
            table = nest.tables[table, NEXT]
    elif string:
        table = _open(nest, string, start, _draw_analysis(nest, start, end, random))
    nest.table_at[start] = table
    nest.tables[table, SIZE] += 1


@in_place
def unseat(nest: Nest, string: np.uint32, start: int) -> None:
    tables, table = nest.tables, nest.table_at[start]
    tables[table, SIZE] -= 1
    if tables[table, SIZE] or not table:
        return
    _count(nest, start, tables[table, ANALYSIS], -1)
    nest.totals[TABLES] -= 1
    earlier = nest.first_table[string]
    if earlier == table:
        nest.first_table[string] = tables[table, NEXT]
    else:
        while tables[earlier, NEXT] != table:
            earlier = tables[earlier, NEXT]
        tables[earlier, NEXT] = tables[table, NEXT]
    tables[table, NEXT], tables[0, NEXT] = tables[0, NEXT], table


@njit(cache=True)
def seat_all(nest: Nest, word_cuts: Flags, known: Flags) -> None:
    """Seat each word with those of the same analysis. A word whose gaps are all `known` pins its table's analysis."""
    edges = np.flatnonzero(word_cuts)
    for word in range(len(edges) - 1):
        start, end = edges[word], edges[word + 1]
        string = string_at(nest.morphemes.strings, start, end)
        if string > 0:
            analysis = 0
            for gap in range(start + 1, end + 1):
                analysis |= nest.morphemes.cuts[gap] << (gap - start - 1)
            table = nest.first_table[string]
            while table and nest.tables[table, ANALYSIS] != analysis:
                table = nest.tables[table, NEXT]
            if not table:
                table = _open(nest, string, start, analysis)
            nest.table_at[start] = table
            nest.tables[table, SIZE] += 1
            if np.all(known[start : end + 1]):
                nest.tables[table, PINNED] = True


@njit(cache=True)
def reanalyse(nest: Nest, word_cuts: Flags, random: Generator) -> int:
    """Draw each table's analysis afresh, and cut the text's morphemes so. Returns the morphemes' number of tables."""
    strings, weights, cuts, _ = nest.morphemes
    is_done = np.zeros(len(nest.tables), np.bool_)
    is_done[0] = True
    seated = np.zeros(len(weights), np.int32)
    morpheme_tables = start = 0
    while start < len(cuts) - 1:
        end, table = next_cut(word_cuts, start), nest.table_at[start]
        if not is_done[table] and not nest.tables[table, PINNED]:
            _count(nest, start, nest.tables[table, ANALYSIS], -1)
            nest.tables[table, ANALYSIS] = _draw_analysis(nest, start, end, random)
            _count(nest, start, nest.tables[table, ANALYSIS], 1)
        analysis = nest.tables[table, ANALYSIS]
        for gap in range(start + 1, end + 1):
            cuts[gap] = analysis & 1 or gap == end
            analysis >>= 1
            if cuts[gap]:
                if not is_done[table]:
                    string = string_at(strings, start, gap)
                    new = nest.totals[ALPHA] * weights[string, BASE]
                    morpheme_tables += random.random() * (new + seated[string]) <= new
                    seated[string] += 1
                start = gap
        is_done[table] = True
    return morpheme_tables
