"""Shared campaigns: they need nobody to be connected, keep orders secret, and outlive a kill."""

import asyncio
import shutil
from contextlib import contextmanager
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.host.hosting import settle, until
from turfwar_rules import catalog
from turfwar_rules.campaign import crews, rivals
from turfwar_rules.campaign.commands import HandOver, Miss, Order, Report, Send
from turfwar_rules.campaign.fights import Result
from turfwar_rules.campaign.orders import LIE_LOW, open_orders
from turfwar_rules.core.errors import BadRequest, FileError, Refusal
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.club_seasons import BREATHER
from turfwar_rules.host.live_season import LiveSeason
from turfwar_rules.storage.server import FILE
from turfwar_rules.storage.shared_seasons import SeasonPlan
from turfwar_rules.storage.terms import DAY, HOUR, MINUTE, Timing

GANGS = catalog.load("mean").kit().gangs
PLAN = SeasonPlan("mean", 7, nights=4, gangs=2, level="easy", deadline=10 * MINUTE)
BY_DAYS = Timing("slow", DAY, timeout="stand-in")


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    monkeypatch.setattr("turfwar_rules.campaign.season.secrets.randbits", lambda bits: 11)


def owner(club, name):
    return club.person(name).owner


def gather(club, names=("ana", "bo"), **terms):
    first, *others = names
    number = club.lobby.seasons.open(owner(club, first), replace(PLAN, **terms), GANGS[0])
    for name, gang in zip(others, GANGS[1:], strict=False):
        club.lobby.seasons.join(owner(club, name), number, gang)
    return number


def enter(club, name):
    return club.lobby.seasons.enter(owner(club, name), 1)


def started(club, names=("ana", "bo"), **terms):
    club.lobby.seasons.start(owner(club, names[0]), gather(club, names, **terms))
    return [enter(club, name) for name in names]


def attack(member, kind):
    (seat,) = member.seats
    member.submit(seat, next(order for order in open_orders(member.scene, seat) if order.kind == kind))


def send(member, *, hand_over=False):
    (seat,) = member.seats
    for fight in member.scene.crews_owed(seat):
        member.submit(seat, Send(fight.number, crews.suggested(member.scene, fight, seat), hand_over))


async def at_a_raid(club, **terms):
    """Ana raids Bo, who lies low, and both have sent their crews."""
    ana, bo = started(club, **terms)
    attack(ana, "raid")
    bo.submit(1, LIE_LOW)
    send(ana)
    send(bo)
    fight = ana.scene.tonight.fights[0]
    await until(lambda: ana.game_of(fight))
    return ana, bo, ana.game_of(fight)


def sit(club, name, game):
    client = club.arrive(name)
    club.lobby.resume(game, client.person.owner).admit(client)
    return client


# Gathering.


async def test_members_join_and_whoever_opened_it_starts_it_with_rivals_in_the_other_seats(club):
    seasons, number = club.lobby.seasons, gather(club, ["ana"], gangs=3)
    with pytest.raises(BadRequest, match="second member"):
        seasons.start(owner(club, "ana"), number)
    assert [each.id for each in seasons.open_to(owner(club, "bo"))] == [number]
    seasons.join(owner(club, "bo"), number, GANGS[1])
    assert club.needs("ana") == ["Your campaign has enough members to start"]
    with pytest.raises(BadRequest, match="Only ana"):
        seasons.start(owner(club, "bo"), number)
    seasons.start(owner(club, "ana"), number)
    bosses = enter(club, "bo").scene.setup.bosses
    assert [(boss.name, boss.kind) for boss in bosses[:2]] == [("ana", "human"), ("bo", "human")]
    assert bosses[2].kind == "easy"
    assert club.needs("ana") == club.needs("bo") == ["Campaign, night 1: give your order"]
    with pytest.raises(BadRequest, match="started without you"):
        seasons.join(owner(club, "cy"), number, GANGS[2])


