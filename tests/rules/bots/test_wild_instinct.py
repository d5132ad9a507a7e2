"""The instinct by which figures play in the futures of Wild's `expert`."""

from random import Random

import pytest

from tests.rules.wild.sketch import Sketch, mission
from tests.rules.wild.test_missions import HOLD, KEEP
from tests.rules.wild.test_traits import having
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.wild.expert.fields import FULL, ZERO, Field, Layers, flat
from turfwar_rules.bots.wild.expert.instinct import Instinct
from turfwar_rules.bots.wild.expert.options import options
from turfwar_rules.bots.wild.expert.ways import runs_to
from turfwar_rules.bots.wild.expert.weights import Weights, fitted, likeness, part_of
from turfwar_rules.bots.wild.policy import next_step
from turfwar_rules.bots.wild.skills import skills
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.street.missions.parts import Grab, Hold, Tag
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.game import GAME

MISSIONS = {each.id: each for each in GAME.kit().missions}


def act(game):
    return Instinct(game.scene, [Weights()] * 2).act(game.scene)


def points(field, lanes):
    return [(lane - ZERO) / field.grain for lane in lanes]


def test_a_field_adds_its_layers_and_takes_the_best_of_its_errands():
    errands = [(5.0, FULL * flat(0b0011)), (8.0, FULL // 2 * flat(0b0110))]
    field = Field(4, Layers(errands, [(-1.0, FULL * flat(0b0101))], [(-20.0, flat(0b1001))]))
    assert points(field, field.hoped) == pytest.approx([4, 5, 3, 0], abs=0.1)
    assert points(field, field.lanes) == pytest.approx([-16, 5, 3, -20], abs=0.1)


def test_huge_stakes_do_not_spill_from_one_cell_to_the_next():
    field = Field(3, Layers([], [], [(90_000.0, flat(0b001)), (-70_000.0, flat(0b100))]))
    assert (field.lanes[0] > ZERO, field.lanes[1], field.lanes[2] < ZERO) == (True, ZERO, True)


def test_a_ride_shortens_the_way_to_a_goal():
    game = Sketch("SE........P....S.")
    board, goal = game.scene.setup.board, 1 << game.cell(16)
    assert [runs_to(board, goal, game["E"], rides=rides) for rides in (False, True)] == [4, 2]


def test_a_figure_closes_in_on_an_enemy_that_is_hiding():
    game = Sketch("E..........Pd\n.............", "P").stay().hide(12).until("E")
    assert game.grid.xy(act(game).cell)[0] >= 3


def test_a_figure_sets_out_for_an_enemy_however_far_away():
    assert act(Sketch("E" + "." * 55 + "P")).cell >= 3


def test_it_fears_an_enemy_more_if_that_has_yet_to_act():
    def fear(game):
        return Instinct(game.scene).outlook(game.scene, game["E"]).fears[game["P"].id]

    assert fear(Sketch("E.......P")) > fear(Sketch("E.......P", "P").stay()) > 0


def test_it_fears_an_enemy_less_if_that_has_a_better_target_already():
    def fear(cost):
        game = Sketch("E.......PF", F={"cost": cost})
        return Instinct(game.scene).outlook(game.scene, game["E"]).fears[game["P"].id]

    assert fear(1) > 2 * fear(30)


def test_it_strikes_the_enemy_that_has_yet_to_act():
    game = Sketch("...\nPEQ", "Q").stay().decline()
    assert act(game).attack.defender == game["P"].id


@pytest.mark.parametrize("objective", [HOLD, KEEP], ids=["hold", "loot"])
def test_it_goes_for_an_objective(objective):
    assert act(Sketch("=...E............P", mission=objective)).cell == 0


@pytest.mark.parametrize(("drawing", "target"), [("FP.E.Q.", "Q"), (".P.E.QF", "P")])
def test_it_throws_where_a_stray_cannot_hit_a_friend(drawing, target):
    game = Sketch(drawing, F={"faction": "goth"}, E={"throw": 1}).stay()
    assert options(game.scene, Instinct(game.scene))[0].finish == do.Throw(game[target].id)


def test_it_does_not_hide_with_what_it_carries():
    game = Sketch("d=E......P\n..........", mission=KEEP, P={"move": 6}).move(1).decline().until("E")
    assert act(game).hideout is None


def test_it_tags_a_wall_from_a_cell_that_no_enemy_touches():
    game = Sketch(".#.\n...\nE.P", mission=mission(Tag(points=40)), P={"dodge": 9})
    cell, _, attack, _ = act(game)
    assert attack is None
    assert game.grid.xy(cell) in {(0, 0), (0, 1), (2, 0)}


def test_after_a_blow_it_offers_only_what_a_trait_leaves_open():
    def finishes(trait):
        game = Sketch("dEP\n.Q.", E=having(trait)).stay().fight("P", 9, 1)
        return {plan.finish for plan in options(game.scene, Instinct(game.scene))}

    assert finishes("Double Kick") == {do.Fight(2)}
    assert finishes("Vanish") == {do.Hide(0), do.Pass()}


@pytest.mark.parametrize("name", MISSIONS)
def test_every_option_is_legal(name):
    seats, normal, checked = MISSIONS[name].seats[0], bot("wild", "normal"), []

    def checking(view, rng):
        scene = view.scene
        for plan in options(scene, Instinct(scene)) if scene.pending.question == "moving" else ():
            moved = GAME.decide(GAME.sample(view, Random(0)), next_step(scene, plan), SeededDice(0, 0)).state
            if plan.finish != do.Pass():
                assert plan.finish in GAME.legal(GAME.view(moved, scene.pending.seat))
                assert moved.scene.activation.pace == plan.pace
                checked.append(plan)
        return normal(view, rng)

    play_out(GAME, make_setup(GAME, seats, options={"mission": name, "turns": 2}), [checking] * seats, 1)
    assert len(checked) > 20


def test_every_part_in_every_mission_has_fitted_weights():
    setups = [make_setup(GAME, each.seats[0], options={"mission": name}) for name, each in MISSIONS.items()]
    assert {part_of(setup.staged, seat) for setup in setups for seat in (0, 1)} == set(fitted())


@pytest.mark.parametrize(
    ("objectives", "like"),
    [
        ((), "rumble"),
        ((Hold(at=("centre",), points=1),), "block-party"),
        ((Grab(at=("centre",), points=1),), "boombox"),
        ((Grab(at=("centre",), to=("side",), points=1), Tag(points=1)), "bootlegs"),
    ],
)
def test_a_home_made_mission_borrows_the_weights_of_the_one_most_like_it(objectives, like):
    assert likeness(mission(*objectives)).id == like


@pytest.mark.parametrize(
    ("trait", "came_from", "expected"),
    [
        ("Stage Dive", "street", (0, 2, 0, 1)),
        ("Lurker", "street", (0, 0, 0, 1)),
        ("Lurker", "hidden", (3, 3, 3, 1)),
        ("Backup", "street", (0, 0, 0, 3)),
    ],
)
def test_rough_skills_count_the_traits_that_need_nobody_else(trait, came_from, expected):
    assert skills(Sketch("E...P", E=having(trait))["E"], came_from) == expected
