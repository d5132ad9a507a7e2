"""The proof's search, against one that tries every legal command and merges nothing."""

import os
from random import Random

import pytest
from msgspec.structs import replace

from scripts.puzzles import choice
from scripts.puzzles.proof import ceiling, is_unbeaten
from tests.rules.mean import sketch as mean
from tests.rules.wild import sketch as wild
from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.collection import puzzles_of
from turfwar_rules.analysis.puzzles.goals import TakeOut, TakeOutTwo, Wound
from turfwar_rules.analysis.puzzles.mean import MeanTurn
from turfwar_rules.analysis.puzzles.solver import ROUNDING, Solver
from turfwar_rules.analysis.puzzles.turn import Result
from turfwar_rules.analysis.puzzles.wild import WildTurn
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import traits

ROUNDS = range(int(os.environ.get("PROOF_ROUNDS", "5")))


class Everything:
    def plans(self, state):
        return [(command,) for command in self.legal(state)]

    def key(self, state):
        scene = getattr(state, "scene", state)
        return replace(scene, setup=None)


class AllOfWild(Everything, WildTurn):
    pass


class AllOfMean(Everything, MeanTurn):
    pass


def peopled(drawing, letters, rng):
    cells = list(drawing)
    for letter, place in zip(
        letters, rng.sample([i for i, c in enumerate(cells) if c == "."], 4), strict=True
    ):
        cells[place] = letter
    return "".join(cells)


def wild_position(rng):
    def card():
        return {
            **{stat: rng.randint(0, 3) for stat in ("fight", "throw", "dodge")},
            "traits": tuple(rng.sample(traits.built_in(), 2)),
        }

    effect = rng.choice([None, None, fx.Edge("fight", 4, 1), fx.Hazard(3)])
    game = wild.Sketch(
        peopled("..c..\n.#...", "EFPQ", rng),
        squads=["EF"],
        held={0: wild.event(effect, *effect.windows)} if effect else {},
        E=card() | {"move": rng.randint(1, 2)},
        P=card() | {"wounds": rng.randint(1, 2)},
        Q=card(),
    )
    return game.view, rng.choice([TakeOut(game["P"].id, "P"), TakeOutTwo()])


def mean_position(rng):
    def figure():
        kit = [["boss", "warchief", "punk"], ["club", "blade", "chain", "fists"], ["armed", ""]]
        return " ".join(map(rng.choice, kit))

    game = mean.Sketch(
        peopled(rng.choice(["...\n.c.", ".#.\n.D.\n.#.", ".f.\n..."]), "ABPQ", rng),
        A=f"{figure()} actions={rng.randint(1, 3)}",
        B=f"{figure()} actions={rng.randint(1, 2)}",
        P=figure(),
        Q=figure(),
    )
    quarry = game["P"].id
    return mean.GAME.view(game.scene, 0), rng.choice([TakeOut(quarry, "P"), Wound(quarry, "P", 2)])


@pytest.mark.parametrize("seed", ROUNDS)
@pytest.mark.parametrize(
    ("game", "position", "kind"), [("wild", wild_position, AllOfWild), ("mean", mean_position, AllOfMean)]
)
def test_no_run_of_legal_commands_beats_the_ceiling(game, position, kind, seed):
    view, goal = position(Random(seed))
    turn = kind(catalog.load(game), view, goal)
    assert Solver(turn).chance(Result(turn.start)) <= ceiling(game, view, goal) + ROUNDING


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_the_ceiling_proves_a_best_line_and_nothing_less(game):
    for puzzle in puzzles_of(game)[:2]:
        assert is_unbeaten(game, puzzle.position(), puzzle.goal, puzzle.best)
        assert not is_unbeaten(game, puzzle.position(), puzzle.goal, puzzle.best - 0.001)


def test_a_new_search_keeps_the_id_of_each_puzzle_that_is_still_sound(monkeypatch):
    monkeypatch.setattr(choice, "enter_solves", lambda puzzle: False)
    first, second = puzzles_of("wild")[:2]
    spoilt, dropped = replace(second, goal=TakeOut(second.turn().actors()[0], "A friend")), []
    kept = list(choice.still_sound("wild", [replace(first, id="wild-old"), spoilt], dropped.append))
    assert dropped == [f"Dropped {second.id}: it is no longer a puzzle."]
    same_again = choice.added_to("wild", kept, [kept[0].find], 2, dropped.append)
    assert [puzzle.id for puzzle in choice.graded("wild", same_again)] == ["wild-old"]