async def test_joining_is_refused_twice_over_the_limit_when_muted_and_with_an_illegal_list(open_club):
    club = open_club(campaigns=1)
    seasons, number = club.lobby.seasons, gather(club, ["ana"], gangs=4)
    gather(club, ["bo"])
    club.lobby.moderation.mute(club.arrive("ana"), owner(club, "cy"))
    for name, saying in (
        ("ana", "cannot join"),
        ("bo", "1 shared campaign, which is"),
        ("cy", "cannot join"),
    ):
        with pytest.raises(BadRequest, match=saying):
            seasons.join(owner(club, name), number, GANGS[1])
    with pytest.raises(Refusal, match="Boss"):
        seasons.open(owner(club, "di"), PLAN, replace(GANGS[0], figures=GANGS[0].figures[1:]))
    assert [len(each.members) for each in seasons.open_to(owner(club, "di"))] == [1, 1]


async def test_one_that_never_fills_starts_in_the_end_or_closes(open_club):
    club = open_club(offer_days=1)
    gather(club, ["ana", "bo"], gangs=3)
    gather(club, ["cy"])
    club.clock.advance(DAY + 1)
    assert club.needs("bo") == ["Campaign, night 1: give your order"]
    assert club.needs("cy") == ["Your campaign has closed: nobody joined it"]
    assert club.lobby.seasons.of(owner(club, "cy")).sound == []


# Secrets and seats.


async def test_an_order_reaches_nobody_else_until_all_are_in(club):
    ana, bo = started(club)
    listener = club.arrive("bo")
    before = bo.scene
    attack(ana, "raid")
    assert bo.scene == replace(before, ordered=(0,))
    assert (bo.view(1).order, listener.news) == (None, [])
    with pytest.raises(Refusal, match="secret"):
        bo.view(0)
    given = ana.view(0).order
    bo.submit(1, LIE_LOW)
    assert bo.scene.tonight.orders == (given, LIE_LOW)


async def test_nobody_acts_for_another_gang_or_for_the_server(club):
    ana, _, game = await at_a_raid(club)
    for seat, command in ((1, HandOver(0)), (0, Miss((1,), 0)), (0, Report(1, 0, Result((0,), (9, 0), "")))):
        with pytest.raises(Refusal):
            ana.submit(seat, command)
    with pytest.raises(BadRequest, match="not in that campaign"):
        enter(club, "cy")
    with pytest.raises(BadRequest, match="no campaign"):
        LiveSeason.resume(club.lobby, 1, owner(club, "ana"))
    assert ana.record_of(ana.scene.tonight.fights[0]) is None
    assert not club.lobby.games.table(game).terms.hints


# Deadlines.


async def test_a_missed_order_is_lie_low_and_a_missed_crew_goes_to_a_bot(club):
    ana, _ = started(club)
    attack(ana, "raid")
    club.clock.advance(PLAN.deadline - 1)
    assert ana.scene.phase == "dusk"
    club.clock.advance(2)
    assert ana.scene.tonight.orders[1] == LIE_LOW
    send(ana, hand_over=True)
    club.clock.advance(PLAN.deadline)
    await until(lambda: len(ana.scene.nights) == 2)
    night = ana.scene.nights[0]
    assert [(night.missed(seat), night.missed(seat, 0)) for seat in (0, 1)] == [(False, False), (True, True)]
    assert "You missed night 1's order, so your gang lay low." in club.needs("bo")


async def test_after_two_missed_orders_nobody_waits_until_they_give_one(club):
    ana, bo = started(club, nights=8)
    for _ in range(2):
        ana.submit(0, LIE_LOW)
        club.clock.advance(PLAN.deadline + 1)
    ana.submit(0, LIE_LOW)
    assert len(ana.scene.nights) == 4
    bo.submit(1, LIE_LOW)
    for _ in range(2):
        ana.submit(0, LIE_LOW)
    assert (len(ana.scene.nights), ana.scene.waiting) == (5, (1,))


async def test_downtime_costs_nobody(open_club):
    club = open_club()
    started(club)
    club.clock.advance(MINUTE)
    await club.kill()
    club = open_club(down_for=DAY)
    club.clock.advance(PLAN.deadline - 2 * MINUTE)
    assert enter(club, "ana").scene.waiting == (0, 1)


