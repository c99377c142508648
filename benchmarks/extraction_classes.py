"""Makes the tables of word classes that extraction ships with, from WordNet 3.0 and the wordnets linked to it.

python -m benchmarks.extraction_classes CORPORA [--langs eng fra]
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Prefix

from kb.extraction import word_classes as shipped
from kb.text.frequencies import frequency_bands
from kb.text.lemmas import Lemmatiser
from loaders.languages import find_language
from loaders.text import fold

LANGS = "eng fra nld deu spa ita por swe dan nob fin pol ces slk slv hbs bul rus ron ell hun tur cat ind zho jpn"
_LEFT_OUT = ("fra", "iwn")  # WOLF is made by machine; ItalWordNet is under a database licence
# WordNet's lexicographer files, by number.
_FILES = {
    "thing": (5, 6, 8, 13, 17, 20, 25, 27),
    "condition": (19, 22, 26),
    "act": (4, 11, 21),
    "agent": (14, 18),
    "relational": (1,),
    "adjective": (0, 44),
    "verb": tuple(range(29, 44)),
    "adverb": (2,),
}
_CLASS_OF_FILE = {number: name for name, numbers in _FILES.items() for number in numbers}
_PART_OF_SPEECH = np.array([0] * len(shipped.NOUNS) + [1, 1, 2, 3])
_LEAST_ZIPF = 2.0
_LISTED_ZIPF = 2.7  # rarer words go by their ending alone
_PRIOR_WORDS = 3  # the weight of the next shorter ending
_WORTH_LISTING = 0.5  # the distance, out of 2, from what a shorter ending says

Mixture = NDArray[np.float64]


def read_synsets(wordnet: Path) -> tuple[dict[str, Mixture], list[tuple[str, str, float]]]:
    """Each synset's class; and the English words with their synsets, weighted by their counts in SemCor."""
    synsets, english = {}, []
    senses = map(str.split, (wordnet / "index.sense").read_text(encoding="utf-8").splitlines())
    counts = {(key.partition("%")[0], offset): int(count) for key, offset, _, count in senses}
    for name, letter in (("noun", "n"), ("verb", "v"), ("adj", "a"), ("adv", "r")):
        for line in (wordnet / f"data.{name}").read_text(encoding="utf-8").splitlines():
            if line[0].isdigit():
                fields = line.partition("|")[0].split()
                kind = "name" if "@i" in fields else _CLASS_OF_FILE.get(int(fields[1]), "abstraction")
                synsets[id := f"{fields[0]}-{letter}"] = mixture = np.zeros(len(shipped.COLUMNS))
                mixture[shipped.CLASSES.index(kind)], mixture[-1] = 1, ";c" in fields or "-c" in fields
                for word in (word.partition("(")[0].lower() for word in fields[4 : 4 + 2 * int(fields[3], 16) : 2]):
                    english.append((word, id, 1.0 + counts.get((word, fields[0]), 0)))
    return synsets, english


def read_words(corpora: Path, lang: str) -> Iterator[tuple[str, str, float]]:
    for tab in sorted([*corpora.glob("omw-1.4/*/wn-data-*.tab"), *corpora.glob("extended_omw/wikt/*.tab")]):
        code = tab.stem.rpartition("-")[2]
        if tab.parent.name not in _LEFT_OUT and find_language(code) == lang:
            for fields in (line.split("\t") for line in tab.read_text(encoding="utf-8").splitlines()):
                if len(fields) == 3 and fields[1].endswith("lemma"):
                    yield fold(fields[2], lang).replace("+", ""), fields[0].replace("-s", "-a"), 1.0


