"""The falls of the dice, against throwing every face through the referee."""

from collections import Counter

import pytest

from turfwar_rules.analysis.puzzles.collection import puzzles_of
from turfwar_rules.analysis.puzzles.lines import play_line
from turfwar_rules.analysis.puzzles.turn import Fall
from turfwar_rules.core.dice import Dice

NEGLIGIBLE = 5e-6


class Unthrown(Exception):
    pass


class Some(Dice):
    def __init__(self, faces):
        super().__init__()
        self.given = faces

    def _face(self, sides):
        if len(self.faces) == len(self.given):
            raise Unthrown(sides)
        return self.given[len(self.faces)]


def every_throw(roll, faces=(), chance=1.0):
    """Each way for the dice that `roll` asks for to fall, until a ten has come up too often to matter."""
    try:
        roll(Some(faces))
    except Unthrown as wanted:
        (sides,) = wanted.args
        if chance > NEGLIGIBLE:
            for face in range(1, sides + 1):
                yield from every_throw(roll, (*faces, face), chance / sides)
    else:
        yield Fall(chance, faces)


def spread(turn, results):
    chances = Counter()
    for result in results:
        chances[turn.key(result.state), result.over] += result.chance
    return chances


def rolling_steps(game):
    for puzzle in puzzles_of(game):
        turn = puzzle.turn()
        yield from ((turn, step) for step in play_line(turn, puzzle.solution()) if len(step.results) > 1)


def test_every_roll_of_mean_streets_is_as_its_36_throws():
    throws = list(every_throw(lambda dice: (dice.roll(6), dice.roll(6))))
    for turn, step in rolling_steps("mean"):
        thrown = [turn.throw(step.state, step.command, fall) for fall in throws]
        assert spread(turn, step.results) == pytest.approx(spread(turn, thrown))


def first_rolls(turn, state):
    for (command,) in turn.plans(state):
        results = turn.results(state, command)
        if len(results) > 1:
            yield state, command, results
        elif not results[0].over:
            yield from first_rolls(turn, results[0].state)


@pytest.mark.parametrize("ways", [2, 3], ids=["hit or miss", "with a stray"])
def test_a_roll_of_wild_is_as_all_its_exploding_throws(ways):
    turn, (state, command, results) = next(
        (turn, roll)
        for turn in (puzzle.turn() for puzzle in puzzles_of("wild"))
        for roll in first_rolls(turn, turn.start)
        if roll[0].scene.queue and len(roll[2]) == ways
    )
    falls = every_throw(lambda dice: turn.game.decide(state, command, dice))
    thrown = spread(turn, (turn.throw(state, command, fall) for fall in falls))
    uncounted = 1 - sum(thrown.values())
    assert uncounted < 0.005
    assert spread(turn, results) == pytest.approx(thrown, abs=uncounted + 1e-9)
