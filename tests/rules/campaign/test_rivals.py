from random import Random

import pytest

from tests.rules.campaign.stage import (
    fighter,
    give,
    ids,
    next_night,
    order,
    report,
    send_all,
    set_fighter,
    set_gang,
    staged,
)
from turfwar_rules.campaign import rivals
from turfwar_rules.campaign.commands import Advance, HandOver, Order, Recruit, Reply, Treat
from turfwar_rules.campaign.gangs import PROMOTION
from turfwar_rules.campaign.levels import level_at
from turfwar_rules.campaign.planning import MINDS, Planner

EXPERTS = ("expert",) * 4


def wish(season, seat=0):
    return rivals.decide(season.view(seat), Random(1))


def hemmed_in():
    """Seat 0 has no cash, and is beside a like block of seat 1's and of seat 3's."""
    season = staged(kinds=EXPERTS)
    set_gang(season, 0, cash=0)
    give(season, 0, 2, 7)
    give(season, 2, 3, 11)
    give(season, 3, 10)
    return season


def test_it_takes_the_block_that_makes_its_combo():
    assert wish(hemmed_in()) == Order("take", 3)


@pytest.mark.parametrize("victim", [1, 3])
@pytest.mark.parametrize("motive", ["rep", "feud"])
def test_it_turns_on_the_leader_and_on_an_old_enemy(victim, motive):
    season = staged(kinds=EXPERTS)
    give(season, 1, 7)
    give(season, 3, 10)
    set_gang(season, 2, rep=5)
    before = [Planner(season.scene, 0, MINDS["normal"]).worth(Order("take", block)) for block in (7, 10)]
    if motive == "rep":
        set_gang(season, victim, rep=7)
    else:
        set_gang(season, 0, feuds=tuple(8 if seat == victim else 0 for seat in range(4)))
    after = [Planner(season.scene, 0, MINDS["normal"]).worth(Order("take", block)) for block in (7, 10)]
    assert [new > old for old, new in zip(before, after, strict=True)] == [victim == 1, victim == 3]


def test_a_feud_grows_with_each_attack_and_cools():
    season = staged()
    order(season, a=Order("raid", 3), c=Order("raid", 8))
    report(season, 0, winners=(0,))
    report(season, 1, winners=(1,))
    assert season.scene.gangs[1].feuds == (4, 0, 2, 0)
    next_night(season)
    order(season)
    assert season.scene.gangs[1].feuds == (3, 0, 1, 0)


def test_at_dusk_it_advances_then_mends_its_leader_then_fills_its_ranks():
    season = staged(kinds=EXPERTS)
    set_gang(season, 0, cash=40)
    set_fighter(season, 0, health="out")
    set_fighter(season, 1, health="gone")
    set_fighter(season, 2, choices=("Doorman", PROMOTION), advances=1)
    done = []
    while not isinstance(command := wish(season), Order):
        season.submit(0, command)
        done.append(command)
    assert done[:2] == [Advance(2, PROMOTION), Treat(0)]
    assert isinstance(done[2], Recruit)
    assert fighter(season, 2).card == "Warchief"


@pytest.mark.parametrize(("crippled", "accept"), [(False, True), (True, False)])
def test_it_refuses_a_sit_down_over_its_combo_from_a_gang_that_it_would_beat(crippled, accept):
    season = staged(kinds=("human", "normal", "human", "human"))
    give(season, 1, 1, 2)
    for number in ids(season, 0)[1:] if crippled else ():
        set_fighter(season, number, health="out")
    order(season, a=Order("sit-down", 1), b=Order("take", 13))
    assert wish(season, 1) == Reply(0, accept)


@pytest.mark.parametrize(
    ("rival", "played", "handed_over"),
    [
        ("easy", "easy", ["normal", "easy"]),
        ("normal", "normal", ["normal"] * 2),
        ("hard", "hard", ["normal", "hard"]),
        ("expert", "expert", ["normal", "hard"]),
    ],
)
def test_handing_a_fight_over_does_not_dodge_the_difficulty(rival, played, handed_over):
    season = staged(kinds=("human", rival, "human", "human"))
    order(season, a=Order("raid", 3))

    def levels():
        (fight,) = send_all(season)
        return [level_at(season.scene, fight, side) for side in fight.sides]

    assert levels() == ["human", played]
    season.submit(0, HandOver(0))
    assert levels() == handed_over


def test_equals_do_not_search_when_nobody_watches_but_they_do_against_the_locals():
    season = staged(kinds=EXPERTS)
    order(season, a=Order("raid", 3), c=Order("take", 22))
    levels = [[level_at(season.scene, fight, side) for side in fight.sides] for fight in send_all(season)]
    assert levels == [["normal", "normal"], ["hard", "normal"]]


def test_it_raids_a_combo_that_it_cannot_reach_and_lies_low_over_its_own():
    season = staged(kinds=EXPERTS)
    give(season, 1, 1, 2, 7)
    give(season, 3, 11)
    assert [wish(season, seat).kind for seat in (3, 1)] == ["raid", "lie-low"]
