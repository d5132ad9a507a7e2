"""From a view to each seat's chance of winning.

A game describes each seat by a few numbers. Their weighted sum is its strength, and the chances are the
softmax of the strengths. scripts/fit_judgement.py fits the weights to self-play.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import exp
from operator import mul
from typing import Generic

from turfwar_rules.core.files import load_data
from turfwar_rules.core.game import Decision, Outcome, ViewT

Features = Sequence[float] | None
"""One seat's numbers, or None if it can no longer win."""


@dataclass(frozen=True)
class Judgement(Generic[ViewT]):
    package: str
    """Its `data/weights.toml` holds a weight for each name."""
    names: tuple[str, ...]
    features: Callable[[ViewT], Sequence[Features]]
    """By seat, each in the order of `names`."""
    pending: Callable[[ViewT], Decision | Outcome | None]

    @cached_property
    def weights(self) -> tuple[float, ...]:
        by_name = load_data(self.package, "weights.toml", dict[str, float])
        return tuple(by_name[name] for name in self.names)

    def chances(self, view: ViewT) -> tuple[float, ...]:
        """They add up to 1. A shared win counts as its fraction."""
        if isinstance(outcome := self.pending(view), Outcome):
            return shares(outcome)
        return self.weigh(self.features(view))

    def weigh(self, rows: Sequence[Features]) -> tuple[float, ...]:
        weights = self.weights
        strengths = [None if row is None else sum(map(mul, row, weights)) for row in rows]
        greatest = max(strength for strength in strengths if strength is not None)
        odds = [0.0 if strength is None else exp(strength - greatest) for strength in strengths]
        total = sum(odds)
        return tuple([each / total for each in odds])


def shares(outcome: Outcome) -> tuple[float, ...]:
    seats = range(len(outcome.scores))
    return tuple([1 / len(outcome.winners) if seat in outcome.winners else 0.0 for seat in seats])
