"""Dusk, crews, injuries and growth."""

import pytest

from tests.rules.campaign.stage import (
    fighter,
    give,
    ids,
    news,
    next_night,
    order,
    refused,
    report,
    send_all,
    set_fighter,
    set_gang,
    staged,
)
from turfwar_rules.campaign import crews, odds
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.commands import Advance, Buy, Dismiss, Order, Recruit, Send, Treat
from turfwar_rules.campaign.fights import Blow
from turfwar_rules.campaign.gangs import PROMOTION

GAMES = ("wild", "mean")
BOSS, CHIEF, PUNK = 0, 1, 2
"""Of seat 0, in Mean."""


def brawl(game="mean", **staging):
    """Seat 0 is about to attack seat 1, which is busy elsewhere and so does not lie low."""
    season = staged(game, **staging)
    give(season, 1, 2)
    return season


def fight(season, *blows, crew=None, **facts):
    """Each blow is a victim and whoever felled it."""
    order(season, a=Order("take", 2))
    if crew is not None:
        season.submit(0, Send(0, tuple(crew)))
    facts.setdefault("winners", (1,))
    report(season, blows=tuple(Blow(victim, by, 1, 1) for victim, by in blows), **facts)


def test_a_recruit_costs_its_points_and_joins_once():
    season = staged()
    recruit = season.scene.gangs[0].recruits[0]
    price = season.scene.setup.rules.cost(recruit)
    set_gang(season, 0, cash=price - 1)
    refused(season, 0, Recruit(recruit.id), f"costs \\${price}")
    set_gang(season, 0, cash=99)
    season.submit(0, Recruit(recruit.id))
    assert (season.scene.gangs[0].members[-1], season.scene.gangs[0].cash) == (recruit, 99 - price)
    refused(season, 0, Recruit(recruit.id), "no such recruit")
    refused(season, 0, Recruit(season.scene.gangs[1].recruits[0].id), "no such recruit")


@pytest.mark.parametrize("game", GAMES)
def test_blue_brings_one_more_recruit_who_has_a_trait(game):
    with_blue, without = staged(game, gifts=("blue",)).scene.gangs[:2]
    assert [len(each.traits) for each in with_blue.recruits] == [0, 0, 1]
    assert len(without.recruits) == 2


def test_wild_recruits_are_of_the_gangs_own_faction():
    scene = staged("wild", gifts=("blue",)).scene
    faction = {card.name: getattr(card, "faction", None) for card in scene.setup.rules.cards}
    for gang in scene.gangs:
        assert {faction[each.card] for each in gang.recruits} == {faction[gang.fighters[0].card]}


def test_a_full_gang_must_dismiss_somebody_but_never_its_leader():
    season = staged()
    gang = season.scene.gangs[0]
    extras = tuple(type(gang.fighters[0])(500 + n, f"Extra {n}", "Wimp", "Club") for n in range(15))
    set_gang(season, 0, cash=99, fighters=gang.fighters + extras)
    refused(season, 0, Recruit(gang.recruits[0].id), "at most 20")
    refused(season, 0, Dismiss(BOSS), "leads the gang")
    refused(season, 1, Dismiss(PUNK), "no such fighter")
    season.submit(0, Dismiss(PUNK))
    season.submit(0, Recruit(gang.recruits[0].id))
    assert PUNK not in ids(season, 0)


def test_mean_sells_a_fighter_a_weapon_and_wild_the_gang_an_event_card():
    mean, wild = staged("mean"), staged("wild")
    mean.submit(0, Buy("Blade", BOSS))
    assert (fighter(mean, BOSS).weapon, mean.scene.gangs[0].cash) == ("Blade", 7)
    refused(mean, 0, Buy("Blade", BOSS), "already has")
    refused(mean, 0, Buy("Blade"), "no such fighter")
    card = wild.scene.gangs[0].wares[0]
    refused(wild, 0, Buy(card, 0), "whole gang")
    wild.submit(0, Buy(card))
    assert wild.scene.gangs[0].events[0] == card
    refused(wild, 0, Buy(card), "not on offer")


@pytest.mark.parametrize(("health", "left"), [("hurt", 4), ("out", 0)])
def test_the_doctor_makes_anyone_fit(health, left):
    season = staged()
    set_fighter(season, PUNK, health=health)
    season.submit(0, Treat(PUNK))
    assert (fighter(season, PUNK).health, season.scene.gangs[0].cash) == ("fit", left)
    refused(season, 0, Treat(PUNK), "needs no doctor")


