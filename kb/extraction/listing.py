"""From scored candidates to rows: a form as it is written, how often, and a sentence that uses it."""

from typing import NamedTuple

import numpy as np

from kb.extraction.arrays import Column
from kb.extraction.spans import Scored, fingerprints, sentence_of
from kb.text.numbered import NumberedText

_BEST_SENTENCE = 22  # tokens: enough to show the use, and short enough for a cell
_REACH = 30  # tokens on each side, beyond which a sentence is cut


class Form(NamedTuple):
    text: str
    score: float
    frequency: int
    owner: int
    start: int  # of the occurrence with the best sentence
    end: int


def written_forms(text: NumberedText, scored: Scored, wanted: Column) -> list[Form]:
    """Of the wanted candidates, best first. A capital that only ever starts a sentence makes no form of its own."""
    spans = scored.spans.among(wanted[scored.spans.owners])
    sentences = sentence_of(text, spans.starts)
    first_tokens = text.sentence_starts[sentences]
    misfit = np.abs(text.sentence_starts[sentences + 1] - first_tokens - _BEST_SENTENCE)
    spellings = fingerprints(text.form_ids, spans.starts, spans.ends)
    _, groups, counts = np.unique(spellings, return_inverse=True, return_counts=True)
    best = spans.among(np.lexsort((misfit, groups))[np.cumsum(counts) - counts])
    only_first = np.bincount(groups, spans.starts == first_tokens, len(counts)) == counts
    forms: dict[str, Form] = {}
    rows = zip(
        only_first.tolist(),
        counts.tolist(),
        best.owners.tolist(),
        best.starts.tolist(),
        best.ends.tolist(),
        strict=True,
    )
    for is_only_first, count, owner, start, end in sorted(rows):
        written = text.written(start, end)
        lower = written[0].lower() + written[1:]
        if same := forms.get(written) or (is_only_first and forms.get(lower)):
            forms[same.text] = same._replace(frequency=same.frequency + count)
        else:
            forms[written] = Form(written, round(float(scored.scores[owner]), 4), count, owner, start, end)
    return sorted(forms.values(), key=lambda form: (-form.score, -form.frequency, form.text))


def sentence_with(text: NumberedText, form: Form) -> str:
    number = int(text.sentence_starts.searchsorted(form.start, "right"))
    first, after = text.sentence_starts[number - 1 : number + 1].tolist()
    start, end = max(first, form.start - _REACH), min(after, form.end + _REACH)
    return f"{'… ' * (start > first)}{text.written(start, end)}{' …' * (end < after)}"
