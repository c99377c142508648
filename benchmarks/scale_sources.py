"""Made-up sources of the size and make-up of YaMTG 2.2 before filtering (Hanoka 2015, table 9.7).

python -m benchmarks.scale_sources FOLDER [--scale 0.1] [--seed 0]

Sources draw on one stock of concepts, the common ones more often, so that they overlap and translations close into
triangles. A fifth of the senses are named by a word that has other senses, which makes hubs.
"""

import argparse
import unicodedata
from functools import cache
from itertools import combinations, product
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import regex
from langcodes import data_dicts
from numpy.typing import NDArray

from loaders.languages import find_language
from loaders.scripts import scripts_of

Numbers = NDArray[np.int64]

_MAIN = """eng fra deu spa rus ita por pol nld swe ces bul ell zho jpn ara hin tur fin hun ron dan ukr bel slk est lav
    lit heb kor vie"""
MAIN_LANGS = _MAIN.split()
# Rows drawn at full size. Repeats and overlap bring them down to the thesis's 78 million links.
LIST_ROWS, TITLE_ROWS, DICTIONARY_ROWS, WORDNET_ROWS = 75_500_000, 7_700_000, 11_500_000, 400_000
CONCEPTS, TITLES, SYNSETS = 63_000, 1_500_000, 117_000
_SYNONYMS = 4
_RARE_CONCEPTS = 2  # dictionaries know this many times more concepts than word lists do
_LONGEST = 24


def _mixed(numbers: Numbers, salt: int) -> Numbers:
    """A hash of each number, by SplitMix64's steps."""
    bits = numbers.astype(np.uint64) + np.uint64(salt * 0x9E3779B97F4A7C15 % 2**64)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray(bits >> np.uint64(1), np.int64)


@cache
def _alphabet(script: str) -> Numbers:
    letters = regex.findall(rf"(?V1)[\p{{{script}}}&&[\p{{Ll}}\p{{Lo}}]]", "".join(map(chr, range(0x61, 0xD7A4))))
    stable = [ord(letter) for letter in letters if unicodedata.is_normalized("NFKC", letter)]
    return np.array(stable[-3000:] if script in ("Han", "Hangul") else stable[:28])


def _joined(*parts: pa.Array | str) -> pa.Array:
    return pc.binary_join_element_wise(*parts, "")


