"""Random playouts through the real `legal`, `decide` and `evolve`, against python-chess's."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count
from random import Random
from statistics import median
from time import process_time

import chess

from benchmarks.ratio import Figure
from turfwar_rules.bots.arena import Series, play_one

TARGETS = {"streetwar": 2.0, "wild": 1.0, "mean": 1.0}


def chess_game(number: int) -> int:
    board, rng = chess.Board(), Random(number)
    while not board.is_game_over():
        board.push(rng.choice(list(board.legal_moves)))
    return board.ply()


def own_game(game: str, number: int) -> int:
    return play_one(Series(game, ("random", "random")), number).decisions


def rate(play: Callable[[int], int], numbers: Iterator[int], seconds: float = 0.5) -> float:
    """Decisions for each second of CPU time."""
    began, decisions = process_time(), 0
    while (spent := process_time() - began) < seconds:
        decisions += play(next(numbers))
    return decisions / spent


def measure() -> Iterator[Figure]:
    for game, least in TARGETS.items():
        own_game(game, 0)
        numbers = count(1)
        # Taking turns keeps a drift in the machine's speed out of the ratio.
        pairs = [(rate(partial(own_game, game), numbers), rate(chess_game, numbers)) for _ in range(5)]
        own, theirs = map(median, zip(*pairs, strict=True))
        detail = f"{own:,.0f} against {theirs:,.0f} decisions a second"
        yield Figure(f"{game}: random playouts / python-chess", own / theirs, "x", least, detail=detail)
