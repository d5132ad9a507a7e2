"""Imagined dice that are spread evenly, and that fall alike whichever play is being tried."""

from collections import Counter
from collections.abc import Callable, Hashable
from random import Random
from statistics import fmean
from typing import Any

from turfwar_rules.analysis.coach.tutors import AnyTutor
from turfwar_rules.core.dice import Dice
from turfwar_rules.core.game import Step

NOTCHES = 5
"""How many ways a throw is tried to see how lucky it was. A prime, so that every die visits each notch."""


class Futures:
    """Over them all, each roll shows every face about equally often (a Latin hypercube)."""

    def __init__(self, count: int, seed: str) -> None:
        self.count, self.seed = count, seed
        self._rolls: dict[Hashable, list[float]] = {}

    def luck(self, roll: Hashable, number: int) -> float:
        """From 0 to 1."""
        if roll not in self._rolls:
            rng = Random(f"{self.seed}/{roll}")
            self._rolls[roll] = [(slot + rng.random()) / self.count for slot in range(self.count)]
            rng.shuffle(self._rolls[roll])
        return self._rolls[roll][number]


class _DiceFrom(Dice):
    __slots__ = ("_luck",)

    def __init__(self, luck: Callable[[int, int], float]) -> None:
        super().__init__()
        self._luck = luck

    def _face(self, sides: int) -> int:
        return int(self._luck(len(self.faces), sides) * sides) + 1


class Future:
    """One of them, to be played through once."""

    def __init__(self, tutor: AnyTutor, futures: Futures, number: int) -> None:
        self._tutor, self._futures, self._number = tutor, futures, number
        self._used: Counter[Hashable] = Counter()
        self.rng = Random(f"{futures.seed}/{number}")

    def decide(self, state: Any, command: Any) -> Step[Any, Any]:
        return self._throw(state, command, self._used, 0)

    def _throw(self, state: Any, command: Any, used: Counter[Hashable], turned: int) -> Step[Any, Any]:
        """With each die `turned` so many notches round from where this future has it."""

        def luck(rolled: int, sides: int) -> float:
            purpose = self._tutor.purpose(state, command, rolled, sides)
            used[purpose] += 1
            notches = turned * (1 + rolled % (NOTCHES - 1))
            return (self._futures.luck((purpose, used[purpose]), self._number) + notches / NOTCHES) % 1

        return self._tutor.game.decide(state, command, _DiceFrom(luck))


class CountedFuture(Future):
    """One that keeps count of a seat's luck. Taking that off its chance leaves the same mean, and far less
    noise (a control variate)."""

    def __init__(self, tutor: AnyTutor, futures: Futures, number: int, seat: int) -> None:
        super().__init__(tutor, futures, number)
        self._seat = seat
        self._luck = 0.0

    def deserved(self, state: Any) -> float:
        return self._tutor.chance(state, self._seat) - self._luck

    def decide(self, state: Any, command: Any) -> Step[Any, Any]:
        used = self._used.copy()
        step = super().decide(state, command)
        if step.dice.faces:
            others = [self._throw(state, command, used.copy(), turned) for turned in range(1, NOTCHES)]
            chances = [self._tutor.chance(each.state, self._seat) for each in (step, *others)]
            self._luck += chances[0] - fmean(chances)
        return step
