"""The extractor that needs no training: the networks that `benchmarks/extraction_training.py` makes."""

from functools import cache
from pathlib import Path

import numpy as np

from kb.errors import Error
from kb.extraction.network import Network
from kb.extraction.vocabulary import Resources

MODELS = Path(__file__).parent / "models"
NETWORK_FORMAT = 1
# They gave the best F1 on ACTER's corp, equi and wind.
THRESHOLDS = {Resources.NOTHING: 0.32, Resources.FREQUENCIES: 0.4, Resources.WORD_CLASSES: 0.38}


@cache
def built_in(resources: Resources) -> Network:
    """The one for the languages of which so much is known."""
    with np.load(path := MODELS / f"{resources.name.lower()}.npz") as stored:
        if stored["format"] != NETWORK_FORMAT:
            raise Error(f"{path} has format {stored['format']}, and this yamtg reads {NETWORK_FORMAT}. Reinstall it.")
        return Network(stored["features"].tolist(), *(stored[name].astype(np.float32) for name in Network._fields[1:]))


def save_built_in(network: Network, resources: Resources) -> None:
    arrays = network._replace(hidden_weights=network.hidden_weights.astype(np.float16))._asdict()
    np.savez_compressed(MODELS / f"{resources.name.lower()}.npz", format=NETWORK_FORMAT, **arrays)
