"""Nothing is lost, and nothing counts twice."""

import asyncio
import multiprocessing
import os
import shutil
import signal
import sqlite3
from contextlib import ExitStack, closing, contextmanager
from math import log
from pathlib import Path
from random import Random

import pytest

from tests.rules.campaign.seasons import setup
from tests.rules.campaign.stage import LIE_LOW, staged
from tests.rules.host.hosting import FakeClock, InlineExecutor
from turfwar_rules import bots, catalog
from turfwar_rules.campaign import crews, rivals
from turfwar_rules.campaign import events as ev
from turfwar_rules.campaign.commands import Buy, HandOver, NextNight, Order, Send
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.orders import open_orders
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest, FileError, Refusal
from turfwar_rules.core.game import Decision
from turfwar_rules.host.host import Host
from turfwar_rules.host.live_season import LiveSeason
from turfwar_rules.storage import seasons
from turfwar_rules.storage.games import LOCAL, Store
from turfwar_rules.storage.season_summaries import season_of_game, survey_seasons
from turfwar_rules.table.table import Overtaken, Table

FIXTURES = Path(__file__).parents[2] / "fixtures"


class Killed(BaseException):
    pass


class MortalStore(Store):
    """The process dies the moment that a write has been committed."""

    @contextmanager
    def transaction(self, *, write=False):
        with super().transaction(write=write) as db:
            yield db
        if write:
            raise Killed


@pytest.fixture
def window(tmp_path):
    """Opens another copy of the app on the same file."""
    with ExitStack() as stack:

        def open_(kind=Store, name="games"):
            return Host(stack.enter_context(closing(kind(tmp_path / name))), FakeClock(), repr)

        yield open_


def move(table):
    seat = table.pending.seat
    view = table.seat(seat).update().view
    table.submit(seat, bots.think(table.game.id, "normal", view, table.seq), table.seq)


def play_out(table):
    while isinstance(table.pending, Decision):
        move(table)
    return table


def at_the_fight(host, *, others=(LIE_LOW,) * 3):
    """Four humans, of whom the first attacks the locals."""
    live = LiveSeason.start(host, staged().scene.setup, LOCAL, seed=1)
    for seat, order in enumerate((Order("take", 2), *others)):
        live.submit(seat, order)
    for seat in live.scene.waiting:
        for fight in live.scene.crews_owed(seat):
            live.submit(
                seat, Send(fight.number, crews.suggested(live.scene, fight, seat), hand_over=seat > 0)
            )
    return live, live.scene.tonight.fights[0]


def reports(host, live):
    season, _ = seasons.resume(host.store, live.id, LOCAL)
    return [event for entry in season.entries for event in entry.events if isinstance(event, ev.Reported)]


async def play_season(host):
    """The human begins each of their fights, makes a few moves, and hands it over."""
    live = LiveSeason.resume(host, 1, LOCAL)
    while (scene := live.scene).phase != "over":
        own = [fight for fight in scene.tonight.fights if fight.ready and scene.players_of(fight)]
        if scene.phase == "dawn":
            live.submit(0, NextNight())
        elif scene.waiting:
            live.submit(0, rivals.decide(live.view(0), Random(1)))
        elif not own:
            await live.resolve(executor=InlineExecutor())
        elif (table := host.store.resume(live.open_fight(own[0]))).seq < 3:
            move(table)
        else:
            live.submit(0, HandOver(own[0].number))
    return live


async def test_a_kill_after_every_write_changes_nothing(window):
    made, calm = setup("mean", ("human", "normal", "easy"), nights=2), window(name="calm")
    for host in (calm, window()):
        seasons.adopt(host.store, seasons.Season.open(made, 5), LOCAL)
    expected, died_in, mortal = (await play_season(calm)).scene, [], window(MortalStore)
    while True:
        try:
            live = await play_season(mortal)
            break
        except Killed:
            died_in.append(survey_seasons(mortal.store).seasons[0].phase)
    assert live.scene == expected
    assert set(died_in) == {"dusk", "fights", "dawn", "over"}
    assert len(reports(mortal, live)) == sum(len(night.fights) for night in expected.nights)


