from random import Random

import pytest

from tests.rules.mean.sketch import Sketch
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import Series, play_out, play_series, setup_for, win_rate
from turfwar_rules.bots.mean import race
from turfwar_rules.bots.mean.blunders import easy
from turfwar_rules.bots.mean.luck import Luck, Rolls
from turfwar_rules.bots.mean.outlook import Outlook
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.replies import Replies
from turfwar_rules.bots.mean.search import hard
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import control
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.game import GAME

skilled = pytest.mark.parametrize("player", [normal, hard])
LANE = "." * 40


def choice(player, game, seed=0):
    return player(game.view, Random(seed))


def activation(player, game):
    """Lets a bot finish with the active figure, and says what it did."""
    figure, done = game.scene.activated, []
    while game.scene.activated == figure and game.asked == (0, "actions"):
        done += [event.action for event in game.do(choice(player, game)).told(ev.Acted)]
    return done


@skilled
def test_it_closes_in_on_a_distant_enemy(player):
    assert activation(player, Sketch(f"A{LANE}P", A="actions=2")) == ["run", "run"]


@skilled
def test_it_runs_in_and_puts_every_action_left_into_the_attack(player):
    game = Sketch("A........P", A="boss", P="warchief wounds=3")
    assert choice(player, game.do(choice(player, game))) == do.Melee(1, extra=1)


@skilled
def test_it_does_not_make_a_hopeless_attack(player):
    assert "melee" not in activation(player, Sketch("AP", A="actions=1", P="boss"))


@skilled
def test_it_backs_out_of_a_fight_that_it_is_losing(player):
    game = Sketch(f"{LANE}AP\n{LANE}.Q", A="boss wounds=3", P="warchief", Q="warchief")
    assert isinstance(choice(player, game), do.LeaveMelee)


@skilled
def test_it_gangs_up_on_the_enemy_that_its_boss_is_about_to_hit(player):
    game = Sketch("....A...PB", A="actions=1", B="boss actions=2", P="boss wounds=2").activate("A")
    assert choice(player, game) == do.Move(7)


@skilled
def test_it_throws_at_an_enemy_that_it_cannot_get_at(player):
    assert activation(player, Sketch("A.c..P", A="boss actions=2")) == ["ready", "missile"]


@skilled
@pytest.mark.parametrize(("barrier", "action"), [("D", "open"), ("W", "open"), ("f", "climb")])
def test_it_goes_through_what_is_in_the_way(player, barrier, action):
    assert action in activation(player, Sketch(f"A.{barrier}{LANE}P"))


@skilled
def test_it_opens_a_door_that_an_enemy_is_standing_behind(player):
    assert activation(player, Sketch("ADP", A="boss"))[:2] == ["open", "melee"]


@skilled
def test_it_climbs_after_an_enemy_on_a_roof(player):
    assert activation(player, Sketch("A.H^^^^P", A="boss", P="on=^")) == ["move", "climb"]


@skilled
def test_it_goes_round_a_wall_and_not_up_against_it(player):
    game = Sketch(".......A#P\n.#######..\n..........", A="boss actions=1 armed")
    assert game.do(choice(player, game)).at("A")[0] < 2


@skilled
def test_a_badly_hurt_figure_takes_shelter(player):
    game = Sketch(f"_W..A{LANE}P", A="wounds=2")
    activation(player, game)
    assert game.at("A") == (0, 0)


@skilled
def test_a_boss_does_not_outrun_his_gang(player):
    game = Sketch(f"....BA{LANE}P\n....CE{LANE}.", A="boss actions=2")
    activation(player, game)
    assert game.at("A")[0] > 5
    assert control.in_range(game.scene, game["A"], game["E"].cell)


@skilled
def test_it_paints_over_a_rival_s_tag_before_a_bare_wall(player):
    game = Sketch("*..A..*P", mission="tagging").end_phase().do(do.Tag(6), 6, 6, 1, 1, 6)
    activation(player, game)
    assert game.scene.tagger(6) == 0


