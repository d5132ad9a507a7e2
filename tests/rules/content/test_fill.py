from random import Random

import pytest
from msgspec.structs import replace

from turfwar_rules.content.gangs.fill import fill
from turfwar_rules.content.gangs.lists import verdict_on
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import Refusal
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_rules.mean.gang import Member
from turfwar_rules.wild.gang import Gang as WildGang
from turfwar_rules.wild.gang import muster

CARDS = Library().cards


@pytest.mark.parametrize("points", [100, 300])
@pytest.mark.parametrize("cards", [(), ("Goths",), ("Don", "Dave"), ("Maggie", "Skinheads")])
def test_filling_a_wild_list_keeps_it_spends_the_points_and_takes_every_free_event(cards, points):
    full = fill(WildGang(name="x", cards=cards, points=points), CARDS("wild"), Random(1))
    verdict = verdict_on(full, CARDS("wild"))
    assert not verdict.problems
    assert verdict.points > points - 5
    assert set(cards) <= set(full.cards)
    assert muster(full, CARDS("wild")).free_events == len(full.cards)


def test_filling_brings_what_an_ally_needs():
    gang = WildGang(name="x", points=150, leader="Don", cards=("Don", "Goths"))
    full = fill(gang, CARDS("wild"), Random(1))
    assert (full.leader, full.cards[:2]) == ("Don", gang.cards)
    assert not verdict_on(full, CARDS("wild")).problems


def test_filling_a_mean_list_adds_one_boss_and_new_names():
    gang = MeanGang(name="x", figures=(Member("Tar", "punk", "club"),))
    full = fill(gang, CARDS("mean"), Random(1))
    verdict = verdict_on(full, CARDS("mean"))
    assert not verdict.problems
    assert verdict.points > 90
    assert full.figures[0] == gang.figures[0]
    assert len({member.name for member in full.figures}) == len(full.figures)


def test_filling_stops_at_35_figures():
    assert len(fill(MeanGang(name="x", points=10_000), CARDS("mean"), Random(1)).figures) == 35


@pytest.mark.parametrize(
    ("change", "cause"), [({"points": 19}, "drop 1"), ({"cards": ("Don", "Dn")}, 'no card named "Dn"')]
)
def test_a_list_that_adding_cannot_mend_is_refused(change, cause):
    gang = replace(WildGang(name="x", leader="Don", cards=("Don",)), **change)
    with pytest.raises(Refusal, match=cause):
        fill(gang, CARDS("wild"), Random(1))
