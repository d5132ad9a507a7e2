"""Linking, removing keys, bans and deletion."""

import pytest

from tests.rules.campaign.stage import LIE_LOW
from tests.rules.host.hosting import Client
from tests.rules.host.test_club_seasons import enter, started
from tests.rules.host.test_live_season import at_the_fight
from tests.rules.storage.owners import cells, columns_naming
from tests.rules.table.playing import new_table
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.game import Outcome
from turfwar_rules.host.accounts import Accounts, FolderMerge
from turfwar_rules.host.admin import Announce, Ban, ClearAnnouncements, Link, Remove, Rename, Unban
from turfwar_rules.host.members import BANNED, FORMER_MEMBER
from turfwar_rules.host.notices import SignedOut, Told
from turfwar_rules.storage.accounts import Credential
from turfwar_rules.storage.progress import DAILY, LADDER, Progress
from turfwar_rules.storage.puzzle_marks import note_try, puzzle_marks
from turfwar_rules.storage.season_summaries import survey_seasons
from turfwar_rules.storage.terms import DAY, days_a_move
from turfwar_rules.table.audit import audit

ADDRESS = "192.0.2.1"


def accounts_of(club, plan=lambda gone, kept: FolderMerge({}, [])):
    return Accounts(club.lobby, plan)


@pytest.fixture
def accounts(club):
    return accounts_of(club)


def key(name):
    """The one that `club.arrive(name)` logs in with."""
    return Credential.of_key(name.encode())


def link(accounts, giver, name):
    return accounts.redeem(accounts.link_code(giver.person).code, ADDRESS, key(name))


def guest(club, name):
    client = Client(club.lobby.members.new_guest(name), ADDRESS)
    club.lobby.arrive(client)
    return client


def solo_attempt(club, client, track, item):
    store, table = club.lobby.store, new_table("streetwar")
    store.adopt(table, [client.person.owner, ""])
    Progress(store, client.person.owner).begin(track, item, table.journal.id)
    table.concede(0)
    return table.journal.id


async def test_a_code_works_once_however_it_is_typed(club, accounts):
    ana = club.arrive("ana")
    code = accounts.link_code(ana.person).code
    accounts.redeem(code.lower().replace("-", " "), ADDRESS, key("laptop"))
    assert club.arrive("laptop").person[:2] == ana.person[:2]
    assert ana.news[0].title == "A key has been linked"
    with pytest.raises(BadRequest, match="has been used"):
        accounts.redeem(code, ADDRESS, key("phone"))
    assert accounts.store.count() == 1


async def test_a_code_expires_and_a_newer_one_replaces_it(club, accounts):
    ana = club.arrive("ana").person
    older, newer = accounts.link_code(ana), accounts.link_code(ana)
    assert newer.expires == club.clock.now() + 600
    with pytest.raises(BadRequest, match="is wrong"):
        accounts.giver_of(older.code, ADDRESS)
    club.clock.advance(599)
    assert accounts.giver_of(newer.code, ADDRESS) == ana.owner
    club.clock.advance(1)
    with pytest.raises(BadRequest, match="has expired"):
        accounts.giver_of(newer.code, ADDRESS)


async def test_asking_for_codes_and_guessing_them_are_limited(open_club):
    club = open_club(codes_per_minute=2)
    accounts, ana = accounts_of(club), club.arrive("ana").person
    code = [accounts.link_code(ana) for _ in range(2)][-1].code
    with pytest.raises(BadRequest, match=r"2 link codes a minute\. Try again in 30 seconds"):
        accounts.link_code(ana)
    for guess, answer in (("", "is wrong"), ("A", "is wrong"), (code, "Too many wrong codes")):
        with pytest.raises(BadRequest, match=answer):
            accounts.giver_of(guess, ADDRESS)
    club.clock.advance(30)
    assert accounts.giver_of(code, ADDRESS) == ana.owner


async def test_a_link_keeps_what_both_had_and_leaves_no_row_behind(club, accounts, tmp_path):
    lobby = club.lobby
    ana, old, cy = club.arrive("ana"), club.arrive("old"), club.arrive("cy")
    games = [solo_attempt(club, each, track, "x") for each in (ana, old) for track in (LADDER, DAILY)]
    Progress(lobby.store, old.person.owner).mark(LADDER, "wild", str, lambda _: "Pier Rats")
    lobby.moderation.mute(old, cy.person.owner)
    lobby.moderation.mute(cy, old.person.owner)
    lobby.moderation.mute(ana, old.person.owner)
    assert lobby.moderation.ignored_by(cy.person.owner) == {old.person.owner}
    link(accounts, ana, "old")

    owner, progress = ana.person.owner, Progress(lobby.store, ana.person.owner)
    assert sorted(saved.id for saved in lobby.store.games(owner)) == games
    assert [len(progress.attempts(track)) for track in (LADDER, DAILY)] == [2, 2]
    assert progress.marks(LADDER, str) == {"wild": "Pier Rats"}
    assert lobby.moderation.ignored_by(owner) == {cy.person.owner}
    assert lobby.moderation.ignored_by(cy.person.owner) == {owner}
    assert columns_naming(tmp_path, old.person.owner) == []
    assert (old in lobby.present, old.news[-1].linked) == (False, True)
    assert lobby.members.again(old.person)[:2] == (owner, "ana")


