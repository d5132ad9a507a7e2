import pytest

from tests.rules.campaign.stage import (
    LIE_LOW,
    give,
    news,
    next_night,
    order,
    refused,
    report,
    send_all,
    set_gang,
    staged,
)
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign import orders, previews
from turfwar_rules.campaign.city import LOCALS, Turf
from turfwar_rules.campaign.commands import HandOver, Miss, NextNight, Order, Reply, Report, Send
from turfwar_rules.campaign.fights import Result


def targets(season, seat, kind):
    return {each.block for each in orders.open_orders(season.scene, seat) if each.kind == kind}


def standing(season):
    return [(gang.rep, gang.cash) for gang in season.scene.gangs]


def test_a_take_reaches_beside_the_turf_and_a_raid_two_blocks_but_never_a_home():
    season = staged()
    assert targets(season, 0, "take") == targets(season, 0, "sit-down") == {2, 7, 10, 11}
    assert targets(season, 0, "raid") == {3, 8, 15, 16}


@pytest.mark.parametrize(
    ("given", "saying"),
    [
        (Order("take", 3), "not beside your turf"),
        (Order("take", 1), "already yours"),
        (Order("take", 12), "closed until the last night"),
        (Order("downtown"), "closed until the last night"),
        (Order("raid", 4), "is a home"),
        (Order("raid", 2), "Only a rival's block"),
        (Order("raid", 18), "too far"),
        (Order("take", 25), "needs a block"),
        (Order("take", -1), "needs a block"),
        (Order("take"), "needs a block"),
        (Order("lie-low", 2), "names no block"),
        (Order("take", 2, inside_man=True), "green block"),
    ],
)
def test_an_order_that_breaks_a_rule_is_refused(given, saying):
    refused(staged(), 0, given, saying)


def test_a_gang_gives_one_order():
    season = staged()
    season.submit(0, LIE_LOW)
    refused(season, 0, Order("take", 2), "has been given")
    refused(season, 1, NextNight(), "not over yet")
    assert season.scene.waiting == (1, 2, 3)


def test_a_night_with_no_fight_goes_straight_to_dawn():
    season = staged()
    order(season)
    assert (season.scene.phase, standing(season)) == ("dawn", [(4, 16)] * 4)


@pytest.mark.parametrize(("winners", "holder"), [((0,), 0), ((1,), LOCALS), ((0, 1), LOCALS)])
def test_only_an_outright_win_takes_a_block(winners, holder):
    season = staged()
    order(season, a=Order("take", 2))
    report(season, winners=winners)
    assert season.scene.turf[2].holder == holder


def test_locals_are_fewer_and_their_fight_is_short():
    season = staged(gifts=("green",))
    (fight,) = order(season, b=Order("take", 2, inside_man=True))
    rules = season.scene.setup.rules
    assert (fight.mission, fight.turns, [side.points for side in fight.sides]) == ("tagging", 5, [100, 80])
    assert 60 < sum(map(rules.cost, fight.sides[1].crew)) <= 80


def test_a_mission_with_a_timetable_is_not_cut_short():
    (fight,) = order(staged("wild", gifts=("green",)), b=Order("take", 2, inside_man=True))
    assert (fight.mission, fight.turns) == ("boombox", 5)


def test_the_best_combo_scores_its_values_and_an_exxta_beside_it_doubles_them():
    season = staged()
    give(season, 0, 2, 3)
    order(season)
    assert news(season, ev.Scored)[0] == ev.Scored(0, 6 + 9, 6, (1, 2, 3), None, 9)
    next_night(season)
    give(season, 0, 7)
    order(season)
    assert news(season, ev.Scored)[0] == ev.Scored(0, 7 + 18, 7, (1, 2, 3), 7, 18)


def test_several_orders_on_a_block_make_one_fight_and_the_winners_order_takes_effect():
    for winner, turf in ((0, Turf(0)), (1, Turf(1, safe=True)), (2, Turf(1))):
        season = staged()
        give(season, 1, 7)
        give(season, 2, 13)
        (fight,) = order(season, a=Order("sit-down", 7), c=Order("raid", 7))
        assert [(side.seat, side.aim) for side in fight.sides] == [(0, "take"), (2, "raid"), (1, "hold")]
        assert (fight.kind, fight.stake, fight.mission) == ("take", 0, season.scene.setup.rules.tables.crowd)
        report(season, winners=(winner,))
        assert season.scene.turf[7] == turf


