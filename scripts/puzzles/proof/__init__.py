"""Proves that no line beats a puzzle's best, by a search that leaves out nothing which could matter.

The search that ships tries only sensible plans, so its chance can be reached but might be beaten. This one
tries every command, and passes over or merges only what the rules show to be no better. Where it simplifies a
position, it does so in the player's favour. So its chance cannot be beaten: if the two agree, it is exact.
"""

from scripts.puzzles.proof.mean import WholeMeanTurn
from scripts.puzzles.proof.wild import WholeWildTurn
from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.solver import ROUNDING, Solver
from turfwar_rules.analysis.puzzles.turn import Result

WHOLE_TURNS = {"wild": WholeWildTurn, "mean": WholeMeanTurn}
MOST_PLANS = 100_000


def ceiling(game, view, goal):
    """A chance that no line can beat. Raises TooWide."""
    turn = WHOLE_TURNS[game](catalog.load(game), view, goal)
    return Solver(turn, MOST_PLANS).chance(Result(turn.start))


def is_unbeaten(game, view, goal, chance):
    """A sure line needs no search. Raises TooWide."""
    return chance > 1 - ROUNDING or ceiling(game, view, goal) < chance + ROUNDING