async def test_a_game_in_play_goes_on_under_the_linked_account(club, accounts):
    live, (ana, _) = club.start_game()
    link(accounts, club.arrive("home"), "bo")
    back = club.arrive("bo")
    assert (back.person.name, back.place.id) == ("home", live.id)
    assert back.place is ana.place
    for _ in range(4):
        (ana, back)[ana.place.asked].move()
    assert club.lobby.store.resume(live.id).seq == 5


async def test_a_link_that_fails_changes_nothing_and_spares_the_code(club, tmp_path):
    (tmp_path / "in the way").write_text("")
    accounts = accounts_of(club, lambda gone, kept: FolderMerge({tmp_path / "in the way" / "file": b""}, []))
    ana, old = club.arrive("ana"), club.arrive("old")
    game, code = solo_attempt(club, old, LADDER, "x"), accounts.link_code(ana.person).code
    with pytest.raises(FileError):
        accounts.redeem(code, ADDRESS, key("old"))
    assert club.lobby.store.owners(game)[0] == club.arrive("old").person.owner == old.person.owner
    assert accounts.giver_of(code, ADDRESS) == ana.person.owner


async def test_a_guest_who_adds_a_key_is_a_member_and_their_code_still_works(club, accounts):
    cy = guest(club, "cy")
    code, game = cy.person.code, solo_attempt(club, cy, LADDER, "x")
    link(accounts, cy, "new key")
    assert cy.person.code == ""
    club.drop(cy)
    assert club.arrive("cy").person.name == "cy 2"
    for person in (club.arrive("new key").person, club.lobby.members.returning_guest(code, ADDRESS)):
        assert (person.name, person.code, club.lobby.store.owners(game)[0]) == ("cy", "", person.owner)


async def test_a_member_keeps_their_name_on_joining_a_guest(club, accounts):
    club.arrive("ana")
    link(accounts, visitor := guest(club, "visitor"), "ana")
    assert visitor.person.name == "ana"


async def test_a_removed_key_is_signed_out_and_comes_back_a_stranger(club, accounts):
    first = club.arrive("ana")
    link(accounts, first, "laptop")
    laptop, code = club.arrive("laptop"), accounts.link_code(first.person).code
    for person, credential, why in (
        (laptop.person, key("laptop"), "connected with that one"),
        (club.arrive("bo").person, key("ana"), "not one of yours"),
    ):
        with pytest.raises(BadRequest, match=why):
            accounts.remove_key(person, credential)
    accounts.remove_key(laptop.person, key("ana"))
    assert (first in club.lobby.present, laptop in club.lobby.present) == (False, True)
    with pytest.raises(BadRequest, match="is wrong"):
        accounts.redeem(code, ADDRESS, key("ana"))
    stranger = club.arrive("ana").person
    assert (stranger.name, stranger.owner != first.person.owner) == ("ana 2", True)


async def test_keys_accounts_and_newcomers_are_limited(open_club):
    club = open_club(keys=2, members=2, newcomers_per_hour=1)
    accounts, ana = accounts_of(club), club.arrive("ana")
    link(accounts, ana, "second")
    with pytest.raises(BadRequest, match="can have 2 keys"):
        link(accounts, ana, "third")
    accounts.make_room(ADDRESS)
    with pytest.raises(BadRequest, match="1 new account an hour"):
        accounts.make_room(ADDRESS)
    accounts.make_room("192.0.2.2")
    club.arrive("bo")
    with pytest.raises(BadRequest, match="has 2 accounts"):
        accounts.make_room(None)


async def test_a_ban_holds_for_every_key_and_cannot_be_linked_away(club, accounts):
    ana, bo = club.arrive("ana"), club.arrive("bo")
    link(accounts, bo, "other")
    code = accounts.link_code(bo.person).code
    assert Ban("BO").carry_out(accounts) == '"bo" is banned.'
    assert (bo in club.lobby.present, bo.news[-1]) == (False, SignedOut(BANNED))
    for attempt, why in (
        (lambda: club.arrive("other"), "banned"),
        (lambda: club.lobby.members.again(bo.person), "banned"),
        (lambda: link(accounts, ana, "bo"), "banned"),
        (lambda: accounts.redeem(code, ADDRESS, key("fresh")), "is wrong"),
    ):
        with pytest.raises(BadRequest, match=why):
            attempt()
    Unban(key("other").label).carry_out(accounts)
    assert club.arrive("bo").person == bo.person


