"""What the coach finds. A step is a place in the game as it stands, and a chance is from 0 to 1."""

from bisect import bisect_left
from typing import Any, NamedTuple

Chances = tuple[float, ...]
"""By seat."""


class Play(NamedTuple):
    """What a seat did, or could have done, with nothing of how the dice fell."""

    words: str
    trail: tuple[int, ...] = ()
    """The cells that a figure moves through, or the blocks that are played on, in order."""
    target: int | None = None
    """The cell of whoever is attacked, or else of the figure itself."""


class Advice(NamedTuple):
    commands: tuple[Any, ...]
    reason: str
    """One line that says what they do, and why."""


class Swing(NamedTuple):
    """One seat's run of commands, such as an activation, and what it did to each seat's chance."""

    start: int
    """The step at which the first command was chosen."""
    end: int
    seat: int
    words: str
    choice: Chances
    """The change that was to be expected from the commands."""
    luck: Chances
    """The rest of the change: the dice and the draw."""


class Mistake(NamedTuple):
    step: int
    """The step at which it was chosen."""
    seat: int
    loss: float
    """The chance of winning that it gave away, before any die."""
    error: float
    """The standard error of `loss`."""
    played: Play
    better: Play
    reason: str
    commands: tuple[Any, ...]
    better_commands: tuple[Any, ...]


class Course(NamedTuple):
    """How a game went."""

    chances: list[Chances]
    """At each step."""
    swings: list[Swing]

    def swing_at(self, step: int) -> int:
        """The place among the swings of the one that led to a step."""
        return bisect_left(self.swings, step, key=lambda swing: swing.end)

    def shares(self, seat: int) -> tuple[float, float, float]:
        """All that a seat's chance moved by: through its own choices, through the others', and by luck."""
        own = sum(swing.choice[seat] for swing in self.swings if swing.seat == seat)
        others = sum(swing.choice[seat] for swing in self.swings if swing.seat != seat)
        return own, others, sum(swing.luck[seat] for swing in self.swings)
