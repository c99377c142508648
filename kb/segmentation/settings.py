"""What a user can choose."""

from dataclasses import dataclass

from kb.errors import InputError

PAPER_METHODS = ("dpseg", "parallel-w", "parallel-m", "hierarchical")
METHODS = ("default", *PAPER_METHODS)
SPACES = ("keep", "complete", "ignore")
PAPER_SWEEPS = 20_000

Alpha = str | float  # "scale", "rate", or a value that stays fixed


@dataclass(frozen=True)
class Settings:
    method: str = "default"
    seed: int = 0
    # The rest is for the paper's models.
    sweeps: int = PAPER_SWEEPS
    anneal: bool = True
    alpha: Alpha = "scale"
    morpheme_alpha: Alpha = "rate"
