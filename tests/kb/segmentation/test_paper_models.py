import math
from collections import Counter
from itertools import pairwise, product

import numpy as np
import pytest

from kb.segmentation.lines import MORPHEME, WORD, parse
from kb.segmentation.paper import nesting
from kb.segmentation.paper.chain import LONGEST_UNIT, Chain, Concentration
from kb.segmentation.paper.level import BASE, COUNT, new_level
from kb.segmentation.reading import sentence_of
from kb.segmentation.settings import SegmentSettings
from kb.segmentation.text import Dictionary, Text

ALPHA = 3.0
METHODS = ("dpseg", "parallel-w", "parallel-m", "hierarchical")


def text_of(lines, **options):
    return Text([sentence_of(parse(line), **options) for line in lines], LONGEST_UNIT)


def uniform_base(unit):
    return 0.25 ** len(unit)  # half for the length, and half for one of two letters


def nested_base(word):
    """Where α is so large that morphemes ignore their counts, each of the 2^(L-1) analyses weighs the same."""
    return 0.5 ** len(word) * 2 ** (len(word) - 1) * uniform_base(word)


def exact_posterior(lines, base, tau):
    """By enumeration, from the joint probability: a Chinese restaurant, and a Beta(1, 1) chance of a sentence's end."""
    letters = "".join(lines).replace(" ", "")
    fixed = [label == WORD for line in lines for label in parse(line).labels] + [True]
    weights = {}
    for cuts in product(*[(True,) if known else (False, True) for known in fixed]):
        units = [letters[start:end] for start, end in pairwise(np.flatnonzero(cuts))]
        weight = 1 / (len(units) + 1) / math.comb(len(units), len(lines))
        for seen, unit in enumerate(units):
            weight *= (units[:seen].count(unit) + ALPHA * base(unit)) / (seen + ALPHA)
        weights[cuts] = weight**tau
    return {cuts: weight / sum(weights.values()) for cuts, weight in weights.items()}


@pytest.mark.parametrize(
    ("method", "level", "lines", "tau"),
    [
        ("dpseg", WORD, ["abab", "aab"], 1),
        ("dpseg", WORD, ["abab", "aab"], 0.4),
        ("parallel-w", WORD, ["abab", "aab"], 1),
        ("parallel-w", MORPHEME, ["abab aa", "ab"], 1),
        ("parallel-m", MORPHEME, ["abab", "aab"], 1),
        ("hierarchical", WORD, ["abab", "aab"], 1),
    ],
)
def test_the_sampler_draws_from_the_exact_posterior(method, level, lines, tau):
    is_nested = method == "hierarchical"
    settings = SegmentSettings(method, alpha=ALPHA, morpheme_alpha=1e12 if is_nested else ALPHA)
    chain = Chain(text_of(lines, all_spaces=" " in lines[0]), Dictionary(), settings)
    chain.anneal(tau)
    seen = Counter()
    for _ in range(15_000):
        chain.step()
        seen[tuple((chain.labels() >= level).tolist())] += 1
    exact = exact_posterior(lines, nested_base if is_nested else uniform_base, tau)
    assert seen.keys() <= exact.keys()
    assert sum(abs(seen[cuts] / seen.total() - chance) for cuts, chance in exact.items()) / 2 < 0.03


def test_the_hierarchical_model_counts_morphemes_once_for_each_table(unspaced):
    text = text_of(unspaced[:60])
    chain = Chain(text, Dictionary(), SegmentSettings("hierarchical"))
    for _ in range(20):
        chain.step()
    nest, labels = chain._nest, chain.labels()
    words = list(pairwise(np.flatnonzero(labels == WORD)))
    expected = Counter()
    for start, end in {nest.table_at[start]: (start, end) for start, end in words}.values():
        cuts = start + np.flatnonzero(labels[start : end + 1])
        expected.update(text.strings[after - first - 1, first] for first, after in pairwise(cuts))
    counts = nest.morphemes.weights[:, COUNT]
    assert {string: counts[string] for string in np.flatnonzero(counts)} == expected
    assert nest.tables[:, nesting.SIZE].sum() == len(words) > nest.totals[nesting.TABLES]


def test_a_dictionary_gives_the_base_its_letter_bigrams():
    text = text_of(["abab"])
    level = new_level(text, text.lowest == WORD, [("a", "b"), ("b",)], nested=False)
    start_a, a_b, b_end = 1.01 / 2.04, 1.01 / 1.04, 2.01 / 2.04
    assert level.weights[level.strings[1, 0], BASE] == pytest.approx(start_a * a_b * b_end)


def test_alpha_settles_where_each_update_says():
    random, settled = np.random.default_rng(0), {}
    for update in ("rate", "scale", 7.0):
        alpha = Concentration(update)
        for _ in range(100):
            alpha.redraw(20_000, 2000, random)
        settled[update] = alpha.value
    assert settled["rate"] * (1 + math.log(1 + 20_000 / settled["rate"])) == pytest.approx(2000, rel=0.1)
    assert settled["scale"] / (1 + math.log(1 + 20_000 / settled["scale"])) == pytest.approx(2000, rel=0.1)
    assert settled[7.0] == 7


@pytest.mark.parametrize("method", METHODS)
def test_each_model_finds_boundaries_and_keeps_the_sentences_given(segment, gold, unspaced, method):
    options = {"method": method, "sweeps": 60, "sentences": gold[:100], "dictionary": gold[:100]}
    result = segment(unspaced, reference=gold, **options)
    assert result.scores[2][:2] == ("words", "rest")
    assert result.scores[2].boundary_f1 > 0.6
    assert [row.text for row in result[:100]] == gold[:100]
    assert result == segment(unspaced, **options)


def test_the_seed_decides_the_run(segment, unspaced):
    first, again, other = (segment(unspaced, method="parallel-w", sweeps=10, seed=seed) for seed in (1, 1, 2))
    assert first == again != other
