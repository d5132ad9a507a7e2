"""What a puzzle can ask for."""

from typing import NamedTuple

from msgspec import Struct

Words = tuple[str | int, ...]
"""Text in pieces. A number is a figure, which a screen names in its own way."""


class Tally(NamedTuple):
    """What the player has to show for the game so far."""

    score: int
    victims: frozenset[int] = frozenset()
    """The enemies that are out of action."""
    loot: frozenset[int] = frozenset()
    """What the player's figures carry."""
    wounds: tuple[int, ...] = ()
    """That each figure has taken."""


class TakeOut(Struct, frozen=True, tag="take-out"):
    figure: int
    name: str

    def is_met(self, before: Tally, now: Tally) -> bool:
        return self.figure in now.victims

    @property
    def title(self) -> str:
        return f"Take out {self.name}"

    @property
    def words(self) -> Words:
        return "Take out ", self.figure


class Wound(Struct, frozen=True, tag="wound"):
    figure: int
    name: str
    wounds: int

    def is_met(self, before: Tally, now: Tally) -> bool:
        dealt = now.wounds[self.figure] - before.wounds[self.figure]
        return dealt >= self.wounds or self.figure in now.victims

    @property
    def title(self) -> str:
        return f"Deal {self.name} {self.wounds} wounds"

    @property
    def words(self) -> Words:
        return "Take out ", self.figure, f" or deal {self.wounds} wounds"


class TakeOutTwo(Struct, frozen=True, tag="take-out-two"):
    def is_met(self, before: Tally, now: Tally) -> bool:
        return len(now.victims - before.victims) >= 2

    @property
    def title(self) -> str:
        return "Take out two"

    @property
    def words(self) -> Words:
        return ("Take out any two enemies",)


class Seize(Struct, frozen=True, tag="seize"):
    """Loot that an enemy `figure` carries."""

    figure: int
    loot: int
    name: str

    def is_met(self, before: Tally, now: Tally) -> bool:
        return self.loot in now.loot

    @property
    def title(self) -> str:
        return f"Get {self.name}"

    @property
    def words(self) -> Words:
        return f"Get {self.name} from ", self.figure


class Score(Struct, frozen=True, tag="score"):
    points: int

    def is_met(self, before: Tally, now: Tally) -> bool:
        return now.score - before.score >= self.points

    @property
    def title(self) -> str:
        return f"Score {self.points}"

    @property
    def words(self) -> Words:
        return (f"Score {self.points} or more",)


Goal = TakeOut | Wound | TakeOutTwo | Seize | Score


def quarry_of(goal: Goal) -> int | None:
    """The enemy that a goal is about, if it is about one."""
    return goal.figure if isinstance(goal, TakeOut | Wound | Seize) else None


def is_about_blows(goal: Goal) -> bool:
    """Whether nothing that a mission offers can help."""
    return not isinstance(goal, Seize | Score)
