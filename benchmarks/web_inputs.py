"""The terms and terminologies on which the web page is timed."""

import csv
import random
import tempfile
from pathlib import Path

import wordfreq

import kb
from kb.terminology.model import Proposed
from kb.terminology.store.proposals import store_proposals
from loaders.languages import Tag

TO_REVIEW, TO_COMPLETE = "bench-review", "bench-complete"
CONCEPTS = {TO_REVIEW: 100_000, TO_COMPLETE: 5000}

_TERMS = "MATCH (term:Term {lang: $lang}) WHERE term.text IS NOT NULL RETURN collect(term.text) AS texts"


def terms_of(base: kb.KnowledgeBase, lang: str) -> list[str]:
    return list(base.query(_TERMS, {"lang": lang})[0]["texts"])


def common_words() -> list[str]:
    """They have the most translations, and so cost the most."""
    return [word for word in wordfreq.top_n_list("en", 10_000) if word.isalpha()]


def prepare(base: kb.KnowledgeBase, english: list[str]) -> None:
    """Stores the two terminologies, unless the home has them: real terms in a random tree, with made-up proposals."""
    stored = {one.name: one for one in base.terminology.outlines()}
    if stored.keys() >= CONCEPTS.keys() and stored[TO_REVIEW].targets:
        return
    chance = random.Random(1)
    french, spanish = terms_of(base, "fra"), terms_of(base, "spa")
    for name in [name for name in CONCEPTS if name not in stored]:
        with tempfile.TemporaryDirectory() as folder:
            with (path := Path(folder, "terms.csv")).open("w", encoding="utf-8", newline="") as stream:
                write = csv.writer(stream).writerow
                write(["id", "en", "fr", "definition", "broader"])
                for number, term in enumerate(chance.sample(english, CONCEPTS[name])):
                    parent = f"c{chance.randrange(number)}" if number else ""
                    write([f"c{number}", term, chance.choice(french), " ".join(chance.sample(english, 5)), parent])
            base.terminology.import_(path, name=name)

    def proposals() -> list[Proposed]:
        support = [{"text": chance.choice(english), "lang": "eng", "sources": ["freedict-eng-spa"]} for _ in range(2)]
        evidence = {"score": 1.0, "support": support, "sources": ["freedict-eng-spa"]}
        texts = chance.sample(spanish, chance.randrange(4))
        confidences = sorted((round(chance.uniform(0.3, 1), 3) for _ in texts), reverse=True)
        return [Proposed(Tag("spa"), *one, "ranker", evidence) for one in zip(texts, confidences, strict=True)]

    made = {f"c{number}": proposals() for number in range(CONCEPTS[TO_REVIEW])}
    store_proposals(base.database, TO_REVIEW, [Tag("spa")], made)