def play_until_killed(path, writes):
    """In a process of its own, which dies in the middle of a transaction."""

    class DoomedStore(Store):
        @contextmanager
        def transaction(self, *, write=False):
            with super().transaction(write=write) as db:
                yield db
                if write and not next(countdown):
                    os.kill(os.getpid(), signal.SIGKILL)

    countdown = iter(range(writes, -1, -1))
    asyncio.run(play_season(Host(DoomedStore(path), FakeClock(), repr)))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="It needs fork and SIGKILL.")
def test_a_real_kill_in_the_middle_of_a_write_changes_nothing(tmp_path):
    def opened(name):
        return closing(Store(tmp_path / name))

    for name in ("calm", "games"):
        with opened(name) as store:
            seasons.adopt(store, seasons.Season.open(setup("mean", ("human", "easy"), nights=2), 5), LOCAL)
    with opened("calm") as store:
        expected = asyncio.run(play_season(Host(store, FakeClock(), repr))).scene
    endings = []
    while 0 not in endings:
        child = multiprocessing.get_context("fork").Process(
            target=play_until_killed, args=(tmp_path / "games", 2)
        )
        child.start()
        child.join()
        assert child.exitcode in (0, -signal.SIGKILL)
        endings.append(child.exitcode)
    assert len(endings) > 10
    with opened("games") as store:
        assert seasons.resume(store, 1, LOCAL)[0].scene == expected


def test_a_fight_that_ended_just_before_a_kill_is_counted_on_return_and_once(window):
    host = window()
    live, fight = at_the_fight(host)
    table = play_out(host.store.resume(live.open_fight(fight)))
    first, second = (LiveSeason.resume(window(), live.id, LOCAL) for _ in range(2))
    live.refresh()
    assert first.scene == second.scene == live.scene
    assert live.scene.phase == "dawn"
    assert [event.result.winners for event in reports(host, live)] == [table.pending.winners]


def test_a_rematch_and_playing_on_from_a_replay_do_not_count(window):
    host = window()
    live, fight = at_the_fight(host)
    game = live.open_fight(fight)
    played_on = Table(live.record_of(fight), 99)
    again = Table.open(played_on.game, played_on.header.setup, played_on.header.players)
    for copy in (played_on, again):
        host.start_alone(copy, LOCAL)
        copy.concede(0)
        assert season_of_game(host.store, copy.journal.id) is None
    live.refresh()
    assert (live.scene.phase, reports(host, live)) == ("fights", [])
    # Starting those did not throw the fight away, though nobody had moved in it.
    assert (live.open_fight(fight), host.store.resume(game).seq) == (game, 1)
    assert season_of_game(host.store, game) == live.id


def test_of_two_windows_the_slower_catches_up(window):
    one = LiveSeason.start(window(), staged().scene.setup, LOCAL)
    other = LiveSeason.resume(window(), one.id, LOCAL)
    one.submit(0, Buy("Blade", 0))
    with pytest.raises(Overtaken, match="another window"):
        other.submit(0, Buy("Blade", 0))
    assert other.scene == one.scene
    assert other.scene.gangs[0].cash == 7


async def test_two_windows_share_one_game_for_a_fight_even_if_one_hands_it_over(window):
    host = window()
    live, fight = at_the_fight(host)
    other = LiveSeason.resume(window(), live.id, LOCAL)
    table = host.store.resume(live.open_fight(fight))
    assert other.open_fight(fight) == table.journal.id
    other.submit(0, HandOver(0))

    class MovesMeanwhile(InlineExecutor):
        def submit(self, work, *arguments):
            if table.seq == 1:
                move(table)
            return super().submit(work, *arguments)

    await other.resolve(executor=MovesMeanwhile())
    with pytest.raises(Overtaken):
        move(table)
    live.refresh()
    record = live.record_of(fight)
    assert (record.entries[1].by, len(reports(host, live))) == ("player", 1)
    assert record.entries == tuple(table.timeline.entries)


