"""The default method: the probability that a verb takes a frame, from its counts, the lexicon and similar verbs."""

from collections import defaultdict
from collections.abc import Hashable, Mapping

import numpy as np
from scipy.sparse import csr_array, diags_array
from scipy.special import expit, logit

from kb.frames.grid import Grid, Values
from kb.frames.lexicons.model import Lexicon
from kb.frames.noise import Evidence

# Log odds, set by logistic regression on the benchmark's development verbs. None is about one verb or frame.
WEIGHTS = {
    "constant": 1.17,
    "counts": 0.51,
    "sighting": 1.35,
    "listed": 0.74,
    "omitted": 1.07,
    "longer frame": 1.13,
    "frame": 0.71,
    "other frames": 1.18,
    "class": 0.41,
}
_SIGHTING_FADES_AT = 50  # occurrences; among thousands, one sighting says nothing by itself
_CLASS_PRIOR_VERBS = 5
_PAIR_PRIOR_VERBS = 2
_CERTAIN_LOG_RATIO, _CERTAIN_COUNT = 3, 3
_OVERWHELMING_LOG_RATIO, _OVERWHELMING_COUNT = 4, 5
_USUAL_COVERAGE = 0.57  # of the lexicon with which the weights were set


def confidences(grid: Grid, evidence: Evidence, lexicon: Lexicon) -> Values:
    log_odds = sum(WEIGHTS[name] * values for name, values in signals(grid, evidence, lexicon).items())
    # The weights come from a small corpus. However rare a frame, overwhelming counts must carry it.
    is_overwhelming = (evidence.log_ratio > _OVERWHELMING_LOG_RATIO) & (grid.count >= _OVERWHELMING_COUNT)
    return np.asarray(expit(np.where(is_overwhelming, np.maximum(log_odds, 0), log_odds)))


def signals(grid: Grid, evidence: Evidence, lexicon: Lexicon) -> dict[str, Values]:
    shares = grid.share_of_verbs(evidence.belief)
    has_verb = np.minimum(1, grid.by_verb(grid.listed))[grid.verb]
    coverage = _coverage(grid, evidence, has_verb)
    # A lexicon that proves better than usual is trusted more, both in what it lists and in what it leaves out.
    trust = 1 + 2 * max(0, logit(coverage) - logit(_USUAL_COVERAGE))
    return {
        "constant": np.ones_like(grid.count),
        "counts": np.arcsinh(evidence.log_ratio),
        "sighting": (grid.count > 0) * _SIGHTING_FADES_AT / (grid.occurrences + _SIGHTING_FADES_AT),
        "listed": grid.listed * trust,
        "omitted": np.log(1 - coverage) * (has_verb - grid.listed),
        "longer frame": np.minimum(1, grid.product(grid.table(grid.listed), grid.shortening)) / trust,
        "frame": logit(shares)[grid.frame],
        "other frames": _from_other_frames(grid, evidence.belief * (grid.count > 0), shares),
        "class": _from_classes(grid, evidence.belief, shares, _classes(lexicon)),
    }


def _coverage(grid: Grid, evidence: Evidence, has_verb: Values) -> float:
    """How much the lexicon has of what the corpus leaves in no doubt."""
    certain = has_verb * (evidence.log_ratio > _CERTAIN_LOG_RATIO) * (grid.count >= _CERTAIN_COUNT)
    return float((certain @ grid.listed + 1) / (certain.sum() + 2))


def _from_other_frames(grid: Grid, shown: Values, shares: Values) -> Values:
    """How much likelier the frame is among the verbs that show this verb's other frames."""
    table = grid.table(shown)
    together = table.T @ table
    together -= diags_array(together.diagonal())
    scaled = shown / (grid.by_frame(shown) + _PAIR_PRIOR_VERBS)[grid.frame]
    share = shares[grid.frame]
    votes = grid.product(grid.table(scaled), together) + _PAIR_PRIOR_VERBS * share * grid.by_verb(scaled)[grid.verb]
    expected = (votes + 0.01 * share) / (grid.by_verb(shown)[grid.verb] + 0.01)
    return np.asarray(np.log((expected + 0.01) / (share + 0.01)))


def _classes(lexicon: Lexicon) -> Mapping[str, set[Hashable]]:
    """A verb to which the lexicon gives no class is classed with those that have the same frames."""
    frames = defaultdict(set)
    for verb, frame in lexicon.rows:
        frames[verb].add(frame)
    return {verb: {*lexicon.classes.get(verb, [frozenset(own)])} for verb, own in frames.items()}


def _from_classes(grid: Grid, belief: Values, shares: Values, classes: Mapping[str, set[Hashable]]) -> Values:
    """How much likelier the frame is among the other verbs of this verb's classes."""
    numbers: dict[Hashable, int] = {}
    rows = [number for number, verb in enumerate(grid.verbs) for _ in classes.get(verb, ())]
    columns = [numbers.setdefault(name, len(numbers)) for verb in grid.verbs for name in classes.get(verb, ())]
    members = csr_array((np.ones(len(rows)), (rows, columns)), (len(grid.verbs), len(numbers) + 1))
    own = members.sum(axis=1)[grid.verb] * grid.weight
    with_frame = grid.product(members, members.T @ grid.table(belief * grid.weight)) - own * belief
    mates = (members @ (members.T @ grid.verb_weights))[grid.verb] - own
    share = shares[grid.frame]
    return np.asarray(logit((with_frame + _CLASS_PRIOR_VERBS * share) / (mates + _CLASS_PRIOR_VERBS)) - logit(share))
