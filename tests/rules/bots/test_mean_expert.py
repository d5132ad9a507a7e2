from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.mean.sketch import Sketch
from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.bots.mean.expert import level, moves, prospects, search
from turfwar_rules.bots.mean.expert.futures import futures
from turfwar_rules.bots.mean.expert.goals import Goals
from turfwar_rules.bots.mean.expert.habits import Choice, Habits, fitted
from turfwar_rules.bots.mean.expert.heats import HEAT, Candidate, winner
from turfwar_rules.bots.mean.expert.level import expert, expert_plan
from turfwar_rules.bots.mean.expert.lines import line_of, looks_foolish, rewound
from turfwar_rules.bots.mean.expert.playout import MARGIN, Playouts
from turfwar_rules.bots.mean.expert.roster import Need
from turfwar_rules.bots.style import Style
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.files import load_data
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Planner

LANE = "." * 40


def finish(game, **style):
    """Lets `expert` finish with the active figure, and gives its commands."""
    figure, commands = game.scene.activated, []
    while game.scene.activated == figure and game.asked == (0, "actions"):
        commands.append(expert(game.view, Random(0), Style(**style)))
        game.do(commands[-1])
    return commands


def with_scores(game, *scores):
    game.scene = replace(game.scene, scores=scores)
    return game


def lines(scene):
    routes = Planner(scene)
    return [
        line_of(routes, move) for move in moves.Moves(routes.around, Goals(), routes.running.layers).all()
    ]


def line_to(scene, deed):
    return next(line for line in lines(scene) if isinstance(line.move.deed, deed))


def features(line):
    return dict(zip(moves.FEATURES, line.move.features, strict=True))


def test_six_futures_show_every_face_and_each_pair_is_opposed():
    faces = [future.roll(6) for future in islice(futures(Random(1)), 6)]
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert [sum(faces[start : start + 2]) for start in (0, 2, 4)] == [7, 7, 7]


def test_rolls_for_one_purpose_shift_none_for_another():
    future = next(futures(Random(1)))

    def attack_after(others):
        dice = future.again()
        for purpose, count in (("morale", others), ("attack", 8)):
            dice.turn_to(purpose)
            faces = [dice.roll(6) for _ in range(count)]
        return faces

    assert attack_after(0) == attack_after(3)


def test_the_weights_of_circumstances_add_up_and_an_unknown_one_adds_nothing():
    habits = Habits({"moves": {"always": [1, 0], "siege": [0, 2], "home": [9, 9]}})
    assert habits.scores(Choice("moves", ("siege", "my own"), [(1, 0), (1, 1)])) == [1, 3]


def test_the_shipped_habits_have_a_weight_for_each_feature_and_know_each_mission():
    tables = load_data("turfwar_rules.bots.mean", "habits.toml", dict[str, dict[str, list[float]]])
    names = {"moves": moves.FEATURES, "prospects": prospects.FEATURES}
    for topic, table in tables.items():
        assert {len(row) for row in table.values()} == {len(names.get(topic, Need._fields))}
        for mission in GAME.kit().missions:
            assert (f"{mission.id} attacker" if mission.has_roles else mission.id) in table


def heats(*candidates, playouts=60):
    """The winner among pairs of a glance and a function of a future's number, and the playouts taken."""
    played = []
    entered = [
        Candidate(
            lambda _, glance=glance: glance, lambda future, play=play: played.append(future) or play(future)
        )
        for glance, play in candidates
    ]
    return winner(entered, iter(range(1000)), playouts), len(played)


def noisy(seed, mean=0.5):
    return lambda future: mean + (-1) ** future * Random(f"{seed}/{future // 2}").gauss(0, 0.3)


def test_luck_that_all_candidates_share_hides_no_difference():
    plays = [(0.5, lambda future, edge=edge: future % 7 / 10 + edge) for edge in (0, 0.04, 0.01)]
    assert heats(*plays) == (1, 3 * HEAT)


def test_a_close_choice_takes_more_heats_but_no_more_than_it_is_given():
    assert 3 * HEAT < heats(*[(0.5, noisy(seed)) for seed in range(3)])[1] <= 60


def test_a_choice_that_is_clear_at_a_glance_takes_no_heat():
    assert heats((0.3, noisy(0)), (0.5, noisy(1))) == (1, 0)


def test_playouts_overrule_a_glance_only_if_the_dice_did_not_make_the_gap():
    usual = (0.55, lambda future: 0.5)
    assert heats(usual, (0.5, lambda future: 0.53))[0] == 1
    assert heats(usual, (0.5, noisy(1, 0.53)))[0] == 0


def test_a_playout_scores_the_mission_and_ends_with_the_game():
    scene = Sketch(f"*A{LANE}P", A="actions=1", mission="tagging", turns=1).scene
    playouts, future = Playouts(scene, 0, fitted()), next(futures(Random(0)))
    assert playouts.play(line_to(scene, do.Tag).follow, future) == 1 + 3 * MARGIN
    assert playouts.play(line_to(scene, do.ReadyWeapon).follow, future) == 0.5


