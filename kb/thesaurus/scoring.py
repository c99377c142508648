"""Scoring a thesaurus against WordNet and Moby, by the paper's measures."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from os import PathLike
from pathlib import Path

import numpy as np

from kb.errors import InputError
from kb.progress import Progress
from kb.text.numbered import Places
from kb.thesaurus.entries import Entries
from kb.thesaurus.rows import ThesaurusScore
from loaders.files import open_text
from loaders.text import fold

Reference = Mapping[str, Collection[str]]  # in folded form

_DEPTHS = (1, 5, 10, 100)


def read_references(
    wordnet: str | PathLike[str] | None, moby: str | PathLike[str] | None, lang: str, progress: Progress
) -> dict[str, Reference]:
    references = {} if wordnet is None else {"W": _wordnet_synonyms(Path(wordnet), lang, progress)}
    return references if moby is None else references | {"M": _moby_words(Path(moby), lang)}


def _wordnet_synonyms(path: Path, lang: str, progress: Progress) -> Reference:
    """All the other lemmas of all a word's noun synsets."""
    from kb.sources.reading import read_path

    synsets = defaultdict(set)
    for record in read_path(path, None, [lang], progress):
        if (
            record.kind == "meaning"
            and record.lang1 == lang
            and (record.pos == "noun" or record.meaning.endswith("-n"))
        ):
            synsets[record.meaning].add(fold(record.text1, lang))
    if not synsets:
        raise InputError(f"{path} has no nouns in this language. Check --wordnet and --lang.")
    synonyms: dict[str, set[str]] = defaultdict(set)
    for lemmas in synsets.values():
        for lemma in lemmas:
            synonyms[lemma] |= lemmas
    return synonyms


def _moby_words(path: Path, lang: str) -> Reference:
    """A line is a headword and its related words, with commas between them."""
    related: dict[str, list[str]] = defaultdict(list)
    with open_text(path) as stream:
        for line in stream:
            headword, *words = fold(re.sub("[;\t]", ",", line), lang).split(",")
            if words:
                related[headword.strip()] += map(str.strip, words)
    if not related:
        raise InputError(f"{path} has no line with a headword, a comma and related words. Check --moby.")
    return related


def score(entries: Entries, chosen: Places, references: Mapping[str, Reference], lang: str) -> list[ThesaurusScore]:
    """Each reference is cut down to the thesaurus's entries. `chosen` are split at their median frequency."""
    if not references:
        return []
    keys = [fold(text, lang) for text in entries.texts]
    rows = {keys[row]: row for row in entries.answered.tolist()}
    right = {
        name: [{rows[word] for word in reference.get(keys[row], ()) if word in rows} - {row} for row in chosen.tolist()]
        for name, reference in references.items()
    }
    if len(right) > 1:
        right["".join(right)] = [set().union(*sets) for sets in zip(*right.values(), strict=True)]
    is_frequent = entries.are_frequent(chosen)[chosen]
    neighbors = entries.lists.neighbors[chosen].tolist()
    scores = []
    for name, sets in right.items():
        hits = np.array([[one in wanted for one in found] for found, wanted in zip(neighbors, sets, strict=True)])
        sizes = np.array(list(map(len, sets)))
        for part, members in (
            ("all", sizes > 0),
            ("frequent", (sizes > 0) & is_frequent),
            ("rare", (sizes > 0) & ~is_frequent),
        ):
            measures = _measures(hits[members], sizes[members]) if members.any() else [0.0] * (3 + len(_DEPTHS))
            scores.append(ThesaurusScore(name, part, int(members.sum()), *measures))
    return scores


def _measures(hits: Places, sizes: Places) -> list[float]:
    """Recall is pooled over the entries, and the others are their means."""
    found = hits.cumsum(axis=1)
    depth = hits.shape[1]
    return [
        float(found[:, -1].sum() / sizes.sum()),
        float((found[np.arange(len(sizes)), np.minimum(sizes, depth) - 1] / sizes).mean()),
        float(((hits * found / np.arange(1, depth + 1)).sum(axis=1) / sizes).mean()),
        *(float(found[:, first - 1].mean() / first) for first in _DEPTHS),
    ]
