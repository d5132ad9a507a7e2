"""What the Wild in the Streets bots make of objectives and traits, and that no lazy plan beats them."""

from random import Random

import pytest
from msgspec.structs import replace

from benchmarks import wild_lazy
from tests.rules.wild.sketch import Sketch, mission
from tests.rules.wild.test_missions import FLEE, HOLD, KEEP, SELL, TAG
from tests.rules.wild.test_traits import having
from turfwar_rules.bots.wild.blunders import easy
from turfwar_rules.bots.wild.danger import danger
from turfwar_rules.bots.wild.expert import expert
from turfwar_rules.bots.wild.plans import Planner
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.bots.wild.search import hard
from turfwar_rules.street.missions.layout import Place
from turfwar_rules.street.missions.parts import Hold, Mark, Survive, TakeDown
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev

thinkers = pytest.mark.parametrize("player", [normal, hard, expert], ids=["normal", "hard", "expert"])


def act(player, game, seed=0):
    """Plays out the activation in hand."""
    figure, rng = game.acting, Random(seed)
    game.do(player(game.view, rng))
    if game.scene.activation and game.acting == figure and game.asked[1] == "attacking":
        return player(game.view, rng)
    return None


@thinkers
@pytest.mark.parametrize("objective", [HOLD, KEEP], ids=["hold", "loot"])
def test_it_turns_its_back_on_the_enemy_for_an_objective(player, objective):
    game = Sketch("=...E............P", mission=objective)
    act(player, game)
    assert game["E"].cell == 0


def test_easy_goes_for_an_objective_but_sometimes_forgets():
    games = [Sketch("=...E...P", mission=KEEP) for _ in range(12)]
    for seed, game in enumerate(games):
        act(easy, game, seed)
    assert {game["E"].cell == 0 for game in games} == {True, False}


@thinkers
def test_it_sells_what_it_carries(player):
    game = Sketch("S..=E......S..........P", mission=SELL).move(3).until("E")
    act(player, game)
    assert game.scene.scores == (7, 0)


@pytest.mark.parametrize("player", [normal, hard], ids=["normal", "hard"])
def test_it_tags_a_wall_rather_than_take_a_poor_throw(player):
    assert act(player, Sketch("#E.P", mission=TAG, P={"dodge": 5})) == do.Pass()


@thinkers
def test_it_rides_to_a_place_that_it_could_not_run_to_in_time(player):
    game = Sketch("SE......P...................S=", turns=2, mission=mission(Hold(at=("centre",), points=30)))
    act(player, game)
    assert game["E"].where == "riding"


@thinkers
def test_it_goes_for_the_marked_figure(player):
    game = Sketch("S.Q.E...P.......S", mission=FLEE, P={"cost": 11})
    assert act(player, game) == do.Fight(game["P"].id)


@pytest.mark.parametrize(("cost", "leaves"), [(10, True), (99, False)])
def test_it_escapes_unless_that_would_end_the_game_as_a_loss(cost, leaves):
    game = Sketch("S.EQ........P.S", mission=FLEE, P={"cost": 100}, Q={"cost": cost}).stay().fight("Q", 9, 1)
    act(normal, game)
    assert game["P"].escaped == leaves


def test_the_last_figure_does_not_leave_the_street_for_a_second_turn():
    def rides(game):
        return bool(game.do(normal(game.view, Random(0))).told(ev.Boarded))

    drawing = "SE.............S.P\n..d..............."
    assert rides(Sketch(drawing))
    game = Sketch(drawing).stay().hide(2, 1).until("E")
    assert not rides(game.do(do.Emerge(1)))


@thinkers
def test_a_charger_takes_the_long_way_round_for_its_run(player):
    game = Sketch("E..P.\n.....", E=having("Stage Dive"), P={"wounds": 3})
    act(player, game)
    assert game.scene.activation.pace == "run"


@thinkers
def test_a_shover_pins_its_enemy_against_the_wall(player):
    game = Sketch(".E..\n..P#\n....", E=having("Shove"))
    act(player, game)
    assert game.grid.xy(game["E"].cell) == (1, 1)


