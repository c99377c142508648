"""`coin` on terminologies and languages that its models never saw, from English and with no definitions.

    python -m benchmarks.coining_domains --home HOME DATA [--only NAME]

Of each, 600 concepts are scored, and up to 2,000 others are the examples. Concepts whose two terms are alike are left
out, and the links between a scored term and its answer are hidden.
"""

import argparse
import time
import zlib
from pathlib import Path

import numpy as np

import kb
from benchmarks.completion_data import Marked, calibration_error, read_terminology
from kb.coining.coining import Coiner
from kb.coining.request import TERM, Coining
from kb.coining.scoring import match_and_f1
from kb.coining.task import Examples, entries_of
from kb.coining.terms import is_copy
from kb.completion.ranker.labels import plain_label
from kb.text.stop_words import general_stop_words
from loaders.languages import Tag
from loaders.text import fold

_DOMAINS = {
    "gemet-fr": (("gemet-en.rdf.gz", "gemet-fr.rdf.gz"), "fra"),
    "unesco-es": (("unesco-thesaurus.ttl.gz",), "spa"),
    "unesco-ru": (("unesco-thesaurus.ttl.gz",), "rus"),
    "stw-de": (("stw-skos.ttl.gz",), "deu"),
}
_SCORED, _EXAMPLES = 600, 2000


def run(base: kb.KnowledgeBase, files: list[Path], lang: str) -> str:
    concepts = sorted(read_terminology(*files), key=lambda one: zlib.crc32(one.id.encode()))
    pairs = zip(concepts, entries_of(concepts, "eng", Tag(lang)), strict=True)
    usable = [(concept, one) for concept, one in pairs if one.term and one.answer and not is_copy(one.term, one.answer)]
    scored, examples = usable[:_SCORED], [concept for concept, _ in usable[_SCORED:][:_EXAMPLES]]
    hidden = [(fold(one.term, "eng"), fold(one.answer, lang)) for _, one in scored]
    coiner = Coiner(
        base.database, Coining("eng", all=True, mode=TERM, hidden_links=hidden), [Examples("", examples)], {}
    )
    used = time.process_time()
    firsts = [rows[0] for rows in coiner([concept for concept, _ in scored], Tag(lang))[0].values()]
    stop_words = general_stop_words(lang)
    marks = [
        match_and_f1(plain_label(row.text), one.answer, stop_words)
        for row, (_, one) in zip(firsts, scored, strict=True)
    ]
    exact, f1 = 100 * np.mean(marks, axis=0)
    error = calibration_error([Marked(row.confidence, right) for row, (right, _) in zip(firsts, marks, strict=True)])
    return f"{exact:.1f} / {f1:.1f}; calibration error {error:.3f}; {time.process_time() - used:.0f} CPU s"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--home", type=Path, required=True)
    parser.add_argument("--only", choices=_DOMAINS)
    given = parser.parse_args()
    with kb.connect(given.home) as base:
        for name in [given.only] if given.only else _DOMAINS:
            files, lang = _DOMAINS[name]
            print(
                f"{name}: {run(base, [given.data / 'terminologies' / 'skos' / file for file in files], lang)}",
                flush=True,
            )


if __name__ == "__main__":
    main()