@skilled
def test_it_goes_home_rather_than_after_a_distant_enemy(player):
    game = Sketch(f"2..........A{LANE}P1", mission="home")
    activation(player, game)
    assert game["A"].where == "home"


@pytest.mark.parametrize(("drawing", "command"), [(".AP.", do.Pass()), ("QAP.", do.KnockBack())])
def test_it_keeps_a_weakened_loser_at_hand_unless_it_is_outnumbered(drawing, command):
    game = Sketch(drawing, A="blade").melee("P", 6, 1)
    assert choice(normal, game.do(choice(normal, game))) == command


def test_a_bodyguard_values_the_cell_beside_a_friend_who_is_about_to_be_hit():
    def preference(told):
        game = Sketch("A....BP", A=f"wimp {told}", B="warchief", P="boss")
        outlook = Outlook(game.scene, game["A"])
        return outlook.tactics(4) - outlook.tactics(3)

    assert preference("+bodyguard") > preference("") + 0.5


@skilled
def test_a_loudmouth_wimp_shouts_at_the_enemy_that_its_boss_is_fighting(player):
    game = Sketch("A.c..PB", A="wimp +loudmouth actions=1", B="boss actions=2", P="boss").activate("A")
    assert isinstance(choice(player, game), do.Intimidate | do.Inspire)


@skilled
def test_a_free_runner_does_not_stop_to_climb(player):
    assert activation(player, Sketch(f"A.f{LANE}P", A="+free_runner actions=1")) == ["run"]


def test_hard_s_playouts_know_the_traits_of_the_enemy():
    def reply(told):
        game = Sketch("A......P", A="actions=1", P=f"warchief {told}")
        luck = Luck(0, {}, [(1, {game.ids["P"]: Rolls(2, (3, 3, 3, 3))})])
        return Replies(game.scene).play(None, [], luck)

    assert reply("+charger") < reply("") < 0


def test_easy_often_hits_whoever_is_nearest_whatever_the_odds():
    game = Sketch("AP", A="actions=1", P="boss")
    assert 8 < [choice(easy, game, seed) for seed in range(20)].count(do.Melee(1)) < 20


def test_easy_sometimes_forgets_its_extra_actions():
    game = Sketch("AP", A="boss")
    assert {choice(easy, game, seed) for seed in range(20)} == {do.Melee(1), do.Melee(1, extra=2)}


def test_hard_thinks_longer_over_a_close_choice(monkeypatch):
    played, play = [], Replies.play
    monkeypatch.setattr(Replies, "play", lambda *args: played.append(1) or play(*args))

    def playouts(game):
        played.clear()
        choice(hard, game)
        return len(played)

    clear = playouts(Sketch("AP.Q", A="boss actions=1", P="warchief wounds=4"))
    assert 0 < 2 * clear < playouts(Sketch("P...A...Q\n....B....", A="warchief actions=2")) <= race.BUDGET


@pytest.mark.parametrize(("levels", "games"), [(("normal", "easy"), 30), (("hard", "normal"), 8)])
def test_each_level_outscores_the_one_below(levels, games, monkeypatch):
    monkeypatch.setattr(race, "BUDGET", 60)
    outcomes = [result.outcome for result in play_series(Series("mean", levels), games)]
    assert win_rate(outcomes, 0).share > 0.5
    assert sum(outcome.scores[0] - outcome.scores[1] for outcome in outcomes) > games


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_a_game_between_equals_repeats_and_is_fought_out(level, monkeypatch):
    monkeypatch.setattr(race, "BUDGET", 24)
    setup, logs = setup_for(Series("mean", (level, level)), 0), ([], [])
    outcomes = [play_out(GAME, setup, [bot("mean", level)] * 2, 1, log)[0] for log in logs]
    assert logs[0] == logs[1]
    assert max(outcomes[0].scores) >= 4