async def test_whoever_is_not_at_a_live_fight_by_the_deadline_gets_a_stand_in(club):
    ana, _, game = await at_a_raid(club)
    client = sit(club, "ana", game)
    club.clock.advance(PLAN.deadline + 1)
    assert [ana.scene.tonight.missed(seat, 0) for seat in (0, 1)] == [False, True]
    table = client.place
    while not table.finished:
        await until(lambda: table.finished or table.asked == 0)
        if not table.finished:
            client.move("easy")
    assert ana.scene.nights[0].fights[0].result.scores == table.table.pending.scores
    assert club.lobby.results.of(game).credited == {0: client.person.owner}


async def test_the_deadline_waits_for_somebody_who_is_playing_another_fight(club):
    ana, bo = started(club, deadline=MINUTE)
    attack(ana, "take")
    attack(bo, "raid")
    send(ana)
    send(bo)
    own, defence = sorted(ana.scene.tonight.fights, key=lambda fight: fight.kind == "raid")
    await until(lambda: ana.game_of(own) and ana.game_of(defence))
    client = sit(club, "ana", ana.game_of(own))
    club.clock.advance(3 * MINUTE)
    assert ana.scene.players_of(ana.scene.tonight.fights[defence.number]) == [1, 0]
    client.seat.concede()
    assert ana.time_left == BREATHER
    club.clock.advance(BREATHER + 1)
    assert all(ana.scene.tonight.missed(seat, defence.number) for seat in (0, 1))


async def test_a_slow_fight_has_its_own_clock_and_goes_to_bots_move_by_move(club):
    ana, _, game = await at_a_raid(club, fights=BY_DAYS, deadline=HOUR)
    club.clock.advance(DAY - HOUR)
    assert ana.scene.players_of(ana.scene.tonight.fights[0]) == [0, 1]
    for _ in range(2):
        club.clock.advance(DAY)
        await settle()
    await until(lambda: ana.scene.nights[0].rep)
    assert all(ana.scene.nights[0].missed(seat, 0) for seat in (0, 1))
    assert club.lobby.results.of(game).credited == {}


async def test_a_fight_that_is_handed_over_is_not_marked_as_missed(club):
    ana, bo, _ = await at_a_raid(club)
    ana.submit(0, HandOver(0))
    bo.submit(1, HandOver(0))
    await until(lambda: len(ana.scene.nights) == 2)
    assert not any(ana.scene.nights[0].missed(seat, 0) for seat in (0, 1))
    assert club.needs("ana") == ["Campaign, night 2: give your order"]


async def test_whoever_sits_down_at_a_live_fight_calls_the_others_to_it(club):
    _, _, game = await at_a_raid(club)
    bo = club.arrive("bo")
    ana = sit(club, "ana", game)
    assert [notice.text for notice in bo.news] == ["ana is at the table for your fight."]
    ana.place.admit(bo)
    assert ana.news == []


# Leaving.


async def test_a_deleted_members_gang_goes_to_a_bot_and_the_last_to_leave_closes_it(club):
    ana, _, game = await at_a_raid(club, gangs=2)
    Accounts(club.lobby, None).delete(owner(club, "bo"), "Goodbye.")
    club.lobby.games.forfeit(game, 0, "player")
    await until(lambda: len(ana.scene.nights) == 2)
    assert ana.scene.waiting == (0,)
    attack(ana, "take")
    send(ana)
    await settle()
    club.lobby.seasons.leave(owner(club, "ana"), 1)
    store = club.lobby.store
    assert [store.rows(f"SELECT * FROM {table}") for table in ("seasons", "shared_seasons")] == [[], []]
    assert (store.games(owner(club, "ana"), finished=False), club.lobby.seasons.time_left(1)) == ([], None)
    with pytest.raises(Refusal, match="not yours"):
        ana.submit(0, LIE_LOW)


async def test_linked_accounts_keep_both_gangs(club):
    started(club)
    Accounts(club.lobby, None).store.merge(owner(club, "bo"), owner(club, "ana"), lambda: None)
    both = enter(club, "ana")
    for seat in both.seats:
        both.submit(seat, LIE_LOW)
    assert len(both.scene.nights) == 2


