"""Precision and recall over entries, for all frames and by how common they are."""

from collections import Counter
from collections.abc import Collection, Sequence

from kb.frames.lexicons.model import Entry
from kb.frames.notation import is_oblique
from kb.frames.rows import FrameRow, FrameScore, Verdict

# The paper's bands, by a frame's share of the corpus lexicon.
_BANDS = {"high": 0.01, "middle": 0.001, "low": 0}
_GIVEN = {Verdict.confirmed, Verdict.refuted, Verdict.doubtful, Verdict.improbable}
_PASSED = {Verdict.confirmed, Verdict.added}
_EXTENDED = _PASSED | {Verdict.doubtful, Verdict.inferred}
_LEXICONS = {
    "given": _GIVEN,
    "hypotheses": _PASSED | {Verdict.refuted, Verdict.discarded},
    "union": set(Verdict) - {Verdict.inferred},
    "corpus": _PASSED,
    "extended": _EXTENDED,
    "extended+refuted": _EXTENDED | {Verdict.refuted},
}


def score(
    rows: Sequence[FrameRow], reference: Collection[Entry], verbs: Collection[str], *, obliques: bool
) -> list[FrameScore]:
    """First the `result`, which is the kept rows, and then what it may be compared with."""
    uses = Counter(row.frame for row in rows if row.verdict in _PASSED)
    total = uses.total() or 1

    def in_scope(verb: str, frame: str) -> bool:
        return verb in verbs and (obliques or not is_oblique(frame))

    def by_band(entries: list[Entry]) -> dict[str, set[Entry]]:
        bands: dict[str, set[Entry]] = {"all": set(entries)} | {band: set() for band in _BANDS}
        for entry in entries:
            bands[next(band for band, least in _BANDS.items() if uses[entry[1]] >= least * total)].add(entry)
        return bands

    scored = [row for row in rows if in_scope(row.verb, row.frame)]
    lexicons = {"result": [row for row in scored if row.kept]}
    lexicons |= {name: [row for row in scored if row.verdict in verdicts] for name, verdicts in _LEXICONS.items()}
    right = by_band([entry for entry in reference if in_scope(*entry)])
    return [
        _score(name, band, entries, right[band])
        for name, chosen in lexicons.items()
        for band, entries in by_band([(row.verb, row.frame) for row in chosen]).items()
    ]


def _score(name: str, band: str, entries: set[Entry], right: set[Entry]) -> FrameScore:
    found = len(entries & right)
    precision, recall = found / (len(entries) or 1), found / (len(right) or 1)
    return FrameScore(
        name, band, len(entries), len(right), precision, recall, 2 * found / (len(entries) + len(right) or 1)
    )
