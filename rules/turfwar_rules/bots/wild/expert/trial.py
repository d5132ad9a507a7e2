"""One decision of `expert`'s: a few choices race through the same futures, by the chance of winning."""

from collections.abc import Callable, Sequence
from itertools import count
from math import inf
from random import Random
from typing import TypeVar

from turfwar_rules.bots.wild.expert import prospects
from turfwar_rules.bots.wild.expert.instinct import Instinct
from turfwar_rules.bots.wild.futures import Future
from turfwar_rules.bots.wild.judgement import JUDGEMENT
from turfwar_rules.bots.wild.luck import Luck, lucks
from turfwar_rules.bots.wild.race import Result, Terms, race
from turfwar_rules.core.game import Decision
from turfwar_rules.wild.state import Scene, View

T = TypeVar("T")

TERMS = Terms(budget=1100, lap=4, doubt=1.2, trifle=0.002)
"""In imagined activations, and in the chance of winning."""
SURVEYING = 2
"""What it costs to judge where a future ends, in activations."""
SHORT_TURN = 10
"""With no more activations than this to come, futures after the first lap take in the next turn too."""
NEXT_TURN = 0.45
"""The share that its end then counts for. It is the truer, but has three times the noise."""
A_POINT = 0.001
"""What a point of lead is worth besides, so that a game that is as good as over is still played properly."""
STEEPNESS = 0.01
"""About what a point of the instinct's is worth in an even game, in the chance of winning."""


class Trial:
    def __init__(self, view: View, rng: Random) -> None:
        scene = view.scene
        assert isinstance(scene.pending, Decision)
        self.instinct = Instinct(scene)
        self._scene, self._seat, self._lucks = scene, scene.pending.seat, lucks(view, rng)
        chance = JUDGEMENT.chances(view)[self._seat]
        self.doubt = chance * (1 - chance)
        """What the logarithm of the odds is worth, in the chance of winning."""
        self.point = A_POINT + 4 * self.doubt * STEEPNESS

    def winner(
        self, choices: Sequence[T], leads: Sequence[float], start: Callable[[Future, T], None], effort: float
    ) -> T:
        """`leads` are added to the choices' chances. `effort` is the share of the budget to spend."""
        turn, runs = self._scene.turn, count()
        first_lap = TERMS.lap * len(choices) if _is_nearly_over(self._scene) else inf

        def run(runner: int, luck: Luck) -> Result:
            future = Future(luck, self.instinct)
            start(future, choices[runner])
            ends = {turn: 1.0} if next(runs) < first_lap else {turn: 1 - NEXT_TURN, turn + 1: NEXT_TURN}
            value = fortune = 0.0
            for end, share in ends.items():
                future.play_to(end)
                value += share * self._standing(future.scene)
                fortune += share * sum([blow.stake * (blow.hit - blow.chance) for blow in future.blows])
            return Result(value, fortune, future.work + SURVEYING * len(ends))

        return choices[race(leads, run, self._lucks, TERMS._replace(budget=round(effort * TERMS.budget)))]

    def _standing(self, scene: Scene) -> float:
        seat, scores = self._seat, scene.scores
        lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        return prospects.chance(scene, seat, self.instinct) + A_POINT * lead


def _is_nearly_over(scene: Scene) -> bool:
    """Of a turn that is not the last."""
    to_come = len(scene.queue) + sum([len(scene.survivors(unit)) for unit in scene.deck])
    return to_come <= SHORT_TURN and scene.turn < scene.setup.turns
