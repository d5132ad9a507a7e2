"""One imagined run of dice for the phases to come. Every plan is tried against the same runs."""

from random import Random
from typing import NamedTuple

from turfwar_rules.bots.mean.policy import precedence
from turfwar_rules.bots.mean.worth import might, turns_left
from turfwar_rules.core.dice import Dice, RandomDice
from turfwar_rules.mean.control import ACTIONS
from turfwar_rules.mean.odds import SIDES
from turfwar_rules.mean.state import Scene

FADE = 0.85
"""How much less each phase counts than the one before: the further ahead, the less sure."""


class Turn(NamedTuple):
    """One figure's activation, with the two dice of its attack."""

    figure: int
    actions: int
    weight: float
    die: int
    against: int


class Luck(NamedTuple):
    escape: float
    """The planned Leave Melee works if its chance is above this."""
    die: int
    against: int
    turns: list[Turn]


class Fortune:
    """Rolls the rest of this turn and, in a two-gang game, all of the next."""

    def __init__(self, scene: Scene, rng: Random) -> None:
        assert scene.seat is not None
        self._scene, self._rng = scene, rng
        self._dice: Dice = RandomDice(rng)
        self._waiting = sorted(scene.yet_to_act(), key=lambda figure: precedence(scene, figure))
        self._gangs = {seat: sorted(scene.gang(seat), key=might) for seat in scene.order if scene.gang(seat)}
        self._later = [
            seat for seat in scene.order[scene.order.index(scene.seat) + 1 :] if seat in self._gangs
        ]

    def roll(self) -> Luck:
        roll = self._dice.roll
        turns = [Turn(figure.id, figure.actions, 1.0, roll(SIDES), roll(SIDES)) for figure in self._waiting]
        seats = list(self._later)
        if turns_left(self._scene) > 1:
            seats += self._rng.sample(list(self._gangs), len(self._gangs))
        weight = 1.0
        for seat in seats[: len(self._gangs) + 1]:
            weight *= FADE
            gang = self._gangs[seat]
            # The best dice go to the strongest, who act last.
            for figure, die in zip(gang, sorted([roll(SIDES) for _ in gang]), strict=True):
                turns.append(Turn(figure.id, ACTIONS[die], weight, roll(SIDES), roll(SIDES)))
        return Luck(self._rng.random(), roll(SIDES), roll(SIDES), turns)
