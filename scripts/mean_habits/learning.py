"""What a round of games teaches: how the prospects rose, and which choices they rose after."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from scripts.mean_habits.games import Pick, Played
from scripts.mean_habits.tables import Array, Tables
from turfwar_rules.bots.mean.expert.habits import Habits, Topic

Free = Callable[[str], bool]
"""Whether a circumstance's weights may be changed."""

PATIENCE = 0.65
"""How much of the next phase's rise in the prospects is still put down to a choice."""
PROSPECTS_PATIENCE = 0.75
TEMPERATURE = 0.004
"""The chance of winning that one point of a score comes to stand for."""
RIDGE = 120.0
PROSPECTS_RIDGE = 4.0
SPECIAL = 4.0
"""How much harder the weights of a circumstance are held back than those that always count."""
SWEEPS = 6
FORGETTING = 0.9
"""Of what earlier rounds showed about the prospects."""


def chances_in(game: Played, habits: Habits) -> Array:
    """Seat 0's as each phase began, and at the end."""
    strengths = np.array(
        [
            [each.judged + habits.scores(each.correction)[0] for each in phase.prospects]
            for phase in game.phases
        ]
    )
    return np.append(1 / (1 + np.exp(np.clip(strengths[:, 1] - strengths[:, 0], -30, 30))), game.won)


def rises_in(games: Sequence[Played], chances: Sequence[Array]) -> list[Array]:
    """In seat 0's chance over each phase, less what its luck explains."""
    lucks = [
        np.array([phase.luck for phase in game.phases]) * (each * (1 - each))[:-1, None]
        for game, each in zip(games, chances, strict=True)
    ]
    rises = [np.diff(each) for each in chances]
    for mission in sorted({game.mission for game in games}):
        own = [index for index, game in enumerate(games) if game.mission == mission]
        luck, rise = (np.concatenate([each[index] for index in own]) for each in (lucks, rises))
        worth = np.linalg.lstsq(luck, rise, rcond=None)[0]
        for index in own:
            rises[index] = rises[index] - lucks[index] @ worth
    return rises


def faded(rises: Array, patience: float) -> Array:
    """For each phase, its own rise and ever less of the later ones."""
    ahead = np.arange(len(rises))[None, :] - np.arange(len(rises))[:, None]
    return np.asarray(np.triu(patience ** np.abs(ahead)) @ rises)


def improve_choices(
    tables: Tables, free: Free, games: Sequence[Played], rises: Sequence[Array], step: float
) -> None:
    picks: defaultdict[Topic, list[tuple[Pick, float]]] = defaultdict(list)
    for game, rise in zip(games, rises, strict=True):
        for phase, advantage in zip(game.phases, faded(rise, PATIENCE), strict=True):
            for pick in phase.picks:
                own = -advantage if phase.seat else advantage
                picks[pick.topic].append((pick, own - TEMPERATURE * pick.surprise))
    for topic, made in picks.items():
        members: defaultdict[str, list[int]] = defaultdict(list)
        for index, (pick, _) in enumerate(made):
            for circumstance in filter(free, ("always", *pick.circumstances)):
                members[circumstance].append(index)
        slopes, left = np.array([pick.slope for pick, _ in made]), np.array([own for _, own in made])
        parts = {name: (np.array(rows), slopes[rows]) for name, rows in members.items()}
        for name, change in backfit(parts, left).items():
            tables[topic][name] = tables[topic].get(name, 0) + step * change


def backfit(parts: dict[str, tuple[NDArray[np.int64], Array]], left: Array) -> dict[str, Array]:
    """Ridge regression, for one circumstance at a time. Each part has its rows' numbers and features."""
    ridges = {name: RIDGE if name == "always" else RIDGE * SPECIAL for name in parts}
    inverses = {
        name: np.linalg.inv(rows.T @ rows + ridges[name] * np.eye(rows.shape[1]))
        for name, (_, rows) in parts.items()
    }
    weights = {name: np.zeros(rows.shape[1]) for name, (_, rows) in parts.items()}
    for _ in range(SWEEPS):
        for name, (numbers, rows) in parts.items():
            change = inverses[name] @ (rows.T @ left[numbers] - ridges[name] * weights[name])
            weights[name] += change
            left[numbers] -= rows @ change
    return weights


class Critic:
    """Fits the prospects by a Newton step each round, and remembers how sure earlier rounds made it."""

    def __init__(self, table: dict[str, Array], free: Free) -> None:
        self._table, self._free = table, free
        self._sure: dict[str, Array] = {}

    def improve(self, games: Sequence[Played], chances: Sequence[Array], rises: Sequence[Array]) -> None:
        given = np.concatenate([each[:-1] for each in chances])
        left = np.concatenate([faded(rise, PROSPECTS_PATIENCE) for rise in rises])
        spread = np.maximum(given * (1 - given), 0.03)
        signs: defaultdict[str, dict[int, list[int]]] = defaultdict(lambda: defaultdict(lambda: [0, 0]))
        phases = [phase for game in games for phase in game.phases]
        for index, phase in enumerate(phases):
            for seat, prospect in enumerate(phase.prospects):
                for circumstance in filter(self._free, ("always", *prospect.correction.circumstances)):
                    signs[circumstance][index][seat] = -1 if seat else 1
        features = np.array(
            [[each.correction.rows[0] for each in phase.prospects] for phase in phases], float
        )
        parts = []
        for name, members in signs.items():
            numbers = np.array(list(members))
            rows = np.einsum("ns,nsf->nf", np.array(list(members.values())), features[numbers])
            ridge = PROSPECTS_RIDGE * (1 if name == "always" else SPECIAL) * np.eye(rows.shape[1])
            earlier = FORGETTING * self._sure.get(name, 0 * ridge) + ridge
            now = rows.T @ (rows * spread[numbers, None])
            # A game's phases tell much the same story, so each counts for less than a sample.
            self._sure[name] = earlier + now / 3
            parts.append(
                (name, numbers, rows, earlier, np.linalg.inv(earlier + now), np.zeros(rows.shape[1]))
            )
        for _ in range(SWEEPS):
            for _, numbers, rows, earlier, inverse, weights in parts:
                change = inverse @ (rows.T @ left[numbers] - earlier @ weights)
                weights += change
                left[numbers] -= spread[numbers] * (rows @ change)
        for name, *_, weights in parts:
            self._table[name] = self._table.get(name, 0) + weights
