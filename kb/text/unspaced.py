"""Finding the words of Chinese, Japanese, Thai and other text that does not mark them (thesis §5.1.2)."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, pairwise

import regex

from kb.errors import InputError
from kb.text.sentences import Sentence
from kb.text.tokens import UNSPACED, Token

METHODS = ("refined", "nvbe", "dictionary")
LONGEST_WORD = 4

_UNSPACED = regex.compile(UNSPACED, regex.V1)
# Katakana spells loan words, so a run of it is one atom, as a run of Latin letters is.
_ATOM = regex.compile(r"[\p{Katakana}ー\p{M}]++|.\p{M}*+")
_UNDEFINED_AUTONOMY = -100
# The search takes a step for each atom of the longest chunk, so text without any punctuation is cut.
_LONGEST_CHUNK = 1000

_Chunk = list[Token]  # of atoms
Cutter = Callable[[Sequence[str]], list[list[str]]]  # from all of a corpus's unspaced runs to the words of each


def is_unspaced(token: str) -> bool:
    return not token.isascii() and bool(_UNSPACED.match(token))


def dictionary_words(run: str) -> list[str]:
    """A run of unspaced letters, cut by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    return list(WordBreaker(run, "und"))


def cut_chunks(
    chunks: Sequence[Sequence[str]], *, refined: bool = True, longest: int = LONGEST_WORD
) -> list[list[int]]:
    """How many atoms each word of each chunk has. The chunks are all that is learnt from."""
    import numpy as np

    from kb.text.branching import autonomy
    from kb.text.lattice import Lattice
    from kb.text.word_model import word_scores

    if not any(chunks):
        return [[] for _ in chunks]
    lattice = Lattice(chunks, longest)
    if refined:
        return lattice.best_cuts(word_scores(lattice, autonomy(lattice)))
    lengths = np.arange(1, longest + 1)[:, None]
    return lattice.best_cuts(np.nan_to_num(autonomy(lattice), nan=_UNDEFINED_AUTONOMY) * lengths)


def cut_runs(runs: Sequence[str], method: str = "dictionary") -> list[list[str]]:
    """A `Cutter`. A run has no spaces, punctuation or Latin letters."""
    if method == "dictionary":
        return list(map(dictionary_words, runs))
    sentences = find_words([[Token(run, 0, len(run))] for run in runs], method)
    return [[word.text for word in sentence] for sentence in sentences]


def find_words(
    sentences: Sequence[Sentence], method: str = "refined", *, syllables: bool = False, longest: int = LONGEST_WORD
) -> list[Sentence]:
    """The sentences with their unspaced runs cut into words. Give a whole corpus at once, since it is learnt from.

    With `syllables`, spaced tokens are atoms and are joined into words, as Vietnamese needs.
    """
    if method not in METHODS:
        raise InputError(f"No segmentation method {method!r}. Choose from: {', '.join(METHODS)}.")
    if method == "dictionary":
        return [[word for token in sentence for word in _split(token, by_dictionary=True)] for sentence in sentences]
    parts = [list(_parts(sentence, syllables)) for sentence in sentences]
    chunks = [[atom.text.lower() for atom in part] for one in parts for part in one if isinstance(part, list)]
    cuts = iter(cut_chunks(chunks, refined=method == "refined", longest=longest))
    return [
        [word for part in one for word in (_joined(part, next(cuts)) if isinstance(part, list) else (part,))]
        for one in parts
    ]


def _parts(sentence: Sentence, syllables: bool) -> Iterator[Token | _Chunk]:
    """A chunk is the letters and digits between two spaces or punctuation marks, if some of them are unspaced."""
    groups: list[list[Token]] = []
    was_word = False
    for token in sentence:
        is_word = token.text[0].isalnum() or is_unspaced(token.text)
        if is_word and was_word and (syllables or groups[-1][-1].end == token.start):
            groups[-1].append(token)
        else:
            groups.append([token])
        was_word = is_word
    for group in groups:
        if (syllables and group[0].text[0].isalnum()) or any(is_unspaced(token.text) for token in group):
            atoms = [atom for token in group for atom in _split(token, by_dictionary=False)]
            yield from (atoms[start : start + _LONGEST_CHUNK] for start in range(0, len(atoms), _LONGEST_CHUNK))
        else:
            yield from group


def _split(token: Token, *, by_dictionary: bool) -> list[Token]:
    if not is_unspaced(token.text):
        return [token]
    pieces = dictionary_words(token.text) if by_dictionary else _ATOM.findall(token.text)
    edges = list(accumulate(map(len, pieces), initial=token.start))
    if edges[-1] != token.end:  # NFC changed the run's length
        edges = [min(edge, token.end) for edge in edges[:-1]] + [token.end]
    return list(map(Token, pieces, edges, edges[1:]))


def _joined(atoms: _Chunk, lengths: list[int]) -> Iterator[Token]:
    for first, after in pairwise(accumulate(lengths, initial=0)):
        word = atoms[first]
        for atom in atoms[first + 1 : after]:
            word = Token(f"{word.text}{' ' if word.end < atom.start else ''}{atom.text}", word.start, atom.end)
        yield word
