"""Putting the translations of a phrase's parts together, from the shortest spans to the whole."""

from collections.abc import Iterator, Mapping, Sequence
from math import sqrt
from typing import NamedTuple

from kb.completion.phrases.grammar import NOUN, Grammar
from kb.completion.phrases.language import Phrase
from kb.completion.phrases.patterns import Patterns

Span = tuple[int, int]

MOST_PARTS = 6
# How much likelier a join is once some term has the two words side by side.
_ATTESTED = 6


class Beam(NamedTuple):
    """How many pairs of translations are joined, how many joins are worded, and how many wordings are kept."""

    pairs: int = 7
    joins: int = 6
    kept: int = 6
    inside: int = 3  # each of the three, for a span that is not the whole


_USUAL_BEAM = Beam()


class Option(NamedTuple):
    """One translation of one part."""

    part: str
    text: str
    key: str
    pos: int
    chance: float  # by the part alone
    weight: float  # once the other languages and the other concepts have voted
    how: str = ""  # taught, kept or respelled; "" for one that the graph gives
    row: int = -1  # among the looked-up candidates
    sources: Sequence[str] = ()  # if it has no row
    inflected: bool = False  # whether the part is a noun that is not in its base form
    usual: float = 1  # its share of the part's translations throughout the terminology


class Composed(NamedTuple):
    text: str
    key: str
    pos: int
    score: float
    options: tuple[Option, ...]  # in the known language's order
    pattern_chance: float = 1
    form_chance: float = 1
    attested: int = 0  # how many of its joins some term has
    inflections: tuple[int, int, int] = (0, 0, 0)  # how many nouns keep, lose and gain one
    swaps: int = 0  # how many of its joins put the second part first


class _Join(NamedTuple):
    score: float
    pattern_chance: float
    attested: bool
    swapped: bool
    joiner: str
    first: Composed
    second: Composed


def compose(
    phrase: Phrase,
    options: Mapping[Span, Sequence[Option]],
    patterns: Patterns,
    grammar: Grammar,
    beam: Beam = _USUAL_BEAM,
) -> list[Composed]:
    """The likeliest translations of the whole, best first."""
    size = len(phrase.words)
    best: dict[Span, list[Composed]] = {}
    for length in range(1, size + 1):
        for start in range(size - length + 1):
            end = start + length
            found = [Composed(one.text, one.key, one.pos, one.weight, (one,)) for one in options.get((start, end), ())]
            pairs = [
                (
                    first.score * second.score * _cut_weight(phrase, start, cut, end),
                    phrase.joiners[cut - 1],
                    first,
                    second,
                )
                for cut in range(start + 1, end)
                for first in best[start, cut]
                for second in best[cut, end]
            ]
            whole = length == size
            joins = _joins(pairs, patterns, grammar, beam.pairs if whole else beam.inside)
            for join in sorted(joins, key=lambda join: -join.score)[: beam.joins if whole else beam.inside]:
                found += _worded(join, grammar)
            best[start, end] = _merged(found)[: beam.kept if whole or length == 1 else beam.inside]
    return best.get((0, size), [])


def _cut_weight(phrase: Phrase, start: int, cut: int, end: int) -> float:
    """A phrase comes apart at its longest joiner first: "quality of | river water"."""
    longest = max(map(len, phrase.joiners[start : end - 1]))
    return 1 if len(phrase.joiners[cut - 1]) >= min(longest, 3) else 0.2


def _joins(
    pairs: list[tuple[float, str, Composed, Composed]], patterns: Patterns, grammar: Grammar, most: int
) -> Iterator[_Join]:
    def promise(pair: tuple[float, str, Composed, Composed]) -> float:
        score, joiner, first, second = pair
        keys = first.key, second.key
        seen = keys in grammar.attested or keys[::-1] in grammar.attested
        return score * sqrt(patterns.kind_chance(joiner, (first.pos, second.pos))) * (_ATTESTED if seen else 1)

    for score, joiner, first, second in sorted(pairs, key=promise, reverse=True)[:most]:
        kinds = first.pos, second.pos
        score *= sqrt(patterns.kind_chance(joiner, kinds))
        for chance, (swapped, its_joiner) in patterns.likeliest(joiner, (first.key, second.key), kinds)[:4]:
            left, right = (second, first) if swapped else (first, second)
            if not its_joiner and " " in left.key:
                continue
            attested = its_joiner in grammar.attested.get((left.key, right.key), ())
            if not (its_joiner or attested):
                likeliest = grammar.wordings((left.text, right.text), "", (left.pos, right.pos), (False, False))[0]
                attested = grammar.is_known(likeliest.text.lower())
            yield _Join(
                score * chance * (_ATTESTED if attested else 1), chance, attested, swapped, its_joiner, first, second
            )


def _worded(join: _Join, grammar: Grammar) -> Iterator[Composed]:
    first, second = join.first, join.second
    left, right = (second, first) if join.swapped else (first, second)
    nouns = [len(side.options) == 1 and side.pos == NOUN for side in (left, right)]
    inflected = nouns[0] and left.options[0].inflected, nouns[1] and right.options[0].inflected
    for text, chance, changed in grammar.wordings(
        (left.text, right.text), join.joiner, (left.pos, right.pos), inflected
    ):
        kept, lost, gained = (ours + theirs for ours, theirs in zip(first.inflections, second.inflections, strict=True))
        for is_noun, was, now in zip(nouns, inflected, changed, strict=True):
            kept, lost, gained = kept + (was and now), lost + (was and not now), gained + (is_noun and now and not was)
        yield Composed(
            text,
            grammar.language.key(text),
            NOUN if NOUN in (first.pos, second.pos) else second.pos,
            join.score * chance,
            first.options + second.options,
            join.pattern_chance * first.pattern_chance * second.pattern_chance,
            chance * first.form_chance * second.form_chance,
            join.attested + first.attested + second.attested,
            (kept, lost, gained),
            join.swapped + first.swaps + second.swaps,
        )


def _merged(found: list[Composed]) -> list[Composed]:
    """Ways to the same text add up."""
    by_key: dict[str, Composed] = {}
    for one in sorted(found, key=lambda one: -one.score):
        known = by_key.get(one.key)
        by_key[one.key] = known._replace(score=known.score + one.score) if known else one
    return sorted(by_key.values(), key=lambda one: -one.score)
