"""A treebank with some of its verbs' complements attached wrongly, as a parser would."""

import random
from pathlib import Path

from loaders.files import open_text

_COMPLEMENTS = ("obj", "obj:lvc", "iobj", "obl:arg", "xcomp", "ccomp")
_UPOS, _HEAD, _DEPREL = 3, 6, 7


def misattach(sources: list[Path], target: Path, share: float, seed: int, *, to_verbs: bool = True) -> Path:
    """Each moves to another verb of its sentence; to any other word if there is none, or without `to_verbs`."""
    chance = random.Random(seed)
    with target.open("w", encoding="utf-8") as output:
        for source in sources:
            with open_text(source) as stream:
                sentences = stream.read().strip().split("\n\n")
            for sentence in sentences:
                rows = [line.split("\t") for line in sentence.split("\n")]
                words = [row for row in rows if row[0].isdecimal()]
                verbs = [row[0] for row in words if row[_UPOS] == "VERB"]
                for row in words:
                    if row[_DEPREL] in _COMPLEMENTS and row[_HEAD] in verbs and chance.random() < share:
                        taken = (row[0], row[_HEAD])
                        heads = [verb for verb in verbs if to_verbs and verb not in taken]
                        row[_HEAD] = chance.choice(heads or [w[0] for w in words if w[0] not in taken] or ["0"])
                output.write("\n".join(map("\t".join, rows)) + "\n\n")
    return target
