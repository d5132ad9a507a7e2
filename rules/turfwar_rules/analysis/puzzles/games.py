"""Each game's part in its puzzles, which is not loaded until it is asked for."""

from typing import Any, NamedTuple

from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.goals import Goal
from turfwar_rules.analysis.puzzles.lines import Teller
from turfwar_rules.analysis.puzzles.turn import AnyTurn


class _Part(NamedTuple):
    turn: type[AnyTurn]
    tell: Teller


def _wild() -> _Part:
    from turfwar_rules.analysis.puzzles import wild, wild_moves

    return _Part(wild.WildTurn, wild_moves.tell)


def _mean() -> _Part:
    from turfwar_rules.analysis.puzzles import mean, mean_moves

    return _Part(mean.MeanTurn, mean_moves.tell)


def _streetwar() -> _Part:
    from turfwar_rules.analysis.puzzles import streetwar, streetwar_moves

    return _Part(streetwar.StreetwarTurn, streetwar_moves.tell)


_LOADERS = {"wild": _wild, "mean": _mean, "streetwar": _streetwar}


def turn_of(game: str, view: Any, goal: Goal) -> AnyTurn:
    return _LOADERS[game]().turn(catalog.load(game), view, goal)


def teller_of(game: str) -> Teller:
    return _LOADERS[game]().tell