async def test_a_deleted_player_concedes_and_leaves_neither_a_row_a_name_nor_a_file(club, accounts, tmp_path):
    live, (ana, bo) = club.start_game()
    Rename("bo", "Zebedee").carry_out(accounts)
    solo = solo_attempt(club, bo, LADDER, "x")
    club.lobby.moderation.mute(ana, bo.person.owner)
    (folder := club.lobby.folder_of(bo.person) / "gangs").mkdir(parents=True)
    Remove("zebedee").carry_out(accounts)

    table = ana.place.table
    assert (ana.place.id, table.pending.winners) == (live.id, (0,))
    assert [player.name for player in table.header.players] == ["ana", FORMER_MEMBER]
    assert isinstance(audit(table.record(), "it").pending, Outcome)
    assert (club.lobby.store.owners(solo), folder.parent.exists()) == ((), False)
    assert columns_naming(tmp_path, bo.person.owner) == []
    assert [place for place, values in cells(tmp_path).items() if b"Zebedee" in b"".join(values)] == []
    assert club.lobby.store.games(club.arrive("bo").person.owner) == []


async def test_a_folder_left_by_a_kill_is_never_handed_on_and_is_swept_later(club, accounts):
    first = club.arrive("ana")
    club.drop(first)
    (folder := club.lobby.folder_of(first.person)).mkdir(parents=True)
    accounts.store.delete(first.person.owner, FORMER_MEMBER)
    assert club.lobby.folder_of(club.arrive("ana").person) != folder
    accounts.sweep()
    assert (folder.exists(), accounts.store.stale_folders()) == (False, ())


async def test_the_host_renames_a_player_in_the_middle_of_a_game(club, accounts):
    live, (ana, bo) = club.start_game()
    with pytest.raises(BadRequest, match="Somebody else"):
        Rename("bo", "ANA").carry_out(accounts)
    name = "'\"); --$.a[/b]"
    Rename("bo", name).carry_out(accounts)
    assert ana.place is bo.place
    assert (bo.person.name, ana.place.name_at(1), ana.place.id) == (name, name, live.id)
    (ana, bo)[ana.place.asked].move()


async def test_the_host_relinks_a_lost_key_and_can_retire_the_old_one(club, accounts):
    lost, new = club.arrive("ana"), club.arrive("new")
    game = solo_attempt(club, new, LADDER, "x")
    answer = Link("ana", b"new", only=True).carry_out(accounts)
    assert answer.endswith(f"Removed: {key('ana').label}.")
    assert club.arrive("new").person.owner == lost.person.owner == club.lobby.store.owners(game)[0]
    assert lost not in club.lobby.present


async def test_guests_of_one_name_are_told_apart_by_id(club, accounts):
    owners = [club.lobby.members.new_guest("cy").owner for _ in range(2)]
    with pytest.raises(BadRequest, match=f"(?s)2 guests.*{owners[1]}"):
        Ban("cy").carry_out(accounts)
    with pytest.raises(BadRequest, match='Did you mean "cy"'):
        Ban("cyy").carry_out(accounts)
    Ban(owners[1]).carry_out(accounts)
    assert [*map(accounts.store.is_banned, owners)] == [False, True]


async def test_an_announcement_reaches_the_lobby_and_every_table(club, accounts):
    live, players = club.start_game()
    cy = club.arrive("cy")
    Announce("Restart\x1b at\nnine").carry_out(accounts)
    assert {each.news[-1] for each in (*players, cy)} == {Told("From the host", "Restart at nine")}
    assert live.chat.remarks[-1].text == "From the host: Restart at nine"
    assert club.needs("later") == ["1 new notice on the board"]
    ClearAnnouncements().carry_out(accounts)
    assert club.needs("later") == []
    with pytest.raises(BadRequest, match="characters"):
        Announce("x" * 401).carry_out(accounts)


async def test_a_link_keeps_the_better_mark_of_each_puzzle(club, accounts):
    ana, old = club.arrive("ana"), club.arrive("old")
    tries = {
        "a": ([False], [False, True]),
        "b": ([False, True], [True]),
        "c": ([True], [False]),
        "d": ([], [True]),
    }
    for puzzle, both in tries.items():
        for client, results in zip((ana, old), both, strict=True):
            for solved in results:
                note_try(Progress(club.lobby.store, client.person.owner), puzzle, solved=solved)
    link(accounts, ana, "old")
    marks = puzzle_marks(Progress(club.lobby.store, ana.person.owner))
    assert [(mark.solved, mark.clean) for mark in marks.values()] == [(True, False), *[(True, True)] * 3]


