"""The corpus's text in a temporary file, so that a pair can be counted as numbers and spelled out at the end."""

from typing import IO

import numpy as np
from numpy.typing import NDArray

from loaders.opus.links import Indexes
from loaders.opus.tokens import detokenised
from loaders.opus.vocabulary import Side

# A spelling is, from its high bits down: how typical its case is, its offset, its length in bytes, whether it is a
# phrase, and whether it has a grammatical word.
_RANK_SHIFT, _OFFSET_SHIFT, _LENGTH_SHIFT = 56, 14, 2
MAX_BYTES = (1 << _OFFSET_SHIFT - _LENGTH_SHIFT) - 1
PHRASE, GRAMMATICAL = np.uint64(2), np.uint64(1)
# The bytes of the file that are mapped at once, and so count as memory.
_WINDOW = 2**23

Spellings = NDArray[np.uint64]


def byte_lengths(spellings: Spellings) -> NDArray[np.int64]:
    return spellings.view(np.int64) >> _LENGTH_SHIFT & MAX_BYTES


class SpellingFile:
    def __init__(self, file: IO[bytes]) -> None:
        self._file = file

    def store(self, side: Side, firsts: Indexes, lasts: Indexes) -> Spellings:
        """Keep a side's text, and return the spelling of each of these spans."""
        offsets = side.offsets[firsts].astype(np.int64)
        lengths = np.minimum(side.offsets[lasts + 1] - offsets, MAX_BYTES)
        ranks = (side.typicality[firsts] + side.typicality[lasts]).astype(np.int64)
        phrase = lasts > firsts
        grammatical = np.append(0, np.cumsum(~side.content, dtype=np.int32))
        flags = 2 * phrase + (grammatical[lasts + 1] > grammatical[firsts])
        offsets += self._file.tell()
        self._file.write(side.text)
        return np.asarray(ranks << _RANK_SHIFT | offsets << _OFFSET_SHIFT | lengths << _LENGTH_SHIFT | flags, np.uint64)

    def texts(self, spellings: Spellings) -> NDArray[np.object_]:
        offsets = (spellings.view(np.int64) & (1 << _RANK_SHIFT) - 1) >> _OFFSET_SHIFT
        order = np.argsort(offsets)
        offsets, lengths = offsets[order], byte_lengths(spellings)[order]
        self._file.flush()
        windows = np.flatnonzero(np.diff(offsets // _WINDOW)) + 1
        lines = b"".join(map(self._lines, np.split(offsets, windows), np.split(lengths, windows)))
        texts = np.empty(len(order), object)
        texts[order] = detokenised(lines.replace(b"\n ", b"\n").decode(errors="ignore")).split("\n")[1:]
        return texts

    def _lines(self, offsets: NDArray[np.int64], lengths: NDArray[np.int64]) -> bytes:
        """The texts at these rising offsets, each after a line feed."""
        window = np.memmap(self._file, mode="r", offset=offsets[0], shape=(offsets + lengths).max() - offsets[0])
        starts = np.cumsum(lengths + 1) - lengths - 1
        places = np.repeat(offsets - offsets[0] - starts - 1, lengths + 1) + np.arange((lengths + 1).sum())
        lines = np.asarray(window)[places]
        lines[starts] = ord("\n")
        return bytes(lines)