@thinkers
def test_it_throws_at_an_enemy_that_hits_back(player):
    assert act(player, Sketch("E.P", E={"fight": 1}, P=having("Hits Back", dodge=3))) == do.Throw(1)
    assert act(normal, Sketch("E.P", E={"fight": 1}, P={"dodge": 3})) == do.Fight(1)


def planned(game):
    plan = Planner(game.scene).best()
    return game.grid.xy(plan.cell), plan.finish


def test_a_shover_picks_the_enemy_that_it_can_push_off_a_place():
    def finish(**stats):
        game = Sketch(
            "..QEP..\n.......", "P", mission=HOLD, P={"wounds": 3}, Q={"wounds": 3, "cost": 11}, **stats
        )
        held = replace(game.scene.setup.staged, places=(Place("centre", "the centre", 4, (4,)),))
        game.stay().until("E").stay()
        return Planner(replace(game.scene, setup=replace(game.scene.setup, layout=held))).best().finish

    assert (finish(), finish(E=having("Shove"))) == (do.Fight(2), do.Fight(1))


def test_a_doorman_keeps_the_ground_behind_it_safe():
    def risk(**stats):
        game = Sketch("E..F.P", P={"move": 3}, **stats)
        return danger(game.scene, game["E"], 1).coolest(1)[1]

    assert risk(F=having("Doorman")) == 0 < risk()


def test_a_doorman_stands_beside_a_figure_that_is_running_for_it():
    def gain(**stats):
        game = Sketch("S.E..P..........S", mission=FLEE, **stats)
        costs = Planner(game.scene).costs
        return costs.coolest(1 << 3)[1] - costs.coolest(1 << 4)[1]

    assert gain(E=having("Doorman")) > gain() + 5


def test_dry_ice_leaves_only_the_nearest_ground_open_to_a_good_thrower():
    def risks(**stats):
        game = Sketch("E........P", P={"move": 4, "throw": 6}, **stats)
        return [danger(game.scene, game["E"], 1 << cell).coolest(1 << cell)[1] for cell in (1, 5)]

    (far, near), (shrouded_far, shrouded_near) = risks(), risks(E=having("Dry Ice"))
    assert shrouded_far < far == near == shrouded_near


def test_a_carrier_that_cannot_board_yet_waits_beside_the_subway_and_not_on_it():
    game = (
        Sketch("B=E...............P\n............S.B.S..", mission=SELL).move(1).until("E").move(0).until("E")
    )
    cell, _ = planned(game)
    assert game.scene.activation.came_from == "riding"
    assert game.scene.setup.map.symbol(game.cell(*cell)) != "S"


def test_a_figure_that_has_only_to_last_keeps_well_away():
    last = mission(Survive(role="defender", points=30), TakeDown(points=0, comeback=30), mark=Mark())
    assert planned(Sketch("E........P......", "P", mission=last)) == ((13, 0), do.Pass())


def test_a_hunter_leaves_a_leader_who_is_in_no_danger():
    hunt = mission(TakeDown(points=20), mark=Mark())
    (x, _), _ = planned(Sketch("FE..................P", mission=hunt, F={"cost": 20}))
    assert x == 5


def test_a_mender_goes_to_a_hurt_friend():
    game = (
        Sketch("E...FP.", "P", E=having("Gaffer Tape"), F={"wounds": 2, "cost": 30}).stay().fight("F", 9, 1)
    )
    act(normal, game)
    assert game["F"].wounds == 2


@pytest.mark.parametrize("plan", ["Vans", "Vanish"])
def test_no_gang_wins_by_staying_off_the_street(plan):
    assert wild_lazy.share_of_wins(plan, "rumble", 8) == 0


def test_a_leader_is_not_kept_from_the_train_by_a_gang_that_only_backs_away():
    assert wild_lazy.share_of_wins("Flee", "last-train", 6, seed=21) < 1 / 2
