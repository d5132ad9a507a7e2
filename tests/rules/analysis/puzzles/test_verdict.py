import dataclasses
from random import Random

import pytest
from msgspec import Raw, json
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.collection import puzzles_of
from turfwar_rules.analysis.puzzles.lines import play_line, take_step
from turfwar_rules.analysis.puzzles.solver import Solver
from turfwar_rules.analysis.puzzles.turn import Result
from turfwar_rules.analysis.puzzles.verdict import judge
from turfwar_rules.mean.commands import EndPhase
from turfwar_rules.streetwar.commands import EndTurn, Place


def with_idea(game, idea):
    return next(puzzle for puzzle in puzzles_of(game) if puzzle.idea == idea)


def obvious_line(puzzle):
    turn = puzzle.turn()
    return Solver(turn).obvious_line(Result(turn.start))[1]


@pytest.mark.parametrize("game", ["wild", "mean", "streetwar"])
def test_the_best_line_solves_and_the_obvious_one_is_told_where_it_slipped(game):
    puzzle = puzzles_of(game)[0]
    right, wrong = judge(puzzle, puzzle.solution()), judge(puzzle, obvious_line(puzzle))
    assert (right.solved, right.chance) == (True, pytest.approx(puzzle.best))
    assert (wrong.solved, wrong.chance) == (False, pytest.approx(puzzle.obvious))
    assert wrong.slip <= len(wrong.moves)
    assert 1 >= wrong.drop[0] > wrong.drop[1] >= 0


def test_a_line_that_comes_off_on_the_board_is_still_judged_on_its_chance():
    lucky = next(
        puzzle
        for puzzle in puzzles_of("mean")
        if play_line(puzzle.turn(), obvious_line(puzzle))[-1].shown.met
    )
    assert not judge(lucky, obvious_line(lucky)).solved


def test_a_sure_line_that_scores_more_than_the_solution_beats_it():
    puzzle = puzzles_of("streetwar")[0]
    idle = replace(puzzle, line=Raw(json.encode([EndTurn()])))
    assert [judge(each, puzzle.solution()).beats_ours for each in (puzzle, idle)] == [False, True]


def test_a_wrong_line_is_told_which_modifier_it_misses():
    puzzle = with_idea("mean", "intimidate")
    assert "intimidated" in judge(puzzle, obvious_line(puzzle)).lacks


@pytest.mark.parametrize(("game", "stop"), [("mean", EndPhase()), ("streetwar", EndTurn())])
def test_stopping_at_once_has_no_chance_and_blames_no_move(game, stop):
    verdict = judge(puzzles_of(game)[0], [stop])
    assert (verdict.chance, verdict.moves, verdict.slip) == (0, [], 0)


def test_a_card_that_is_drawn_cannot_be_played():
    turn = puzzles_of("streetwar")[0].turn()
    assert turn.objection(Place(turn.start.deck[0], 0))
    assert not turn.objection(Place(turn.start.hands[turn.seat][0], 0))


@pytest.mark.parametrize("game", ["wild", "mean", "streetwar"])
def test_a_puzzle_needs_none_of_todays_cards(game, monkeypatch):
    bare = dataclasses.replace(catalog.load(game), kit=None, prepare=None, initial=None)
    monkeypatch.setattr(catalog, "load", lambda name: bare)
    puzzle = puzzles_of(game)[0]
    assert judge(puzzle, puzzle.solution()).solved


def random_line(turn, rng):
    now, line = Result(turn.start), []
    while not now.over:
        line.append(rng.choice([one for one in turn.legal(now.state) if not turn.objection(one)]))
        now = take_step(turn, now.state, line[-1]).shown
    return line


@pytest.mark.parametrize("game", ["wild", "mean", "streetwar"])
def test_a_line_of_any_legal_commands_gets_a_verdict_and_does_not_beat_the_best(game):
    for seed, puzzle in enumerate(puzzles_of(game)[::6]):
        verdict = judge(puzzle, random_line(puzzle.turn(), Random(seed)))
        assert 0 <= verdict.chance <= puzzle.best + 1e-9
