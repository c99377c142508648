"""Step 2: a thesaurus of compounds."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from kb.progress import Progress
from kb.text.numbered import Ids
from kb.thesaurus.lemmas import RARE, Lemmas
from kb.thesaurus.nearest import Lists, nearest
from kb.thesaurus.paper.classes import Classes
from kb.thesaurus.paper.initial import context_vectors
from kb.thesaurus.phrases import Phrase, PhraseFinder
from kb.thesaurus.sparse import PairCounter, unit_rows

# The paper's shapes are English. These languages put the noun before its modifier.
_HEAD_FIRST = ("fra", "spa", "ita", "por", "cat", "glg", "ron")
_MOST_PREPOSITIONS = 200


class Compound(NamedTuple):
    head: int
    modifier: int
    phrase: Phrase


def find_compounds(lemmas: Lemmas, classes: Classes, min_frequency: int, limit: int) -> list[Compound]:
    """Noun noun, adjective noun, and noun preposition noun; the most frequent first."""
    size, is_head_first = len(lemmas), lemmas.corpus.lang in _HEAD_FIRST
    modifies = classes.noun | classes.adjective
    first, second = (classes.noun, modifies) if is_head_first else (modifies, classes.noun)
    prepositions = np.flatnonzero(classes.preposition)[:_MOST_PREPOSITIONS]
    middle_of = np.zeros(size, np.int64)  # 0 where there is none
    middle_of[prepositions] = np.arange(1, len(prepositions) + 1)
    counter = PairCounter(size, size * (len(prepositions) + 1))
    for ids in lemmas.chunks():
        two = np.flatnonzero(first[ids[:-1]] & second[ids[1:]])
        three = np.flatnonzero(classes.noun[ids[:-2]] & (middle_of[ids[1:-1]] > 0) & classes.noun[ids[2:]])
        counter.add(
            ids[np.append(two, three)], np.append(ids[two + 1], middle_of[ids[three + 1]] * size + ids[three + 2])
        )
    counts = counter.counts.tocoo()
    frequent = np.flatnonzero(counts.data >= min_frequency)
    compounds = []
    for cell in frequent[np.argsort(-counts.data[frequent], kind="stable")][:limit]:
        left, (middle, right) = int(counts.row[cell]), divmod(int(counts.col[cell]), size)
        phrase = (left, int(prepositions[middle - 1]), right) if middle else (left, right)
        compounds.append(Compound(left, right, phrase) if middle or is_head_first else Compound(right, left, phrase))
    return compounds


def compound_lists(
    lemmas: Lemmas, classes: Classes, compounds: list[Compound], min_pair_frequency: int, progress: Progress
) -> Lists:
    """Step 1 again, on the text with its compounds marked."""
    is_content = np.append(classes.content, np.ones(len(compounds), np.bool_))
    entries = len(lemmas) + np.arange(len(compounds))
    vectors = context_vectors(_marked(lemmas, compounds), is_content, entries, min_pair_frequency)
    return nearest(unit_rows(vectors), progress)[0]


def _marked(lemmas: Lemmas, compounds: list[Compound]) -> Iterator[Ids]:
    """A compound's first token takes a number after the lemmas', and its others become no content words."""
    finder = PhraseFinder([compound.phrase for compound in compounds], len(lemmas))
    for ids in lemmas.chunks():
        numbers, firsts, lasts = finder.find(ids)
        taken = bytearray(len(ids))
        for number, first, last in np.stack([numbers, firsts, lasts]).T[np.lexsort((firsts, firsts - lasts))].tolist():
            if not any(taken[first : last + 1]):  # the longest came first
                taken[first : last + 1] = b"\1" * (last + 1 - first)
                ids[first : last + 1] = RARE
                ids[first] = len(lemmas) + number
        yield ids