def test_the_limit_rises_each_night_and_binds_a_crew():
    season = brawl()
    order(season)
    next_night(season)
    set_fighter(season, CHIEF, health="out")
    set_fighter(season, PUNK, card="Boss")
    set_fighter(season, 3, card="Boss")
    order(season, a=Order("take", 2))
    refused(season, 0, Send(0, (BOSS, PUNK, 3, 4)), "of 105 points")
    refused(season, 0, Send(0, (BOSS, CHIEF)), "out for the night")
    refused(season, 0, Send(0, (BOSS, BOSS)), "each of them once")
    refused(season, 0, Send(0, (ids(season, 1)[0],)), "your own fighters")
    refused(season, 0, Send(0, ()), "Somebody has to go")


def test_the_suggested_crew_leaves_the_hurt_at_home():
    season = brawl()
    set_fighter(season, CHIEF, health="hurt")
    (each,) = order(season, a=Order("take", 2))
    assert CHIEF not in crews.suggested(season.scene, each, 0)
    assert CHIEF in crews.suggested(season.scene, each, 0, risk_the_hurt=True)
    alone, whole = (odds.chances(season.scene, each, {0: crew})[0] for crew in ([BOSS], ids(season, 0)))
    assert alone < whole


@pytest.mark.parametrize("game", GAMES)
def test_hangers_on_make_up_a_crew_only_when_everyone_fit_goes(game):
    season = brawl(game)
    first, second, *others = ids(season, 0)
    for number in others:
        set_fighter(season, number, health="out")
    (each,) = order(season, a=Order("take", 2))
    crew = crews.lined_up(season.scene, each, 0, (second, first))
    assert [member.id for member in crew if member.id >= 0] == [first, second]
    assert 70 < crews.cost(season.scene.setup.rules, crew) <= 80
    assert len(crews.lined_up(season.scene, each, 0, (first,))) == 1


@pytest.mark.parametrize(
    ("was", "roll", "health", "scars"),
    [
        *[("fit", roll, "fit", 0) for roll in (1, 9)],
        *[("fit", roll, "hurt", 0) for roll in (10, 15)],
        *[("fit", roll, "out", 0) for roll in (16, 17)],
        *[("fit", roll, "hurt", 1) for roll in (18, 20)],
        ("hurt", 5, "hurt", 0),
        ("hurt", 6, "out", 0),
        ("hurt", 14, "hurt", 1),
        ("hurt", 15, "gone", 0),
    ],
)
def test_the_injury_tables(was, roll, health, scars):
    season = brawl()
    set_fighter(season, PUNK, health=was)
    fight(season, (PUNK, None), crew=ids(season, 0), dice=[roll])
    assert (fighter(season, PUNK).health, len(fighter(season, PUNK).scars)) == (health, scars)


@pytest.mark.parametrize("game", GAMES)
def test_nobody_who_went_out_fit_can_be_lost(game):
    assert "gone" not in staged(game).scene.setup.rules.tables.injuries


def test_a_third_scar_and_the_loss_of_the_last_fighter_count_as_out():
    season = brawl()
    set_fighter(season, PUNK, scars=("Flinch", "One Eye"))
    fight(season, (PUNK, None), dice=[20])
    assert (fighter(season, PUNK).health, len(fighter(season, PUNK).scars)) == ("out", 2)
    season = brawl()
    set_fighter(season, BOSS, health="hurt")
    set_gang(season, 0, fighters=(fighter(season, BOSS),))
    fight(season, (BOSS, None), crew=[BOSS], dice=[20])
    assert fighter(season, BOSS).health == "out"


def test_a_clinic_rolls_twice_and_keeps_the_better():
    season = brawl(gifts=("pink",))
    victim = ids(season, 1)[1]
    fight(season, (victim, PUNK), dice=[20, 3])
    assert news(season, ev.Injured) == [ev.Injured(1, victim, 0, PUNK, (20, 3), "shaken", "fit")]


def test_a_fighter_who_falls_in_two_fights_rolls_once():
    season = brawl()
    order(season, a=Order("take", 2), d=Order("raid", 5))
    report(season, 0, blows=(Blow(BOSS, None, 1, 1),))
    report(season, 1, blows=(Blow(BOSS, None, 1, 1),))
    assert len(news(season, ev.Injured)) == 1
    assert (fighter(season, BOSS).fights, fighter(season, BOSS).falls) == (2, 2)


def test_rest_heals_a_step_and_fighting_does_not():
    season = brawl()
    for number, health in ((CHIEF, "out"), (PUNK, "hurt"), (3, "hurt")):
        set_fighter(season, number, health=health)
    fight(season, crew=(BOSS, PUNK))
    assert [fighter(season, number).health for number in (CHIEF, PUNK, 3)] == ["hurt", "hurt", "fit"]


@pytest.mark.parametrize(("gifts", "given"), [((), Order("lie-low")), (("pink",), Order("take", 13))])
def test_lying_low_or_a_clinic_heals_overnight(gifts, given):
    season = staged(gifts=gifts)
    patient = ids(season, 1)[1]
    set_fighter(season, patient, health="out")
    if order(season, b=given):
        report(season)
    assert fighter(season, patient).health == "fit"


