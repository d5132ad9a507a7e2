from fractions import Fraction

import pytest

from turfwar_rules.wild.odds import chance_above, exact_wound_chance, hazard_chance, wound_chance

DEPTH = 6
"""Enumeration stops at this many tens, which leaves out one roll in a million."""


def exploding_die():
    return {10 * tens + face: 10.0 ** -(tens + 1) for tens in range(DEPTH) for face in range(1, 10)}


def test_an_even_fight_wounds_exactly_five_times_in_eleven():
    assert exact_wound_chance(0) == Fraction(5, 11)


def test_the_check_values_from_three_down_to_three_up():
    assert [round(100 * wound_chance(lead)) for lead in range(-3, 4)] == [24, 30, 37, 45, 55, 63, 70]


def test_the_odds_of_a_wound_match_enumeration():
    die = exploding_die().items()
    for lead in range(-25, 26):
        counted = sum(p * q for attack, p in die for dodge, q in die if attack + lead > dodge)
        assert wound_chance(lead) == pytest.approx(counted, abs=3e-6), lead


def test_the_odds_of_a_hazard_match_enumeration():
    for lead in range(-12, 22):
        counted = sum(
            p / 10 for face in range(1, 11) for dodge, p in exploding_die().items() if dodge < face + lead
        )
        assert hazard_chance(lead) == pytest.approx(counted, abs=2e-6), lead


def test_the_odds_of_one_die_match_enumeration():
    die = exploding_die().items()
    for total in range(-2, 35):
        assert chance_above(total) == pytest.approx(sum(p for face, p in die if face > total), abs=2e-6), (
            total
        )
