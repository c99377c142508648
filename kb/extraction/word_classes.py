"""What kind of word a word is likely to be, by itself or by its ending. It stands in for a tagger.

A language's table maps the checksums of words and endings to one of 256 mixtures of classes.
`benchmarks/extraction_classes.py` counts them from open wordnets.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from kb.errors import Error

TABLES = Path(__file__).parent / "models" / "classes"
TABLE_FORMAT = 1
NOUNS = ("thing", "condition", "act", "agent", "abstraction", "name")
CLASSES = (*NOUNS, "relational", "adjective", "verb", "adverb")
COLUMNS = (*CLASSES, "topical")  # the last is the share of its senses that belong to some field of knowledge
LONGEST_ENDING = 7
WHOLE = "^"  # before a whole word
_SHARED_TABLES = {"hrv": "hbs", "bos": "hbs", "srp": "hbs"}


class ClassTable(NamedTuple):
    checksums: NDArray[np.uint32]  # sorted
    codes: NDArray[np.uint8]
    mixtures: NDArray[np.float32]


def checksums(keys: Sequence[str]) -> NDArray[np.uint32]:
    return np.fromiter(map(crc32, map(str.encode, keys)), np.uint32, len(keys))


@cache
def class_table(lang: str) -> ClassTable | None:
    if not (path := TABLES / f"{_SHARED_TABLES.get(lang, lang)}.npz").exists():
        return None
    with np.load(path) as stored:
        if stored["format"] != TABLE_FORMAT:
            raise Error(f"{path} has format {stored['format']}, and this yamtg reads {TABLE_FORMAT}. Reinstall it.")
        return ClassTable(np.cumsum(stored["steps"], dtype=np.uint32), stored["codes"], stored["mixtures"])


def classes_of(words: Sequence[str], table: ClassTable) -> NDArray[np.float32]:
    """A row of `COLUMNS` for each word: its own if the table has it, else that of its longest ending there."""
    heads = [word.rpartition("-")[2] or word for word in words]
    codes = np.zeros(len(words), np.uint8)
    waiting = np.arange(len(words))
    for length in range(LONGEST_ENDING + 1, -1, -1):
        left = map(heads.__getitem__, waiting.tolist())
        if length > LONGEST_ENDING:
            wanted = checksums([WHOLE + word for word in left])
        else:
            wanted = checksums([word[-length:] if length else "" for word in left])
        places = np.minimum(np.searchsorted(table.checksums, wanted), len(table.checksums) - 1)
        found = table.checksums[places] == wanted
        codes[waiting[found]] = table.codes[places[found]]
        waiting = waiting[~found]
    return table.mixtures[codes]
