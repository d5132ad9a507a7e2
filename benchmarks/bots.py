"""How strong the bots are, and how long `hard` thinks, in python-chess decisions.

Run it as `uv run --group benchmarks python -m benchmarks.bots wild`. It takes some minutes a game.
"""

import argparse
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from random import Random
from statistics import mean, quantiles
from time import process_time
from typing import Any

from benchmarks.playouts import chess_game, rate
from benchmarks.ratio import Figure, report
from turfwar_rules import catalog
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import Series, play_out, setup_for, win_rate
from turfwar_rules.core.game import Outcome

MATCHES = (("normal", "random", 90), ("normal", "easy", 70), ("hard", "normal", 60))


def timed_game(series: Series, number: int) -> tuple[Outcome, list[float]]:
    """The game that `turfwar sim` would play, with the CPU time of each of the first seat's decisions."""
    first, second = (bot(series.game, level) for level in series.levels)
    times = []

    def timed(view: Any, rng: Random) -> Any:
        began = process_time()
        command = first(view, rng)
        times.append(process_time() - began)
        return command

    game, setup = catalog.load(series.game), setup_for(series, number)
    return play_out(game, setup, [timed, second], (series.seed << 32) + number)[0], times


def measure(game: str, games: int, seed: int, jobs: int) -> Iterator[Figure]:
    with ProcessPoolExecutor(jobs) as pool:
        for level, rival, least in MATCHES:
            played = list(pool.map(partial(timed_game, Series(game, (level, rival), seed)), range(games)))
            share, low, high = win_rate([outcome for outcome, _ in played], 0)
            detail = f"{low:.0%} to {high:.0%}, over {games} games"
            yield Figure(f"{game}: {level} beats {rival}", 100 * share, "%", least, detail=detail)
    yardstick = rate(chess_game, count(), 3)
    slow = quantiles([seconds for _, times in played for seconds in times], n=20)[-1]
    whole = mean(sum(times) for _, times in played)
    for what, seconds, most in (("a decision, 95th percentile", slow, 30), ("a game, mean", whole, 300)):
        detail = f"thousands of python-chess decisions; {seconds:.2f} s"
        yield Figure(f"{game}: hard, {what}", seconds * yardstick / 1000, "k", most=most, detail=detail)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=[entry.id for entry in catalog.GAMES])
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=20261225, help="the default was not used in tuning")
    parser.add_argument("--jobs", type=int, default=2)
    raise SystemExit(not report(measure(**vars(parser.parse_args()))))
