"""How kind the dice or the deck were to a seat."""

from collections.abc import Iterable
from math import sqrt
from operator import add
from typing import NamedTuple


class Luck(NamedTuple):
    """The sum of some trials: what came of them, and what fair chance gives on average."""

    trials: int = 0
    actual: float = 0.0
    expected: float = 0.0
    variance: float = 0.0

    @classmethod
    def of_roll(cls, won: bool, chance: float) -> "Luck":
        return cls(1, int(won), chance, chance * (1 - chance))

    @property
    def deviations(self) -> float:
        """How far above the average it came out, in standard deviations."""
        return (self.actual - self.expected) / sqrt(self.variance) if self.variance else 0.0


def by_seat(trials: Iterable[tuple[int, Luck]], seats: int) -> list[Luck]:
    totals = [Luck()] * seats
    for seat, luck in trials:
        totals[seat] = Luck._make(map(add, totals[seat], luck))
    return totals
