"""Initiative, command dice, the order of play, and what leaders do with words."""

import pytest

from tests.rules.mean.sketch import Dice, Sketch, modifiers
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import control
from turfwar_rules.mean import events as ev
from turfwar_rules.street.grid import cells_of


def pools(game):
    """Each pool rolled, as its leader and its figures."""
    names = [figure.name for figure in game.scene.figures]
    return [
        (None if pool.leader is None else names[pool.leader], "".join(names[i] for i in pool.figures))
        for pool in (event.pool for event in game.told(ev.PoolRolled))
    ]


def test_the_highest_two_dice_go_first():
    assert control.roll_initiative([0, 1, 2], Dice([1, 6, 4, 4, 3, 3])).order == (1, 0, 2)


def test_only_tied_gangs_reroll_and_only_for_their_own_places():
    dice = Dice([2, 2, 3, 3, 1, 3, *(1, 1, 1, 1), *(5, 5, 6, 6)])
    assert control.roll_initiative([0, 1, 2], dice).order == (1, 2, 0)
    assert not dice.left


def test_a_gang_finishes_its_three_phases_and_initiative_is_rolled_every_turn():
    game = Sketch("A...P").end_phase()
    assert [(e.seat, e.phase) for e in game.told(ev.PhaseStarted)] == [
        (0, "morale"),
        (1, "command"),
        (1, "action"),
    ]
    game.end_phase(1, 1, 6, 6)
    assert (game.scene.turn, game.scene.order, game.asked) == (2, (1, 0), (1, "actions"))


@pytest.mark.parametrize(("die", "actions"), [(1, 1), (2, 1), (3, 1), (4, 2), (5, 2), (6, 3)])
def test_what_a_command_die_is_worth(die, actions):
    assert Sketch("A...P", command=[die])["A"].actions == actions


@pytest.mark.parametrize(
    ("rank", "drawing", "pooled"),
    [
        ("boss", "A.......B.P", True),
        ("boss", "A........BP", False),
        ("boss", "A.#.B.P", True),
        ("boss", "A.#..BP", False),
        ("warchief", "A...B.P", True),
        ("warchief", "A....BP", False),
        ("warchief", "A#B.P", True),
        ("warchief", "A#.BP", False),
        ("punk", "AB..P", False),
        ("boss prone", "A.......B.P", True),
        ("boss", "PA......B..", True),
    ],
)
def test_command_range_in_and_out_of_sight(rank, drawing, pooled):
    game = Sketch(drawing, A=rank, command=())
    assert (("A", "AB") in pools(game)) == pooled
    if rank != "punk":
        assert (game["B"].cell in cells_of(control.command_range(game.scene, game["A"]))) == pooled


def test_the_boss_pools_first_then_each_warchief_then_the_rest_alone():
    game = Sketch("A.......B...C....E.F....G.P", A="boss", B="warchief", E="warchief", command=())
    assert pools(game) == [("A", "AB"), ("B", "C"), ("E", "EF"), (None, "G")]


def test_the_boss_pools_first_wherever_he_stands_in_the_list():
    assert pools(Sketch("A.B.C.P", A="warchief", C="boss", command=())) == [("C", "ABC")]


def test_the_owner_hands_out_the_dice_from_the_best_down():
    game = Sketch("ABC..P", A="boss", command=[1, 6, 4])
    assert game.asked == (0, "command")
    game.do(do.Assign(game.ids["C"]))
    assert game.refusal(do.Assign(game.ids["C"])).rule == "command"
    game.do(do.Assign(game.ids["A"]))
    assert [game[letter].actions for letter in "ABC"] == [2, 1, 3]
    assert game.asked == (0, "activating")


def test_dice_of_the_same_worth_are_dealt_without_asking():
    assert Sketch("AB..P", A="boss", command=[4, 5]).asked == (0, "activating")


def test_a_lone_figure_cannot_have_a_die_from_the_pool():
    game = Sketch("AB.........C.P", A="boss", command=[6, 1])
    assert game.refusal(do.Assign(game.ids["C"])).rule == "command"
    assert game.do(do.Assign(game.ids["A"]), 5)["C"].actions == 2


def test_the_sensible_assignment_settles_the_pool_and_favours_those_in_a_fight():
    game = Sketch("A.B.CP", A="boss", command=[6, 4, 1])
    for command in control.sensible_assignment(game.scene):
        game.do(command)
    assert [game[letter].actions for letter in "ABC"] == [2, 1, 3]


def test_figures_act_one_at_a_time_in_any_order_and_spare_actions_are_lost():
    game = Sketch("A.B.C...P", B="actions=2", C="actions=1").activate("B")
    assert game.refusal(do.Activate(game.ids["A"])).rule == "actions"
    game.decline()
    assert game["B"].actions == 0
    assert game.refusal(do.Activate(game.ids["B"])).rule == "activating"
    assert game.refusal(do.Activate(game.ids["P"])).rule == "activating"


def test_ending_the_phase_gives_up_everyone_s_actions():
    game = Sketch("A.B...P", B="actions=2").end_phase()
    assert (game["A"].actions, game["B"].actions, game.asked) == (0, 0, (1, "actions"))


def test_inspiring_takes_two_actions_and_adds_one_in_melee():
    game = Sketch("A.BP", A="warchief actions=2", B="actions=1").activate("A").do(do.Inspire(1))
    assert game.spent == ("inspire", 2)
    assert modifiers(game.attack_on("P").attack) == {"inspired": 1}


def test_intimidating_takes_two_actions_and_takes_one_off_in_melee():
    game = Sketch("AP", A="boss").do(do.Intimidate(1))
    assert game.spent == ("intimidate", 2)
    assert modifiers(game.attack_on("P").defence) == {"intimidated": -1}


@pytest.mark.parametrize(
    ("leader", "drawing", "heard"),
    [
        ("boss", "A......BPQ", "BP"),
        ("warchief", "A..PBCQ", "BP"),
        ("boss", "A#BP", ""),
        ("boss actions=1", "AB.P", ""),
        ("punk", "AB.P", ""),
    ],
)
def test_a_leader_sways_another_figure_in_sight_and_range(leader, drawing, heard):
    game = Sketch(drawing, A=leader)
    assert (game.targets(do.Inspire), game.targets(do.Intimidate)) == (set(heard[:1]), set(heard[1:]))
    for command in (do.Inspire(0), do.Inspire(game.ids["P"]), do.Intimidate(game.ids["B"])):
        assert game.refusal(command).rule == "leaders"


def test_words_do_not_stack_and_opposites_cancel():
    game = Sketch("AP.B", A="boss", B="inspired", P="inspired intimidated")
    assert game.targets(do.Inspire | do.Intimidate) == set()
    assert game.attack_on("P").defence.bonus == 2


@pytest.mark.parametrize(("command", "letter"), [(do.Inspire(1), "B"), (do.Intimidate(2), "P")])
def test_words_last_until_the_leader_s_next_command_phase(command, letter):
    game = Sketch("AB..P", A="boss").do(command).end_phase().end_phase(1, 1, 6, 6)
    assert (game.scene.turn, game.scene.seat) == (2, 1)
    assert game[letter].inspired or game[letter].intimidated_by
    game.end_phase()
    assert not game[letter].inspired
    assert not game[letter].intimidated_by


def test_a_gang_that_has_left_the_map_intimidates_nobody():
    game = Sketch("A..P...X", A="boss").do(do.Intimidate(1)).concede(0)
    assert game["P"].intimidated_by == ()
