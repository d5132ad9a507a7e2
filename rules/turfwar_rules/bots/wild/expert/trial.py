"""One decision of `expert`'s: a few choices race through the same futures, by the chance of winning."""

from collections.abc import Callable, Sequence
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

TERMS = Terms(budget=600, lap=4, doubt=1.2, trifle=0.002)
"""In imagined activations, and in the chance of winning."""
SURVEYING = 2
"""What it costs to judge where a future ends, in activations."""
FEW = 10
"""Futures take in the next turn too if the two turns have no more activations to come than this."""
A_POINT = 0.001
"""What a point of lead is worth besides, so that a game that is as good as over is still played properly."""
STEEPNESS = 0.02
"""About what a point of the instinct's is worth in an even game, in the chance of winning."""


class Trial:
    def __init__(self, view: View, rng: Random) -> None:
        scene = view.scene
        assert isinstance(scene.pending, Decision)
        self.instinct = Instinct(scene)
        self._seat, self._lucks, self._last_turn = scene.pending.seat, lucks(view, rng), _horizon(scene)
        chance = JUDGEMENT.chances(view)[self._seat]
        self.doubt = chance * (1 - chance)
        """What the logarithm of the odds is worth, in the chance of winning."""
        self.point = A_POINT + 4 * self.doubt * STEEPNESS

    def winner(
        self, choices: Sequence[T], leads: Sequence[float], start: Callable[[Future, T], None], effort: float
    ) -> T:
        """`leads` are added to the choices' chances. `effort` is the share of the budget to spend."""

        def run(runner: int, luck: Luck) -> Result:
            future = Future(luck, self.instinct)
            start(future, choices[runner])
            future.play_to(self._last_turn)
            fortune = sum([blow.stake * (blow.hit - blow.chance) for blow in future.blows])
            return Result(self._standing(future.scene), fortune, future.work + SURVEYING)

        return choices[race(leads, run, self._lucks, TERMS._replace(budget=round(effort * TERMS.budget)))]

    def _standing(self, scene: Scene) -> float:
        seat, scores = self._seat, scene.scores
        lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        return prospects.chance(scene, seat, self.instinct) + A_POINT * lead


def _horizon(scene: Scene) -> int:
    to_come = len(scene.queue) + sum([len(scene.survivors(unit)) for unit in scene.deck])
    standing = sum([figure.where != "out" for figure in scene.figures])
    return scene.turn + 1 if to_come + standing <= FEW else scene.turn
