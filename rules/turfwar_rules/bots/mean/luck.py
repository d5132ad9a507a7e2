"""One imagined run of dice for the phases to come. Every choice is tried against the same runs."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from turfwar_rules.bots.mean.worth import might, turns_left
from turfwar_rules.mean.control import actions_for, is_alone
from turfwar_rules.mean.odds import FACES
from turfwar_rules.mean.state import Scene

FADE = 0.85
"""How much less each phase counts than the one before: the further ahead, the less sure."""


class Rolls(NamedTuple):
    """One figure's luck in one phase: its actions, and the dice of an attack and a follow-up."""

    actions: int
    faces: Sequence[int]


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
        self._seat, self._rng = scene.seat, rng
        self._gangs = {seat: sorted(scene.gang(seat), key=might) for seat in scene.order if scene.gang(seat)}
        self._waiting = [
            seat for seat in scene.order[scene.order.index(scene.seat) + 1 :] if seat in self._gangs
        ]
        self._alone = {
            figure.id
            for gang in self._gangs.values()
            for figure in gang
            if figure.traits.loner and is_alone(scene, figure)
        }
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
        gang, roll = self._gangs[seat], self._rng.choices
        dice = sorted(roll(FACES, k=len(gang)))
        return {
            figure.id: Rolls(actions_for(figure, die, figure.id in self._alone), roll(FACES, k=4))
            for figure, die in zip(gang, dice, strict=True)
        }
