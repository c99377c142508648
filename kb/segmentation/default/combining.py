"""The default method from end to end."""

from collections.abc import Sequence, Set
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np

from kb.progress import Progress
from kb.segmentation.default import teaching
from kb.segmentation.default.voting import LONGEST_WORD, STEPS, Known, Voting
from kb.segmentation.settings import SegmentSettings
from kb.segmentation.text import Boundaries, Dictionary, Sentence, Text


def find_boundaries(
    sentences: Sequence[Sentence],
    given: Set[int],
    dictionary: Dictionary,
    settings: SegmentSettings,
    progress: Progress,
) -> Boundaries:
    """`given` says which sentences the user has segmented. The dictionary's entries join the text as sentences."""
    entries = [*dictionary.words_in_text, *dictionary.affixes_in_text]
    text = Text([*sentences, *entries], LONGEST_WORD)
    words_end = int(text.edges[len(sentences) + len(dictionary.words_in_text)])
    seeds = np.random.SeedSequence(settings.seed)
    folds = teaching.folds_of(text, sentences, given)
    chains = -(-settings.chains // teaching.FOLDS) * teaching.FOLDS if folds else settings.chains
    with (
        progress.step("Sampling", chains * STEPS) as advance,
        ThreadPoolExecutor(numba.config.NUMBA_NUM_THREADS) as pool,  # type: ignore[attr-defined]
        Voting(text, words_end, pool, seeds, advance) as voting,
    ):
        if folds:
            chances = teaching.taught_chances(
                text, [one.letters for one in (*sentences, *entries)], folds, voting, chains
            )
        else:
            chances = voting.hold(Known(text.lowest, text.highest), chains).chances
    return Boundaries.likeliest(chances, text.lowest, text.highest).part(slice(text.edges[len(sentences)] + 1))
