"""The spelling changes between two languages, learned from their cognates: "ecohydrology" gives "écohydrologie"."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from rapidfuzz.distance import Levenshtein

_COGNATE = 0.55
_SHORTEST = 5
_MOST_PAIRS = 4000
_FEWEST_PAIRS = 20
# The letters before and after a letter that decide what it becomes, tried in this order.
_WINDOWS = ((2, 3), (1, 3), (1, 2), (1, 1), (0, 1), (0, 0))
_START, _END = "\2\2", "\3\3\3\3"

# How many letters of the window come before the one in question, the window, and what the letter before became.
Context = tuple[int, str, str]


class Respeller:
    def __init__(self, pairs: Iterable[tuple[str, str]]) -> None:
        """The pairs are keys and their translations, cognate or not."""
        cognates = [
            (word, other)
            for word, other in dict.fromkeys(pairs)
            if len(word) >= _SHORTEST and Levenshtein.normalized_similarity(word, other) >= _COGNATE
        ]
        counts: dict[Context, Counter[str]] = defaultdict(Counter)
        for word, other in cognates[:: 1 + len(cognates) // _MOST_PAIRS] if len(cognates) >= _FEWEST_PAIRS else ():
            padded, last = _START + word + _END, ""
            for at, written in enumerate(aligned_letters(word, other), len(_START)):
                for before, after in _WINDOWS:
                    counts[before, padded[at - before : at + after + 1], last if before else ""][written] += 1
                last = written
        self._rules: dict[Context, tuple[str, float]] = {}
        for window, outcomes in counts.items():
            if (total := outcomes.total()) > 1:
                ((written, count),) = outcomes.most_common(1)
                if count > 1:
                    self._rules[window] = written, (count + 0.8) / (total + 1)

    def __bool__(self) -> bool:
        return bool(self._rules)

    def respell(self, key: str) -> tuple[str, float]:
        """With the chance that every letter is right."""
        padded, letters, chance = _START + key + _END, [""], 1.0
        for at in range(len(_START), len(_START) + len(key) + 1):
            for before, after in _WINDOWS:
                if rule := self._rules.get(
                    (before, padded[at - before : at + after + 1], letters[-1] if before else "")
                ):
                    break
            written, its_chance = rule or (padded[at].strip(_END), 0.5)
            letters.append(written)
            chance *= its_chance
        return " ".join("".join(letters).split()), chance


def aligned_letters(word: str, other: str) -> list[str]:
    """What each letter of the word becomes, and then what is added at its end."""
    written = [""] * (len(word) + 1)
    for edit in Levenshtein.opcodes(word, other):
        start, end, other_start, other_end = edit.src_start, edit.src_end, edit.dest_start, edit.dest_end
        if start == end:
            written[start] += other[other_start:other_end]
        else:
            for at, letter in enumerate(other[other_start:other_end], start):
                written[min(at, end - 1)] += letter
    return written
