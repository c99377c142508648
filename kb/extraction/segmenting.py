"""How the words of Chinese, Japanese or Thai text are found."""

from functools import partial
from pathlib import Path

from kb.errors import InputError
from kb.text.unspaced import METHODS, Cutter, cut_runs

DEFAULT = "dictionary"


def cutter(segmenter: str) -> Cutter:
    if segmenter in METHODS:
        return partial(cut_runs, method=segmenter)
    if not Path(segmenter).is_file():
        raise InputError(
            f"No segmenter {segmenter!r}. Give one of: {', '.join(METHODS)}, or a file of `yamtg segment --save-model`."
        )
    from kb.segmentation.model import load_segmenter

    return load_segmenter(Path(segmenter)).cut
