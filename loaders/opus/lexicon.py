"""From linked text to a lexicon: one record a pair, with its frequency, association and rank."""

from collections.abc import Iterable, Iterator, Sequence
from tempfile import TemporaryFile, gettempdir
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from loaders.errors import InputError
from loaders.opus.association import Evidence, association, start_alike
from loaders.opus.counts import Rows, Spill, merged, totals
from loaders.opus.links import Linked
from loaders.opus.phrases import SpanHashes, occurrences
from loaders.opus.spellings import GRAMMATICAL, PHRASE, SpellingFile, byte_lengths
from loaders.reader import Columns, Tally

# In a larger corpus, the pairs of words that are linked once are millions, and nearly all wrong.
MAX_SEGMENTS_FOR_SINGLE_LINKS = 20_000
# Of an occurrence. A sentence that is repeated is mostly aligned the same way again, rightly or not.
_REPEAT_WORTH = 0.1
_LOT_SIZE = 50_000
_LARGE_BLOCK = 30_000_000


def lexicon(batches: Iterable[Linked], langs: Sequence[str], tally: Tally) -> Iterator[Columns]:
    # Once glibc has freed a block this large, it keeps freed memory, and each batch's arrays cost no page faults.
    np.empty(_LARGE_BLOCK, np.uint8)
    try:
        with TemporaryFile() as text_file, TemporaryFile() as file2, TemporaryFile() as file1:
            spellings, by_second, by_first = SpellingFile(text_file), Spill(file2, "key2"), Spill(file1, "key1")
            segments, sizes = 0, np.ones(2)
            for linked in batches:
                by_second.write(merged(_rows(linked, spellings)))
                segments += len(linked.sides[0].lengths)
                sizes += [len(side.text) - len(side.lengths) for side in linked.sides]
            tally.read["segment pairs"] += segments
            for rows in map(merged, by_second.read()):
                rows["total2"] = totals(rows, "key2")
                by_first.write(rows)
            for rows in _worth_keeping(by_first.read(), segments <= MAX_SEGMENTS_FOR_SINGLE_LINKS, tally):
                pairs = _scored(rows, spellings, sizes[0] / sizes[1])
                yield {"kind": "translation", "lang1": langs[0], "lang2": langs[1]} | pairs
    except OSError as error:
        raise InputError(
            f"Cannot count the corpus's pairs in {gettempdir()}: {error.strerror}. Make room there, or set TMPDIR."
        ) from None


def _rows(linked: Linked, spellings: SpellingFile) -> dict[str, NDArray[Any]]:
    """A row for each occurrence of a pair."""
    found = occurrences(linked)
    rows: dict[str, NDArray[Any]] = {"confidence": found.confidence, "closed": found.closed, "whole": found.whole}
    segment_keys = []
    for number, side, firsts, lasts in zip("12", linked.sides, found.firsts, found.lasts, strict=True):
        hashes = SpanHashes(side)
        rows[f"key{number}"] = hashes(firsts, lasts)
        rows[f"spelling{number}"] = spellings.store(side, firsts, lasts)
        segment_keys.append(hashes(side.starts[:-1], side.starts[1:] - 1))
    # Boilerplate, and text that was left untranslated, add to a pair's frequency but little to its evidence.
    telling = np.zeros(len(segment_keys[0]), bool)
    telling[np.unique(segment_keys[0] * np.uint64(3) + segment_keys[1], return_index=True)[1]] = True
    telling &= segment_keys[0] != segment_keys[1]
    rows["distinct"] = np.repeat(telling, linked.sides[0].lengths + 1)[found.firsts[0]]
    rows["frequency"] = np.ones(len(found.closed))
    return rows


def _worth_keeping(groups: Iterable[Rows], single_links: bool, tally: Tally) -> Iterator[Rows]:
    """With `total1`, and in large enough lots for their text to be read quickly."""
    lot: list[Rows] = []
    for rows in groups:
        kept = (rows["frequency"] > 1) | (rows["whole"] > 0) | (~_is_phrase(rows) & single_links)
        if not kept.all():
            tally.skipped["pair seen once"] += int((~kept).sum())
        lot.append(rows.compress(kept))
        lot[-1]["total1"] = totals(rows, "key1")[kept]
        if sum(map(len, lot)) > _LOT_SIZE:
            yield np.concatenate(lot)
            lot = []
    if any(map(len, lot)):
        yield np.concatenate(lot)


def _is_phrase(rows: Rows) -> NDArray[np.bool_]:
    return np.asarray((rows["spelling1"] | rows["spelling2"]) & PHRASE > 0)


def _scored(rows: Rows, spellings: SpellingFile, length_ratio: float) -> Columns:
    """The pairs of some headwords, each headword's best first."""
    frequency, distinct = rows["frequency"], rows["distinct"]
    grammatical = [rows[name] & GRAMMATICAL > 0 for name in ("spelling1", "spelling2")]
    texts1, texts2 = spellings.texts(rows["spelling1"]), spellings.texts(rows["spelling2"])
    scores = association(
        Evidence(
            times=distinct + _REPEAT_WORTH * (frequency - distinct),
            dice=2 * distinct / np.maximum(rows["total1"] + rows["total2"], 1),
            cognate=start_alike(pa.array(texts1, pa.string()), pa.array(texts2, pa.string())),
            confidence=rows["confidence"] / frequency,
            closed=rows["closed"] / frequency,
            whole=rows["whole"] > 0,
            phrase=_is_phrase(rows),
            length_gap=np.log(byte_lengths(rows["spelling1"]) / byte_lengths(rows["spelling2"]) / length_ratio),
            mismatched=~_is_phrase(rows) & (grammatical[0] != grammatical[1]),
            clause=_is_phrase(rows) & grammatical[0] & grammatical[1],
        )
    )
    order = np.lexsort((-frequency.astype(np.int64), -scores, rows["key1"]))
    rows = rows[order]
    return {
        "text1": texts1[order].tolist(),
        "text2": texts2[order].tolist(),
        "frequency": rows["frequency"].tolist(),
        "association": scores[order].tolist(),
        "rank": (np.arange(len(rows)) - np.searchsorted(rows["key1"], rows["key1"]) + 1).tolist(),
    }
