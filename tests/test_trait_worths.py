"""The simulation that prices Wild's traits finds worths that are planted in its games."""

from random import Random

import pytest

from benchmarks.wild_traits import Played, play, worths
from turfwar_rules.wild.game import GAME


def test_a_trait_is_priced_in_points_whatever_the_luck_and_the_scale_of_the_mission():
    rng, games = Random(0), []
    for mission, scale in [("rumble", 1), ("boombox", 3)] * 200:
        good, idle, points, luck = (rng.randint(-most, most) for most in (5, 5, 20, 30))
        margin = scale * (2 * (points + 3 * good) + luck + rng.gauss(0, 2))
        games.append(Played(mission, margin, luck, points, {("Good", "any"): good, ("Idle", "any"): idle}))
    found = worths(games, lambda _, kind: kind)
    assert (found["Good/any"].points, found["Idle/any"].points) == pytest.approx((3, 0), abs=0.1)
    assert 0 < found["Good/any"].error < 0.05


def test_a_game_sets_traits_and_an_extra_card_against_a_twin():
    game = play(0, 0, GAME.kit().maps[:1])
    assert game.points
    assert any(game.traits.values())
