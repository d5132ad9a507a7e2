"""Choosing a cell picks the moves, climbs and doors."""

from random import Random

import pytest

from tests.rules.mean.sketch import Dice, Sketch
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Planner
from turfwar_rules.street.grid import cells_of, mask_of

GETTING_ABOUT = do.Move | do.Climb | do.Open | do.StandUp


@pytest.mark.parametrize(
    ("drawing", "told", "x", "steps", "actions"),
    [
        ("A" + "." * 18 + "#P", "", 12, ("move", "move"), 2),
        ("A" + "." * 18 + "#P", "", 18, ("run", "run"), 2),
        ("A.D__#P", "", 4, ("move", "open", "move"), 3),
        ("A.f.#P", "", 3, ("move", "climb"), 2),
        ("A.H^#P", "", 3, ("move", "climb"), 3),
        ("A.....#P", "prone", 2, ("crawl",), 1),
        ("A.....#P", "prone", 5, ("stand", "move"), 2),
        ("PA....", "", 5, ("leave", "move"), 2),
        ("A.W_#P", "", 2, ("move", "open"), 2),
        ("A..*#P", "", 3, ("move", "tag"), 2),
    ],
)
def test_a_route_takes_the_fewest_actions_and_runs_only_if_it_must(drawing, told, x, steps, actions):
    route = Planner(Sketch(drawing, A=told, mission="tagging").scene).route(x)
    assert (route.steps, route.actions) == (steps, actions)


def test_there_is_no_route_to_what_the_actions_do_not_reach():
    planner = Planner(Sketch("A.D__#P", A="actions=2").scene)
    assert [planner.route(x) is None for x in range(1, 7)] == [False, False, False, True, True, True]


def test_routes_can_be_previewed_for_a_figure_that_has_yet_to_act():
    game = Sketch("A#B...#P", B="actions=1").activate("A")
    assert Planner(game.scene, game["B"]).route(5).commands == (do.Move(5),)


def one_action_on(scene, figure):
    """Where the referee lets the active figure be after each command that gets it about."""
    commands = GAME.legal(GAME.view(scene, figure.seat))
    steps = [
        GAME.decide(scene, command, Dice()) for command in commands if isinstance(command, GETTING_ABOUT)
    ]
    after = [step.state.figures[figure.id] for step in steps]
    return mask_of(moved.cell for moved in after)


@pytest.mark.parametrize("street", GAME.kit().maps, ids=lambda street: street.name)
def test_in_play_the_planner_offers_what_the_referee_allows(street):
    rng, checked = Random(street.name), 0
    scene = GAME.start(make_setup(GAME, 2, street=street), RandomDice(rng)).state
    while isinstance(scene.pending, Decision):
        if scene.pending.question == "actions" and not Surroundings(scene, scene.active).foes:
            figure, planner = scene.active, Planner(scene)
            cell = rng.choice(list(cells_of(planner.within(figure.actions))))
            route = planner.route(cell)
            assert (route.scene.figures[figure.id].cell, route.actions) == (cell, planner.cost(cell))
            if figure.actions > 2:
                checked += 1
                assert planner.within(1) & ~one_action_on(scene, figure) == 1 << figure.cell
                assert not one_action_on(scene, figure) & ~planner.within(2)
        command = rng.choice(GAME.legal(GAME.view(scene, scene.pending.seat)))
        scene = GAME.decide(scene, command, RandomDice(rng)).state
    assert checked
