import random

import pytest

TERMS = ["heat pump", "compressor", "refrigerant", "expansion valve", "evaporator", "condenser", "defrost cycle"]
TERMS += ["buffer tank", "thermostat", "heat exchanger"]
SENTENCES = (
    "The {} is usually placed near the {}, so that it can be reached.",
    "When the {} fails, you should first look at the {}.",
    "We found that a new {} was much better than the old {}.",
    "It is important to keep the {} clean and to check the {} every year.",
    "Many people do not know what a {} does, or why they need a {}.",
    "In winter, the {} works with the {} for most of the day.",
)


def manual(seed, sentences=60):
    chance = random.Random(seed)
    return " ".join(chance.choice(SENTENCES).format(*chance.sample(TERMS, 2)) for _ in range(sentences))


@pytest.fixture
def terms():
    return TERMS


@pytest.fixture
def manuals(tmp_path):
    """A folder of four documents on heat pumps."""
    (folder := tmp_path / "manuals").mkdir()
    for number in range(4):
        (folder / f"{number}.txt").write_text(manual(number))
    return folder
