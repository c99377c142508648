"""What coining is asked for."""

from collections.abc import Collection
from dataclasses import dataclass, field
from pathlib import Path

from kb.errors import InputError
from kb.lookup.limits import Limits

MODES = DEFINITION_AND_TERM, TERM, DEFINITION = "def+term", "term", "def"
_MOST_SHOTS, _MOST_TOKENS = 100, 32_768


@dataclass(frozen=True)
class LanguageModel:
    """A language model, and how it is asked. With no more than a name, the defaults are those that scored best."""

    name: str  # of a Hugging Face model or folder, or an OpenAI-compatible endpoint's address
    served_as: str = ""  # which of an endpoint's models; its only one if this is not given
    template: str = ""  # a name in `kb.coining.asking.prompts.TEMPLATES`, or a text with {src_term} or {src_def}
    shots: int = 5
    similar: bool = True  # whether the examples are chosen for their likeness, or drawn at random
    hints: bool = True  # whether the prompt has translations of the term's parts
    pooled: bool = True  # whether its answer is ranked together with ours
    chat: bool | None = None  # whether the prompt is a user's message; by default for an endpoint, and not otherwise
    seed: int = 0
    max_tokens: int = 32
    timeout: float = 60  # seconds, for one answer of an endpoint
    cache: Path | None = None  # the file of answers; by default in the home

    def __post_init__(self) -> None:
        if not self.name.strip():
            raise InputError("--model is empty. Name a Hugging Face model, a folder or an endpoint's address.")
        if not (0 <= self.shots <= _MOST_SHOTS and 0 < self.max_tokens <= _MOST_TOKENS and 0 < self.timeout <= 3600):
            raise InputError(
                f"--shots is 0 to {_MOST_SHOTS}, --max-tokens 1 to {_MOST_TOKENS:,}, and --timeout over 0 and at most "
                "3,600 seconds."
            )

    @property
    def is_endpoint(self) -> bool:
        return "://" in self.name


@dataclass(frozen=True)
class Coining:
    from_lang: str
    all: bool = False
    mode: str = DEFINITION_AND_TERM
    top: int = 3
    min_confidence: float = 0
    model: LanguageModel | None = None
    limits: Limits = field(default_factory=Limits)
    hidden_links: Collection[tuple[str, str]] = ()  # for benchmarks: the keys at both ends of links not to read

    def __post_init__(self) -> None:
        if self.mode not in MODES:
            raise InputError(f"No mode {self.mode!r}. The modes are: {', '.join(MODES)}.")