async def test_bots_fights_are_kept_with_progress_but_are_in_nobodys_history(window):
    host, told = window(), []
    live, own = at_the_fight(host, others=(Order("sit-down", 14), Order("sit-down", 22), LIE_LOW))
    with pytest.raises(Refusal, match="not waiting for you"):
        live.open_fight(live.unattended[0])
    await live.resolve(lambda *progress: told.append(progress))
    assert told == [(0, 2), (1, 2), (2, 2)]
    game = live.open_fight(own)
    assert [saved.id for saved in host.store.games()] == [game]
    assert [live.record_of(fight).header.game for fight in live.scene.tonight.fights] == [
        "mean",
        *["streetwar"] * 2,
    ]
    assert sum(live.chances(own)) == pytest.approx(1)


def test_a_fights_chance_starts_from_its_crews_and_ends_near_the_judgement(window):
    host = window()
    live, fight = at_the_fight(host)
    before, judge = live.chances(fight), bots.bots_of("mean").judgement.chances
    table = host.store.resume(live.open_fight(fight))

    def log_odds_above_the_judgement():
        (ours, theirs), judged = live.chances(fight), judge(table.seat(None).update().view)
        return log(ours / theirs) - log(judged[0] / judged[1])

    assert live.chances(fight) == pytest.approx(before)
    at_first = log_odds_above_the_judgement()
    while table.game.standing(table.timeline.state).round < 3:
        move(table)
    assert abs(at_first) > 0.1
    assert log_odds_above_the_judgement() == pytest.approx(at_first * (1 - 2 / fight.turns))


async def test_whoever_concedes_a_fight_of_three_leaves_it_to_the_bots(window):
    host = window()
    live, fight = at_the_fight(host, others=(Order("take", 2), LIE_LOW, LIE_LOW))
    host.store.resume(live.open_fight(fight)).concede(0)
    await live.resolve(executor=InlineExecutor())
    assert live.scene.tonight.fights[0].result.conceded == (0,)


def test_editing_a_pack_changes_no_campaign_under_way(window, tmp_path):
    pack, game = tmp_path / "home" / "packs" / "tough.toml", catalog.load("wild")
    pack.parent.mkdir(parents=True)
    pack.write_text('[[wild.cards]]\nname = "Don"\nfight = 9\n')
    kit, entrants = Library(tmp_path / "home").kit(game), [Entrant("human"), Entrant("human")]
    number = LiveSeason.start(window(), found("wild", entrants, 1, kit=kit), LOCAL).id
    pack.write_text('[[wild.cards]]\nname = "Don"\nfight = 0\n')
    live = LiveSeason.resume(host := window(), number, LOCAL)
    live.submit(0, next(order for order in open_orders(live.scene, 0) if order.kind == "take"))
    live.submit(1, LIE_LOW)
    (fight,) = live.scene.tonight.fights
    live.submit(0, Send(0, crews.suggested(live.scene, fight, 0)))
    don = host.store.resume(live.open_fight(fight)).header.setup.figures[0]
    assert (don.name, don.fight) == ("Don", 9)


def test_editing_or_deleting_a_list_changes_no_campaign_and_a_campaign_no_list(window, tmp_path):
    path, game = tmp_path / "home" / "gangs" / "rats.toml", catalog.load("mean")
    path.parent.mkdir(parents=True)
    text = 'game = "mean"\nname = "Rats"\n[[figures]]\nname = "Ace"\nrank = "Boss"\nweapon = "Club"\n'
    path.write_text(text)
    gang = Library(tmp_path / "home").find_gang(game, "Rats")
    live = LiveSeason.start(window(), found("mean", [Entrant("human", gang=gang), Entrant("easy")], 1), LOCAL)
    live.submit(0, Buy("Blade", 0))
    assert path.read_text() == text
    for edit in (lambda: path.write_text(text.replace("Ace", "Deuce")), path.unlink):
        edit()
        (leader,) = LiveSeason.resume(window(), live.id, LOCAL).scene.gangs[0].fighters
        assert (leader.name, leader.weapon) == ("Ace", "Blade")


