"""The draw and the table, with no club."""

from collections import Counter
from itertools import combinations

import pytest

from turfwar_rules.host.leagues.draw import bracket, next_in_bracket, round_robin, rounds_needed
from turfwar_rules.host.leagues.state import Fixture, State
from turfwar_rules.host.leagues.table import champion, goes_through, table
from turfwar_rules.storage.league_log import Verdict


@pytest.mark.parametrize("size", [2, 3, 4, 5, 6, 7, 16, 31, 32])
def test_a_round_robin_pairs_everyone_once_with_even_seats_and_byes(size):
    rounds = round_robin(range(size))
    assert len(rounds) == rounds_needed("round-robin", size)
    for pairs in rounds:
        assert sorted(side for pair in pairs for side in pair if side is not None) == [*range(size)]
    played = [pair for pairs in rounds for pair in pairs if pair[1] is not None]
    assert sorted(tuple(sorted(pair)) for pair in played) == [*combinations(range(size), 2)]
    first_seats = Counter(home for home, _ in played)
    assert {first_seats[each] for each in range(size)} <= {(size - 1) // 2, size // 2}


@pytest.mark.parametrize("size", [2, 3, 5, 8, 13, 32])
def test_a_bracket_gives_byes_to_the_best_and_keeps_them_apart(size):
    pairs, rounds = bracket(range(size)), 1
    assert sorted(home for home, away in pairs if away is None) == [*range(2 * len(pairs) - size)]
    while len(pairs) > 1:
        through = [min(side for side in pair if side is not None) for pair in pairs]
        assert sorted(through) == [*range(len(pairs))]
        pairs, rounds = next_in_bracket(through), rounds + 1
    assert (pairs, rounds) == (((0, 1),), rounds_needed("knockout", size))


def beat(winner, loser, scores=(1, 0), how="played"):
    return Fixture((winner, loser), verdict=Verdict(how, (winner,), scores))


def order(*fixtures, seeds=(1, 2, 3), withdrawn=()):
    state = State(seeds, (fixtures,), 1, frozenset(withdrawn))
    return [row.entrant for row in table(state, "round-robin")]


def test_a_tie_goes_first_to_the_game_between_those_tied():
    games = beat(2, 1), beat(1, 3, (90, 0)), beat(1, 4), beat(2, 3), beat(4, 2), beat(3, 4)
    assert order(*games, seeds=(1, 2, 4, 3)) == [2, 1, 3, 4]


def test_then_to_fewer_forfeits_then_the_margin_and_then_the_seeding():
    assert order(beat(1, 2, (90, 0)), beat(2, 3), beat(3, 1, how="forfeit")) == [3, 2, 1]
    assert order(beat(1, 2), beat(2, 3, (5, 0)), beat(3, 1, (9, 0))) == [2, 3, 1]
    assert order(beat(1, 2), beat(2, 3), beat(3, 1), seeds=(3, 1, 2)) == [3, 1, 2]


def test_conceding_from_ahead_earns_no_margin():
    state = State((1, 2), ((beat(1, 2, (0, 50), "conceded"),),), 1)
    assert [row.margin for row in table(state, "round-robin")] == [0, 0]


def test_a_draw_is_a_point_each_and_a_bye_is_nothing():
    drawn, bye = (
        Fixture((1, 2), verdict=Verdict("played", (1, 2))),
        Fixture((3,), verdict=Verdict("bye", (3,))),
    )
    state = State((2, 3, 1), ((drawn, bye),), 1)
    rows = table(state, "round-robin")
    assert [(row.entrant, row.played, row.points) for row in rows] == [(2, 1, 1), (1, 1, 1), (3, 0, 0)]
    assert goes_through(state, drawn, drawn.verdict) == 2


def test_whoever_has_left_is_last_and_nobody_wins_without_turning_up():
    assert order(beat(1, 2), beat(1, 3), beat(3, 2), withdrawn=[1]) == [3, 2, 1]
    empty = State((1, 2), ((Fixture((1, 2), verdict=Verdict("forfeit", (), through=1)),),), 1)
    assert (champion(empty, "round-robin"), champion(empty, "knockout")) == (None, None)
