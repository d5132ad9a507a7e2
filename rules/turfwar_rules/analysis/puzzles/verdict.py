"""Judges a line on its chance, whatever the dice showed, and finds where a wrong one went wrong."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any, NamedTuple

from turfwar_rules.analysis.puzzles.collection import Puzzle, puzzle_named
from turfwar_rules.analysis.puzzles.games import teller_of
from turfwar_rules.analysis.puzzles.lines import Move, Step, moves_of, play_line
from turfwar_rules.analysis.puzzles.solver import ROUNDING, Solver
from turfwar_rules.analysis.puzzles.turn import Result

NEAR_ENOUGH = 0.02
"""A line that is within this much of the best chance solves the puzzle."""


class Verdict(NamedTuple):
    solved: bool
    chance: float
    moves: list[Move]
    scored: int
    """As the dice were staged."""
    slip: int | None = None
    """How many moves were made before the best chance was given away."""
    drop: tuple[float, float] = (0.0, 0.0)
    """The best chance before the next one and after it, given the dice that had been shown."""
    lacks: tuple[str, ...] = ()
    """The modifiers that help the best line, and not this one."""
    suffers: tuple[str, ...] = ()
    """Those that hinder this line alone."""
    beats_ours: bool = False
    """It is likelier than the puzzle's own line or, being sure, scores more."""


def chance_after(solver: Solver, steps: Sequence[Step]) -> float:
    """Of a line that is played as far as these steps go, and at its best wherever they do not say."""
    chance, reach = 0.0, 1.0
    for step in steps:
        chance += reach * solver.elsewhere(step.results, step.shown)
        reach *= step.shown.chance
    return chance + reach * solver.chance(steps[-1].shown if steps else Result(solver.turn.start))


def judge(puzzle: Puzzle, commands: Sequence[Any]) -> Verdict:
    solver, tell = Solver(puzzle.turn()), teller_of(puzzle.game)
    steps = play_line(solver.turn, commands)
    chance, moves = chance_after(solver, steps), moves_of(steps, tell)
    enough, scored = puzzle.best - NEAR_ENOUGH, solver.turn.scored(steps[-1].shown.state)
    solution = play_line(solver.turn, puzzle.solution())
    if chance >= enough:
        richer = not puzzle.has_dice and scored > solver.turn.scored(solution[-1].shown.state)
        return Verdict(True, chance, moves, scored, beats_ours=richer or chance > puzzle.best + ROUNDING)
    best = moves_of(solution, tell)
    slip, left = len(moves), chance
    while slip and (after := chance_after(solver, steps[: moves[slip - 1].end])) < enough:
        slip, left = slip - 1, after
    sound = steps[: moves[slip - 1].end] if slip else []
    had = solver.chance(sound[-1].shown) if sound else puzzle.best
    lost = ((chance_after(solver, sound) if sound else had) - left) / prod(
        step.shown.chance for step in sound
    )
    lacks, suffers = _only_in(best, moves, sign=1), _only_in(moves, best, sign=-1)
    return Verdict(False, chance, moves, scored, slip, (had, max(0.0, had - lost)), lacks, suffers)


def judge_named(game: str, name: str, commands: Sequence[Any]) -> Verdict:
    """In a form that a worker process can be handed."""
    return judge(puzzle_named(game, name), commands)


def _only_in(these: Iterable[Move], those: Iterable[Move], *, sign: int) -> tuple[str, ...]:
    ours, theirs = (
        dict.fromkeys(name for move in moves for name, amount in move.edges if amount * sign > 0)
        for moves in (these, those)
    )
    return tuple(name for name in ours if name not in theirs)
