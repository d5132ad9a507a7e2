"""Ready Weapon, and throwing."""

import pytest

from tests.rules.mean.sketch import Sketch, modifiers
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev


def test_one_action_readies_one_missile_and_throwing_uses_it_up():
    game = Sketch("A..P")
    assert game.refusal(do.Missile(1)).rule == "missiles"
    assert game.do(do.ReadyWeapon()).spent == ("ready", 1)
    assert game.refusal(do.ReadyWeapon()).rule == "missiles"
    assert not game.throw("P", 1, 1)["A"].missile


def test_a_missile_stays_in_hand_from_turn_to_turn():
    assert Sketch("A..P").do(do.ReadyWeapon()).until(0, 3).targets(do.Missile) == {"P"}


def test_a_missile_carries_twelve_inches():
    game = Sketch("A...........PQ", A="armed")
    assert game.targets(do.Missile) == {"P"}
    assert game.refusal(do.Missile(game.ids["Q"])).rule == "missiles"


def test_there_is_no_throwing_with_an_enemy_in_contact():
    game = Sketch("QA..P", A="armed")
    assert {game.refusal(do.Missile(target)).rule for target in (1, 2)} == {"missiles"}


def test_a_figure_that_ran_cannot_throw_nor_run_after_throwing():
    assert "ran" in Sketch("A..........P", A="armed").move(7).refusal(do.Missile(1)).message
    assert max(Sketch("A..........P", A="armed").throw("P", 1, 1).offered(do.Move)) == (6, 0)


def test_a_throw_is_the_one_attack_of_the_activation():
    assert Sketch("A..P", A="armed").throw("P", 1, 1).move(2).refusal(do.Melee(1)).rule == "actions"


@pytest.mark.parametrize(
    ("faces", "wounds", "where"),
    [((1, 6), 0, "street"), ((2, 3), 1, "street"), ((4, 3), 2, "street"), ((4, 2), 0, "out")],
)
def test_a_throw_uses_the_melee_table_but_hurts_only_the_target_and_earns_no_perk(faces, wounds, where):
    game = Sketch("A..P.Q", A="armed blade", P="wimp").throw("P", *faces)
    assert (game["A"].wounds, game["P"].wounds, game["P"].where) == (0, wounds, where)
    assert game.told(ev.PerksWon) == []


@pytest.mark.parametrize(
    ("drawing", "told", "expected"),
    [
        ("A....P", {}, {}),
        ("A.....P", {}, {"range": -1}),
        ("A..........P", {}, {"range": -1}),
        ("A...........P", {}, {"range": -2}),
        *[(f"A..{cover}P", {}, {"partial-cover": -1}) for cover in "cdtD"],
        ("A..P", {"P": "on=D"}, {"partial-cover": -1}),
        ("A..P", {"P": "on=^"}, {"partial-cover": -1}),
        ("A..P", {"A": "on=^", "P": "on=^"}, {}),
        ("A..P", {"A": "on=^"}, {}),
        ("Ac..P", {}, {}),
        ("A..fP", {}, {}),
        ("A..lP", {}, {"concealed": -2}),
        ("Al..P", {}, {}),
        ("A..WP", {}, {"concealed": -2}),
        ("A.cWP", {}, {"concealed": -2}),
        ("A..PB", {}, {"target-in-melee": -2}),
        ("A..PQ", {}, {}),
        ("A..PX", {}, {}),
        ("A..P", {"A": "wounds=2"}, {"wounds": -2}),
        ("A..P", {"A": "inspired", "P": "prone intimidated wounds=2"}, {}),
    ],
)
def test_each_missile_modifier_is_read_from_the_map_and_the_figures(drawing, told, expected):
    preview = Sketch(drawing, opened=True, **told | {"A": f"armed {told.get('A', '')}"}).attack_on("P")
    assert (modifiers(preview.attack), modifiers(preview.defence)) == (expected, {})


def test_extra_actions_add_one_each():
    game = Sketch("A..P", A="armed").throw("P", 1, 1, extra=2)
    assert game.spent == ("missile", 3)
    assert modifiers(game.told(ev.AttackRolled)[0].attack.attack) == {"extra-actions": 2}


def test_moving_takes_one_off_once_however_the_figure_moved():
    assert modifiers(Sketch("A....P", A="armed").move(1).move(2).attack_on("P").attack) == {"moved": -1}
    assert modifiers(Sketch("Af...P", A="armed").do(do.Climb(2)).attack_on("P").attack) == {"moved": -1}
    assert modifiers(Sketch("A....P", A="armed prone").do(do.StandUp()).attack_on("P").attack) == {}
