"""Chances estimated from counts, leaning on wider contexts where a narrow one is rare (Witten and Bell, 1991)."""

from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

Outcome = TypeVar("Outcome", bound=Hashable)

_NEGLIGIBLE = 0.002


class Backoff(Generic[Outcome]):
    """Contexts are listed from the widest to the narrowest."""

    def __init__(self) -> None:
        self._counts: dict[Hashable, dict[Outcome, float]] = {}
        self._shares: dict[Hashable, tuple[float, dict[Outcome, float]]] = {}

    def count(self, contexts: Iterable[Hashable], outcome: Outcome, weight: float = 1) -> None:
        if self._shares:
            self._shares = {}
        for context in contexts:
            if (counts := self._counts.get(context)) is None:
                self._counts[context] = {outcome: weight}
            else:
                counts[outcome] = counts.get(outcome, 0) + weight

    def has(self, context: Hashable) -> bool:
        return context in self._counts

    def chances(self, contexts: Iterable[Hashable], prior: dict[Outcome, float]) -> dict[Outcome, float]:
        chances = prior
        for context in filter(self.has, contexts):
            rest, shares = self._mixture(context)
            chances = {outcome: rest * chance for outcome, chance in chances.items() if rest * chance > _NEGLIGIBLE}
            for outcome, share in shares.items():
                if share > _NEGLIGIBLE:
                    chances[outcome] = chances.get(outcome, 0) + share
        return chances

    def lift(self, contexts: Sequence[Hashable], outcome: Outcome) -> float:
        """How many times likelier the narrower contexts make an outcome than the widest does."""
        if not self.has(contexts[0]):
            return 1
        chance = usual = self._mixture(contexts[0])[1].get(outcome, 0) + _NEGLIGIBLE
        for context in filter(self.has, contexts[1:]):
            rest, shares = self._mixture(context)
            chance = rest * chance + shares.get(outcome, 0)
        return chance / usual

    def _mixture(self, context: Hashable) -> tuple[float, dict[Outcome, float]]:
        """The weight left to wider contexts, and that of each outcome."""
        if context not in self._shares:
            counts = self._counts[context]
            total = sum(counts.values()) + len(counts)
            self._shares[context] = len(counts) / total, {outcome: count / total for outcome, count in counts.items()}
        return self._shares[context]
