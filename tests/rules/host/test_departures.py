"""What a ban, a deletion or a new name does to the tables, leagues and campaigns that a member is in."""

import pytest

from tests.rules.campaign.stage import LIE_LOW
from tests.rules.host.hosting import said, until
from tests.rules.host.leagues.playing import concede, open_league, owner
from tests.rules.host.test_accounts import accounts_of, guest, key, link
from tests.rules.host.test_club_seasons import (
    BY_DAYS,
    GANGS,
    PLAN,
    at_a_raid,
    attack,
    gather,
    send,
    sit,
    started,
)
from tests.rules.storage.owners import columns_naming
from turfwar_rules.core.errors import FileError
from turfwar_rules.host.admin import Ban, Remove, Rename
from turfwar_rules.storage.terms import DAY, live_clock

either_way = pytest.mark.parametrize("goes", [Ban, Remove])


@pytest.fixture(autouse=True)
def _same_dice(monkeypatch):
    monkeypatch.setattr("turfwar_rules.campaign.season.secrets.randbits", lambda bits: 11)


@either_way
async def test_what_they_said_goes_with_them(club, goes):
    live, (ana, _) = club.start_game()
    heckler = club.arrive("cy")
    club.lobby.say(heckler, "Boo")
    club.lobby.watch(heckler, live.id)
    club.lobby.say(heckler, "Boo")
    club.lobby.say(ana, "Hush")
    shown = live.chat.changes
    goes("cy").carry_out(accounts_of(club))
    assert (said(club.lobby), said(live)[-1], "Boo" in said(live)) == ([], "Hush", False)
    assert live.chat.changes != shown


@either_way
async def test_no_table_goes_on_waiting_for_them(club, goes):
    club.challenge("ana", "cy")
    bo, cy = club.arrive("bo"), club.arrive("cy")
    table = club.open_table(bo)
    club.lobby.sit_down(cy, table.code)
    table.agree(cy, True)
    goes("cy").carry_out(accounts_of(club))
    assert club.lobby.offers.of(owner(club, "ana")) == []
    assert club.needs("ana") == ["Your table has closed: one of its players has left the club."]
    assert bo.place.free == [1]


async def test_a_ban_takes_them_out_of_leagues_and_campaigns_that_have_yet_to_start(club):
    open_league(club, ("cy", "ana"), places=4, name="Rude")
    joined = open_league(club, ("bo", "cy"), places=4)
    running = open_league(club, ("cy", "dee"))
    gather(club, ("cy", "bo"), gangs=3)
    Ban("cy").carry_out(accounts_of(club))

    leagues = club.lobby.leagues
    assert leagues.of(owner(club, "ana")) == []
    assert club.needs("ana") == ["A league has closed: whoever opened it has left the club."]
    assert [each.name for each in leagues.league(joined).listing.entrants.values()] == ["bo"]
    assert not leagues.league(running).state.withdrawn
    (campaign,) = club.lobby.seasons.open_to(owner(club, "ana"))
    assert [member.name for member in campaign.members] == ["bo"]


async def test_a_rated_game_that_never_began_counts_for_nobody_when_its_player_is_deleted(club):
    club.challenge("ana", "bo", "streetwar", timing=live_clock(10, 5), rated=True)
    club.accept("bo")
    Remove("bo").carry_out(accounts_of(club))
    ana = owner(club, "ana")
    assert (club.lobby.ratings.of([ana]), club.lobby.store.games(ana)) == ({}, [])
    assert club.needs("ana") == ["Game 1 is off: one of its players has left the club."]


async def test_a_bot_finishes_a_deleted_members_fight(club):
    _, _, game = await at_a_raid(club)
    ana = sit(club, "ana", game)
    Remove("bo").carry_out(accounts_of(club))
    assert (ana.place.finished, ana.place.stand_in(1).for_good) == (False, True)


async def test_a_fight_has_its_players_present_names_and_a_bot_borrows_none(club):
    ana, bo = started(club)
    Rename("ana", "Anna").carry_out(accounts_of(club))
    attack(ana, "raid")
    bo.submit(1, LIE_LOW)
    send(ana)
    send(bo, hand_over=True)
    fight = ana.scene.tonight.fights[0]
    await until(lambda: ana.game_of(fight))
    players = club.lobby.games.table(ana.game_of(fight)).table.header.players
    assert [player.name for player in players] == ["Anna", GANGS[1].name]


async def test_a_deleted_members_nickname_is_left_in_no_row_no_talk_and_no_open_campaign(club, tmp_path):
    club.challenge("zelda", "alt")
    club.accept("alt").place.table.concede(0)
    accounts_of(club).link(owner(club, "zelda"), key("alt"))
    club.challenge("bo", "zelda")
    zelda = club.accept("zelda")
    concede(club, "ana", open_league(club, ("zelda", "ana")))
    open_league(club, ("zelda", "ana", "bo", "cy"))
    ana, _ = started(club, ("ana", "zelda"))
    live, bo = zelda.place, club.arrive("bo")
    live.admit(bo)
    club.lobby.rename(zelda, "zelda two")
    club.drop(zelda)
    assert "zelda two has lost the connection." in said(live)

    Remove("zelda two").carry_out(accounts_of(club))
    assert columns_naming(tmp_path, "zelda") == []
    assert "zelda" not in " ".join([*said(bo.place), *(boss.name for boss in ana.scene.setup.bosses)])
    assert "Former member has won Spring." in club.needs("ana")


async def test_the_hosts_new_name_for_somebody_reaches_the_news_of_them_and_nothing_else(club):
    concede(club, "bo", open_league(club, ("a", "bo")))
    club.lobby.inbox.tell(owner(club, "bo"), "test", "", "You have a bye.")
    Rename("a", r"\1 Al").carry_out(accounts_of(club))
    assert {"You have a bye.", r"\1 Al has won Spring."} < set(club.needs("bo"))


async def test_the_rematch_of_a_slow_fight_gets_no_stand_in(club):
    _, _, game = await at_a_raid(club, fights=BY_DAYS)
    ana, bo = (sit(club, name, game) for name in ("ana", "bo"))
    ana.seat.concede()
    for player in (ana, bo):
        player.place.rematch.offer(player)
    assert ana.place.id != game
    assert ana.place.terms.timing.timeout == "lose"


@pytest.mark.parametrize("enters", ["a league", "a campaign"])
async def test_a_guest_who_has_entered_anything_is_never_taken_for_idle(club, enters):
    visitor = guest(club, "gus")
    if enters == "a league":
        club.lobby.leagues.join(visitor.person.owner, open_league(club, ("ana",), places=4))
    else:
        club.lobby.seasons.open(visitor.person.owner, PLAN, GANGS[0])
    assert accounts_of(club).store.idle_guests(club.clock.now() + DAY) == []


@pytest.mark.parametrize("has_played", [False, True])
async def test_a_guests_new_key_and_name_are_stored_together_or_not_at_all(club, monkeypatch, has_played):
    def fail(*arguments):
        raise FileError("The server's database", "", "the disk is full")

    accounts, visitor = accounts_of(club), guest(club, "gus")
    before = owner(club, "laptop") if has_played else None
    monkeypatch.setattr(club.lobby.store, "name", fail)
    with pytest.raises(FileError):
        link(accounts, visitor, "laptop")
    assert accounts.store.owner_of(key("laptop").id) == before