@pytest.mark.parametrize(
    ("damage", "saying"),
    [
        ("UPDATE seasons SET header = x'00ff'", "campaign 1: header: it is not JSON"),
        ("UPDATE seasons SET header = '{\"format\": 2}'", "newer version"),
        ("UPDATE seasons SET header = replace(header, '\"nights\":8', '\"nights\":0')", r"header: .*nights"),
        ('UPDATE seasons SET header = replace(header, \'"card":"Boss"\', \'"card":"X"\')', "do not fit"),
        ("UPDATE seasons SET header = replace(header, '\"holder\":3', '\"holder\":9')", "do not fit"),
        ("UPDATE seasons SET seed = 'x'", "campaign 1: seed"),
        ("UPDATE season_entries SET entry = '{' WHERE seq = 2", "entry 2: it is not JSON"),
        ("DELETE FROM season_entries WHERE seq = 2", "entry 2: it is missing"),
        ("DELETE FROM season_entries", "entry 0: it is missing"),
        (
            "UPDATE season_entries SET entry = replace(entry, '\"seat\":3', '\"seat\":8')",
            "entry 0: its events",
        ),
        ("UPDATE entries SET entry = '{'", "saved game 1: line 2"),
    ],
)
def test_a_damaged_campaign_is_reported_and_the_others_open(window, tmp_path, damage, saying):
    host = window()
    live, fight = at_the_fight(host)
    live.open_fight(fight)
    with closing(sqlite3.connect(tmp_path / "games")) as db, db:
        db.execute(damage)
    sound = LiveSeason.start(host, live.scene.setup, LOCAL)
    with pytest.raises(FileError, match=saying):
        LiveSeason.resume(host, live.id, LOCAL)
    assert LiveSeason.resume(host, sound.id, LOCAL).scene == sound.scene
    seasons.discard(host.store, live.id, LOCAL)
    assert ([each.id for each in survey_seasons(host.store).seasons], host.store.games()) == ([sound.id], [])


@pytest.mark.parametrize("standing", ["x", "[]", "{}", '{"rep": []}', b"\xff"])
def test_a_damaged_row_is_listed_as_such(window, tmp_path, standing):
    host = window()
    for _ in range(2):
        LiveSeason.start(host, staged().scene.setup, LOCAL)
    with closing(sqlite3.connect(tmp_path / "games")) as db, db:
        db.execute("UPDATE seasons SET standing = ? WHERE id = 1", (standing,))
    saved, damaged = survey_seasons(host.store)
    error = damaged[1]
    assert ([each.id for each in saved], str(error)[:21]) == ([2], "campaign 1: standing:")


def test_a_deleted_campaign_takes_no_more_and_leaves_the_fights_that_were_played(window):
    host = window()
    live, fight = at_the_fight(host)
    host.store.resume(game := live.open_fight(fight)).concede(0)
    live.refresh()
    seasons.discard(window().store, live.id, LOCAL)
    with pytest.raises(FileError, match="deleted in another window"):
        live.submit(0, NextNight())
    assert [saved.id for saved in host.store.games()] == [game]


async def test_on_a_server_a_campaign_is_its_owners_alone_and_there_is_a_limit(open_club):
    lobby, made = open_club(tables=1).lobby, staged().scene.setup
    live = LiveSeason.start(lobby, made, "ann")
    with pytest.raises(BadRequest, match="this server's limit"):
        LiveSeason.start(lobby, made, "ann")
    seasons.discard(lobby.store, live.id, "bob")
    for number in (live.id, 10**30):
        with pytest.raises(BadRequest, match="You have no campaign"):
            LiveSeason.resume(lobby, number, "bob")
    assert [len(survey_seasons(lobby.store, owner).seasons) for owner in ("ann", "bob")] == [1, 0]


async def test_the_first_stored_campaigns_open_and_play_on(window, tmp_path):
    shutil.copy(FIXTURES / "v2" / "campaigns.sqlite3", tmp_path / "games")
    host = window()
    over, halfway = (LiveSeason.resume(host, number, LOCAL) for number in (1, 2))
    assert (over.scene.setup.game, over.scene.outcome.scores) == ("mean", (10, 16))
    assert all(over.record_of(fight) for night in over.scene.nights for fight in night.fights)
    assert (halfway.scene.setup.game, halfway.scene.phase) == ("wild", "fights")
    (fight,) = (each for each in halfway.scene.tonight.fights if halfway.scene.players_of(each))
    assert len(halfway.record_of(fight).entries) == 3
    halfway.submit(0, HandOver(fight.number))
    await halfway.resolve(executor=InlineExecutor())
    assert halfway.scene.phase == "dawn"