def form_mixtures(lemmas: dict[str, Mixture], zipf: dict[str, float], lang: str) -> dict[str, Mixture]:
    """An inflected form takes those of its lemma's classes that take its ending: increased is no noun."""
    lemmatiser = Lemmatiser(lang)
    inflected = {}
    endings: dict[tuple[str, str], Mixture] = defaultdict(lambda: np.full(4, 0.02))
    for form in zipf:
        if (lemma := lemmatiser.lemma(form)) != form and lemma in lemmas:
            stem = Prefix.similarity(form, lemma)
            inflected[form] = lemma, (rule := (lemma[stem:], form[stem:]))
            parts = np.bincount(_PART_OF_SPEECH, lemmas[lemma][:-1])
            endings[rule] += parts >= parts.sum() - 1e-9
    forms = dict(lemmas)
    for form, (lemma, rule) in inflected.items():
        fit = np.minimum(1, 3 * endings[rule] / endings[rule].max())[_PART_OF_SPEECH] ** 2
        classes = lemmas[lemma][:-1] * fit
        forms[form] = forms.get(form, 0) + 0.5 * np.append(
            classes, lemmas[lemma][-1] * classes.sum() / _size(lemmas[lemma])
        )
    return {form: mixture / _size(mixture) for form, mixture in forms.items() if form in zipf}


def _size(mixture: Mixture) -> float:
    return float(mixture[:-1].sum())


def entries(forms: dict[str, Mixture], zipf: dict[str, float]) -> dict[str, Mixture]:
    """The endings, and then the words, that say something that a shorter ending does not."""
    words, mixtures = list(forms), np.array(list(forms.values()))
    table = {"": mixtures.mean(axis=0)}
    said = np.tile(table[""], (len(words), 1))
    for length in range(1, shipped.LONGEST_ENDING + 1):
        among = np.flatnonzero([len(word) >= length for word in words])
        names, firsts, groups, sizes = np.unique(
            [words[place][-length:] for place in among], return_index=True, return_inverse=True, return_counts=True
        )
        sums = np.zeros((len(names), mixtures.shape[1]))
        np.add.at(sums, groups, mixtures[among])
        shorter = said[among[firsts]]
        smoothed = (sums + _PRIOR_WORDS * shorter) / (sizes + _PRIOR_WORDS)[:, None]
        kept = np.abs(smoothed - shorter).sum(axis=1) * np.sqrt(sizes) > 2 * _WORTH_LISTING
        table |= dict(zip(names[kept].tolist(), smoothed[kept], strict=True))
        said[among[kept[groups]]] = smoothed[groups[kept[groups]]]
    for word, own, guess in zip(words, mixtures, said, strict=True):
        if zipf[word] >= _LISTED_ZIPF and np.abs(own - guess).sum() > _WORTH_LISTING:
            table[shipped.WHOLE + word] = 0.85 * own + 0.15 * guess
    return table


def write_table(table: dict[str, Mixture], path: Path) -> None:
    from scipy.cluster.vq import kmeans2

    sums, firsts = np.unique(shipped.checksums(list(table)), return_index=True)
    mixtures = np.array(list(table.values()))[firsts]
    centres, codes = kmeans2(mixtures, 256, iter=8, minit="points", seed=0)
    steps = np.diff(sums, prepend=np.uint32(0))
    arrays = {"steps": steps, "codes": codes.astype(np.uint8), "mixtures": centres.round(2).astype(np.float32)}
    np.savez_compressed(path, format=shipped.TABLE_FORMAT, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path, help="nltk_data's corpora, with wordnet, omw-1.4 and extended_omw")
    parser.add_argument("--langs", nargs="+", default=LANGS.split())
    arguments = parser.parse_args()
    synsets, english = read_synsets(arguments.corpora / "wordnet")
    for lang in arguments.langs:
        lemmas: dict[str, Mixture] = {}
        for word, synset, weight in english if lang == "eng" else read_words(arguments.corpora, lang):
            if word.isalpha() and synset in synsets:
                lemmas[word] = lemmas.get(word, 0) + weight * synsets[synset]
        zipf = {word: value for value, band in frequency_bands(lang) if value >= _LEAST_ZIPF for word in band}
        table = entries(form_mixtures(lemmas, zipf, lang), zipf)
        write_table(table, path := shipped.TABLES / f"{lang}.npz")
        print(f"{lang}: {len(lemmas):,} lemmas, {len(table):,} entries, {path.stat().st_size >> 10} KB", flush=True)


if __name__ == "__main__":
    main()
