"""Morale tests, victory points and how a rumble ends."""

import pytest

from tests.rules.mean.sketch import Sketch
from turfwar_rules.mean import events as ev

TRIPLE = (6, 1)
"""For a Boss against anyone whom `DOOMED` describes."""
DOOMED = "wounds=5"


def rolled_for(game):
    return [(event.seat, len(event.rolls)) for event in game.told(ev.MoraleRolled)]


@pytest.mark.parametrize(("rank", "points"), [("boss", 6), ("warchief", 4), ("punk", 2), ("wimp", 0)])
def test_what_each_rank_scores(rank, points):
    assert Sketch("AP.Q", A="boss", P=f"{rank} {DOOMED}").melee("P", *TRIPLE).scene.scores == (points, 0)


def test_a_defender_scores_the_attacker_that_it_puts_out():
    assert Sketch("B.AP", P="boss").melee("P", 1, 6).scene.scores == (0, 2)


def test_the_boss_s_fall_brings_a_test_in_the_morale_phase_and_a_warchief_s_does_not():
    boss = Sketch("AP.QR", A="boss", P=f"boss {DOOMED}").melee("P", *TRIPLE)
    assert (boss.told(ev.Shaken), rolled_for(boss)) == ([ev.Shaken(1, "boss")], [])
    assert rolled_for(boss.end_phase(6, 6)) == [(1, 2)]
    assert rolled_for(Sketch("AP.QR", A="boss", P=f"warchief {DOOMED}").melee("P", *TRIPLE).end_phase()) == []


@pytest.mark.parametrize(("rank", "needed"), [("boss", 2), ("warchief", 3), ("punk", 4), ("wimp", 5)])
def test_each_figure_rolls_against_its_own_rank_and_flees_if_it_fails(rank, needed):
    game = Sketch("AP.QR", A="boss", P=f"boss {DOOMED}", Q=rank, R=rank).melee("P", *TRIPLE)
    game.end_phase(needed, needed - 1)
    assert (game["Q"].where, game["R"].where) == ("street", "fled")
    assert game.scene.scores[0] == 6 + game["R"].rank.victory_points // 2


def test_exactly_half_is_not_below_half():
    boss = "boss actions=1"
    game = Sketch("AP.BQ.CR.ES", A=boss, B=boss, C=boss, E=boss, **dict.fromkeys("PQRS", DOOMED))
    game.activate("A").melee("P", *TRIPLE).activate("B").melee("Q", *TRIPLE)
    assert game.scene.shaken == ()
    assert game.activate("C").melee("R", *TRIPLE).told(ev.Shaken) == [ev.Shaken(1, "losses")]


def test_a_gang_that_falls_below_half_by_flight_tests_in_the_next_morale_phase():
    game = Sketch("PA.QRST", A="boss", P=f"boss {DOOMED}").melee("P", *TRIPLE).end_phase(6, 6, 1, 1)
    assert (rolled_for(game), game.told(ev.Shaken)) == ([(1, 4)], [ev.Shaken(1, "flight")])
    game.end_phase(6, 1)
    assert (rolled_for(game), game.told(ev.Shaken), len(game.scene.gang(1))) == ([(1, 2)], [], 1)


def test_flight_that_leaves_half_brings_no_test_but_counts_as_lost():
    game = Sketch("PAQ.RST", A="boss", P=f"boss {DOOMED}", Q=DOOMED).melee("P", *TRIPLE).end_phase(6, 6, 6, 1)
    assert game.until(0, 2).scene.shaken == ()
    assert rolled_for(game.melee("Q", *TRIPLE, 6, 6)) == [(1, 2)]


def test_a_gang_tests_once_a_phase_however_many_causes_it_has():
    game = Sketch("AP.BQ.R", A="boss actions=1", B="boss actions=1", P=f"boss {DOOMED}", Q=DOOMED)
    game.activate("A").melee("P", *TRIPLE).melee("Q", *TRIPLE, 6)
    assert rolled_for(game) == [(1, 1)]


def test_every_gang_that_owes_a_test_takes_it_even_if_the_first_runs_away():
    doomed = f"boss {DOOMED} actions=1"
    game = Sketch("AP.BQ", A=doomed, B="warchief actions=1", P="warchief", Q=f"boss {DOOMED}")
    game.activate("A").melee("P", 1, 6).melee("Q", 6, 1, 1, 1)
    assert rolled_for(game) == [(0, 1), (1, 1)]
    assert (game.scene.pending.winners, game.scene.pending.scores) == ((0, 1), (8, 8))


def test_flight_scores_for_whoever_last_hurt_the_gang():
    game = Sketch("AP.Q..X", A="boss", P=f"boss {DOOMED}").melee("P", *TRIPLE).end_phase(1)
    assert game.told(ev.Fled) == [ev.Fled(game.ids["Q"], 0, 1)]
    assert (game.scene.scores, game.asked) == ((7, 0, 0), (2, "actions"))


def test_the_last_gang_standing_wins_whatever_the_points():
    game = Sketch("AQ.BP", A=f"warchief {DOOMED} actions=1", B="boss", P="wimp", Q="wimp")
    game.melee("Q", 1, 6).until(0, 2).melee("P", *TRIPLE).until(0, 3).move(2).until(0, 4)
    outcome = game.melee("Q", *TRIPLE).scene.pending
    assert (outcome.winners, outcome.scores, outcome.reason) == ((0,), (0, 4), "Last gang standing")


def test_after_the_last_turn_points_decide_and_a_tie_is_shared():
    outcome = Sketch("AP.Q", A="boss", P=DOOMED, turns=3).melee("P", *TRIPLE).finish()
    assert (outcome.winners, outcome.rounds) == ((0,), 3)
    assert Sketch("A.P", turns=1).finish().winners == (0, 1)


def test_a_gang_that_concedes_scores_nobody_anything_and_cannot_win():
    outcome = Sketch("AP.Q.X", A="boss", P=DOOMED, turns=1).melee("P", *TRIPLE).concede(0).finish()
    assert (outcome.winners, outcome.scores) == ((1, 2), (2, 0, 0))
