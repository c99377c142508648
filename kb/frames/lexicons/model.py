"""A lexicon, whatever file it came from."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from kb.frames.notation import frame_of
from loaders.text import plain

Entry = tuple[str, str]  # a verb and a frame

# The paper merges a pronominal verb with the plain one. Verb∋Net writes "évanouir s'".
_FRENCH_CLITIC = re.compile(r"^(?:se |s['’] ?|\(se\) ?|\(s['’]\) ?)| \(?(?:se|s['’])\)?$")


@dataclass
class Lexicon:
    lang: str
    header: list[str] = field(default_factory=lambda: ["verb", "frame"])
    rows: dict[Entry, list[list[str]]] = field(default_factory=dict)  # as they are written back
    classes: dict[str, set[str]] = field(default_factory=dict)  # of each verb
    skipped: Counter[str] = field(default_factory=Counter)

    def lemma(self, written: str) -> str:
        verb = plain(written.replace("_", " "), self.lang).lower()
        return _FRENCH_CLITIC.sub("", verb) if self.lang == "fra" else verb

    def add(self, verb: str, complements: Iterable[str], verb_class: str = "") -> None:
        """An entry of a format that is not written back."""
        entry = self.lemma(verb), frame_of(complements)
        self.rows[entry] = [list(entry)]
        if verb_class:
            self.classes.setdefault(entry[0], set()).add(verb_class)
