"""Who could attack a figure before it acts again, wherever it stands, and how badly.

Each skirmish game has a module here, which imagines the enemies' activations with the referee's own
functions. Everyone else is taken to stay put, and no event card to be played.
"""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple


class Bands(NamedTuple):
    """Sets of cells that do not overlap, by how much must go an enemy's way for it to attack there."""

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

    def union(self, other: "Bands") -> "Bands":
        return Bands.of(self.near | other.near, self.middle | other.middle, self.far | other.far)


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
        """Where one enemy could attack. Empty unless it is one of `enemies`."""

    @abstractmethod
    def at(self, cell: int) -> Danger:
        """For a cell that the figure stands on, or could."""

    def everywhere(self) -> Bands:
        bands = Bands()
        for enemy in self.enemies:
            bands = bands.union(self.reach(enemy))
        return bands


def worst_first(threats: Sequence[Threat]) -> list[Threat]:
    return sorted(threats, key=lambda threat: (-threat.out, -threat.hurt, threat.enemy))
