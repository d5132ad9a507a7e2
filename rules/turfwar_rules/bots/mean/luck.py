"""One imagined run of dice for the phases to come. Every choice is tried against the same runs."""

from random import Random
from typing import NamedTuple

from turfwar_rules.bots.mean.worth import might, turns_left
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.mean.control import ACTIONS
from turfwar_rules.mean.odds import SIDES
from turfwar_rules.mean.state import Scene

FADE = 0.85
"""How much less each phase counts than the one before: the further ahead, the less sure."""


class Rolls(NamedTuple):
    """One figure's dice for one phase: the actions of its command die, and both sides of its attack."""

    actions: int
    die: int
    against: int


class Luck(NamedTuple):
    escape: float
    """A planned Leave Melee works if its chance is above this."""
    now: dict[int, Rolls]
    """For the gang whose phase it is, by figure."""
    later: list[tuple[float, dict[int, Rolls]]]
    """The phases that follow, each with its weight."""


class Fortune:
    """Rolls the rest of this turn and, in a two-gang game, all of the next."""

    def __init__(self, scene: Scene, rng: Random) -> None:
        assert scene.seat is not None
        self._seat, self._rng, self._dice = scene.seat, rng, RandomDice(rng)
        self._gangs = {seat: sorted(scene.gang(seat), key=might) for seat in scene.order if scene.gang(seat)}
        self._waiting = [
            seat for seat in scene.order[scene.order.index(scene.seat) + 1 :] if seat in self._gangs
        ]
        self._another_turn = turns_left(scene) > 1
        self.figures = len(scene.on_street())

    def roll(self) -> Luck:
        seats = list(self._waiting)
        if self._another_turn:
            seats += self._rng.sample(list(self._gangs), len(self._gangs))
        phases = enumerate(seats[: len(self._gangs) + 1], 1)
        later = [(FADE**ahead, self._phase(seat)) for ahead, seat in phases]
        return Luck(self._rng.random(), self._phase(self._seat), later)

    def _phase(self, seat: int) -> dict[int, Rolls]:
        """The best command dice go to the strongest, who act last."""
        gang, roll = self._gangs[seat], self._dice.roll
        dice = sorted([roll(SIDES) for _ in gang])
        return {
            figure.id: Rolls(ACTIONS[die], roll(SIDES), roll(SIDES))
            for figure, die in zip(gang, dice, strict=True)
        }
