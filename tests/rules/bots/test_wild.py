"""The Wild in the Streets bots: what each does in a position with one right answer, and who beats whom."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.wild.sketch import Sketch, event
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import Series, play_out, play_series, setup_for, win_rate
from turfwar_rules.bots.wild import policy, search
from turfwar_rules.bots.wild.blunders import easy
from turfwar_rules.bots.wild.expert import expert
from turfwar_rules.bots.wild.policy import normal
from turfwar_rules.bots.wild.search import hard
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.game import GAME

thinkers = pytest.mark.parametrize("player", [normal, hard, expert], ids=["normal", "hard", "expert"])


def choice(player, game, seed=0):
    return player(game.view, Random(seed))


def after_moving(player, game):
    """What a bot does once it has made the move of its choice."""
    return choice(player, game.do(choice(player, game)))


@thinkers
def test_it_closes_in_on_a_distant_enemy(player):
    game = Sketch("E..............P")
    assert choice(player, game) == do.Move(game.cell(4))


@thinkers
def test_it_goes_round_a_wall_and_not_up_against_it(player):
    game = Sketch("......E#P\n.#######.\n.........")
    assert choice(player, game) == do.Move(game.cell(2))


@thinkers
def test_it_runs_in_to_fight(player):
    game = Sketch("E....P")
    assert after_moving(player, game) == do.Fight(game["P"].id)


@thinkers
@pytest.mark.parametrize(("drawing", "target"), [("FP...E...Q.", "P"), (".P...E...QF", "Q")])
def test_it_gangs_up(player, drawing, target):
    game = Sketch(drawing)
    assert after_moving(player, game) == do.Fight(game[target].id)


@thinkers
def test_a_good_thrower_stands_still_and_throws(player):
    game = Sketch("E.P", E={"throw": 4})
    assert choice(player, game) == do.Stay()
    assert choice(player, game.stay()) == do.Throw(game["P"].id)


@thinkers
def test_a_good_thrower_steps_out_of_contact_to_throw(player):
    game = Sketch("..EP", E={"throw": 5})
    assert after_moving(player, game) == do.Throw(game["P"].id)


@pytest.mark.parametrize("player", [normal, hard], ids=["normal", "hard"])
@pytest.mark.parametrize(("drawing", "target"), [("FP.E.Q.", "Q"), (".P.E.QF", "P")])
def test_it_throws_where_a_stray_cannot_hit_a_friend(player, drawing, target):
    game = Sketch(drawing, F={"cost": 40, "faction": "goth", "move": 1}, E={"throw": 1}).stay()
    assert choice(player, game) == do.Throw(game[target].id)


@pytest.mark.parametrize("player", [normal, hard], ids=["normal", "hard"])
def test_it_holds_a_throw_that_is_likelier_to_hurt_a_friend(player):
    game = Sketch("E.PF", F={"cost": 90}, P={"cost": 1, "dodge": 9}, E={"throw": 3}).stay()
    assert choice(player, game) == do.Pass()


@thinkers
def test_it_hides_from_a_charge_that_it_cannot_get_away_from(player):
    game = Sketch("E..d......\n.........P", P={"move": 6, "fight": 6})
    assert after_moving(player, game) == do.Hide(game.cell(3))


@thinkers
def test_it_rides_when_that_is_the_quick_way(player):
    game = Sketch("S.E..........................S.P")
    assert game.do(choice(player, game)).told(ev.Boarded)


@thinkers
def test_it_does_not_ride_away_from_the_enemy(player):
    game = Sketch("S..................E.S......P")
    assert not game.do(choice(player, game)).told(ev.Boarded)


@thinkers
def test_it_comes_out_of_hiding_on_the_side_of_the_enemy(player):
    game = Sketch("Ed.....P\n........", P={"move": 1}).stay().hide(1).until("E")
    assert game.grid.xy(choice(player, game).cell)[0] == 2


def test_among_hundreds_of_stops_it_weighs_only_the_few_nearest_the_enemy(monkeypatch):
    game = Sketch("\n".join(["E" + "S" * 29, *["S" * 30] * 18, "S" * 29 + "P"])).move(1).until("E")
    weighed, planner = [], policy.Planner
    monkeypatch.setattr(policy, "Planner", lambda *given: weighed.append(given) or planner(*given))
    assert len(game.legal) > 500
    assert game.grid.distance(choice(normal, game).cell, game["P"].cell) <= 8
    assert len(weighed) == policy.MOST_EXITS


@pytest.mark.parametrize(("drawing", "command"), [("E...P", do.AddEvent("Card")), ("E.........P", do.Pass())])
def test_it_keeps_its_last_event_for_a_turn_with_fighting(drawing, command):
    game = Sketch(drawing, None, stash={0: [event(fx.Edge("fight", 4), "before-dice")]})
    assert choice(normal, game) == command


@pytest.mark.parametrize(("cost", "command"), [(30, do.PlayEvent()), (1, do.Pass())])
def test_it_spends_an_event_on_a_prize_and_not_on_a_trifle(cost, command):
    game = Sketch(".EP..F..Q", held={0: event(fx.Edge("fight", 4), "before-dice")}, P={"cost": cost})
    assert choice(normal, game.stay().fight("P")) == command


@thinkers
def test_it_throws_to_make_use_of_an_event_for_throwers(player):
    game = Sketch("E.P", E={"fight": 2}, held={0: event(fx.Edge("throw", 9), "before-dice")})
    assert after_moving(player, game) == do.Throw(game["P"].id)


def test_it_drops_a_hazard_on_the_easiest_mark():
    game = Sketch("E.......P.Q", held={0: event(fx.Hazard(2), "draw")}, P={"dodge": 6}).stay()
    assert choice(normal, game) == do.PlayEvent(game["Q"].id)


@pytest.mark.parametrize(("acted", "waiting"), ["PQ", "QP"])
def test_hard_goes_for_the_enemy_that_has_yet_to_act(acted, waiting):
    game = Sketch("...\nPEQ", acted, P={"fight": 5}, Q={"fight": 5}).stay().decline().stay()
    assert (game.acting, game.scene.deck) == ("E", (game[waiting].unit,))
    assert choice(hard, game) == do.Fight(game[waiting].id)


def test_hard_sees_the_reply_that_normal_walks_into():
    game = Sketch("....E...P.Q\n...........", E={"cost": 20}, P={"cost": 12}, Q={"fight": 9, "cost": 1})
    assert game.grid.xy(choice(normal, game).cell)[0] >= 7
    command = choice(hard, game)
    assert command == do.Stay() or game.grid.xy(command.cell)[0] < 5


def test_hard_thinks_longer_over_a_close_choice(monkeypatch):
    def futures(game):
        imagined, future = [], search.Future
        with monkeypatch.context() as patch:
            patch.setattr(search, "Future", lambda *args: imagined.append(args) or future(*args))
            choice(hard, game.stay())
        return len(imagined)

    assert futures(Sketch(".EP")) == 0
    assert (
        0
        < futures(Sketch("...\nPEQ", P={"cost": 60}))
        < futures(Sketch("...\nPEQ", P={"fight": 3}, Q={"cost": 11}))
    )


def test_easy_is_sometimes_lured_by_a_big_name_that_it_can_hardly_hit():
    game = Sketch("...\nPEQ", Q={"dodge": 8, "cost": 12}).stay()
    sound, rash = do.Fight(game["P"].id), do.Fight(game["Q"].id)
    assert choice(normal, game) == sound
    assert {choice(easy, game, seed) for seed in range(20)} == {sound, rash}


@pytest.mark.parametrize(
    ("levels", "games", "share"),
    [(("normal", "random"), 12, 0.9), (("normal", "easy"), 24, 0.7), (("easy", "random"), 12, 0.75)],
)
def test_each_level_beats_the_one_below(levels, games, share):
    outcomes = [result.outcome for result in play_series(Series("wild", levels), games)]
    assert win_rate(outcomes, 0).share >= share


def test_hard_outscores_normal(monkeypatch):
    monkeypatch.setattr(search, "TERMS", search.TERMS._replace(budget=1))
    # Too few games for a win rate to mean much; the margin of points settles sooner.
    scores = [result.outcome.scores for result in play_series(Series("wild", ("hard", "normal")), 8)]
    assert sum(own - other for own, other in scores) > 0


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_game_between_equals_repeats_and_is_fought_out(level, monkeypatch):
    monkeypatch.setattr(search, "TERMS", search.TERMS._replace(budget=1))
    setup, logs = replace(setup_for(Series("wild", (level, level)), 0), turns=3), ([], [])
    for log in logs:
        play_out(GAME, setup, [bot("wild", level)] * 2, 0, log)
    assert logs[0] == logs[1]
    assert sum(isinstance(fact, ev.AttackResolved) for entry in logs[0] for fact in entry.events) >= 10
