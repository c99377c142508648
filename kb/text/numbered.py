"""A whole corpus as arrays of integers. Each distinct stretch between two spaces is tokenised only once."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count

import numpy as np
from numpy.typing import NDArray

from kb.text.sentences import ANY_STOP, CLOSING, FULL_WIDTH_STOPS
from kb.text.tokens import spelling, written_tokens
from kb.text.unspaced import Cutter, cut_runs, is_unspaced
from loaders.text import key_of, plain, tidy

Ids = NDArray[np.int32]
Places = NDArray[np.int64]
Flags = NDArray[np.bool_]

_LINE_END = "\x00"  # a stretch of its own, with the number 0 and no token
_CHARACTERS_AT_ONCE = 2**21
_MOST_CLOSING_MARKS = 3


@dataclass
class NumberedText:
    """A form is a token as written, and a word is a form in lower case. `forms[form_ids[i]]` is token i."""

    lang: str
    forms: list[str]
    form_ids: Ids
    spaced: Flags  # whether white space comes before each token
    sentence_starts: Places  # the first token of each sentence, and then the number of tokens
    document_starts: Places  # likewise
    names: list[str]  # of the documents
    words: list[str]
    word_of_form: Ids

    def __len__(self) -> int:
        return len(self.form_ids)

    @cached_property
    def ids(self) -> Ids:
        """Each token's place in `words`."""
        return self.word_of_form[self.form_ids]

    @cached_property
    def counts(self) -> Places:
        """Of each word."""
        return np.bincount(self.ids, minlength=len(self.words))

    @cached_property
    def word_ids(self) -> dict[str, int]:
        return {word: number for number, word in enumerate(self.words)}

    def written(self, start: int, end: int) -> str:
        forms, spaces = self.form_ids[start:end].tolist(), self.spaced[start:end].tolist()
        return "".join([" " * space + self.forms[form] for form, space in zip(forms, spaces, strict=True)]).lstrip()


def word_of(form: str, lang: str) -> str:
    if form.isascii() and form.isalnum() and (form.islower() or "I" not in form):
        return form.lower()
    return key_of(plain(spelling(form), lang), lang) or form


def number_text(documents: Iterable[tuple[str, str]], lang: str, cut: Cutter = cut_runs) -> NumberedText:
    """From names and texts, as `read_documents` streams them. `cut` finds the words of Chinese, Japanese and Thai."""
    stretches: dict[str, int] = defaultdict(count(1).__next__, {_LINE_END: 0})
    blocks: list[tuple[Ids, bool]] = []
    names: list[str] = []
    for name, text in documents:
        for lines in _blocks(text):
            found = lines.split()
            is_new = names[-1:] != [name]
            blocks.append((np.fromiter(map(stretches.__getitem__, found), np.int32, len(found)), is_new))
            names += [name] * is_new
    tokens = _cut([_tokens(stretch) for stretch in stretches], cut)
    del stretches
    numbers: dict[str, int] = defaultdict(count().__next__)
    flat = np.fromiter(map(numbers.__getitem__, chain.from_iterable(tokens)), np.int32)
    lengths = np.fromiter(map(len, tokens), np.int64, len(tokens))
    forms = list(numbers)
    del tokens, numbers
    numbers = defaultdict(count().__next__)
    word_of_form = np.fromiter((numbers[word_of(form, lang)] for form in forms), np.int32, len(forms))
    arrays = _expanded(blocks, flat, lengths, _SentenceRules(forms))
    return NumberedText(lang, forms, *arrays, names, list(numbers), word_of_form)


def _blocks(text: str) -> Iterator[str]:
    start = 0
    while start < len(text):
        end = text.find("\n", start + _CHARACTERS_AT_ONCE) + 1 or len(text)
        yield f" {_LINE_END} ".join(["", *text[start:end].replace(_LINE_END, " ").splitlines()])
        start = end


def _tokens(stretch: str) -> Sequence[str]:
    if stretch.isascii():
        return (stretch,) if stretch.isalnum() else written_tokens(stretch)
    return written_tokens(tidy(stretch))


def _cut(tokens: list[Sequence[str]], cut: Cutter) -> list[Sequence[str]]:
    runs = list(dict.fromkeys(filter(is_unspaced, chain.from_iterable(tokens))))
    if not runs:
        return tokens
    words = dict(zip(runs, cut(runs), strict=True))
    return [[word for token in stretch for word in words.get(token) or (token,)] for stretch in tokens]


class _SentenceRules:
    """Those of `split_sentences`, for arrays."""

    def __init__(self, forms: list[str]) -> None:
        def flags(test: Callable[[str], object]) -> Flags:
            return np.fromiter(map(bool, map(test, forms)), np.bool_, len(forms))

        self._stop, self._full_width = flags(ANY_STOP.__contains__), flags(FULL_WIDTH_STOPS.__contains__)
        self._closing = flags(lambda form: len(form) == 1 and (form in "\"'" or CLOSING.match(form)))
        self._initial = flags(lambda form: len(form) == 1 and form.isupper())
        self._dot, self._lower = flags(".".__eq__), flags(lambda form: form[0].islower())

    def starts(self, forms: Ids, spaced: Flags) -> Flags:
        stopped, always = self._stop[forms], self._full_width[forms]
        stopped[1:] &= ~(self._dot[forms[1:]] & self._initial[forms[:-1]])
        closing = self._closing[forms[1:]] & ~spaced[1:]
        for _ in range(_MOST_CLOSING_MARKS):
            stopped[1:] |= closing & stopped[:-1]
            always[1:] |= closing & always[:-1]
        starts = np.zeros(len(forms), np.bool_)
        starts[1:] = stopped[:-1] & ~stopped[1:] & (always[:-1] | (spaced[1:] & ~self._lower[forms[1:]]))
        return starts


def _expanded(
    blocks: list[tuple[Ids, bool]], flat: Ids, lengths: Places, rules: _SentenceRules
) -> tuple[Ids, Flags, Places, Places]:
    offsets = np.cumsum(lengths) - lengths
    total = sum(int(lengths[stretches].sum()) for stretches, _ in blocks)
    form_ids, spaced = np.empty(total, np.int32), np.zeros(total, np.bool_)
    sentence_starts, document_starts, done = [], [], 0
    blocks.reverse()
    while blocks:  # each is freed as it goes
        stretches, is_new = blocks.pop()
        sizes = lengths[stretches]
        firsts, size = np.cumsum(sizes) - sizes, int(sizes.sum())
        own = slice(done, done + size)
        form_ids[own] = flat[np.repeat(offsets[stretches] - firsts, sizes) + np.arange(size)]
        spaced[done + firsts[sizes > 0]] = True
        starts = rules.starts(form_ids[own], spaced[own])
        starts[firsts[(stretches == 0) & (firsts < size)]] = True
        sentence_starts.append(done + np.flatnonzero(starts))
        document_starts += [done] * is_new
        done += size
    return form_ids, spaced, np.concatenate([*sentence_starts, [total]]), np.array([*document_starts, total])
