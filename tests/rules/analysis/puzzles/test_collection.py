import pytest

from scripts.puzzles.finds import LEAST_GAP, plainest_line
from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.collection import GRADES, ideas_of, puzzles_of
from turfwar_rules.analysis.puzzles.lines import play_line
from turfwar_rules.analysis.puzzles.solver import Solver
from turfwar_rules.analysis.puzzles.turn import Result
from turfwar_rules.analysis.puzzles.verdict import chance_after

GAMES = [entry.id for entry in catalog.GAMES]
PUZZLES = [puzzle for game in GAMES for puzzle in puzzles_of(game)]


@pytest.mark.parametrize("puzzle", PUZZLES, ids=lambda puzzle: puzzle.id)
def test_the_best_line_is_proved_again_and_clearly_beats_the_obvious_one(puzzle):
    solver = Solver(puzzle.turn())
    start, steps = Result(solver.turn.start), play_line(solver.turn, puzzle.solution())
    assert steps[-1].shown.over
    assert chance_after(solver, steps) == pytest.approx(puzzle.best)
    # Nothing can beat a sure line, so it needs no search.
    assert puzzle.best == 1 or solver.chance(start) == pytest.approx(puzzle.best)
    assert solver.obvious_line(start)[0] == pytest.approx(puzzle.obvious, abs=1e-9)
    assert puzzle.best - puzzle.obvious >= LEAST_GAP
    assert puzzle.idea in ideas_of(puzzle.game)


@pytest.mark.parametrize("puzzle", puzzles_of("mean")[:7], ids=lambda puzzle: puzzle.id)
def test_a_solution_has_no_idle_move_to_be_taken_for_its_idea(puzzle):
    assert tuple(puzzle.solution()) == plainest_line(Solver(puzzle.turn()))


def test_the_event_that_is_shown_as_drawn_is_the_one_that_is_held():
    for puzzle in puzzles_of("wild"):
        scene = puzzle.position().scene
        assert [one.name for one in scene.drawn if one.unit is None] == [
            one.name for one in scene.held if one
        ]


def test_there_are_sixty_and_each_game_has_every_grade_and_many_ideas():
    assert len({puzzle.id for puzzle in PUZZLES}) == len(PUZZLES) >= 60
    for game in GAMES:
        grades = [puzzle.grade for puzzle in puzzles_of(game)]
        assert grades == sorted(grades, key=GRADES.index)
        assert set(grades) == set(GRADES)
        assert len({puzzle.idea for puzzle in puzzles_of(game)}) >= 6
