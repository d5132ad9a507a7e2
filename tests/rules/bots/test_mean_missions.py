"""Bots of every level play the missions, and lazy plans lose to them."""

from random import Random

import pytest

from benchmarks.mean_lazy import SCHEMES, share
from tests.rules.mean.sketch import Sketch
from turfwar_rules.bots.arena import Series, play_out, play_series, win_rate
from turfwar_rules.bots.mean.blunders import easy
from turfwar_rules.bots.mean.plans import Options
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.search import hard
from turfwar_rules.bots.mean.worth import stakes_of
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.game import GAME

MISSIONS = [mission.id for mission in GAME.kit().missions]
LANE = "." * 30

anyone = pytest.mark.parametrize("player", [easy, normal, hard])


def played(player, game):
    """Lets a bot finish with A."""
    while game.scene.activated == game.ids["A"] and game.scene.turn == 1:
        game.do(player(game.view, Random(0)))
    return game


@anyone
def test_it_goes_through_a_door_for_loot(player):
    game = played(player, Sketch(f"_.D.A{LANE}P1", mission="smash"))
    assert game.scene.progress.carried_by(game.ids["A"]) == 0


@anyone
def test_it_carries_loot_to_its_own_side(player):
    game = Sketch(f"1{'.' * 12}_A{LANE}P", mission="smash").move(13)
    assert played(player, game).scene.scores == (4, 0)


@pytest.mark.parametrize(("turns", "goal"), [(7, 21), (2, 3)])
def test_it_stops_for_the_bag_only_with_time_to_spare(turns, goal):
    game = Sketch(f"2{'.' * 11}A{'.' * 11}={LANE}P1", A="actions=1", mission="home", turns=turns)
    assert played(normal, game).at("A") == (goal, 0)


@anyone
def test_it_climbs_to_the_roof_that_counts(player):
    game = played(player, Sketch(f"^^H..A{LANE}P", mission="rooftops"))
    assert game.scene.setup.board.level(game["A"].cell) == "roof"


@anyone
def test_it_climbs_in_at_a_window_to_take_a_building(player):
    game = played(player, Sketch(f"__W..A{LANE}P", mission="siege"))
    assert game.scene.setup.board.level(game["A"].cell) == "indoors"


@pytest.mark.parametrize("player", [normal, hard])
def test_it_blocks_the_top_of_the_ladder(player):
    game = played(player, Sketch("A^^^H..P", A="boss on=^ actions=1", mission="rooftops"))
    assert game.at("A") == (3, 0)


@pytest.mark.parametrize("player", [normal, hard])
def test_it_goes_for_the_mark_and_not_for_its_equal(player):
    game = Sketch("Q...A...P", A="boss", mission="snitch")
    assert game.scene.progress.marked == (game.ids["P"],)
    assert game.do(player(game.view, Random(0))).at("A") == (7, 0)


def test_the_fugitive_gets_the_best_die_before_a_friend_in_a_melee():
    game = Sketch("1..AQ.P", mission="breakout", P="boss").end_phase(6, 1)
    assert normal(game.view, Random(0)) == do.Assign(game.ids["P"])


@anyone
def test_it_closes_round_its_own_marked_figure(player):
    game = Sketch(f"A{LANE}Q.....P", mission="snitch", Q="boss").end_phase(1, 1).activate("Q")
    assert game.do(player(game.view, Random(0))).at("Q") == (36, 0)


def test_a_wimp_counts_for_more_where_there_are_objectives():
    rumble, tagging = (Sketch("A*P", P="wimp", mission=mission) for mission in ("rumble", "tagging"))
    assert stakes_of(tagging.scene, tagging["P"]).tripled > stakes_of(rumble.scene, rumble["P"]).tripled


@pytest.mark.parametrize("mission", ["home", "smash"])
def test_the_short_cut_finds_a_plan_as_good_as_the_best(mission):
    gaps = []

    def checked(view, rng):
        if view.scene.pending.question == "actions" and not view.scene.active.prone:
            options = Options(view.scene)
            gaps.append(options.best().value - options.plans()[0].value)
        return normal(view, rng)

    play_out(GAME, make_setup(GAME, 2, options={"mission": mission}), (checked, checked), 1)
    assert len(gaps) > 30
    assert set(gaps) == {0}


@pytest.mark.parametrize(("drawing", "shoves"), [("AP.#B", True), ("AP.\nB..", False)])
def test_a_bruiser_does_not_shove_an_enemy_out_of_a_friend_s_grip(drawing, shoves):
    game = Sketch(drawing, A="boss +bruiser", B="actions=1", P="warchief").activate("A").melee("P", 3, 4)
    assert normal(game.view, Random(0)) == (do.KnockBack() if shoves else do.Pass())


@pytest.mark.parametrize("mission", MISSIONS)
def test_normal_beats_random_in_every_mission(mission):
    results = play_series(Series("mean", ("normal", "random"), options={"mission": mission}), 6)
    assert win_rate([result.outcome for result in results], 0).share > 0.8


@pytest.mark.parametrize("scheme", ["idle", "flee", "camp"])
@pytest.mark.parametrize("mission", MISSIONS)
def test_staying_out_of_it_does_not_pay(mission, scheme):
    assert share(SCHEMES[scheme], mission, 4) <= 0.5