def test_a_lost_leader_is_succeeded():
    season = brawl()
    set_fighter(season, BOSS, health="hurt")
    fight(season, (BOSS, None), crew=ids(season, 0), dice=[20])
    assert (season.scene.gangs[0].leader, fighter(season, CHIEF).card) == (CHIEF, "Boss")


def test_experience_comes_from_turning_up_take_outs_and_feats_win_or_lose():
    season = brawl()
    enemies = ids(season, 1)
    fight(season, (enemies[1], BOSS), (4, BOSS), crew=(BOSS, CHIEF, PUNK, 4), feats=(PUNK,) * 5)
    assert [fighter(season, number).experience for number in (BOSS, CHIEF, PUNK, 3)] == [3, 1, 3, 0]
    assert fighter(season, BOSS).takeouts == 1


def test_a_concession_teaches_nothing_and_those_in_contact_roll():
    season = brawl()
    fight(season, (ids(season, 1)[1], BOSS), conceded=(0,), caught=(PUNK,))
    assert fighter(season, BOSS).experience == 0
    assert PUNK in [event.fighter for event in news(season, ev.Injured)]


@pytest.mark.parametrize("game", GAMES)
def test_two_advances_a_night_each_a_choice_of_three_and_from_the_second_a_promotion(game):
    season = brawl(game)
    rules, (*_, first, second, third) = season.scene.setup.rules, ids(season, 0)
    for number, experience in ((first, 30), (second, 29), (third, 28)):
        set_fighter(season, number, experience=experience)
    order(season)
    assert [event.fighter for event in news(season, ev.AdvanceEarned)] == [first, second]
    next_night(season)
    rookie = fighter(season, first)
    assert len(set(rookie.choices) - {PROMOTION}) == 3
    refused(season, 0, Advance(first, PROMOTION), "may take")
    season.submit(0, Advance(first, trait := rookie.choices[0]))
    refused(season, 0, Advance(first, trait), "no advance to take")
    assert rules.cost(fighter(season, first)) - rules.cost(rookie) == (rules.trait_cost(trait) + 1) // 2
    order(season)
    next_night(season)
    assert fighter(season, second).choices
    assert trait not in fighter(season, first).choices
    season.submit(0, Advance(first, PROMOTION))
    before, after = dict(rules.stats(rookie)), dict(rules.stats(fighter(season, first)))
    stat = "wounds" if game == "wild" else "rating"
    assert after[stat] > before[stat]


def test_a_grudge_is_born_of_a_fall_kept_until_it_is_settled_and_earns_a_nickname():
    season = brawl()
    _, villain, other, *_ = ids(season, 1)
    fight(season, (PUNK, villain))
    next_night(season)
    fight(season, (PUNK, other))
    assert fighter(season, PUNK).grudge == villain
    next_night(season)
    fight(season, (villain, PUNK))
    assert news(season, ev.GrudgeEnded) == [ev.GrudgeEnded(0, PUNK, 0, villain)]
    assert [(event.fighter, event.deed) for event in news(season, ev.Nicknamed)] == [(PUNK, "revenge")]
    assert fighter(season, PUNK).title == 'Minnow "Payback"'


def test_nobody_bears_a_grudge_against_a_local_a_friend_or_the_departed():
    season = staged()
    order(season, a=Order("take", 2))
    local = send_all(season)[0].sides[1].crew[0].id
    set_fighter(season, BOSS, grudge=(gone := ids(season, 1)[1]))
    set_fighter(season, gone, health="gone")
    report(season, blows=(Blow(PUNK, local, 1, 1), Blow(CHIEF, BOSS, 1, 1)))
    assert [fighter(season, number).grudge for number in (BOSS, CHIEF, PUNK)] == [None] * 3


@pytest.mark.parametrize("deed", ["giant-killer", "rampage", "errands", "last-standing", "survivor"])
def test_each_deed_earns_its_nickname(deed):
    season = brawl()
    enemies = ids(season, 1)
    set_fighter(season, PUNK, falls=3, scars=("Flinch",))
    blows = {
        "giant-killer": [(enemies[0], PUNK)],
        "rampage": [(enemy, PUNK) for enemy in enemies[1:4]],
        "last-standing": [(BOSS, None)],
        "survivor": [(PUNK, None)],
    }.get(deed, [])
    feats, winner = (PUNK,) * 3 if deed == "errands" else (), 0 if deed == "last-standing" else 1
    fight(season, *blows, crew=(BOSS, PUNK), feats=feats, winners=(winner,))
    assert [(event.fighter, event.deed) for event in news(season, ev.Nicknamed)] == [(PUNK, deed)]