def test_a_raid_burns_for_a_dawn_takes_the_combos_rep_and_cash_and_cannot_be_repeated_at_once():
    season = staged()
    give(season, 1, 1, 2)
    set_gang(season, 1, cash=4)
    (fight,) = order(season, a=Order("raid", 2))
    assert (fight.mission, fight.turns, fight.sides[0].points) == ("smash", 6, 75)
    report(season)
    assert standing(season)[:2] == [(3 + 10, 10 + 10 + 5), (5, 0 + 7)]
    next_night(season)
    refused(season, 0, Order("raid", 2), "safe from raids")
    order(season)
    assert season.scene.gangs[1].rep == 5 + 15
    next_night(season)
    assert 2 in targets(season, 0, "raid")


def test_red_raids_reach_further_and_burn_for_two_dawns():
    season = staged(gifts=("red",))
    assert targets(season, 0, "raid") == {3, 8, 9, 15, 16, 21}
    order(season, a=Order("raid", 9))
    report(season)
    for rep in (3, 6, 10):
        assert season.scene.gangs[1].rep == rep
        next_night(season)
        order(season)


def test_transit_strikes_at_and_beside_any_teal_block_whose_combo_need_not_touch():
    season = staged(gifts=("teal",))
    assert 14 not in targets(season, 0, "take")
    give(season, 0, 10, 11)
    assert {9, 13, 14, 19} < targets(season, 0, "take")
    assert previews.preview(season.scene, 0, Order("take", 14)).combo.blocks == (10, 11, 14)


def test_gold_pays_and_a_burnt_block_gives_nothing():
    season = staged(gifts=("gold",))
    order(season, b=Order("raid", 1))
    report(season)
    paid = [event.cash for event in news(season, ev.Paid) if event.reason == "turf"]
    assert paid == [2 + 3, 2 + 4 + 3, 2 + 4, 2 + 4 + 3]


@pytest.mark.parametrize(("winner", "holder"), [(0, 0), (1, 1)])
def test_the_holder_keeps_a_sit_downs_stake_win_or_lose(winner, holder):
    season = staged()
    give(season, 1, 2)
    (fight,) = order(season, a=Order("sit-down", 2))
    assert (fight.stake, season.scene.waiting) == (9, (1,))
    refused(season, 0, Reply(0, accept=True), "not a sit-down that waits for your answer")
    report(season, winners=(winner,))
    assert season.scene.turf[2].holder == holder
    assert news(season, ev.Paid)[0] == ev.Paid(1, 0, 9, "stake")
    assert not news(season, ev.Fought | ev.Injured)


def test_a_stake_must_be_in_hand_and_is_paid_before_a_raid_can_take_it():
    season = staged()
    set_gang(season, 0, cash=8)
    refused(season, 0, Order("sit-down", 2), r"stakes \$9, and you have \$8")
    set_gang(season, 0, cash=9)
    order(season, a=Order("sit-down", 2), b=Order("raid", 1))
    report(season, 0)
    report(season, 1)
    assert [(each.seat, each.payer, each.cash) for each in news(season, ev.Paid)[:2]] == [
        (-1, 0, 9),
        (1, -1, 10),
    ]


def test_refusing_a_sit_down_costs_rep_and_makes_it_a_take():
    season = staged()
    give(season, 1, 2)
    set_gang(season, 1, rep=5)
    order(season, a=Order("sit-down", 2))
    season.submit(1, Reply(0, accept=False))
    (fight,) = season.scene.tonight.fights
    assert (fight.kind, fight.stake, fight.mission, season.scene.gangs[1].rep) == ("take", 0, "snitch", 3)
    assert fight.sides[1].edges == ("dug-in",)


@pytest.mark.parametrize(("lead", "edges"), [(7, ()), (8, ("underdog",))])
def test_the_underdog_has_an_edge_and_so_has_a_defender_who_lies_low(lead, edges):
    season = staged()
    set_gang(season, 1, rep=lead)
    fights = order(season, a=Order("raid", 3), b=Order("raid", 19), c=Order("raid", 21))
    assert [[side.edges for side in fight.sides] for fight in fights] == [
        [edges, ()],
        [(), edges],
        [(), ("dug-in",)],
    ]


@pytest.mark.parametrize(
    ("last", "tonight", "is_expected"),
    [
        (Order("take", 11), Order("take", 2), True),
        (Order("raid", 15), Order("raid", 2), True),
        (Order("take", 11), Order("raid", 2), False),
        (Order("sit-down", 11), Order("take", 2), False),
        (Order("take", 11), Order("take", 10), False),
    ],
)
def test_a_gang_is_dug_in_against_last_nights_order_and_the_locals_never(last, tonight, is_expected):
    season = staged()
    give(season, 1, 2)
    order(season, a=last)
    report(season, winners=(1,))
    next_night(season)
    fights = order(season, a=tonight, b=Order("take", 14))
    assert ("dug-in" in fights[0].sides[-1].edges) == is_expected


