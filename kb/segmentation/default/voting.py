"""Running a chain for morphemes or for words, and counting where its samples put boundaries."""

from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from kb.progress import Advance
from kb.segmentation.default.blocks import Spans
from kb.segmentation.default.chain import Chain, Units
from kb.segmentation.lines import MORPHEME, WORD
from kb.segmentation.text import Flags, Floats, Labels, Text

LONGEST_WORD = 20

# All chosen on Tsez and Nyangbo. A step is two sweeps.
MORPHEME_STEPS = 36
WORD_STEPS = 4
_LONGEST_MORPHEME = 10
_VOTING_STEPS = 12
_STEPS_BETWEEN_SAMPLES = 6
_FIRST_CUTS = 0.55
# Long morphemes pay, as in Liang and Klein's segmenter, or those that always go together would be glued.
_LENGTH_PENALTY, _LENGTH_POWER = 0.35, 1.6
# A boundary earns this at first, in nats, and nothing by the vote: a chain joins pieces more easily than it parts them.
_FIRST_BONUS = 0.6
_WORD_BONUS = -1.0
_DOUBTED = 0.1  # a gap with fewer of the morphemes' votes is no word boundary


class Vote(NamedTuple):
    shares: Floats  # of the samples that have a boundary at each gap
    samples: list[Units]


class Voting:
    """Each vote takes what is known of the gaps as an argument, so that some can be withheld."""

    def __init__(self, text: Text, advance: Advance) -> None:
        self._text, self._advance = text, advance
        repeated = [np.roll(row * (row <= text.last_repeated), extra) for extra, row in enumerate(text.strings)]
        self._word_strings = np.stack(repeated, axis=1)
        self._morpheme_strings = np.stack(repeated[:_LONGEST_MORPHEME], axis=1)
        self._is_edge = np.zeros(text.size + 1, np.bool_)
        self._is_edge[text.edges] = True

    def on_morphemes(self, lowest: Labels, highest: Labels, favour: Floats, random: Generator) -> Vote:
        must, may = lowest >= MORPHEME, _passable(highest >= MORPHEME, _LONGEST_MORPHEME)
        spans = Spans(self._morpheme_strings, self._is_edge, must, may, np.ones(len(may)), favour)
        chain = self._chain(spans, _FIRST_CUTS, random)
        lengths = np.arange(1, _LONGEST_MORPHEME + 1)
        penalties = _LENGTH_PENALTY * (lengths**_LENGTH_POWER - lengths)
        for bonus in np.linspace(_FIRST_BONUS, 0, MORPHEME_STEPS - _VOTING_STEPS):
            chain.step(np.exp(bonus - penalties))
            self._advance(1)
        return self._vote(chain, np.exp(-penalties), _VOTING_STEPS)

    def on_words(self, lowest: Labels, highest: Labels, favour: Floats, morphemes: Floats, random: Generator) -> Vote:
        """Which runs of morphemes recur as units. `morphemes` is the chance of a boundary at each gap."""
        must = lowest == WORD
        may = _passable(must | (highest == WORD) & (morphemes > _DOUBTED), LONGEST_WORD)
        spans = Spans(self._word_strings, self._is_edge, must, may, morphemes**2 + 1e-3, favour)
        chain = self._chain(spans, morphemes, random)
        factors = np.full(LONGEST_WORD, np.exp(_WORD_BONUS))
        self._vote(chain, factors, WORD_STEPS // 2)
        return self._vote(chain, factors, WORD_STEPS // 2)

    def _chain(self, spans: Spans, chances: Floats | float, random: Generator) -> Chain:
        cuts = spans.must | spans.may & (random.random(len(spans.may)) < chances)
        lengths = np.diff(np.flatnonzero(cuts))
        cuts[:-1] |= spans.may[:-1] & np.repeat(lengths > spans.strings.shape[1], lengths)
        return Chain(self._text, spans, cuts, random)

    def _vote(self, chain: Chain, length_factors: Floats, steps: int) -> Vote:
        vote = Vote(np.zeros(self._text.size + 1), [])
        for left in reversed(range(steps)):
            chain.step(length_factors)
            units = chain.units()
            vote.shares[units.starts] += 1 / steps
            if left % _STEPS_BETWEEN_SAMPLES == 0:
                vote.samples.append(units)
            self._advance(1)
        vote.shares[-1] = 1
        return vote


def _passable(may: Flags, longest: int) -> Flags:
    """With a boundary allowed in each stretch that would otherwise be too long for a unit."""
    places = np.arange(len(may))
    passable: Flags = (places - np.maximum.accumulate(places * may)) % longest == 0
    return passable
