"""Games that go on with nobody there, and what becomes of their results."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.rules.host.hosting import settle, until
from turfwar_rules.core.errors import BadRequest, Refusal
from turfwar_rules.host.notices import Needed
from turfwar_rules.storage.terms import DAY, Terms, days_a_move, live_clock
from turfwar_rules.table.record import HUMAN
from turfwar_tui.screens.history import tallies

WITH_A_BOT = (HUMAN, HUMAN, "random")


def arrange(club, **terms):
    people = club.person("ana"), club.person("bo")
    table = club.plan(people[0]).open_for({0: "ana", 1: "bo"}, club.clock.now)
    return club.lobby.games.arrange(table, [person.owner for person in people], Terms(**terms))


@pytest.mark.parametrize("killed", [False, True])
async def test_a_bot_moves_with_nobody_watching_and_the_table_then_leaves_memory(open_club, killed):
    club = open_club()
    live, players = club.start_game("streetwar", WITH_A_BOT)
    while live.asked < 2:
        players[live.asked].move()
    for player in players:
        club.drop(player)
    if killed:
        await club.kill()
        club = open_club()
    assert [*club.lobby.live_tables] == [live.id]
    await until(lambda: not club.lobby.live_tables)
    table = club.lobby.store.resume(live.id)
    assert (table.timeline.entries[-1].seat, table.pending.seat < 2) == (2, True)


async def test_a_stand_in_outlasts_a_kill_and_its_player_is_told_and_gets_no_credit(open_club):
    first = open_club()
    live, players = first.start_game()
    seat, gone, stayer = live.asked, players[live.asked], players[1 - live.asked]
    live.release(gone, dropped=False)
    first.clock.advance(120)
    live.seat_bot(stayer, seat, "random")
    assert gone.news == [
        Needed(f"{stayer.person.name} has seated a bot for you. Go back to game 1 to take over.")
    ]
    await first.kill()

    club = open_club()
    await until(lambda: not club.lobby.live_tables)
    assert club.needs(gone.person.name) == [gone.news[0].text]
    back = club.arrive(gone.person.name)
    club.lobby.resume(live.id, back.person.owner).admit(back)
    assert (back.news[0].title, back.place.stand_in(seat)) == ("A bot stood in", None)
    club.lobby.games.forfeit(live.id, 1 - seat, "player")
    result = club.lobby.results.of(live.id)
    assert (result.outcome.winners, result.game.stood_in, [*result.credited]) == (
        (seat,),
        (seat,),
        [1 - seat],
    )


async def test_a_stand_ins_win_is_left_out_of_the_players_record(club):
    game = arrange(club)
    table = club.lobby.games.table(game).table
    seat = table.pending.seat
    table.submit(seat, table.game.legal(table.seat(seat).update().view)[0], table.seq, "stand-in")
    table.concede(1 - seat)
    saved = club.lobby.results.of(game).game
    records = [tallies([saved], saved.owners[each])["Game"] for each in (seat, 1 - seat)]
    assert records == [{}, {"Experience: Streetwar": {"lost": 1}}]


async def test_each_reader_gets_each_result_once_even_through_a_failure_and_a_restart(open_club):
    def follow(club, frail):
        def read(result):
            club.lobby.inbox.tell(result.game.owners[0], "test", str(len(seen)), f"read {result.game.id}")
            seen.append(1 / (result.game.id != frail))

        club.lobby.results.follow("test", read)

    first, seen = open_club(), []
    follow(first, frail=2)
    games = [arrange(first) for _ in range(3)]
    for game in (*games, *games):
        first.lobby.games.forfeit(game, 0)
    assert {type(error) for error in first.crashes} == {ZeroDivisionError}
    first.crashes.clear()
    await first.kill()
    club = open_club()
    follow(club, frail=None)
    club.lobby.results.deliver()
    assert [text for text in club.needs("ana") if text.startswith("read")] == ["read 3", "read 2", "read 1"]
    assert len(club.needs("bo")) == 3


async def test_an_arranged_game_stands_or_falls_with_its_callers_transaction(open_club):
    club = open_club(tables=1)
    with pytest.raises(BadRequest, match="ana has 1 unfinished"), club.lobby.store.transaction(write=True):
        [arrange(club, timing=days_a_move(1)) for _ in range(2)]
    assert (club.lobby.games.of(club.person("ana").owner), club.clock.timers) == ([], [])
    games = [arrange(club, timing=days_a_move(1), origin="league") for _ in range(2)]
    ana = club.arrive("ana")
    club.lobby.resume(games[0], ana.person.owner).admit(ana)
    club.lobby.games.call_off(games[0], "Nobody came.")
    club.clock.advance(DAY)
    assert (ana.place, ana.news[0].text) == (None, "Nobody came.")
    assert [club.lobby.results.of(game) is None for game in games] == [True, False]


async def test_a_game_can_be_called_off_only_if_somebody_never_came_and_no_clock_runs(club):
    club.challenge("ana", "bo", timing=days_a_move(1))
    bo = club.accept("bo")
    with pytest.raises(BadRequest, match="has begun for everyone"):
        club.lobby.games.give_up_waiting(bo, bo.place)
    club.challenge("cy", "dee", timing=live_clock(5, 3), rated=True)
    dee = club.accept("dee")
    club.lobby.games.give_up_waiting(dee, dee.place)
    assert (dee.place, club.needs("dee"), club.lobby.games.of(dee.person.owner)) == (None, [], [])
    assert club.needs("cy") == ["dee has called off game 2, as cy never came."]


async def test_a_game_whose_seats_are_all_handed_to_bots_plays_itself_out(club):
    game = arrange(club, origin="campaign")
    for seat in (0, 1, 0):
        club.lobby.games.hand_to_bot(game, seat, "random")
    await until(lambda: club.lobby.results.of(game))
    await settle()
    assert (club.lobby.results.of(game).credited, club.lobby.live_tables) == ({}, {})


async def test_only_a_public_game_can_be_watched_from_the_list(club):
    public, private, cy = arrange(club, public=True), arrange(club), club.arrive("cy")
    assert [each.game.id for each in club.lobby.games.public(9)] == [public]
    with pytest.raises(BadRequest, match="has closed"):
        club.lobby.watch(cy, private)
    club.lobby.watch(cy, public)
    assert cy.place.watchers == [cy]


async def test_a_game_keeps_only_so_many_undos(open_club):
    club = open_club(undos=1)
    live, players = club.start_game("wild")
    mover = players[live.asked]
    mover.move()
    mover.seat.undo(live.table.seq)
    mover.move()
    with pytest.raises(Refusal, match="takes back 1 move a game"):
        mover.seat.undo(live.table.seq)


async def test_a_stored_club_opens_whole(open_club, tmp_path):
    with closing(sqlite3.connect(tmp_path / "games.sqlite3")) as db:
        db.executescript((Path(__file__).parents[2] / "fixtures/v2/club.sql").read_text())
    club = open_club()
    assert club.needs("bo") == ["ana challenges you", "1 new notice on the board"]
    assert club.needs("cy")[-1] == "ana has seated a bot for you. Go back to game 1 to take over."
    live = club.lobby.games.table(1)
    assert (live.stand_in(1), live.clock.left(0), live.clock.left(1)) == (("easy", False), 470, 600)
    begun = club.accept("bo").place
    assert (begun.table.game.id, begun.terms.rated, begun.terms.timing) == ("wild", True, days_a_move(3))


async def test_the_released_server_folder_upgrades_in_place(open_club, tmp_path):
    shutil.copytree(Path(__file__).parents[2] / "fixtures/v1/played/server", tmp_path, dirs_exist_ok=True)
    lobby = open_club().lobby
    (under_way,) = lobby.games.public(9)
    assert under_way.terms == Terms("U6JAY", public=True, hints=False)
    assert [need.key for need in lobby.inbox.needs(under_way.game.owners[under_way.asked])] == ["1"]
    seen = {member.owner: member.seen for member in lobby.directory.members(9)}
    assert {seen[owner] for owner in under_way.game.owners if owner} == {under_way.game.updated}
