"""From many finds to a collection: the varied ones, checked against every legal move, and graded."""

from collections import Counter
from hashlib import blake2b
from math import log2
from typing import Any, NamedTuple

import msgspec

from scripts.puzzles.cursor import enter_solves
from scripts.puzzles.finds import Find, prove, shortened
from scripts.puzzles.ideas import IDEAS, Line
from turfwar_rules.analysis.puzzles.collection import GRADES, Puzzle
from turfwar_rules.analysis.puzzles.lines import play_line
from turfwar_rules.analysis.puzzles.solver import ROUNDING, Solver, TooWide
from turfwar_rules.analysis.puzzles.turn import Result
from turfwar_rules.analysis.puzzles.verdict import NEAR_ENOUGH

MOST_FROM_A_GAME = 3
MOST_OF_AN_IDEA = 4
LEAST_REACH = 0.1
"""The chance of the dice as they are staged, up to the last choice. Below it, that choice hardly counts."""


class Candidate(NamedTuple):
    find: Find[Any]
    solver: Solver
    best: float
    obvious: float
    line: tuple[Any, ...]
    idea: str

    @property
    def moment(self):
        """Puzzles that share this would look alike."""
        scene = self.find.view.scene
        return self.find.number, getattr(scene, "round", scene.turn), self.find.view.viewer


def candidate(game, find):
    """None unless the find still makes a puzzle, and has an idea."""
    try:
        if not (proof := prove(game, find.view, find.goal)):
            return None
        solver, best, obvious = proof
        solver.most_plans = None
    except TooWide:
        return None
    turn, line = solver.turn, solver.best_line()
    line = shortened(turn, line) if game == "streetwar" else line
    played = Line(turn, line)
    reach = 1.0
    for step in played.steps[:-1]:
        reach *= step.shown.chance
    idea = IDEAS[game](turn, played, Line(turn, solver.obvious_line(Result(turn.start))[1]))
    return Candidate(find, solver, best, obvious, line, idea) if idea and reach >= LEAST_REACH else None


def better_command(solver, line):
    """At each of a line's decisions, tries all that the rules allow. Gives any that beats the line."""
    turn = solver.turn
    steps = play_line(turn, line)
    for step in steps:
        chance = solver.chance_of(step.state, (step.command,))
        if chance > 1 - ROUNDING:
            continue
        for command in turn.legal(step.state):
            if solver.chance_of(step.state, (command,), chance + ROUNDING) > chance + ROUNDING:
                return command
    return None


def difficulty(game, candidate):
    """In a skirmish, the bits of luck that a guesser would need. In Streetwar, the length of the line."""
    solver = candidate.solver
    steps = play_line(solver.turn, candidate.line)
    if game == "streetwar":
        return sum(step.state.scene.pending.question != "burn" for step in steps)
    bits = 0.0
    for step in steps:
        chances = [solver.chance_of(step.state, plan) for plan in solver.turn.plans(step.state)]
        bits += log2(len(chances) / sum(chance >= max(chances) - NEAR_ENOUGH for chance in chances))
    return bits


def choose(game, finds, count, report=print):
    """Each pick has the idea and the goal that are rarest so far, and then a wide gap and a short line."""
    waiting = [each for find in finds if (each := candidate(game, find))]
    report(f"{len(waiting)} of {len(finds)} finds have an idea: {dict(Counter(one.idea for one in waiting))}")
    chosen, used = [], Counter()

    def marks(one):
        return one.idea, type(one.find.goal), one.find.number, one.moment

    def staleness(one):
        repeats = used[one.idea] + used[type(one.find.goal)] / 4 + used[one.find.number] / 2
        return repeats + one.obvious - one.best + len(one.line) / 50

    while waiting and len(chosen) < count:
        waiting.remove(pick := min(waiting, key=staleness))
        if (
            used[pick.moment]
            or used[pick.find.number] >= MOST_FROM_A_GAME
            or used[pick.idea] >= MOST_OF_AN_IDEA
        ):
            continue
        if command := better_command(pick.solver, pick.line):
            report(f"Dropped one from game {pick.find.number}: the search had passed over {command}.")
            continue
        if enter_solves(_puzzle(game, pick, GRADES[0])):
            report(f"Dropped one from game {pick.find.number}: Enter alone solves it.")
            continue
        chosen.append(pick)
        used.update(marks(pick))
    return list(_graded(game, chosen))


def _graded(game, chosen):
    """In thirds. Within a grade, no idea comes round again before the others have had their turn."""
    ranked, thirds = sorted(chosen, key=lambda one: difficulty(game, one)), len(GRADES)
    for place, grade in enumerate(GRADES):
        third = ranked[place * len(ranked) // thirds : (place + 1) * len(ranked) // thirds]
        ideas = [one.idea for one in third]
        for index in sorted(range(len(third)), key=lambda index: ideas[:index].count(ideas[index])):
            yield _puzzle(game, third[index], grade)


def _puzzle(game, chosen, grade):
    view, line, goal = map(msgspec.json.encode, (chosen.find.view, chosen.line, chosen.find.goal))
    name = f"{game}-{blake2b(view + goal, digest_size=4).hexdigest()}"
    return Puzzle(
        id=name,
        game=game,
        grade=grade,
        goal=chosen.find.goal,
        idea=chosen.idea,
        has_dice=any(len(step.results) > 1 for step in play_line(chosen.solver.turn, chosen.line)),
        best=chosen.best,
        obvious=chosen.obvious,
        line=msgspec.Raw(line),
        view=msgspec.Raw(view),
    )
