"""Fits the habits of Mean Streets' `expert` to its own games, and writes them.

Each round plays games in which every choice is drawn by the softmax of its scores. The prospects are then
moved towards how those games went (temporal differences), and the other weights towards the choices after
which the prospects rose (a natural policy gradient).
"""

import argparse
import re
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.matches import variants_of
from scripts.mean_habits.games import round_of
from scripts.mean_habits.learning import Critic, chances_in, improve_choices, rises_in
from scripts.mean_habits.tables import Tables, as_toml, first_guess, habits_of, mean_of, read_tables
from turfwar_rules.bots import mean
from turfwar_rules.bots.mean.expert.habits import TOPICS

STEP = 45.0
COOLING = 72
LEAST_STEP = 0.25
"""The step falls as if to nothing in so many rounds, but stays at this share of the first."""
AVERAGED = 8
"""The weights that are written are the mean of so many rounds, which has less of the dice in it."""


def fit(tables: Tables, only: Sequence[str], seed: int, rounds: int) -> Iterator[str]:
    """Improves the tables in place, and reports after each round. `only` some missions, or else all."""

    def free(circumstance: str) -> bool:
        return not only or re.split("[ ,]", circumstance)[0] in only

    critic = Critic(tables["prospects"], free)
    for number in range(rounds):
        habits = habits_of(tables)
        games = list(round_of(habits, only or variants_of("mean"), 1000 * seed + number))
        chances = [chances_in(game, habits) for game in games]
        rises = rises_in(games, chances)
        improve_choices(tables, free, games, rises, STEP * max(LEAST_STEP, 1 - number / COOLING))
        critic.improve(games, chances, rises)
        error = np.mean(np.concatenate([(each[:-1] - each[-1]) ** 2 for each in chances]))
        yield f"Round {number + 1}: {len(games)} games, Brier score {error:.4f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=35)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--refine",
        nargs="+",
        default=[],
        choices=variants_of("mean"),
        help="go on from the file's weights, and change only those of these missions",
    )
    parser.add_argument("--file", type=Path, default=Path(mean.__file__).parent / "data" / "habits.toml")
    asked = parser.parse_args()
    command = f"scripts.fit_habits --rounds {asked.rounds} --seed {asked.seed}"
    if asked.refine:
        tables, earlier = read_tables(asked.file), asked.file.read_text(encoding="utf-8").split("\n\n")[0]
        heading = f"{earlier}\n# and then by {command} --refine {' '.join(asked.refine)}"
    else:
        tables, heading = first_guess(), f"# Written by {command}"
    latest: deque[Tables] = deque(maxlen=AVERAGED)
    for report in fit(tables, asked.refine, asked.seed, asked.rounds):
        print(report, flush=True)
        latest.append(
            {topic: {name: row.round(2) for name, row in tables[topic].items()} for topic in TOPICS}
        )
        asked.file.write_text(as_toml(mean_of(latest), heading), encoding="utf-8")


if __name__ == "__main__":
    main()
