"""Finds a game's puzzles in simulated play, and writes them to the package.

Run it as `uv run python -m scripts.find_puzzles wild`, `mean` or `streetwar`. It proves the present puzzles
again and keeps all that pass, since players' marks name them. It searches only if too few are left.
The same seed finds the same ones for as long as the cards and the `normal` bots stay the same.
"""

import argparse
from pathlib import Path

import msgspec

from scripts.puzzles.choice import added_to, graded, still_sound
from scripts.puzzles.finds import finds_in, read_finds
from scripts.puzzles.positions import POSITIONS
from turfwar_rules.analysis import puzzles
from turfwar_rules.analysis.puzzles.collection import puzzles_of

GAMES = {"wild": 60, "mean": 45, "streetwar": 160}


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
    parser.add_argument("--count", type=int, help="of puzzles to have; as many as now unless given")
    parser.add_argument("--keep", metavar="DIR", help="keeps each game's finds, to save searching it again")
    asked = parser.parse_args()
    game, numbers = asked.game, range(asked.games or GAMES[asked.game])
    chosen, count = list(still_sound(game, puzzles_of(game))), asked.count or len(puzzles_of(game))
    if len(chosen) < count:
        finds = [find for number in numbers for find in kept_finds(game, asked.seed, number, asked.keep)]
        chosen = added_to(game, chosen, finds, count)
    path = Path(puzzles.__file__).with_name("data") / f"{game}.jsonl"
    path.write_bytes(msgspec.json.Encoder().encode_lines(graded(game, chosen)))
    print(f"Wrote {len(chosen)} puzzles to {path}.")


if __name__ == "__main__":
    main()
