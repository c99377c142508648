"""Which words of an example's answer stand for which parts of its source term."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rapidfuzz.distance import Prefix

from kb.coining.field import Field
from kb.coining.terms import Entry, Term
from kb.completion.phrases.composing import Span
from kb.completion.phrases.language import Phrase

_LEAST_FIT = 0.25
# A pair that nothing speaks for but that both were left over counts for this much.
_LEFT_OVER = 0.5


class Match(NamedTuple):
    span: Span  # of the source term's parts
    words: Span  # of the answer's
    weight: float


class Aligned(NamedTuple):
    entry: Entry
    term: Term
    answer: Phrase  # as keys
    matches: list[Match]


def align(field: Field, examples: Sequence[Entry]) -> list[Aligned]:
    """By competitive linking (Melamed, 2000), on what the graph, the spelling and the other examples say."""
    source, target = field.source, field.target
    answers = [target.words(target.key(one.answer)) for one in examples]
    ours = [set(field.bases(one.term)) for one in examples]
    theirs = [set(map(target.base, answer.words)) for answer in answers]
    our_counts, their_counts = (Counter(word for words in side for word in words) for side in (ours, theirs))
    together = Counter((a, b) for words, others in zip(ours, theirs, strict=True) for a in words for b in others)

    def fit(text: str, form: str) -> float:
        key, other = source.key(text), target.base(form)
        base = source.base(key)
        dice = 2 * max(together[base, other] - 1, 0) / (our_counts[base] + their_counts[other])
        return max(dice, _kinship(field, key, other)) + 0.2 * dice

    aligned = []
    for entry, answer in zip(examples, answers, strict=True):
        term = field.terms[entry.term]
        units = {*term.words, *((at, at + 1) for at in range(term.whole[1]))}
        fits = [(fit(term.spans[span], form), span, at) for span in units for at, form in enumerate(answer.words)]
        matches = _linked(fits)
        matches += _left_over(term, len(answer.words), matches)
        aligned.append(Aligned(entry, term, answer, [*matches, *_phrases(term, len(answer.words), matches)]))
    return aligned


def _kinship(field: Field, key: str, other: str) -> float:
    translations = field.translations(key)
    if other in translations:
        return 0.7 + 0.3 * translations[other][0].share
    if (likeness := field.letters.likeness(key, other)) >= 0.6:
        return likeness
    akin = (*translations, *(one for stem in field.stems(key) for one in field.dictionary.translations(stem)))
    return 0.5 * any(Prefix.similarity(one, other) >= max(4, len(one) - 3) for one in akin)


def _linked(fits: list[tuple[float, Span, int]]) -> list[Match]:
    matches: list[Match] = []
    for fit, span, at in sorted(fits, reverse=True):
        if fit >= _LEAST_FIT and not any(one.words[0] == at or overlap(one.span, span) for one in matches):
            matches.append(Match(span, (at, at + 1), 1))
    return matches


def _left_over(term: Term, size: int, matches: list[Match]) -> list[Match]:
    spans = [span for span in term.words if not any(overlap(one.span, span) for one in matches)]
    free = sorted(set(range(size)) - {one.words[0] for one in matches})
    if matches and len(spans) == 1 and free and free[-1] - free[0] == len(free) - 1 < 2:
        return [Match(spans[0], (free[0], free[-1] + 1), _LEFT_OVER)]
    return []


def _phrases(term: Term, size: int, matches: list[Match]) -> Iterator[Match]:
    """The whole, and the longer spans whose words stay together in the answer."""
    matched = {one.span for one in matches}
    for span in term.spans:
        inside = [one for one in matches if span[0] <= one.span[0] and one.span[1] <= span[1]]
        if span == term.whole:
            if Match(span, (0, size), 1) not in matches:
                yield Match(span, (0, size), 1)
        elif span not in matched and sum(end - first for (first, end), _, _ in inside) == span[1] - span[0]:
            words = min(one.words[0] for one in inside), max(one.words[1] for one in inside)
            if not any(overlap(one.words, words) for one in matches if one not in inside):
                yield Match(span, words, min(one.weight for one in inside))


def overlap(one: Span, other: Span) -> bool:
    return one[0] < other[1] and other[0] < one[1]
