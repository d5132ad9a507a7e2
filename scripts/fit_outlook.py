"""Fits what the end of a Streetwar turn is worth, and writes the weights that `expert` plays by.

Each round plays long games with the weights so far, shaken so that unusual turns are tried, and fits again
to all the turns yet seen. A turn's worth is the next two turns' scores, the reply's taken from one's own,
plus the worth of the turn after them (least-squares temporal differences).
"""

import argparse
from importlib.resources import files
from random import Random

import numpy as np

from turfwar_rules.bots.streetwar import outlook
from turfwar_rules.bots.streetwar.expert import Foresight
from turfwar_rules.bots.streetwar.planner import Effort, plans
from turfwar_rules.bots.streetwar.prospects import Holding, prospects
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.decks import decks
from turfwar_rules.streetwar.game import GAME

NAMES = (*outlook.City._fields, *outlook.Hand._fields)
START = dict.fromkeys(NAMES, 0.0) | {"threat": -0.75, "cards": -1.5, "value": 0.2, "pairs": 1, "exxta": 2}
SHAKEN = ("golds", "swaps", "draws", "burns", "revives", "anywheres", "exxta", "pairs", "cards")
TURNS = 14
"""Of each game. Later ones would find the city fuller than a game to 100 does."""
PULL = 200.0
"""Towards `START`, for a number that is about 1 whenever it is not 0."""
QUICK = Effort(beam=2, width=1)


def play_turn(state, weights, rng):
    """The state after it, the points scored, and the numbers of how it was left."""
    seat = state.scene.turn.seat
    before = state.scene.scores[seat]
    shaken = outlook.Weights.of(weights | {name: weights[name] + rng.gauss(0, 0.7) for name in SHAKEN})
    planned = []
    while True:
        view = GAME.view(state, seat)
        if not planned:
            judge = Foresight(view, shaken)
            lines = plans(view, judge, QUICK, rng)
            planned = [*lines[0].commands, do.EndTurn()] if lines else [GAME.legal(view)[0]]
        command = planned.pop(0)
        step = GAME.decide(state, command, RandomDice(rng))
        last, state = state, step.state
        if any(isinstance(event, ev.Drew) for event in step.events) or len(step.events) > 1:
            planned = planned if follows(step.events, GAME.view(state, seat), planned) else []
        if state.scene.turn.seat != seat or state.scene.round != last.scene.round:
            break
    return state, state.scene.scores[seat] - before, numbers(judge, last, step.events, seat)


def follows(events, view, planned):
    """Whether the rest of a plan still holds: nothing was drawn, and nothing of it was forced."""
    drew = any(isinstance(event, ev.Drew) for event in events)
    return not drew and planned and planned[0] in GAME.legal(view)


def numbers(judge, state, events, seat):
    for event in events:
        if isinstance(event, ev.TurnStarted) or (isinstance(event, ev.Drew) and event.occasion == "refill"):
            break
        if not isinstance(event, ev.Cleared):
            state = GAME.evolve(state, event)
    scene, hand = state.scene, state.hands[seat]
    found = prospects(scene)
    kept = outlook.hand_numbers(scene, hand, Holding.of(scene.setup, hand), found)
    return *outlook.city_numbers(judge, scene, found), *kept


def play_game(weights, seed, number):
    rng = Random(f"outlook/{seed}/{number}")
    setup = make_setup(GAME, 2, options={"deck": rng.choice(list(decks())), "target": 1000})
    state = GAME.start(setup, RandomDice(rng)).state
    while not state.scene.round:
        state = GAME.decide(state, do.Keep(), RandomDice(rng)).state
    turns = []
    for _ in range(TURNS):
        state, points, left = play_turn(state, weights, rng)
        turns.append((points, *left))
    return turns


def fit(games):
    """The hand that the other player kept is unknown in play. It is fitted too, which takes out its noise."""
    played = np.array(games, dtype=float)
    points, own = played[..., 0], played[..., 1:]
    theirs = np.zeros_like(own[..., len(outlook.City._fields) : -1])
    theirs[:, 1:] = own[:, :-1, len(outlook.City._fields) : -1]
    rows = np.concatenate([own, theirs], axis=2)
    usual = (rows**2).sum(axis=(0, 1)) / np.maximum(1, (rows != 0).sum(axis=(0, 1)))
    rows -= rows.mean(axis=(0, 1))
    now, later = (part.reshape(-1, rows.shape[2]) for part in (rows[:, 1:-2], rows[:, 3:]))
    margin = (points[:, 3:] - points[:, 2:-1]).ravel()
    prior = np.array([*START.values(), *[0] * theirs.shape[2]])
    pull = PULL * np.diag(np.maximum(1, usual))
    weights = np.linalg.solve(now.T @ (now - 0.9 * later) + pull, now.T @ margin + pull @ prior)
    return dict(zip(NAMES, weights.round(3).tolist(), strict=False))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=4)
    parser.add_argument("--games", type=int, default=400, help="in each round")
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    weights, games = START, []
    for _ in range(asked.rounds):
        games += [play_game(weights, asked.seed, len(games) + number) for number in range(asked.games)]
        weights = fit(games)
        print(len(games), "games:", weights, flush=True)
    command = f"scripts.fit_outlook --rounds {asked.rounds} --games {asked.games} --seed {asked.seed}"
    lines = "".join(f"{name} = {weight}\n" for name, weight in weights.items())
    (files(outlook.__package__) / "data" / "outlook.toml").write_text(f"# Written by {command}\n{lines}")


if __name__ == "__main__":
    main()
