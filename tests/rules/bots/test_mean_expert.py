from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.mean.sketch import Sketch
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.mean.expert import level
from turfwar_rules.bots.mean.expert.futures import futures
from turfwar_rules.bots.mean.expert.heats import Candidate, Rates, winner
from turfwar_rules.bots.mean.expert.level import Effort, expert
from turfwar_rules.bots.mean.expert.lines import lines_of
from turfwar_rules.bots.mean.expert.playout import Ending, Playouts
from turfwar_rules.bots.mean.plans import Options
from turfwar_rules.bots.style import Style
from turfwar_rules.content.library import make_setup
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.movement import Surroundings

LANE = "." * 40


def finish(game, seed=0, **style):
    """Lets `expert` finish with the active figure, and gives its commands."""
    figure, commands = game.scene.activated, []
    while game.scene.activated == figure and game.asked == (0, "actions"):
        commands.append(expert(game.view, Random(seed), Style(**style)))
        game.do(commands[-1])
    return commands


def with_scores(game, *scores):
    game.scene = replace(game.scene, scores=scores)
    return game


def test_six_futures_show_every_face_and_each_pair_is_opposed():
    scene = Sketch("A.P").scene
    turns = [future[0] for future in islice(futures(scene, 1, Random(1)), 6)]
    faces = [turn.throws[0].command for turn in turns]
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert [sum(faces[start : start + 2]) for start in (0, 2, 4)] == [7, 7, 7]
    assert Counter(turn.order for turn in turns) == {(0, 1): 3, (1, 0): 3}


def test_every_throw_of_an_attack_comes_about_as_often():
    throws = Counter(
        each[0].throws[0].attack for each in islice(futures(Sketch("A.P").scene, 1, Random(1)), 3600)
    )
    assert len(throws) == 36
    assert 65 < min(throws.values()) <= max(throws.values()) < 135


def heats(*plays, commands=None):
    """The winner among functions of a future's number, and how many playouts it took."""
    played = []
    candidates = [
        Candidate(command, lambda future, play=play: played.append(future) or Ending(*play(future)))
        for command, play in zip(commands or range(len(plays)), plays, strict=True)
    ]
    return winner(candidates, iter(range(1000)), 12, Rates(20, 1)), len(played)


def test_luck_that_all_candidates_share_hides_no_difference():
    assert heats(*[lambda future, edge=edge: (future % 7 / 10 + edge, 0) for edge in (0, 0.02, 0.01)]) == (
        1,
        12,
    )


def test_a_close_choice_takes_more_heats_and_one_between_equal_commands_takes_none():
    noisy = [lambda future, seed=seed: (0.5, Random(f"{seed}/{future}").gauss(0, 2)) for seed in range(6)]
    assert heats(*noisy)[1] > 12
    assert heats(*noisy, commands="aaaaaa") == (0, 0)


def test_a_gap_in_chances_outweighs_the_blows_only_if_the_dice_did_not_make_it():
    def steady(_):
        return 0.5, 0.8

    assert heats(steady, lambda future: (0.6, 0))[0] == 1
    assert heats(steady, lambda future: (0.2 + 0.8 * (future % 2), 0))[0] == 0


def test_a_playout_scores_the_mission_and_ends_with_the_game():
    scene = Sketch(f"*A{LANE}P", mission="tagging", turns=1).scene
    playouts, future = Playouts(scene, 0), next(futures(scene, 1, Random(0)))
    lines = {line.plan.purpose: line for line in lines_of(Options(scene))}
    assert playouts.play(lines["tag"], [], future).chance == 1
    assert playouts.play(lines["hold"], [], future).chance == 0.5


def test_a_playout_takes_the_morale_test_that_a_boss_s_fall_brings():
    game = Sketch(f"AP{LANE}Q", A="boss", P="boss wounds=9", Q="punk", turns=1)
    scene = with_scores(game, 0, 6).scene
    line, dice = next(line for line in lines_of(Options(scene)) if line.attack), futures(scene, 1, Random(0))
    # The Boss's six points level the score, and the Punk's flight would break the tie.
    assert (
        sorted(Playouts(scene, 0).play(line, [], next(dice)).chance for _ in range(6)) == [0.5] * 3 + [1] * 3
    )


def test_it_weighs_no_attack_at_hopeless_odds_before_the_last_turn():
    def attacks(turns):
        scene = Sketch("AP", A="actions=1", P="boss", turns=turns).scene
        return any(line.attack for line in lines_of(Options(scene)))

    assert attacks(1)
    assert not attacks(6)


@pytest.mark.parametrize("seed", range(3))
def test_it_does_not_leave_its_warchief_alone_among_four_enemies(seed):
    game = Sketch(
        "BC..A...........PQ\nE...............RS", A="warchief actions=2", B="boss", P="boss", Q="warchief"
    )
    finish(game, seed)
    assert not Surroundings(game.scene, game["A"]).foes
    assert game.at("A")[0] < 10


def test_in_the_last_turn_it_gambles_when_behind_and_not_when_ahead():
    def attacks(*scores):
        game = Sketch(f"{LANE}AP", A="punk wounds=2 actions=1", P="punk wounds=2", turns=1)
        return isinstance(expert(with_scores(game, *scores).view, Random(0)), do.Melee)

    assert attacks(0, 1)
    assert not attacks(1, 0)


def test_a_thrower_throws_where_the_daring_charge():
    def deeds(**style):
        return {type(command) for command in finish(Sketch("A....P", A="armed actions=2"), **style)}

    assert do.Missile in deeds(throwing=1)
    assert do.Melee in deeds(daring=1, throwing=-1)


@pytest.fixture
def hasty(monkeypatch):
    for effort in ("PLANNING", "CARRYING_ON", "DEALING", "ORDERING", "PLACING"):
        monkeypatch.setattr(level, effort, Effort(2, 2))


def played(mission, seats=2, turns=2):
    setup, log = make_setup(GAME, seats, options={"mission": mission, "turns": turns}), []
    play_out(GAME, setup, [bot("mean", "expert"), *[bot("mean", "normal")] * (seats - 1)], 1, log)
    return log


@pytest.mark.parametrize("mission", [mission.id for mission in GAME.kit().missions])
def test_the_referee_accepts_all_that_it_does_in_a_mission(mission, hasty):
    assert any(entry.seat == 0 and isinstance(entry.command, do.Move) for entry in played(mission))


def test_a_game_of_three_repeats(hasty):
    assert played("rumble", seats=3) == played("rumble", seats=3)
