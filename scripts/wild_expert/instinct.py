"""Tuning the instinct's weights by simultaneous perturbation.

Every weight is nudged at once, up or down at random. That instinct plays its opposite from both seats with
the same dice, and the weights move towards the winner.
"""

from collections import defaultdict
from math import tanh

import numpy as np

from scripts.wild_expert.games import play
from turfwar_rules.bots.wild.expert.weights import Weights, part_of

NUDGE = 0.45
"""In logarithms, as the weights are tuned."""
FIRST_RATE, LAST_RATE = 0.025, 0.006
SHARED = 0.2
"""How much of a step in one mission is taken in them all."""
CLEAR_WIN = 25
"""In points."""


def _weights(logs):
    return Weights(*np.exp(logs).tolist())


def _lead(game):
    """How much better seat 0 did than seat 1, from -1 to 1."""
    return (game.wins[0] - game.wins[1] + tanh((game.scores[0] - game.scores[1]) / CLEAR_WIN)) / 2


class Tuner:
    def __init__(self, rng):
        self._rng, self._shared = rng, np.log(Weights())
        self._own = defaultdict(lambda: np.zeros(len(Weights._fields)))
        self._moments = defaultdict(lambda: np.array([0.0, 1000.0]))
        """By mission, the sums that give the slope of the lead on the dice's favour."""

    @property
    def weights(self):
        return {part: _weights(self._shared + logs) for part, logs in self._own.items()}

    def step(self, luck, profiles, progress):
        """Returns the two games that it played. `progress` runs from 0 to 1."""
        scene = luck.state.scene
        parts = [part_of(scene.setup.staged, seat) for seat in scene.seats]
        signs = {part: np.array(self._rng.choices((-1, 1), k=len(self._shared))) for part in parts}
        games = []
        for sides in ((1, -1, 0), (-1, 1, 0)):
            logs = [
                self._own[part] + NUDGE * side * signs[part] for part, side in zip(parts, sides, strict=False)
            ]
            games.append(play(luck, profiles, [_weights(self._shared + each) for each in logs]))
        lead, fortune = (_lead(games[0]) - _lead(games[1])) / 2, (games[0].fortune - games[1].fortune) / 2
        moments = self._moments[scene.setup.mission]
        skill = lead - fortune * moments[0] / moments[1]
        moments += fortune * lead, fortune**2
        for part, direction in signs.items():
            step = FIRST_RATE * (LAST_RATE / FIRST_RATE) ** progress * skill * direction
            self._own[part] += step
            self._shared += SHARED * step
        return games
