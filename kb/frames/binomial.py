"""The paper's test."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import bdtrc


def chance_of_at_least(successes: ArrayLike, trials: ArrayLike, rate: ArrayLike) -> NDArray[np.float64]:
    return np.asarray(bdtrc(np.asarray(successes, dtype=np.int64) - 1, np.asarray(trials, dtype=np.int64), rate))
