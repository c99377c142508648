import random

import pytest

import kb
from tests.treebank_writer import write_conllu

GROUPS = 30


class Recorded(kb.Progress):
    def __init__(self):
        self.warnings = []

    def warn(self, message):
        self.warnings.append(message)


def made_up(kind, number):
    """Words that no lemmatiser knows, and that have no first or last letters in common by design."""
    chance = random.Random(f"{kind}{number}")
    return "".join(chance.choice("bdgkvz") + chance.choice("aou") for _ in range(4))


@pytest.fixture(scope="session")
def twins():
    """Pairs of nouns that are used alike."""
    return [(made_up("one", group), made_up("other", group)) for group in range(GROUPS)]


@pytest.fixture(scope="session")
def triples(twins):
    """An adjective, a noun and a verb. Each pair of twins has adjectives and verbs of its own, and borrows some."""
    chance = random.Random(0)
    found = []
    for group, pair in enumerate(twins):
        for _ in range(60 + 4 * group):
            before, after = (
                5 * group + chance.randrange(5) if chance.random() < 0.7 else 5 * chance.randrange(GROUPS) for _ in "ab"
            )
            found.append((made_up("adjective", before), chance.choice(pair), made_up("verb", after)))
    chance.shuffle(found)
    return found


@pytest.fixture(scope="session")
def raw(tmp_path_factory, triples):
    path = tmp_path_factory.mktemp("raw") / "text.txt"
    path.write_text("".join(f"The {adjective} {noun} will {verb} it.\n" for adjective, noun, verb in triples))
    return path


@pytest.fixture(scope="session")
def tagged(tmp_path_factory, triples):
    sentences = [f"the/DET/_/_ {a}/ADJ/_/_ {noun}s/NOUN/_/_/{noun} will/AUX/_/_ {v}/VERB/_/_" for a, noun, v in triples]
    return write_conllu(tmp_path_factory.mktemp("tagged") / "text.conllu", *sentences)


@pytest.fixture
def progress():
    return Recorded()
