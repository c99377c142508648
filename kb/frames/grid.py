"""The entries worth judging, as cells of a sparse table of verbs by frames."""

from collections import Counter
from collections.abc import Collection, Iterator

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from kb.frames.lexicons.model import Entry
from kb.frames.notation import complements_of, frame_of
from kb.frames.tally import Counts

Values = NDArray[np.float64]  # one for each entry, unless a name says otherwise

_COMMON_FRAMES = 30  # are considered for every verb, seen or not
_CELLS_AT_ONCE = 1 << 22
_HALF_KNOWN_AT = 10  # occurrences, at which a verb has half a say in what is estimated over all verbs


def shorter_frames(frame: str) -> Iterator[tuple[str, str]]:
    """Each complement, and the frame without it."""
    complements = complements_of(frame)
    for place, complement in enumerate(complements):
        yield complement, frame_of(complements[:place] + complements[place + 1 :])


class Grid:
    """Only of the verbs that the corpus has."""

    def __init__(self, counts: Counts, known: Collection[Entry]) -> None:
        self.verbs = sorted(counts.verbs)
        attested = {*counts.entries, *(entry for entry in known if entry[0] in counts.verbs)}
        uses = Counter(frame for _, frame in attested)
        self.frames = sorted(uses, key=lambda frame: (-uses[frame], frame))
        self.frame_numbers = {frame: number for number, frame in enumerate(self.frames)}
        self.verb_numbers = {verb: number for number, verb in enumerate(self.verbs)}
        shorter = {frame: [rest for _, rest in shorter_frames(frame) if rest in uses] for frame in uses}
        self.entries = sorted(
            attested
            | {(verb, rest) for verb, frame in attested for rest in shorter[frame]}
            | {(verb, frame) for verb in self.verbs for frame in self.frames[:_COMMON_FRAMES]}
        )
        self.verb = np.array([self.verb_numbers[verb] for verb, _ in self.entries], dtype=np.int64)
        self.frame = np.array([self.frame_numbers[frame] for _, frame in self.entries], dtype=np.int64)
        self.count = np.array([counts.entries.get(entry, 0) for entry in self.entries], dtype=float)
        self.listed = np.array([entry in known for entry in self.entries], dtype=float)
        self.verb_occurrences = np.array([counts.verbs[verb] for verb in self.verbs], dtype=float)
        self.verb_weights = self.verb_occurrences / (self.verb_occurrences + _HALF_KNOWN_AT)
        self.occurrences = self.verb_occurrences[self.verb]
        self.weight = self.verb_weights[self.verb]
        self.shortening = self.between_frames({(frame, rest): 1 for frame in uses for rest in shorter[frame]})

    def by_frame(self, values: Values) -> Values:
        return np.bincount(self.frame, values, len(self.frames)).astype(float)

    def by_verb(self, values: Values) -> Values:
        return np.bincount(self.verb, values, len(self.verbs)).astype(float)

    def share_of_verbs(self, values: Values) -> Values:
        """For each frame; never quite 0 or 1."""
        return (self.by_frame(values * self.weight) + 0.5) / (float(self.verb_weights.sum()) + 1)

    def table(self, values: Values) -> csr_array:
        filled = values != 0
        return csr_array((values[filled], (self.verb[filled], self.frame[filled])), (len(self.verbs), len(self.frames)))

    def between_frames(self, weights: dict[tuple[str, str], float]) -> csr_array:
        rows, columns = ([self.frame_numbers[pair[side]] for pair in weights] for side in (0, 1))
        return csr_array((list(weights.values()), (rows, columns)), (len(self.frames),) * 2, dtype=float)

    def product(self, of_verbs: csr_array, to_frames: csr_array) -> Values:
        """The entries' cells of a product, which as a whole might not fit in memory."""
        step = max(1, _CELLS_AT_ONCE // len(self.frames))
        parts = []
        for first in range(0, len(self.verbs), step):
            cells = slice(*np.searchsorted(self.verb, [first, first + step]))
            block = (of_verbs[first : first + step] @ to_frames).toarray()
            parts.append(block[self.verb[cells] - first, self.frame[cells]])
        return np.concatenate(parts)
