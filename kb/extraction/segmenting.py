"""How the words of Chinese, Japanese or Thai text are found."""

from functools import partial
from pathlib import Path

from kb.errors import InputError
from kb.text.unspaced import METHODS, Cutter, cut_runs

DEFAULT = "dictionary"


def cutter(segmenter: str) -> Cutter:
    """From a method's name, or the path of a model that `segment` saved."""
    if segmenter in METHODS:
        return partial(cut_runs, method=segmenter)
    if not Path(segmenter).is_file():
        raise InputError(
            f"No segmenter {segmenter!r}. Give --segmenter one of {', '.join(METHODS)}, or a model from "
            "`yamtg segment FILE --save-model MODEL`."
        )
    from kb.segmentation.model import load_segmenter

    return load_segmenter(Path(segmenter)).cut


def remembered(segmenter: str) -> str:
    """As an extractor's file keeps it, so that it cuts new text the same way from any folder."""
    return segmenter if segmenter in METHODS else str(Path(segmenter).resolve())