async def test_challenges_news_and_a_slow_clock_follow_a_link(club, accounts, tmp_path):
    gone = club.person("old").owner
    club.challenge("old", "bo", timing=days_a_move(1))
    club.drop(club.accept("bo"))
    club.challenge("cy", "old")
    club.lobby.board.post(gone, "Anyone?")
    before = club.needs("old")
    link(accounts, ana := club.arrive("ana"), "old")
    assert "cy challenges you" in before
    assert (club.needs("ana"), columns_naming(tmp_path, gone)) == (before, [])
    club.clock.advance(DAY + 1)
    assert [saved.id for saved in club.lobby.store.games(ana.person.owner, finished=True)] == [1]


async def test_a_campaign_follows_a_link_and_goes_whole_with_its_account(club, accounts, tmp_path):
    store, old = club.lobby.store, club.person("old").owner
    live, fight = at_the_fight(club.lobby)
    live.open_fight(fight)
    for table in ("seasons", "seats"):
        store.write(f"UPDATE {table} SET owner = ? WHERE owner = 'local'", old)
    link(accounts, ana := club.arrive("ana"), "old")
    assert [saved.id for saved in survey_seasons(store, ana.person.owner).seasons] == [live.id]
    accounts.delete(ana.person.owner, "")
    left = {table for (table, _), values in cells(tmp_path).items() if values}
    assert left & {"seasons", "season_entries", "season_fights", "games", "entries", "seats"} == set()


async def test_a_banned_players_challenges_and_notices_go(club, accounts):
    club.challenge("bo", "ana")
    club.lobby.board.post(club.person("bo").owner, "Boo")
    assert len(club.needs("ana")) == 2
    Ban("bo").carry_out(accounts)
    assert club.needs("ana") == []


async def test_a_full_server_forgets_only_a_long_gone_guest_who_left_nothing(open_club):
    club = open_club(members=4)
    accounts, members = accounts_of(club), club.lobby.members
    with_game, with_gang, idle = guest(club, "a"), members.new_guest("b"), members.new_guest("c")
    solo_attempt(club, with_game, LADDER, "x")
    club.drop(with_game)
    club.lobby.folder_of(with_gang).mkdir(parents=True)
    club.person("keyed")
    with pytest.raises(BadRequest, match="takes no more"):
        accounts.make_room(None)
    club.clock.advance(31 * DAY)
    accounts.make_room(None)
    assert [each.name for each in accounts.store.accounts()] == ["a", "b", "keyed"]
    with pytest.raises(BadRequest, match="No guest"):
        members.returning_guest(idle.code, ADDRESS)
    club.person("new")
    with pytest.raises(BadRequest, match="takes no more"):
        accounts.make_room(None)


async def test_games_started_in_a_day_are_limited(open_club):
    club = open_club(games_per_day=1)
    solo_attempt(club, ana := club.arrive("ana"), LADDER, "x")
    with pytest.raises(BadRequest, match="You have started 1 game within a day"):
        club.lobby.start_alone(new_table("streetwar"), ana.person.owner)
    club.clock.advance(DAY + 1)
    assert club.lobby.start_alone(new_table("streetwar"), ana.person.owner).id == 2


async def test_nobody_can_take_the_hosts_name(club):
    assert club.person("The  HOST").name == "The HOST 2"


async def test_a_game_between_the_two_is_kept_and_played_from_one_screen(club, accounts):
    live, (ana, _) = club.start_game(timing=days_a_move(1))
    link(accounts, ana, "bo")
    table = ana.place.table
    assert (ana.place.id, ana.place.seats_of(ana)) == (live.id, [0, 1])
    for _ in range(4):
        seat = ana.place.seat(ana, table.pending.seat)
        seat.submit(table.game.legal(seat.update().view)[-1], table.seq)
    assert {entry.seat for entry in table.timeline.entries[1:]} == {0, 1}


async def test_a_shared_campaign_that_is_open_follows_a_link(club, accounts, tmp_path):
    started(club)
    ana, gone = enter(club, "ana"), club.person("bo").owner
    link(accounts, club.arrive("home"), "bo")
    for member in (ana, enter(club, "home")):
        (seat,) = member.seats
        member.submit(seat, LIE_LOW)
    assert (len(ana.scene.nights), columns_naming(tmp_path, gone)) == (2, [])
