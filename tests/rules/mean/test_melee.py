"""Melee: results, modifiers, weapons and knockback."""

import pytest

from tests.rules.mean.sketch import Sketch, modifiers
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev

DOUBLE = (6, 1)
"""Between two Punks: 8 against 3."""


@pytest.mark.parametrize(
    ("faces", "wounds"),
    [((3, 3), (0, 0)), ((4, 3), (0, 1)), ((3, 4), (1, 0)), ((6, 2), (0, 2)), ((2, 6), (2, 0))],
)
def test_either_fighter_can_be_beaten_or_doubled(faces, wounds):
    game = Sketch("AP").melee("P", *faces)
    assert (game["A"].wounds, game["P"].wounds) == wounds


@pytest.mark.parametrize(("loser", "faces"), [("P", (4, 2)), ("A", (2, 4))])
def test_a_tripled_fighter_is_out_of_action_and_earns_the_winner_nothing_more(loser, faces):
    game = Sketch("B.AP.Q", **{loser: "wimp"}).melee("P", *faces)
    assert game[loser].where == "out"
    assert game.told(ev.PerksWon) == []


def test_wounds_have_no_limit_and_never_heal():
    game = Sketch("AP", A="wimp", P="boss wounds=5").melee("P", 4, 2).until(0, 3)
    assert (game["P"].wounds, game["P"].where) == (6, "street")


def test_a_melee_needs_an_enemy_in_base_contact():
    game = Sketch("BA.P")
    assert {game.refusal(do.Melee(target)).rule for target in (1, 2, 99)} == {"melee"}


def test_one_attack_an_activation_and_the_actions_left_may_be_spent():
    game = Sketch(".AP").melee("P", 3, 3)
    assert game.refusal(do.Melee(1)).rule == "actions"
    assert game.do(do.LeaveMelee(0), 6, 1).at("A") == (0, 0)


def test_each_extra_action_is_paid_for_and_adds_one():
    game = Sketch("AP")
    assert {game.refusal(do.Melee(1, extra)).rule for extra in (-1, 3)} == {"actions"}
    (rolled,) = game.melee("P", 1, 3, extra=2).told(ev.AttackRolled)
    assert (game.spent, modifiers(rolled.attack.attack), rolled.result) == (
        ("melee", 3),
        {"extra-actions": 2},
        "tie",
    )


@pytest.mark.parametrize(
    ("drawing", "told", "attack", "defence"),
    [
        ("AP", {}, {}, {}),
        ("AWP", {}, {}, {"window": 2}),
        ("ADP", {}, {}, {"doorway": 1}),
        ("AP", {"P": "on=D"}, {}, {"doorway": 1}),
        ("AP", {"A": "on=D"}, {}, {"doorway": 1}),
        ("AP", {"A": "on=H", "P": "on=^"}, {}, {"higher": 1}),
        ("AP", {"A": "on=^", "P": "on=H"}, {}, {}),
        ("AP", {"A": "on=^", "P": "on=^"}, {}, {}),
        ("AfP", {}, {"obstacle": -1}, {}),
        ("AlP", {}, {"obstacle": -1}, {}),
        ("AP", {"P": "prone"}, {"target-prone": 2}, {}),
        ("AP", {"A": "inspired", "P": "intimidated"}, {"inspired": 1}, {"intimidated": -1}),
        ("AP", {"A": "intimidated", "P": "inspired"}, {"intimidated": -1}, {"inspired": 1}),
        ("AP", {"A": "wounds=3", "P": "wounds=1"}, {"wounds": -3}, {"wounds": -1}),
        ("QAP", {}, {"outnumbered": -1}, {}),
        ("APB\n.C.", {}, {}, {"outnumbered": -2}),
        ("APX", {}, {}, {"outnumbered": -1}),
        ("APfB", {}, {}, {"outnumbered": -1}),
        ("QAPB", {"Q": "prone", "B": "prone"}, {"outnumbered": -1}, {"outnumbered": -1}),
    ],
)
def test_each_melee_modifier_is_read_from_the_map_and_the_figures(drawing, told, attack, defence):
    preview = Sketch(drawing, opened=True, **told).attack_on("P")
    assert (modifiers(preview.attack), modifiers(preview.defence)) == (attack, defence)


def test_a_club_knocks_the_loser_prone():
    game = Sketch("AP", A="club").melee("P", *DOUBLE).use_weapon("P")
    assert (game["P"].prone, game["P"].wounds) == (True, 2)


def test_a_club_is_not_offered_against_someone_already_prone():
    assert Sketch("AP", A="club", P="prone").melee("P", 4, 2).asked == (0, "actions")


def test_a_blade_makes_three_wounds_in_all():
    assert Sketch("AP", A="blade").melee("P", *DOUBLE).use_weapon("P")["P"].wounds == 3


