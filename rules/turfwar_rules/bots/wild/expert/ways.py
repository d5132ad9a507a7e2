"""How near each cell is to a goal, counted in runs and rides."""

from functools import lru_cache
from itertools import accumulate, pairwise
from operator import or_

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.fields import FULL, spread_out
from turfwar_rules.street.grid import INCH, cells_of, holds
from turfwar_rules.street.terrain import walk_from
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.state import Figure
from turfwar_rules.wild.terrain import terrain_of

STEPS = (0.25, 0.5, 0.75, 1, 1.3, 1.6, 2, 2.4, 2.8, 3.4, 4, 5)
"""In runs. Each that a cell lies within adds one to its lane, so that nearer is always a little better."""
DELAY = 0.55
"""What a goal keeps of its worth for each further turn that it takes."""
MOST_RUNS = 4
MOST_STOPS = 8
"""A home-made map may have thousands. Rides are not planned on one that has more than this."""


@lru_cache(maxsize=1024)
def rings(board: Board, goal: int) -> list[int]:
    """Item `n` holds the cells at most `n` half-inches' walk from the goal, or from beside a hiding place."""
    goal = goal & board.floor or board.grid.touching(goal, board.walls) & board.floor
    return list(accumulate(walk_from(terrain_of(board.map), goal).rings, or_))


def within(board: Board, goal: int, halves: int) -> int:
    near = rings(board, goal)
    return near[min(halves, len(near) - 1)]


def _within_runs(board: Board, goal: int, run: int, runs: int, rides: bool) -> int:
    cells = within(board, goal, runs * run)
    for stop in cells_of(board.stops) if rides and board.stops.bit_count() <= MOST_STOPS else ():
        for after in range(1, runs):
            if board.other_stops(stop) & within(board, goal, after * run):
                cells |= within(board, 1 << stop, (runs - after) * run)
                break
    return cells


@lru_cache(maxsize=2048)
def shadow(board: Board, cell: int, move: int) -> int:
    """A graded shape that fades evenly over the two and a half runs round a figure."""
    steps = 16
    radii = [round(5 * INCH * move * (step + 1) / steps) for step in range(steps)]
    return FULL // steps * sum([spread_out(within(board, 1 << cell, radius)) for radius in radii])


def one_run_nearer(board: Board, goal: int, cell: int, move: int) -> int:
    """A graded shape for a cell that is too far from a goal for `approach` to guide it. Otherwise 0."""
    run, near = 2 * INCH * move, rings(board, goal)
    for halves in range(round((STEPS[-1] + 1) * run), len(near)):
        if holds(near[halves], cell):
            return 0 if holds(near[halves - 1], cell) else FULL * spread_out(near[halves - run + INCH])
    return 0


@lru_cache(maxsize=2048)
def approach(board: Board, goal: int, move: int, rides: bool, first: int, last: int) -> int:
    """A graded shape, for a goal that counts from `first` to `last` turns after this one."""
    run, shape, last = 2 * INCH * move, 0, min(last, MOST_RUNS)
    lanes = [round((FULL - len(STEPS)) * DELAY ** (max(runs, first) - 1)) for runs in range(1, last + 1)]
    for runs, (lane, further) in enumerate(pairwise([*lanes, 0]), 1):
        shape += (lane - further) * spread_out(_within_runs(board, goal, run, runs, rides))
    for step in STEPS:
        if step <= last + 1:
            shape += spread_out(within(board, goal, round(step * run)))
    return shape


@lru_cache(maxsize=4096)
def _zones(board: Board, goal: int, move: int, rides: bool) -> list[int]:
    return [_within_runs(board, goal, 2 * INCH * move, runs, rides) for runs in range(1, MOST_RUNS + 1)]


def runs_to(board: Board, goal: int, figure: Figure, *, rides: bool) -> int:
    """How many activations it takes a figure to get to a goal, or one more than `MOST_RUNS`."""
    starts = ground.starts(board, figure)
    for runs, zone in enumerate(_zones(board, goal, figure.card.move, rides), 1):
        if zone & starts:
            return runs
    return MOST_RUNS + 1
