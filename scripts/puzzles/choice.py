"""From many finds to a collection: the varied ones, proved and graded."""

from collections import Counter
from hashlib import blake2b
from math import log2
from typing import Any, NamedTuple

import msgspec

from scripts.puzzles.cursor import enter_solves
from scripts.puzzles.finds import Find, plainest_line, prove
from scripts.puzzles.ideas import IDEAS, Line
from scripts.puzzles.proof import is_unbeaten
from turfwar_rules.analysis.puzzles.collection import GRADES, Puzzle
from turfwar_rules.analysis.puzzles.lines import play_line
from turfwar_rules.analysis.puzzles.solver import Solver, TooWide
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
    id: str

    @property
    def street(self):
        """Alike for the puzzles of one skirmish. Streetwar's games share a setup, so there it is the city."""
        scene = self.find.view.scene
        return getattr(scene, "blocks", None) or msgspec.json.encode(scene.setup)

    @property
    def moment(self):
        """Puzzles that share this would look alike."""
        scene = self.find.view.scene
        return self.street, getattr(scene, "round", scene.turn), self.find.view.viewer


def candidate(game, find, name=""):
    """None unless the find still makes a puzzle, and has an idea. One that has shipped has a `name`."""
    try:
        if not (proof := prove(game, find.view, find.goal)):
            return None
        solver, best, obvious = proof
        solver.most_plans = None
    except TooWide:
        return None
    turn, line = solver.turn, plainest_line(solver)
    played = Line(turn, line)
    reach = 1.0
    for step in played.steps[:-1]:
        reach *= step.shown.chance
    idea = IDEAS[game](turn, played, Line(turn, solver.obvious_line(Result(turn.start))[1]))
    name = name or f"{game}-{blake2b(msgspec.json.encode(find), digest_size=4).hexdigest()}"
    return Candidate(find, solver, best, obvious, line, idea, name) if idea and reach >= LEAST_REACH else None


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


def flaw(game, one):
    """Why a candidate cannot ship, if it cannot."""
    try:
        if not is_unbeaten(game, one.find.view, one.find.goal, one.best):
            return "another line may beat its best"
    except TooWide:
        return "it has too many lines to prove"
    return "Enter alone solves it" if enter_solves(_puzzle(game, one, GRADES[0])) else ""


def still_sound(game, puzzles, report=print):
    """Those of a collection that pass every test again. Each keeps its id, and so its players' marks."""
    for puzzle in puzzles:
        one = candidate(game, Find(puzzle.position(), puzzle.goal), puzzle.id)
        if fault := flaw(game, one) if one else "it is no longer a puzzle":
            report(f"Dropped {puzzle.id}: {fault}.")
        else:
            yield one


def added_to(game, kept, finds, count, report=print):
    """Each pick has the idea and the goal that are rarest so far, and then a wide gap and a short line."""
    waiting = [each for find in finds if (each := candidate(game, find))]
    report(f"{len(waiting)} of {len(finds)} finds have an idea: {dict(Counter(one.idea for one in waiting))}")

    def marks(one):
        return one.idea, type(one.find.goal), one.street, one.moment

    def staleness(one):
        repeats = used[one.idea] + used[type(one.find.goal)] / 4 + used[one.street] / 2
        return repeats + one.obvious - one.best + len(one.line) / 50

    chosen, used = list(kept), Counter(mark for one in kept for mark in marks(one))
    while waiting and len(chosen) < count:
        waiting.remove(pick := min(waiting, key=staleness))
        if used[pick.moment] or used[pick.street] >= MOST_FROM_A_GAME or used[pick.idea] >= MOST_OF_AN_IDEA:
            continue
        if fault := flaw(game, pick):
            report(f"Passed over {pick.id}: {fault}.")
            continue
        chosen.append(pick)
        used.update(marks(pick))
    return chosen


def graded(game, chosen):
    """In thirds. Within a grade, no idea comes round again before the others have had their turn."""
    ranked, thirds = sorted(chosen, key=lambda one: difficulty(game, one)), len(GRADES)
    for place, grade in enumerate(GRADES):
        third = ranked[place * len(ranked) // thirds : (place + 1) * len(ranked) // thirds]
        ideas = [one.idea for one in third]
        for index in sorted(range(len(third)), key=lambda index: ideas[:index].count(ideas[index])):
            yield _puzzle(game, third[index], grade)


def _puzzle(game, chosen, grade):
    view, line = map(msgspec.json.encode, (chosen.find.view, chosen.line))
    return Puzzle(
        id=chosen.id,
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
