"""Fitting the survey and the events to games. Each mission's weights are pulled to those of them all."""

from typing import NamedTuple

import numpy as np

from turfwar_rules.bots.wild.expert.prospects import kind_of, occasion
from turfwar_rules.bots.wild.expert.survey import Survey

SEATS = 3
PATIENCE = 0.5
"""How far a turn is fitted to what came after the next, and not to how the next is judged."""
PULL, EVENT_PULL = 4.0, 100.0


class Turns(NamedTuple):
    """Those of one mission's games, in order."""

    features: np.ndarray
    """By turn and seat: the survey as it counts early, and then as it counts late."""
    seated: np.ndarray
    wins: np.ndarray
    to_go: np.ndarray
    """How many more turns the game had."""


def turns_of(games):
    turns = [
        (game, turn, len(game.turns) - 1 - index) for game in games for index, turn in enumerate(game.turns)
    ]
    surveys, wins = np.zeros((len(turns), SEATS, len(Survey._fields))), np.zeros((len(turns), SEATS))
    seated = np.zeros(wins.shape, bool)
    for index, (game, turn, _) in enumerate(turns):
        seats = len(game.wins)
        surveys[index, :seats], wins[index, :seats], seated[index, :seats] = turn.surveys, game.wins, True
    late = np.array([1 / turn.left for _, turn, _ in turns])[:, None, None]
    features = np.concatenate([surveys * (1 - late), surveys * late], axis=2)
    return Turns(features, seated, wins, np.array([to_go for _, _, to_go in turns]))


def chances(turns, weights):
    strengths = np.where(turns.seated, turns.features @ weights, -np.inf)
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def aims(turns, said):
    found = turns.wins.copy()
    for to_go in range(1, turns.to_go.max() + 1):
        at = np.flatnonzero(turns.to_go == to_go)
        found[at] = PATIENCE * found[at + 1] + (1 - PATIENCE) * said[at + 1]
    return found


def fit_survey(turns, prior, steps=8):
    """Newton's method on the log loss."""
    weights = prior.copy()
    for _ in range(steps):
        said = chances(turns, weights)
        centred = turns.features - np.einsum("ts,tsf->tf", said, turns.features)[:, None]
        slope = np.einsum("ts,tsf->f", said - aims(turns, said), centred) + PULL * (weights - prior)
        flat = (centred * np.sqrt(said)[..., None]).reshape(-1, len(weights))
        weights -= np.linalg.solve(flat.T @ flat + PULL * np.eye(len(weights)), slope)
    return weights


def _event_equations(games, turns, weights, kinds):
    """Least squares for how much better than expected a turn went, in log odds, by the events added to it."""
    said = chances(turns, weights)
    surprise, rows = aims(turns, said) - said, []
    for turn in (turn for game in games for turn in game.turns):
        surveys = [Survey(*each) for each in turn.surveys.tolist()]
        rows.append(row := np.zeros((SEATS, len(kinds), len(occasion(surveys[0], surveys, 1))), np.float32))
        for seat, card in enumerate(turn.cards):
            if card:
                numbers = np.array(occasion(surveys[seat], surveys[:seat] + surveys[seat + 1 :], turn.left))
                kind, strength = kind_of(card)
                row[seat, 0], row[seat, kinds.index(kind)] = numbers, strength * numbers
    added = np.array(rows).reshape(len(rows), SEATS, -1)
    centred = added - np.einsum("ts,tsf->tf", said, added)[:, None]
    flat = (centred * np.sqrt(said)[..., None]).reshape(-1, added.shape[2])
    return flat.T @ flat, np.einsum("ts,tsf->f", surprise, centred)


def fit(games):
    """By mission: the survey's two weights for each number, and those of each kind of event."""
    by_mission = {}
    for game in games:
        by_mission.setdefault(game.mission, []).append(game)
    kinds = [
        "any",
        *sorted({kind_of(card)[0] for game in games for turn in game.turns for card in turn.cards if card}),
    ]
    trust_the_judgement = np.tile([name == "judgement" for name in Survey._fields], 2).astype(float)
    shared = fit_survey(turns_of(games[::3]), trust_the_judgement)
    surveys, equations = {}, {}
    for mission, own in by_mission.items():
        turns = turns_of(own)
        surveys[mission] = fit_survey(turns, shared)
        equations[mission] = _event_equations(own, turns, surveys[mission], kinds)
    squares, slopes = (sum(each) for each in zip(*equations.values(), strict=True))
    pull = EVENT_PULL * np.eye(len(slopes))
    usual = np.linalg.solve(squares + pull / 10, slopes)
    return {
        mission: (
            dict(zip(Survey._fields, surveys[mission].reshape(2, -1).T, strict=True)),
            dict(
                zip(
                    kinds,
                    np.linalg.solve(square + pull, slope + pull @ usual).reshape(len(kinds), -1),
                    strict=True,
                )
            ),
        )
        for mission, (square, slope) in equations.items()
    }
