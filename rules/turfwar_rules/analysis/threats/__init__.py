"""Who could attack a figure before it acts again, wherever it stands, and how badly.

Each skirmish game has a module here, which imagines the enemies' activations with the referee's own
functions. Everyone else is taken to stay put, and no event card to be played.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

_QUARTERS = (4, 2, 1)
"""How much of an attacker an enemy counts for, in each of its bands."""


class Bands(NamedTuple):
    """Sets of cells that do not overlap, the most dangerous first."""

    near: int = 0
    middle: int = 0
    far: int = 0

    @classmethod
    def of(cls, near: int, middle: int, far: int) -> "Bands":
        """A cell that is in several of these sets goes to the nearest band."""
        return cls(near, middle & ~near, far & ~(near | middle))

    @property
    def cells(self) -> int:
        return self.near | self.middle | self.far


class Threat(NamedTuple):
    """What one enemy can do. `hurt` and `out` allow for the chance that it never gets to attack."""

    enemy: int
    thrown: bool
    """Whether its best attack is a throw."""
    reaches: float
    hurt: float
    out: float


class Danger(NamedTuple):
    """What a figure risks on one cell, if every enemy that can goes for it."""

    threats: Sequence[Threat]
    """The worst first."""
    hurt: float
    out: float


class Threats(ABC):
    """The threats to one figure, at one moment of a game."""

    @property
    @abstractmethod
    def enemies(self) -> Sequence[int]:
        """Those that may act before the figure does again."""

    @abstractmethod
    def reach(self, enemy: int) -> Bands:
        """Where one of `enemies` could attack, by how much must go its way. For any other, nowhere."""

    @abstractmethod
    def at(self, cell: int) -> Danger:
        """For a cell that the figure stands on, or could."""

    def everywhere(self) -> Bands:
        """By how many attackers to expect: three or more, at least one, and some chance of one."""
        # `tally[n]` holds the cells that come to n quarters of an attacker, or more.
        tally = [-1] + [0] * 12
        for enemy in self.enemies:
            before = tally.copy()
            for cells, quarters in zip(self.reach(enemy), _QUARTERS, strict=True):
                for count in range(1, len(tally)):
                    tally[count] |= cells & before[max(0, count - quarters)]
        return Bands.of(tally[12], tally[4], tally[1])


def worst_first(threats: Sequence[Threat]) -> list[Threat]:
    return sorted(threats, key=lambda threat: (-threat.out, -threat.hurt, threat.enemy))
