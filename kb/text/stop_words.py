"""A language's stop words: its most frequent tokens (thesis §7.2.3.1)."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from kb.text.frequencies import frequency_bands
from loaders.text import fold

MOST_STOP_WORDS = 30


def corpus_stop_words(tokens: Iterable[str]) -> frozenset[str]:
    counts = Counter(tokens)
    return _first_with_a_letter(sorted(counts, key=lambda token: (-counts[token], token)))


def general_stop_words(lang: str) -> frozenset[str]:
    """From wordfreq; none for a language that it lacks, for which it would answer with a neighbour's."""
    return _first_with_a_letter(fold(word, lang) for _, band in frequency_bands(lang, "small") for word in band)


def is_stop_word(token: str, stop_words: frozenset[str]) -> bool:
    """Word lists write the French l' as l."""
    return token in stop_words or token.removesuffix("'") in stop_words


def _first_with_a_letter(tokens: Iterable[str]) -> frozenset[str]:
    return frozenset(islice((token for token in tokens if any(map(str.isalpha, token))), MOST_STOP_WORDS))
