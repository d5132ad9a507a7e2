"""Fighting, throwing and strays. Faces come in order: the attacker's, the defender's, then a stray's."""

import pytest

from tests.rules.wild.sketch import Sketch
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import Modifier

TOUGH = {"wounds": 3}


@pytest.mark.parametrize(
    ("attack", "dodge", "left"), [(5, 5, 2), (4, 5, 3), (1, 9, 3)], ids=["more", "tie", "less"]
)
@pytest.mark.parametrize(("drawing", "kind"), [(".EP.", "fight"), ("E.P.", "throw")])
def test_skill_and_a_d10_must_beat_dodge_and_a_d10_and_the_defender_does_no_harm(
    drawing, kind, attack, dodge, left
):
    game = Sketch(drawing, E={kind: 3}, P={"dodge": 2, "fight": 9, **TOUGH}).stay()
    getattr(game, kind)("P", attack, dodge)
    assert (game["P"].wounds, game["E"].wounds) == (left, 1)


def test_a_fight_needs_base_contact():
    assert Sketch("E.P").stay().refusal(do.Fight(1)).rule == "fighting"


@pytest.mark.parametrize(
    ("drawing", "touching"), [(".E. \n ..P", True), (".E# \n ..P", True), (".E# \n .#P \n ...", False)]
)
def test_contact_is_diagonal_too_but_not_between_two_wall_corners(drawing, touching):
    assert (do.Fight(1) in Sketch(drawing).stay().legal) == touching


def test_friends_cannot_be_attacked_and_every_other_seat_is_an_enemy():
    game = Sketch("PEX \n .F.").stay()
    assert game.legal == [do.Fight(game["P"].id), do.Fight(game["X"].id), do.Pass()]
    assert game.refusal(do.Fight(game["F"].id)).rule == "attacking"


def test_a_figure_may_fight_after_running_without_penalty():
    assert Sketch("E....P", E={"fight": 2}).move(4).attack_on("P").attack.bonus == 2


@pytest.mark.parametrize(
    ("drawing", "support"),
    [(".EP. \n F...", 0), (".EP. \n .F..", 1), (".EPG \n .F..", 2), (".EPG \n .FH.", 2)],
)
def test_each_friend_touching_the_defender_adds_one_up_to_two(drawing, support):
    assert Sketch(drawing).stay().attack_on("P").attack.bonus == support


def test_support_comes_only_from_the_attackers_own_seat_and_faction():
    assert Sketch(".EPF \n .QX.", F={"faction": "goth"}).stay().attack_on("P").attack.bonus == 0
    allies = Sketch(".EPF \n .G..", E={"faction": "goth"}, F={"faction": "goth"})
    assert allies.stay().attack_on("P").attack.bonus == 1


def test_a_throw_gets_no_support():
    assert Sketch("E.PF").stay().attack_on("P").attack.bonus == 0


def test_a_throw_carries_the_throwers_move_in_inches():
    game = Sketch("E..PQ \n ..R.. \n ..T.. \n ...U.", E={"move": 3}).stay()
    assert game.legal == [*(do.Throw(game[letter].id) for letter in "PRT"), do.Pass()]
    assert 'is 4" away' in game.refusal(do.Throw(game["Q"].id)).message


def test_a_figure_that_ran_may_not_throw():
    assert "ran" in Sketch("E....P \n ...d..").move(3).refusal(do.Throw(1)).message


def test_a_figure_that_walked_throws_at_minus_one():
    throw = Sketch("E..P", E={"throw": 3}).move(1).attack_on("P").attack
    assert throw.modifiers == (Modifier("throw", 3), Modifier("moved", -1))


def test_a_figure_touching_an_enemy_may_not_throw_at_anyone():
    game = Sketch("Q.EP").stay()
    assert "in contact" in game.refusal(do.Throw(game["Q"].id)).message
    assert "in contact" in game.refusal(do.Throw(game["P"].id)).message


def test_a_figure_may_step_out_of_contact_and_throw():
    assert Sketch(".EP").move(0).attack_on("P").attack.bonus == -1


def test_a_wall_blocks_a_throw():
    assert Sketch("dE#P \n ....").stay().refusal(do.Throw(1)).rule == "sight"


@pytest.mark.parametrize("between", "cdF")
def test_figures_and_low_obstacles_give_no_cover(between):
    attack = Sketch(f".E{between}P").stay().attack_on("P")
    assert (attack.attack.bonus, attack.dodge.bonus) == (0, 0)


def test_there_is_no_ammunition_to_run_out():
    game = Sketch("E.P", P={"wounds": 6})
    for _ in range(5):
        game.stay().throw("P", 5, 4).until("E")
    assert game["P"].wounds == 1


@pytest.mark.parametrize(("drawing", "kind"), [(".EP.", "fight"), ("E.P.", "throw")])
def test_every_natural_ten_is_rolled_again_and_added_for_both_sides(drawing, kind):
    game = getattr(Sketch(drawing, P=TOUGH).stay(), kind)("P", 10, 10, 10, 2, 10, 9)
    attack = game.told(ev.AttackResolved)[0].attack
    assert (attack.attack.total, attack.dodge.total) == (32, 19)


def test_a_ten_made_with_modifiers_is_not_natural():
    game = Sketch(".EP.", E={"fight": 1}, P=TOUGH).stay().fight("P", 9, 1)
    assert game.told(ev.AttackResolved)[0].attack.attack.faces == (9,)


@pytest.mark.parametrize(("face", "strays"), [(5, False), (6, True), (10, True)])
def test_a_miss_strays_on_a_plain_d10_of_six_or_more(face, strays):
    game = Sketch("E.PQ").stay().throw("P", 4, 9, face, *[1, 3] * strays)
    assert (game["Q"].where == "out") == strays


def test_a_tie_is_a_miss_and_can_stray():
    assert Sketch("E.PQ").stay().throw("P", 4, 4, 1).told(ev.StrayRolled) == [ev.StrayRolled(1, None)]


def test_nothing_strays_from_a_hit_a_fight_or_a_target_that_stands_alone():
    assert not Sketch("E.PQ").stay().throw("P", 5, 4).told(ev.StrayRolled)
    assert not Sketch(".EPQ").stay().fight("P", 1, 9).told(ev.StrayRolled)
    assert not Sketch("E.P.Q").stay().throw("P", 1, 9).told(ev.StrayRolled)


@pytest.mark.parametrize(("pick", "victim", "score"), [(1, "F", 0), (2, "Q", 10)])
def test_a_stray_picks_friend_or_enemy_at_random_and_a_friend_scores_nothing(pick, victim, score):
    game = Sketch(".EFPQ").stay().throw("P", 4, 9, 6, pick, 3)
    assert [letter for letter in "EFPQ" if game[letter].where == "out"] == [victim]
    assert game.scene.scores == (score, 0)


@pytest.mark.parametrize(("dodge", "left"), [((4,), 2), ((5,), 3), ((10, 1), 3)], ids=["lower", "tie", "ten"])
def test_the_new_defender_dodges_the_throws_full_total_and_it_never_strays_again(dodge, left):
    game = Sketch("E..PQR", E={"throw": 3}, Q={"dodge": 1, **TOUGH}).move(1).throw("P", 4, 9, 6, 1, *dodge)
    assert (game["Q"].wounds, len(game.told(ev.StrayRolled))) == (left, 1)