def test_the_police_thin_a_crew_from_the_third_night_running_until_the_order_changes():
    season, limits = staged(), []
    for kind in ("take", "take", "take", "take", "sit-down", "take"):
        (fight,) = order(season, a=Order(kind, 2))
        limits.append(fight.sides[0].points)
        report(season, winners=(1,))
        next_night(season)
    assert limits == [100, 105, 77, 80, 0, 125]


def test_a_refused_sit_down_is_not_an_expected_take():
    season = staged()
    give(season, 1, 2)
    order(season, a=Order("take", 11))
    report(season)
    next_night(season)
    order(season, a=Order("sit-down", 2), b=Order("take", 14))
    season.submit(1, Reply(0, accept=False))
    assert [side.edges for side in season.scene.tonight.fights[0].sides] == [(), ()]


def test_orders_are_missed_all_at_once_and_a_missed_call_is_accepted():
    season = staged()
    give(season, 1, 2)
    season.submit(0, Order("sit-down", 2))
    assert refused(season, None, Miss((1,)), "not the gangs") == "deadlines"
    season.submit(None, Miss((1, 2, 3)))
    refused(season, None, Miss((2,)), "not the gangs")
    season.submit(None, Miss((1,)))
    (fight,) = season.scene.tonight.fights
    assert (fight.kind, season.scene.players_of(fight), season.scene.waiting) == ("sit-down", [0], (0,))


def test_a_result_is_taken_once_and_only_for_a_fight_that_is_ready():
    season = staged()
    order(season, a=Order("take", 2), c=Order("take", 22))
    won = Report(1, 0, Result((0,), (1, 0), "Most points"))
    refused(season, None, won, "waiting for a crew")
    send_all(season)
    refused(season, 0, won, "Only a fight can give its result")
    refused(season, 0, Send(0, ()), "not waiting for your crew")
    refused(season, 1, HandOver(0), "not yours to hand over")
    season.submit(None, won)
    refused(season, None, won, "That fight is over")
    report(season, 1)
    next_night(season)
    order(season, a=Order("take", 7))
    send_all(season)
    refused(season, None, won, "another night")


@pytest.mark.parametrize(("reps", "prize"), [((9, 8, 0, 0), 4), ((40, 8, 0, 0), 33)])
def test_downtown_is_one_fight_for_all_and_worth_enough_for_second_place_to_win(reps, prize):
    season = staged(nights=2)
    order(season)
    for seat, rep in enumerate(reps):
        set_gang(season, seat, rep=rep)
    next_night(season)
    assert orders.open_orders(season.scene, 0) == [Order("downtown")]
    (fight,) = order(season)
    assert (len(fight.sides), season.scene.tonight.prize) == (4, prize)
    report(season, winners=(1,))
    assert season.scene.outcome.winners == (1,)
    assert season.scene.outcome.scores[1] == 8 + 4 + prize
    refused(season, 0, NextNight(), "season is over")


@pytest.mark.parametrize(("downtown", "winners"), [((1,), (1,)), ((2, 3), (0,)), ((0, 1), (0,))])
def test_a_tie_goes_to_the_winner_of_downtown_and_a_shared_win_divides_the_prize(downtown, winners):
    season = staged(nights=2)
    order(season)
    next_night(season)
    set_gang(season, 0, rep=8)
    order(season)
    report(season, winners=downtown)
    assert season.scene.outcome.winners == winners
    assert news(season, ev.DowntownWon)[0].rep == 4 // len(downtown)


def test_a_preview_gives_the_stake_that_winning_then_pays():
    season = staged()
    give(season, 0, 2)
    give(season, 1, 7)
    seen = previews.preview(season.scene, 0, Order("take", 3))
    assert (seen.gain, seen.loss, seen.combo.rep, seen.mission.id) == (10, 1, 9, "snitch")
    assert (0, 3) in [threat[:2] for threat in previews.threats(season.scene)]
    order(season, a=Order("take", 3))
    report(season)
    assert season.scene.gangs[0].rep == 5 + seen.gain
    next_night(season)
    raid = previews.preview(season.scene, 1, Order("raid", 2))
    assert (raid.loss, raid.breaks.blocks, raid.cash, raid.dawns) == (10, (1, 2, 3), 10, 1)


def test_by_default_a_player_plays_their_attack_and_the_defence_with_most_at_stake():
    season = staged()
    give(season, 0, 2, 3, 11)
    order(season, a=Order("take", 7), b=Order("take", 3), d=Order("take", 11))
    fights = season.scene.tonight.fights
    assert [fights[number].block for number in previews.worth_playing(season.scene, 0)] == [3, 7]