def test_a_weapon_is_for_a_double_only_and_may_be_declined():
    assert Sketch("AP", A="blade").melee("P", 4, 3).asked == (0, "actions")
    game = Sketch("AP", A="blade").melee("P", *DOUBLE).decline()
    assert (game["P"].wounds, game.asked) == (2, (0, "actions"))


def test_fists_follow_up_against_the_loser_for_free_and_without_the_extra_actions():
    game = Sketch("AP\n.Q", A="inspired", P="inspired").melee("P", 6, 1, extra=1)
    assert game.targets(do.UseWeapon) == {"P"}
    assert game.refusal(do.UseWeapon(game.ids["Q"])).rule == "weapons"
    (rolled,) = game.use_weapon("P", 4, 4).told(ev.AttackRolled)
    assert (rolled.attack.kind, modifiers(rolled.attack.attack)) == (
        "follow-up",
        {"inspired": 1, "outnumbered": -1},
    )
    assert (game["P"].wounds, game["A"].actions) == (3, 1)


def test_a_follow_up_can_be_lost_and_earns_neither_side_another():
    lost = Sketch("AP").melee("P", *DOUBLE).use_weapon("P", 1, 6)
    assert (lost["A"].wounds, lost.asked) == (2, (0, "actions"))
    won = Sketch("AP").melee("P", *DOUBLE).use_weapon("P", 4, 3)
    assert (won["P"].wounds, won.asked) == (4, (0, "actions"))


def test_a_blade_still_cuts_when_it_doubles_a_follow_up():
    game = Sketch("AP", P="blade").melee("P", *DOUBLE).use_weapon("P", 1, 6)
    assert game.use_weapon("A")["A"].wounds == 3


def test_a_chain_follows_up_against_any_enemy_in_sight_within_two_inches():
    game = Sketch("R.AP.\n..#.S\n..Q..", A="chain").melee("P", *DOUBLE)
    assert game.targets(do.UseWeapon) == {"P", "R"}


@pytest.mark.parametrize(("faces", "wounds"), [((4, 3), 1), ((1, 6), 0)])
def test_a_chain_s_target_out_of_contact_cannot_hurt_the_attacker(faces, wounds):
    game = Sketch("Q.AP", A="chain").melee("P", *DOUBLE).use_weapon("Q", *faces)
    assert (game["A"].wounds, game["Q"].wounds) == (0, wounds)


@pytest.mark.parametrize(
    ("weapon", "faces", "wounds", "prone"),
    [
        ("club", (), 2, True),
        ("blade", (), 3, False),
        ("chain", (4, 4), 3, False),
        ("fists", (4, 4), 3, False),
    ],
)
def test_a_defender_who_doubles_has_its_weapon_and_the_knockback(weapon, faces, wounds, prone):
    game = Sketch(".AP", P=weapon).melee("P", 1, 6)
    assert game.asked == (1, "weapons")
    assert game.use_weapon("A", *faces).asked == (1, "knockback")
    game.do(do.KnockBack())
    assert (game["A"].wounds, game["A"].prone, game.at("A"), game.asked) == (
        wounds,
        prone,
        (0, 0),
        (0, "actions"),
    )


def test_knockback_is_straight_away_and_ends_contact_without_a_roll():
    game = Sketch("A..\n.P.\n...").melee("P", *DOUBLE).decline().do(do.KnockBack())
    assert game.at("P") == (2, 2)
    assert game.offered(do.Move)


def test_knockback_may_be_declined_or_switched_off():
    assert Sketch("AP.").melee("P", *DOUBLE).decline().decline().at("P") == (1, 0)
    assert Sketch("AP.", knockback=False).melee("P", *DOUBLE).decline().asked == (0, "actions")


@pytest.mark.parametrize(
    ("drawing", "level"), [("AP", "."), ("AP#", "."), ("APQ", "."), ("APc", "."), ("APf.", "."), ("AP.", "^")]
)
def test_nobody_is_knocked_into_anything_or_over_an_edge(drawing, level):
    game = Sketch(drawing, A=f"on={level}", P=f"on={level}")
    assert game.melee("P", *DOUBLE).decline().asked == (0, "actions")


def test_fists_follow_up_first_and_knock_back_only_if_both_remain():
    game = Sketch("AP..Q").melee("P", *DOUBLE).use_weapon("P", 6, 1)
    assert (game["P"].where, game.asked) == ("out", (0, "actions"))


def test_two_doubles_in_a_row_ask_about_the_knockback_once():
    game = Sketch("AP.").melee("P", *DOUBLE).use_weapon("P", 4, 3)
    assert game.asked == (0, "knockback")
    assert game.decline().asked == (0, "actions")
