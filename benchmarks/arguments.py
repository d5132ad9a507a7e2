"""The command line of the balance simulations."""

import argparse
from collections.abc import Collection


def simulation(
    about: str | None,
    *,
    games: int,
    fewest: int,
    per: str | None = None,
    choices: Collection[str] = (),
    parser: argparse.ArgumentParser | None = None,
) -> argparse.Namespace:
    """Reads `--games` and `--seed`, the game if there are `choices`, and whatever `parser` has."""
    parser = parser or argparse.ArgumentParser(description=about)
    if choices:
        parser.add_argument("game", choices=choices)
    parser.add_argument("--games", type=int, default=games, help=per and f"games for each {per}")
    parser.add_argument("--seed", type=int, default=0)
    asked = parser.parse_args()
    if asked.games < fewest:
        parser.error(f"--games must be at least {fewest}")
    return asked
