"""A segmented text: its lines, its doubtful gaps and its words."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import regex

from kb.segmentation.lines import NOTHING, WORD, Line
from kb.segmentation.rows import Doubt, FoundWord, SegmentationScore, Segmented
from kb.segmentation.text import Boundaries
from loaders.text import tidy

_LABEL_NAMES = ("none", "morpheme", "word")
_CONTEXT = 12  # letters on each side of a doubtful gap
# Apostrophes and colons are letters in many orthographies, so they stay.
_PUNCTUATION = regex.compile(r"[[\p{Ps}\p{Pe}.,;!?¿¡…\"“”„«»。，、；！？]]", regex.V1)


class Segmentation(list[Segmented]):
    """A row for each line of the input, empty ones too."""

    def __init__(self, lines: Sequence[Line], boundaries: Boundaries) -> None:
        self.scores: list[SegmentationScore] = []  # against the reference
        self.stored: int | None = None  # how many terms went into the corpus
        self._lines, self._boundaries = lines, boundaries
        self._starts = np.cumsum([0, *(len(line.written) for line in lines)])
        self._certainty = boundaries.chances[np.arange(len(boundaries.labels)), boundaries.labels].round(3)
        super().__init__(
            Segmented(line.marked(self.labels(number)), self._probabilities(number))
            for number, line in enumerate(lines)
        )

    def labels(self, line: int) -> list[int]:
        """Of the gap before each letter of a line, counted from 0."""
        return self._boundaries.labels[self._starts[line] : self._starts[line + 1]].tolist()  # type: ignore[no-any-return]

    def doubts(self, count: int) -> list[Doubt]:
        """The gaps whose label is least certain, with or without a boundary."""
        gaps = np.argsort(self._certainty[: self._starts[-1]], kind="stable")[: max(count, 0)]
        return [self._doubt(gap) for gap in gaps.tolist() if self._certainty[gap] < 1]

    def words(self) -> list[FoundWord]:
        """Most frequent first. Spellings that differ in case are one word, written as it most often is."""
        analyses: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
        scores: dict[str, float] = defaultdict(float)
        for morphemes, chance in self._tokens():
            key = "".join(morphemes).lower()
            if any(letter.isalpha() for letter in key):
                analyses[key][morphemes] += 1
                scores[key] += chance
        words = []
        for key, counts in analyses.items():
            likeliest = counts.most_common(1)[0][0]
            words.append(
                FoundWord("".join(likeliest), round(scores[key] / counts.total(), 3), counts.total(), [*likeliest])
            )
        return sorted(words, key=lambda word: (-word.frequency, word.text))

    def _tokens(self) -> Iterator[tuple[tuple[str, ...], float]]:
        labels, chances = self._boundaries.labels.tolist(), self._boundaries.word.tolist()
        written = [letter for line in self._lines for letter in line.written]
        # Punctuation parts two words, whatever the model made of it.
        for place in [place for place, letter in enumerate(written) if _PUNCTUATION.match(letter)]:
            labels[place : place + 2], chances[place : place + 2] = [WORD, WORD], [1, 1]
        for start, end in pairwise(gap for gap in range(len(written) + 1) if labels[gap] == WORD):
            cuts = [gap for gap in range(start, end + 1) if labels[gap]]
            chance = chances[start] * chances[end] * math.prod(1 - inner for inner in chances[start + 1 : end])
            yield tuple(tidy("".join(written[first:after])) for first, after in pairwise(cuts)), chance

    def _probabilities(self, line: int) -> list[float]:
        gaps = slice(self._starts[line] + 1, self._starts[line + 1])
        return self._certainty[gaps][self._boundaries.labels[gaps] != NOTHING].tolist()  # type: ignore[no-any-return]

    def _doubt(self, gap: int) -> Doubt:
        line = int(np.searchsorted(self._starts, gap, "right")) - 1
        start, end, written = int(self._starts[line]), int(self._starts[line + 1]), self._lines[line].written
        labels, word, morpheme = self._boundaries

        def marked(first: int, after: int) -> str:
            return Line(written[first - start : after - start], {}).marked(labels[first:after].tolist())

        return Doubt(
            line + 1,
            marked(max(start, gap - _CONTEXT), gap),
            _LABEL_NAMES[labels[gap]],
            marked(gap, min(end, gap + _CONTEXT)),
            float(self._certainty[gap]),
            round(float(word[gap]), 3),
            round(float(morpheme[gap] - word[gap]), 3),
        )
