"""How common a word is, for the languages that wordfreq has."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from kb.text.frequencies import frequency_bands


class Frequencies:
    def __init__(self, lang: str) -> None:
        self._lang = lang

    @property
    def available(self) -> bool:
        return bool(self._zipf)

    @cached_property
    def _zipf(self) -> dict[str, float]:
        return {word: zipf for zipf, words in frequency_bands(self._lang) for word in words}

    def of(self, key: str) -> float:
        """On the Zipf scale, of the key's rarest word: 0 if one is unknown."""
        if found := self._zipf.get(key.casefold()):
            return found
        words = key.casefold().replace("-", " ").replace("'", " ").split()
        return min((self._zipf.get(word, 0.0) for word in words), default=0.0)

    def of_all(self, keys: Sequence[str]) -> NDArray[np.float64]:
        """NaN in a language that has no frequencies."""
        return np.fromiter(map(self.of, keys), float, len(keys)) if self.available else np.full(len(keys), np.nan)
