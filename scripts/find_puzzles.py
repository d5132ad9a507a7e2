"""Finds a game's puzzles in simulated play, and writes them to the package.

Run it as `uv run python -m scripts.find_puzzles wild`, `mean` or `streetwar`. The same seed gives the same
puzzles for as long as the cards and the `normal` bots stay the same.
"""

import argparse
from pathlib import Path

import msgspec

from scripts.puzzles.choice import choose
from scripts.puzzles.finds import finds_in, read_finds
from scripts.puzzles.positions import POSITIONS
from turfwar_rules.analysis import puzzles

GAMES = {"wild": 60, "mean": 45, "streetwar": 160}
COUNTS = {"wild": 18, "mean": 24, "streetwar": 24}


def kept_finds(game, seed, number, folder):
    path = folder and Path(folder, f"{game}-{seed}-{number}.jsonl")
    if path and path.exists():
        return read_finds(game, path)
    finds = list(finds_in(game, seed, number))
    if path:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.json.Encoder().encode_lines(finds))
    return finds


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=POSITIONS)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--games", type=int, help="to search")
    parser.add_argument("--count", type=int, help="of puzzles to write")
    parser.add_argument("--keep", metavar="DIR", help="keeps each game's finds, to save searching it again")
    asked = parser.parse_args()
    game, numbers = asked.game, range(asked.games or GAMES[asked.game])
    finds = [find for number in numbers for find in kept_finds(game, asked.seed, number, asked.keep)]
    chosen = choose(game, finds, asked.count or COUNTS[game])
    path = Path(puzzles.__file__).with_name("data") / f"{game}.jsonl"
    path.write_bytes(msgspec.json.Encoder().encode_lines(chosen))
    print(f"Wrote {len(chosen)} puzzles to {path}.")


if __name__ == "__main__":
    main()