class Generator:
    def __init__(self, folder: Path, scale: float, seed: int) -> None:
        self._folder, self._scale, self._seed = folder, scale, seed
        self._random = np.random.default_rng(seed)
        self._concepts = int(CONCEPTS * scale)
        self._vocabularies: dict[str, pa.Array] = {}
        coded = {find_language(code) or "eng" for code in data_dicts.LANGUAGE_ALPHA3 if len(code) == 2}
        self._langs = MAIN_LANGS + sorted(lang for lang in coded if scripts_of(lang) and lang not in MAIN_LANGS)

    def write_all(self) -> None:
        self._folder.mkdir(parents=True)
        pairs = list(combinations(MAIN_LANGS, 2))
        for pair, rows in zip(pairs, self._shares(LIST_ROWS, len(pairs), 0.3), strict=True):
            concepts = np.sort(self._draw(rows, self._concepts))
            self._write_list("list", pair, [self._words(lang, concepts) for lang in pair])
        others = [lang for lang in self._langs if lang != "fra"]
        for lang, rows in zip(others, self._shares(TITLE_ROWS, len(others), 0.8), strict=True):
            titles = -1 - np.unique(self._draw(rows, int(TITLES * self._scale)))
            self._write_list("titles", ("fra", lang), [self._spelled(one, titles) for one in ("fra", lang)])
        pairs = [pair for pair in product(MAIN_LANGS[:5], self._langs[:41]) if pair[0] != pair[1]]
        for pair, rows in zip(pairs, self._shares(DICTIONARY_ROWS, len(pairs), 0.5), strict=True):
            self._write_dictionary(*pair, np.sort(self._draw(rows, self._concepts * _RARE_CONCEPTS)))
        for lang, rows in zip(MAIN_LANGS, self._shares(WORDNET_ROWS, 7, 1), strict=False):
            concepts = self._draw(rows, int(SYNSETS * self._scale))
            synsets = pc.utf8_lpad(pa.array(concepts).cast(pa.string()), 8, "0")
            lines = _joined(synsets, f"-n\t{lang}:lemma\t", self._words(lang, concepts), "\n")
            self._write(f"wn-data-{lang}.tab", f"# Made up\t{lang}\thttps://example.org/\tCC0\n", lines)

    def _shares(self, rows: int, sources: int, skew: float) -> list[int]:
        weights = np.arange(1, sources + 1) ** -float(skew)
        return [max(5, int(share)) for share in rows * self._scale * weights / weights.sum()]

    def _draw(self, rows: int, among: int) -> Numbers:
        return (self._random.random(rows) ** 1.6 * among).astype(np.int64)

    def _salt(self, lang: str) -> int:
        return (self._seed * 1000 + self._langs.index(lang)) * 100

    def _words(self, lang: str, concepts: Numbers) -> pa.Array:
        """One of each concept's synonyms, mostly the first."""
        if lang not in self._vocabularies:
            senses = np.arange(self._concepts * _RARE_CONCEPTS * _SYNONYMS)
            chance = _mixed(senses, self._salt(lang) + 99) / 2.0**63
            shared = ((chance * 5) ** 2.5 * len(senses)).astype(np.int64)
            self._vocabularies[lang] = self._spelled(lang, np.where(chance < 0.2, shared, senses))
        synonyms = np.minimum(self._random.geometric(0.5, len(concepts)), _SYNONYMS) - 1
        return self._vocabularies[lang].take(concepts * _SYNONYMS + synonyms)

    def _spelled(self, lang: str, words: Numbers) -> pa.Array:
        """In the language's script. Longer ones are phrases, and one in a thousand has debris for the filter."""
        script = "Han" if "Han" in scripts_of(lang) else min(scripts_of(lang), key=lambda name: name == "Latin")
        alphabet, salt = _alphabet(script), self._salt(lang)
        shape = _mixed(words, salt)
        lengths = 2 + shape % 4 if len(alphabet) > 100 else 5 + shape % 7 + (shape // 7 % 4 == 0) * (shape // 28 % 13)
        letters = np.zeros((_LONGEST, len(words)), np.uint32)
        for place in range(lengths.max()):
            letters[place] = alphabet[_mixed(words, salt + 1 + place) % len(alphabet)] * (place < lengths)
        letters[7, lengths > 11] = ord(" ")
        letters[1, shape % 1009 == 0] = ord("(")
        return pa.array(np.ascontiguousarray(letters.T).view(f"U{_LONGEST}").ravel(), pa.string())

    def _write_list(self, kind: str, pair: tuple[str, str], sides: list[pa.Array]) -> None:
        lines = pc.unique(_joined(sides[0], "\t", sides[1], "\n"))
        self._write(f"{kind}-{'-'.join(pair)}.tsv", "\t".join(pair) + "\n", lines)

    def _write_dictionary(self, lang: str, other: str, concepts: Numbers) -> None:
        """With parts of speech, senses, ranks and some glosses, as Wiktionary and FreeDict have."""
        rows = pa.table({"head": self._words(lang, concepts), "concept": concepts}).sort_by("head")
        heads, concepts = rows["head"].combine_chunks(), rows["concept"].to_numpy()
        starts_entry = np.append(True, pc.not_equal(heads[1:], heads[:-1]))
        starts_sense = starts_entry | np.append(True, np.diff(concepts) != 0)
        parts = pa.array(["n", "n", "v", "adj"]).take(concepts % 4)
        words = [self._words(lang, self._draw(len(concepts), self._concepts)) for _ in range(3)]
        glosses = pc.if_else(
            concepts % 3 == 0, _joined("<def>", pc.binary_join_element_wise(*words, " "), "</def>"), ""
        )
        entry = _joined("<entry><form><orth>", heads, "</orth></form><gramGrp><pos>", parts, "</pos></gramGrp>")
        lines = _joined(
            pc.if_else(starts_entry, entry, ""),
            pc.if_else(starts_sense, _joined("<sense>", glosses), ""),
            _joined('<cit type="trans"><quote>', self._words(other, concepts), "</quote></cit>"),
            pc.if_else(np.roll(starts_sense, -1), "</sense>", ""),
            pc.if_else(np.roll(starts_entry, -1), "</entry>\n", ""),
        )
        header = "<teiHeader><fileDesc><titleStmt><title>Made up</title></titleStmt></fileDesc></teiHeader>"
        start = f'<TEI xmlns="http://www.tei-c.org/ns/1.0">{header}<text><body>\n'
        self._write(f"{lang}-{other}.tei", start, lines, "</body></text></TEI>")

    def _write(self, name: str, start: str, lines: pa.Array, end: str = "") -> None:
        body = pc.binary_join(pa.ListArray.from_arrays([0, len(lines)], lines), "")[0].as_buffer()
        (self._folder / name).write_bytes(b"".join((start.encode(), body, end.encode())))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--scale", type=float, default=1)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    Generator(given.folder, given.scale, given.seed).write_all()


if __name__ == "__main__":
    main()