def test_a_playout_takes_the_morale_test_that_a_boss_s_fall_brings():
    game = Sketch(f"AP{LANE}Q", A="boss", P="boss wounds=9", Q="punk", turns=1)
    scene = with_scores(game, 0, 6).scene
    playouts, attack = Playouts(scene, 0, fitted()), line_to(scene, do.Melee).follow
    results = sorted(playouts.play(attack, future) for future in islice(futures(Random(0)), 6))
    # The Boss's six points level the score, and the Punk's flight would break the tie.
    assert results == [0.5] * 3 + [1 + MARGIN] * 3


def test_outnumbering_counts_only_for_a_friend_who_can_still_attack():
    def sets_up(boss):
        game = Sketch("A...P....B", A="actions=1", B=f"boss {boss}", P="warchief")
        game.do(do.Activate(game["A"].id))
        return max(features(line)["sets_up"] for line in lines(game.scene))

    assert sets_up("actions=2") > 0
    assert sets_up("actions=1") == 0


def test_the_prospects_add_up_and_favour_the_stronger_gang():
    scene = Sketch(f"AB{LANE}PQ", A="boss", B="warchief", P="boss wounds=3").scene
    stronger, weaker = (prospects.chance(scene, seat, fitted()) for seat in (0, 1))
    assert stronger + weaker == pytest.approx(1)
    assert stronger > 0.75


def test_it_keeps_to_its_plan_with_no_memory_of_it():
    game = Sketch(f"A{'.' * 15}P{LANE}Q", A="boss club actions=3", P="warchief wounds=2", Q="boss")
    start, plan = game.scene, expert_plan(game.view, Random(0))
    assert [type(command) for command in plan] == [do.Move, do.Move, do.Melee]
    game.do(plan[0])
    level._commands.cache_clear()
    assert rewound(game.scene) == start
    assert expert_plan(game.view, Random(1)) == plan[1:]


def test_turning_back_in_mid_run_looks_foolish():
    game = Sketch(f"A{LANE}P", A="actions=3")
    game.do(do.Move(9))
    assert looks_foolish(game.scene, moves.Move(2, 1, do.Pass(), ()))
    assert not looks_foolish(game.scene, moves.Move(15, 1, do.Pass(), ()))


def test_it_closes_in_on_a_camper_in_time_unless_it_is_ahead():
    def stalls(turns, *scores):
        scene = with_scores(Sketch(f"A{'.' * 26}P", turns=turns), *scores).scene
        return [looks_foolish(scene, moves.Move(cell, min(1, cell), do.Pass(), ())) for cell in (0, 9)]

    assert stalls(5, 0, 0) == stalls(5, 0, 2) == [True, False]
    assert stalls(5, 2, 0) == stalls(12, 0, 0) == [False, False]


def test_a_gang_that_never_stirs_is_attacked():
    def camper(view, rng):
        asked = view.scene.pending.question
        return do.EndPhase() if asked in ("actions", "activating") else bot("mean", "normal")(view, rng)

    outcome, _ = play_out(
        GAME, make_setup(GAME, 2, options={"turns": 5}), [camper, bot("mean", "expert")], 31
    )
    assert outcome.winners == (1,)


def test_it_does_not_leave_its_warchief_alone_among_four_enemies():
    game = Sketch(
        "BC..A...........PQ\nE...............RS", A="warchief actions=2", B="boss", P="boss", Q="warchief"
    )
    finish(game)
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
        game = Sketch(f"B{LANE}A....P{LANE}Q", A="armed actions=2", B="boss", Q="boss")
        return {type(command) for command in finish(game, **style)}

    assert do.Missile in deeds(throwing=1)
    assert do.Melee in deeds(daring=1, throwing=-1)


@pytest.fixture
def hasty(monkeypatch):
    for effort in ("MOVING", "DEALING", "ORDERING", "PLACING"):
        monkeypatch.setattr(search, effort, search.Effort(2, 0.1, 0))
    yield
    level._commands.cache_clear()


def played(mission, seats=2, turns=3):
    level._commands.cache_clear()
    setup, log = make_setup(GAME, seats, options={"mission": mission, "turns": turns}), []
    play_out(GAME, setup, [bot("mean", "expert"), *[bot("mean", "normal")] * (seats - 1)], 1, log)
    return log


@pytest.mark.parametrize("mission", [mission.id for mission in GAME.kit().missions])
def test_the_referee_accepts_all_that_it_does_in_a_mission(mission, hasty):
    assert any(entry.seat == 0 and isinstance(entry.command, do.Move) for entry in played(mission))


def test_a_game_of_three_repeats(hasty):
    assert played("rumble", seats=3, turns=2) == played("rumble", seats=3, turns=2)
