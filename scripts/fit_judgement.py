"""Fits a game's judgement to self-play, writes its weights, and checks it on games that it has not seen."""

import argparse
from importlib.resources import files
from random import Random

import numpy as np

from scripts.self_play import SETUPS, record_of
from turfwar_rules import catalog
from turfwar_rules.bots import bots_of
from turfwar_rules.bots.judgement import shares
from turfwar_rules.table.timeline import Timeline

MOST_SEATS = 6
MOMENTS = 40
"""Taken from each game, so that a long one counts for no more."""
RIDGE = 2.0


def moments(game_id, seed, games, folder):
    """By moment and seat: the features, the score, whether the seat can win, and its share of the win."""
    game, judgement = catalog.load(game_id), bots_of(game_id).judgement
    features = np.zeros((games * MOMENTS, MOST_SEATS, len(judgement.names)))
    scores, alive, wins = (np.zeros(features.shape[:2]) for _ in range(3))
    for number in range(games):
        rng = Random(f"moments/{seed}/{number}")
        timeline = Timeline.of(game, record_of(game_id, seed, number, folder), "self-play")
        result = shares(timeline.pending)
        for moment, frame in enumerate(rng.choices(timeline.frames[:-1], k=MOMENTS), number * MOMENTS):
            viewer = rng.choice([None, game.pending(frame.state).seat, rng.randrange(len(result))])
            for seat, row in enumerate(judgement.features(game.view(frame.state, viewer))):
                if row is not None:
                    features[moment, seat], alive[moment, seat], wins[moment, seat] = row, 1, result[seat]
                    scores[moment, seat] = game.standing(frame.state).scores[seat]
    return features, scores[..., None], alive > 0, wins


def predict(features, alive, weights):
    strengths = np.where(alive, features @ weights, -np.inf)
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def fit(features, alive, wins):
    """Newton's method on the log loss, which is convex."""
    weights = np.zeros(features.shape[2])
    for _ in range(25):
        chances = predict(features, alive, weights)
        centred = features - np.einsum("ms,msf->mf", chances, features)[:, None]
        slope = np.einsum("ms,msf->f", chances - wins, centred) + RIDGE * weights
        flat = (centred * np.sqrt(chances)[..., None]).reshape(-1, len(weights))
        weights -= np.linalg.solve(flat.T @ flat + RIDGE * np.eye(len(weights)), slope)
    return weights


def log_loss(chances, wins):
    return -(wins * np.log(np.maximum(chances, 1e-9))).sum(axis=1).mean()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=SETUPS)
    parser.add_argument("--games", type=int, default=1000, help="to fit to")
    parser.add_argument("--fresh", type=int, default=500, help="games to check on")
    parser.add_argument("--seed", type=int, default=1, help="the check uses the next one")
    parser.add_argument("--keep", metavar="DIR", help="keep the games here, and reuse those that are")
    asked = parser.parse_args()
    judgement = bots_of(asked.game).judgement
    features, scores, alive, wins = moments(asked.game, asked.seed, asked.games, asked.keep)
    weights, by_score = fit(features, alive, wins).round(4), fit(scores, alive, wins)
    command = f"scripts.fit_judgement {asked.game} --games {asked.games} --seed {asked.seed}"
    lines = [f"{name} = {weight}\n" for name, weight in zip(judgement.names, weights, strict=True)]
    (files(judgement.package) / "data" / "weights.toml").write_text(
        f"# Written by {command}\n" + "".join(lines)
    )

    features, scores, alive, wins = moments(asked.game, asked.seed + 1, asked.fresh, asked.keep)
    chances = predict(features, alive, weights)
    guess = log_loss(predict(scores, alive, by_score), wins)
    print(
        f"log loss on {asked.fresh} fresh games: {log_loss(chances, wins):.3f}; by score alone: {guess:.3f}"
    )
    print("said   won  moments")
    for tenth in range(10):
        among = alive & (np.minimum(chances * 10, 9).astype(int) == tenth)
        print(f"{chances[among].mean():4.0%} {wins[among].mean():5.0%} {among.sum():8}")


if __name__ == "__main__":
    main()
