"""How much of a corpus is noise, and what its counts say once that is allowed for.

A wrong attachment takes a complement from one verb and gives it to another. So a verb's false frames are mostly its
true ones with a complement more or less, and each entry has a rate of noise of its own.
"""

from collections import Counter
from typing import NamedTuple

import numpy as np
from scipy.special import betaln, expit, logit

from kb.frames.grid import Grid, Values, shorter_frames
from kb.frames.notation import complements_of

# Chosen on the benchmark's development verbs, where none of them matters much.
_ROUNDS = 6
_ARBITRARY_ERRORS = 0.3  # their share; they give any frame, by its frequency
_GAINS_PER_LOSS = 2
_TRUE_SHAPE, _FALSE_SHAPE = 1.0, 0.5  # of the beta distributions of a frame's rate among verbs
_USUAL_RATE, _USUAL_RATE_WEIGHT = 0.15, 5  # of a true frame
_LISTED_LOG_ODDS = 3
_FIRST_BELIEF = 0.7
_PLAUSIBLE_RATE = 0.02
_LEAST_RATE = 1e-4


class Evidence(NamedTuple):
    error_rate: float
    accident_rate: Values  # how often the verb would show the frame if it did not take it
    log_ratio: Values  # of the count's likelihood if it takes the frame, to that if it does not
    belief: Values  # a first probability, for the entries that are listed or seen; else 0


def weigh_evidence(grid: Grid, error_rate: float | None) -> Evidence:
    """Expectation-maximisation over which entries are true. It estimates the error rate, unless that is given."""
    attested = np.maximum(grid.count > 0, grid.listed)
    exposure, rate = _exposure(grid), grid.count / grid.occurrences
    # In a large corpus every verb is seen with every common frame, so a mere sighting is no start.
    plausible = np.maximum(rate > _PLAUSIBLE_RATE, grid.listed)
    prior = logit(grid.share_of_verbs(plausible))[grid.frame] + _LISTED_LOG_ODDS * grid.listed
    belief = _FIRST_BELIEF * plausible
    for _ in range(_ROUNDS):
        weighted = belief * grid.weight
        true_rates = grid.by_frame(weighted * rate) + _USUAL_RATE * _USUAL_RATE_WEIGHT
        true_rate = np.clip(true_rates / (grid.by_frame(weighted) + _USUAL_RATE_WEIGHT), 0.01, 0.9)[grid.frame]
        chances = float((1 - belief) @ (exposure * grid.occurrences))
        errors = error_rate or min(1.0, float((1 - belief) @ grid.count) / (chances + _LEAST_RATE))
        accident_rate = np.clip(errors * exposure, _LEAST_RATE**2, 0.9 * true_rate)
        log_ratio = _likelihood(grid, true_rate, _TRUE_SHAPE) - _likelihood(grid, accident_rate, _FALSE_SHAPE)
        belief = expit(prior + log_ratio)
    return Evidence(errors, accident_rate, log_ratio, belief * attested)


def _exposure(grid: Grid) -> Values:
    """How often a verb would show a frame by accident, for each unit of the error rate."""
    shares = (grid.by_frame(grid.count) + 0.5) / grid.verb_occurrences.sum()
    complement_shares: Counter[str] = Counter()
    for frame, share in zip(grid.frames, shares, strict=True):
        complement_shares.update(dict.fromkeys(complements_of(frame), share))
    gains = {
        (rest, frame): float(_GAINS_PER_LOSS * complement_shares[complement])
        for frame in grid.frames
        for complement, rest in shorter_frames(frame)
        if rest in grid.frame_numbers
    }
    near = grid.product(grid.table(grid.count / grid.occurrences), grid.shortening + grid.between_frames(gains))
    return np.asarray((1 - _ARBITRARY_ERRORS) * near + _ARBITRARY_ERRORS * shares[grid.frame] + _LEAST_RATE)


def _likelihood(grid: Grid, mean: Values, shape: float) -> Values:
    """The logarithm of the beta-binomial, without the coefficient that a ratio cancels."""
    other = shape * (1 - mean) / mean
    return np.asarray(betaln(grid.count + shape, grid.occurrences - grid.count + other) - betaln(shape, other))
