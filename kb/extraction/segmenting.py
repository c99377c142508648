"""How the words of Chinese, Japanese or Thai text are found."""

from functools import partial

from kb.errors import InputError
from kb.text.unspaced import METHODS, Cutter, cut_runs

DEFAULT = "dictionary"


def cutter(segmenter: str) -> Cutter:
    if segmenter not in METHODS:
        raise InputError(f"No segmenter {segmenter!r}. Give one of: {', '.join(METHODS)}.")
    return partial(cut_runs, method=segmenter)
