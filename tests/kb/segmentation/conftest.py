import random

import pytest

import kb

_NOUNS = "tamal sirgo belun kovad pirex dulam hengi forsu malik rudop genta wislo".split()  # noqa: SIM905
_VERBS = "zub kleth vorn jast plig drom sker thuv".split()  # noqa: SIM905


@pytest.fixture(scope="session")
def gold():
    """An invented language: nouns take number and case, and verbs take person and tense."""
    draw = random.Random(0).choice

    def word(*slots):
        return "-".join(filter(None, map(draw, slots)))

    def sentence():
        words = [word(_NOUNS, ["", "ni"], ["ka", "su", "om"]) for _ in range(draw([0, 1, 2]))]
        return " ".join(words + [word(["ya", "we", "o"], _VERBS, ["ib", "ech"])] * draw([1, 1, 0 if words else 1]))

    return [sentence() for _ in range(600)]


@pytest.fixture(scope="session")
def unspaced(gold):
    return [line.replace(" ", "").replace("-", "") for line in gold]


class Warnings(kb.Progress):
    def __init__(self):
        self.said = ""

    def warn(self, message):
        self.said += message


@pytest.fixture
def warnings():
    return Warnings()


@pytest.fixture
def segment(warnings):
    return kb.connect(progress=warnings).segment
