"""Fits a game's judgement to self-play, writes its weights, and checks it on games that it has not seen."""

import argparse
from importlib.resources import files
from random import Random
from typing import NamedTuple

import numpy as np

from scripts.self_play import SETUPS, record_of
from turfwar_rules import catalog
from turfwar_rules.bots import bots_of
from turfwar_rules.bots.judgement import shares
from turfwar_rules.table.timeline import Timeline

MOST_SEATS = 6
MOMENTS = 40
"""Taken from each game, so that a long one counts for no more."""


class Method(NamedTuple):
    prior: dict[str, float]
    """Where the weights are pulled to. Any that it leaves out is pulled to 0."""
    pull: float
    patience: float
    """At 1, a moment is fitted to how its game ended. Below that, partly to how the next moments are judged,
    which has less of the dice in it (temporal differences)."""
    sharpened: bool = False
    """Impatience makes the weights timid. If set, they are then scaled to fit how the games ended."""


PLAIN = Method({}, 2.0, 1.0)
# A skirmish's features are all in points, so each is expected to count about as the score does.
GAINS = ("might_for_takeouts", "might_for_objectives", "income", "ground", "keeping", "errands", "blows_now")
LOSSES = ("wounds", "wanted_wounds", "wanted_now")
HALVES = {"pickings": 0.5, "blows_next": 0.3, "wanted_next": -0.5}
SKIRMISH = Method(
    {"score": 1.5} | dict.fromkeys(GAINS, 1.0) | dict.fromkeys(LOSSES, -1.0) | HALVES, 10.0, 0.9
)
# With a weaker pull Mean Streets predicts no better, and counts being near to loot against a gang.
MEAN = Method(SKIRMISH.prior | {"pursuers": -0.5, "escorts": 0.25}, 100.0, SKIRMISH.patience)
METHODS = {"wild": SKIRMISH._replace(sharpened=True), "mean": MEAN, "streetwar": PLAIN}


def moments(game_id, seed, games, folder):
    """By moment and seat: the features, the score, whether the seat can win, and its share of the win."""
    game, judgement = catalog.load(game_id), bots_of(game_id).judgement
    features = np.zeros((games * MOMENTS, MOST_SEATS, len(judgement.names)))
    scores, alive, wins = (np.zeros(features.shape[:2]) for _ in range(3))
    for number in range(games):
        rng = Random(f"moments/{seed}/{number}")
        timeline = Timeline.of(game, record_of(game_id, seed, number, folder), "self-play")
        result = shares(timeline.pending)
        taken = [
            (frame, rng.choice([None, game.pending(frame.state).seat, rng.randrange(len(result))]))
            for frame in rng.choices(timeline.frames[:-1], k=MOMENTS)
        ]
        taken.sort(key=lambda each: each[0].entry.seq)
        for moment, (frame, viewer) in enumerate(taken, number * MOMENTS):
            for seat, row in enumerate(judgement.features(game.view(frame.state, viewer))):
                if row is not None:
                    features[moment, seat], alive[moment, seat], wins[moment, seat] = row, 1, result[seat]
                    scores[moment, seat] = game.standing(frame.state).scores[seat]
    return features, scores[..., None], alive > 0, wins


def predict(features, alive, weights):
    strengths = np.where(alive, features @ weights, -np.inf)
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def targets(chances, wins, patience):
    said, aims = chances.reshape(-1, MOMENTS, MOST_SEATS), wins.reshape(-1, MOMENTS, MOST_SEATS).copy()
    for moment in reversed(range(MOMENTS - 1)):
        aims[:, moment] = patience * aims[:, moment + 1] + (1 - patience) * said[:, moment + 1]
    return aims.reshape(wins.shape)


def fit(features, alive, wins, names, method):
    """Newton's method on the log loss, which is convex while the targets stand still."""
    prior = np.array([method.prior.get(name, 0.0) for name in names])
    weights = np.zeros(len(names))
    for _ in range(25):
        chances = predict(features, alive, weights)
        centred = features - np.einsum("ms,msf->mf", chances, features)[:, None]
        errors = chances - targets(chances, wins, method.patience)
        slope = np.einsum("ms,msf->f", errors, centred) + method.pull * (weights - prior)
        flat = (centred * np.sqrt(chances)[..., None]).reshape(-1, len(weights))
        weights -= np.linalg.solve(flat.T @ flat + method.pull * np.eye(len(weights)), slope)
    if method.sharpened:
        return weights * fit((features @ weights)[..., None], alive, wins, ["strength"], PLAIN)
    return weights


def log_loss(chances, wins):
    return -(wins * np.log(np.maximum(chances, 1e-9))).sum(axis=1).mean()


def print_calibration(chances, alive, wins):
    """The moments of one game share a result, so the standard error counts games."""
    print("said   won  error  moments")
    for tenth in range(10):
        among = alive & (np.minimum(chances * 10, 9).astype(int) == tenth)
        said, won = chances[among].mean(), wins[among].mean()
        by_game = ((wins - won) * among).reshape(-1, MOMENTS * MOST_SEATS).sum(axis=1)
        print(f"{said:5.1%} {won:5.1%} {np.sqrt((by_game**2).sum()) / among.sum():5.1%} {among.sum():8}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SETUPS)
    parser.add_argument("--games", type=int, default=1000, help="to fit to")
    parser.add_argument("--fresh", type=int, default=500, help="games to check on")
    parser.add_argument("--seed", type=int, default=1, help="of the games that it fits to")
    parser.add_argument("--fresh-seed", type=int, help="the next one unless given")
    parser.add_argument("--keep", metavar="DIR", help="keep the games here, and reuse those that are")
    asked = parser.parse_args()
    judgement = bots_of(asked.game).judgement
    features, scores, alive, wins = moments(asked.game, asked.seed, asked.games, asked.keep)
    weights = fit(features, alive, wins, judgement.names, METHODS[asked.game]).round(4)
    by_score = fit(scores, alive, wins, ["score"], PLAIN)
    command = f"scripts.fit_judgement {asked.game} --games {asked.games} --seed {asked.seed}"
    lines = [f"{name} = {weight}\n" for name, weight in zip(judgement.names, weights, strict=True)]
    (files(judgement.package) / "data" / "weights.toml").write_text(
        f"# Written by {command}\n" + "".join(lines)
    )

    fresh_seed = asked.seed + 1 if asked.fresh_seed is None else asked.fresh_seed
    features, scores, alive, wins = moments(asked.game, fresh_seed, asked.fresh, asked.keep)
    chances = predict(features, alive, weights)
    guess = log_loss(predict(scores, alive, by_score), wins)
    print(
        f"log loss on {asked.fresh} fresh games: {log_loss(chances, wins):.3f}; by score alone: {guess:.3f}"
    )
    print_calibration(chances, alive, wins)


if __name__ == "__main__":
    main()
