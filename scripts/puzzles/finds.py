"""Searches a game's moments for those whose best line clearly beats the obvious one."""

from contextlib import suppress
from itertools import pairwise
from random import Random
from typing import Any, Generic, TypeVar

import msgspec

from scripts.puzzles.positions import POSITIONS
from scripts.self_play import SETUPS, record_of
from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.games import teller_of, turn_of
from turfwar_rules.analysis.puzzles.goals import Goal, Score
from turfwar_rules.analysis.puzzles.lines import moves_of, play_line
from turfwar_rules.analysis.puzzles.solver import ROUNDING, Solver, TooWide
from turfwar_rules.analysis.puzzles.turn import Result
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision
from turfwar_rules.table.timeline import Timeline

MOST_PLANS = {"wild": 400, "mean": 600, "streetwar": 2500}
"""A wider search would keep a player waiting for the verdict."""
LEAST_CHANCE = 0.2
LEAST_GAP = 0.1
LEAST_POINTS_GAP = 4
"""In Streetwar, where every chance is 0 or 1."""

ViewT = TypeVar("ViewT")


class Find(msgspec.Struct, Generic[ViewT]):
    view: ViewT
    goal: Goal


def prove(game, view, goal):
    """The solver, the best chance and the obvious one, if they make a puzzle."""
    turn = turn_of(game, view, goal)
    solver, start = Solver(turn, MOST_PLANS[game]), Result(turn.start)
    best = solver.chance(start)
    if best < LEAST_CHANCE:
        return None
    obvious = solver.obvious_line(start)[0]
    return (solver, best, obvious) if best - obvious >= LEAST_GAP else None


def plainest_line(solver):
    """A best line with nothing in it that it could do without, which would be taken for its idea."""
    turn = solver.turn
    if turn.game.id == "streetwar":
        return _shortened(turn, solver.best_line())

    def onward(now):
        """Of the best lines from here: the fewest rolls, the fewest commands, and those commands."""
        if now.over:
            return 0, 0, ()
        lines = []
        for plan in turn.plans(now.state):
            if solver.chance_of(now.state, plan) > solver.chance(now) - ROUNDING:
                state, results = solver.follow(now.state, plan)
                rolls, length, rest = onward(turn.staged(state, results))
                lines.append((rolls + (len(results) > 1), length + len(plan), (*plan, *rest)))
        return min(lines, key=lambda line: line[:2])

    return onward(Result(turn.start))[2]


def _shortened(turn, line):
    """A sure line without the moves that it does not need."""
    ends = [move.end for move in moves_of(play_line(turn, line), teller_of(turn.game.id))]
    for first, last in pairwise([0, *ends]):
        shorter = (*line[:first], *line[last:])
        with suppress(Refusal):
            if shorter and play_line(turn, shorter)[-1].shown.met:
                return _shortened(turn, shorter)
    return line


def _highest(view, goal):
    """The most that a turn of Streetwar can score, if no obvious line comes near it."""
    most = 0
    while True:
        solver = Solver(turn_of("streetwar", view, goal), MOST_PLANS["streetwar"])
        if not solver.chance(Result(solver.turn.start)):
            break
        most = solver.turn.scored(play_line(solver.turn, solver.best_line())[-1].shown.state)
        goal = Score(most + 1)
    return Score(most) if most and prove("streetwar", view, Score(most - LEAST_POINTS_GAP + 1)) else None


def _worth_proving(game, view, goal):
    turn = turn_of(game, view, goal)
    chance = Solver(turn, MOST_PLANS[game] // 10).straight_chance(Result(turn.start))
    return chance <= 0.75 and (chance >= 0.05 or game == "wild" or isinstance(goal, Score))


def finds_in(game_id, seed, number):
    """In one simulated game, if it is between two."""
    game, rng = catalog.load(game_id), Random(f"puzzles/{seed}/{number}")
    if SETUPS[game_id](game, Random(f"self-play/{seed}/{number}"))[1] != 2:
        return
    for _, state in Timeline.of(game, record_of(game_id, seed, number), "").frames:
        pending = game.pending(state)
        if not isinstance(pending, Decision):
            continue
        for view, goal in POSITIONS[game_id](game.view(state, pending.seat), rng):
            with suppress(TooWide):
                if game_id == "streetwar":
                    if highest := _highest(view, goal):
                        yield Find(view, highest)
                elif _worth_proving(game_id, view, goal) and prove(game_id, view, goal):
                    yield Find(view, goal)


def read_finds(game_id, path):
    kind: Any = Find
    return msgspec.json.Decoder(kind[catalog.load(game_id).view_type]).decode_lines(path.read_bytes())