@pytest.mark.parametrize(
    "damage",
    ["UPDATE shared_seasons SET plan = 'x' WHERE id = 1", "DELETE FROM season_entries WHERE season = 1"],
)
async def test_a_damaged_one_is_reported_holds_up_no_other_and_can_be_left(open_club, damage):
    club = open_club()
    gather(club)
    gather(club)
    club.lobby.store.write(damage)
    await club.kill()
    club = open_club()
    club.clock.advance(PLAN.deadline + 1)
    with pytest.raises(FileError, match="campaign 1"):
        enter(club, "ana")
    assert len(club.lobby.seasons.enter(owner(club, "ana"), 2).scene.nights) == 2
    club.lobby.seasons.leave(owner(club, "ana"), 1)
    own, damaged = club.lobby.seasons.of(owner(club, "ana"))
    assert ([each.id for each in own], damaged) == ([2], {})


async def test_a_deadline_that_cannot_be_stored_is_tried_again(club):
    ana, _ = started(club)
    store = club.lobby.store
    store.write("CREATE TRIGGER full BEFORE INSERT ON season_entries BEGIN SELECT raise(ABORT, 'full'); END")
    club.clock.advance(PLAN.deadline + 1)
    assert len(ana.scene.nights) == 1
    store.write("DROP TRIGGER full")
    club.clock.advance(ana.time_left + 1)
    assert len(ana.scene.nights) == 2


# Kills.


class Killed(asyncio.CancelledError):
    """No task reports it, and no handler catches it."""


def doom(store):
    """Nothing more is stored after the next write to a season, its fights or its deadline."""
    whole = store.transaction
    watched = """SELECT (SELECT count(*) FROM season_entries), (SELECT count(*) FROM season_fights),
        (SELECT count(*) FROM stand_ins), (SELECT count(*) FROM results), moment FROM shared_seasons"""
    store.dead = False

    @contextmanager
    def transaction(*, write=False):
        if store.dead:
            raise Killed
        if not write or store._connection.in_transaction:
            with whole(write=write) as db:
                yield db
            return
        with whole(write=True) as db:
            before = db.execute(watched).fetchall()
            yield db
            store.dead = db.execute(watched).fetchall() != before

    store.transaction = transaction


async def play_alone(club):
    """Ana gives orders and sends crews but never comes to a table. Bo never comes at all."""
    ana = enter(club, "ana")
    while ana.scene.phase != "over":
        if 0 in ana.scene.waiting:
            command = rivals.decide(ana.view(0), Random(1))
            if isinstance(command, Order) and not ana.scene.is_last_night:
                attack(ana, "raid")
            else:
                ana.submit(0, command)
            continue
        await settle()
        if club.lobby.store.dead:
            raise Killed
        if not club.lobby._tasks and 0 not in ana.scene.waiting:
            club.clock.advance(ana.time_left or 0)
    return ana.scene


async def test_a_kill_at_each_step_changes_nothing(tmp_path, open_club):
    club = open_club()
    started(club, nights=2)
    (tmp_path / "calm").mkdir()
    calm = type(club)(tmp_path / "calm", club.lobby.limits)
    started(calm, nights=2)
    calm.lobby.store.dead = False
    expected, kills = await play_alone(calm), 0
    await calm.close()
    while True:
        doom(club.lobby.store)
        try:
            scene = await play_alone(club)
            break
        except Killed:
            kills += 1
            del club.lobby.store.transaction
            await club.kill()
            club = open_club(down_for=HOUR)
    del club.lobby.store.transaction
    assert scene == expected
    assert kills > 12
    assert club.needs("bo")[0].startswith("The campaign is over")


async def test_the_first_stored_shared_campaigns_open_and_play_on(tmp_path, open_club):
    shutil.copy(Path(__file__).parents[2] / "fixtures" / "v2" / "shared_campaigns.sqlite3", tmp_path / FILE)
    club = open_club()
    ana = enter(club, "ana")
    assert (ana.scene.nights[0].missed(1), ana.scene.players_of(ana.scene.tonight.fights[0])) == (
        True,
        [0, 1],
    )
    club.clock.advance(PLAN.deadline + 1)
    await until(lambda: len(ana.scene.nights) == 3)
    club.lobby.seasons.join(owner(club, "bo"), 2, GANGS[1])
    assert club.lobby.seasons.enter(owner(club, "cy"), 2).scene.gangs[0].name == "Dock Rats"
