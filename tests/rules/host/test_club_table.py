"""Shared games, from the first move to the rematch."""

import pytest

from tests.rules.host.hosting import EPOCH, said, settle, until
from turfwar_rules import bots
from turfwar_rules.core.errors import BadRequest, FileError, Refusal
from turfwar_rules.host.notices import SEAT_TAKEN_OVER, BotMoveUnsaved, Changed, Needed, RematchOffered, Told
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import HUMAN

WITH_A_BOT = (HUMAN, HUMAN, "random")


async def play_on(club, live, players, stop=lambda: False):
    """Each person takes ten seconds over a move."""
    while not live.finished and not stop():
        if live.asked < len(players):
            club.clock.advance(10)
            players[live.asked].move()
        else:
            await until(lambda: live.finished or live.asked < len(players))


def play_to_the_bot(live, players):
    while live.asked < len(players):
        players[live.asked].move()


@pytest.mark.parametrize(("game", "options"), [("wild", {"turns": 4}), ("mean", {}), ("streetwar", {})])
async def test_two_people_a_bot_and_a_spectator_finish_a_game_through_a_restart(open_club, game, options):
    first = open_club()
    live, players = first.start_game(game, WITH_A_BOT, **options)
    await play_on(first, live, players, lambda: live.table.seq > 12)
    await first.close()
    before = live.table.record()

    club = open_club()
    club.clock.advance(first.clock.elapsed + 1000)
    players = [club.arrive("ana"), club.arrive("bo")]
    live = players[0].place
    assert (players[1].place, live.table.record()) == (live, before)
    cy, seen = club.arrive("cy"), []
    club.lobby.join(cy, *club.lobby.games_to_watch)
    cy.seat.subscribe(seen.append)
    await play_on(club, live, players)

    record = club.lobby.store.resume(live.id).record()
    assert audit(record, "it").pending == live.table.pending == seen[-1].pending
    assert len(seen) == len(record.entries) - len(before.entries)
    times = [entry.time for entry in record.entries]
    assert (times[0], times[-1], times) == (EPOCH, club.clock.now(), sorted(times))
    assert {(entry.seat, entry.by) for entry in record.entries[1:]} == {(seat, "player") for seat in range(3)}
    assert club.lobby.games_to_watch == []


async def test_a_client_sees_and_plays_only_its_own_seat(club):
    live, players = club.start_game()
    cy = club.arrive("cy")
    club.lobby.join(cy, live)
    idle = players[1 - live.asked]
    command = live.table.game.legal(players[live.asked].seat.update().view)[0]
    for client in (idle, cy):
        with pytest.raises(Refusal, match="secret"):
            live.seat(client, live.asked)
    with pytest.raises(Refusal, match="belongs to"):
        idle.seat.submit(command, live.table.seq)
    with pytest.raises(BadRequest, match="holds no seat"):
        cy.seat.concede()
    with pytest.raises(BadRequest, match="no such game"):
        club.lobby.resume(live.id, cy.person.owner)
    assert live.table.seq == 1
    idle.seat.concede()
    assert live.seat(cy, 0).update().view == players[0].seat.update().view


async def test_the_newest_connection_takes_the_seat(club):
    live, (ana, bo) = club.start_game()
    stale = ana.seat
    newer = club.arrive("ana")
    assert (ana.place, ana.news, live.present) == (None, [SEAT_TAKEN_OVER], [bo, newer])
    for move in (stale.concede, lambda: stale.undo(1), lambda: stale.submit(None, 1)):
        with pytest.raises(BadRequest, match="holds no seat"):
            move()


async def test_a_bot_stands_in_only_after_the_grace_and_its_moves_are_marked(club):
    live, players = club.start_game()
    seat = live.asked
    gone, stayer = players[seat], players[1 - seat]
    club.drop(gone)
    club.clock.advance(119)
    with pytest.raises(BadRequest, match="1 second more"):
        live.seat_bot(stayer, seat, "random")
    stayer.notices.clear()
    club.clock.advance(1)
    assert stayer.notices == [Changed()]

    live.seat_bot(stayer, seat, "random")
    await until(lambda: live.asked != seat)
    stood_in = live.table.seq
    players[seat] = club.arrive(gone.person.name)
    while live.asked != seat:
        stayer.move()
    await settle()
    players[seat].move()
    entries = club.lobby.store.resume(live.id).record().entries
    assert {(entry.seat, entry.by) for entry in entries[1:stood_in]} == {(seat, "stand-in")}
    assert {entry.by for entry in entries[stood_in:]} == {"player"}


async def test_after_an_adjournment_the_lobby_hears_when_the_turn_passes(club):
    live, players = club.start_game()
    live.adjourn(players[0])
    assert [player.news[-1].title for player in players] == ["Adjourned"] * 2
    assert (club.lobby.live_tables, club.arrive("ana").place) == ({}, None)
    mover, other = players[live.asked], players[1 - live.asked]
    live = club.lobby.resume(live.id, mover.person.owner)
    live.admit(mover)
    other.notices.clear()
    while live.asked == live.seat_of(mover):
        assert other.notices == []
        mover.move()
    assert other.notices == [Changed(), Needed(f"Your move v {mover.person.name}.")]


async def test_nobody_is_put_back_at_a_game_whose_end_they_saw(club):
    _, (ana, bo) = club.start_game()
    ana.seat.concede()
    club.drop(bo)
    assert (club.arrive("bo").place, club.needs("bo")) == (None, [])


async def test_a_rematch_needs_everyone(club):
    live, (ana, bo) = club.start_game()
    with pytest.raises(BadRequest, match="not over"):
        live.rematch.offer(ana)
    ana.seat.concede()
    for _ in range(2):
        live.rematch.offer(ana)
    assert said(live).count("ana has asked bo for a rematch.") == 1
    live.rematch.decline(bo)
    assert (bo.news, ana.news) == ([RematchOffered("ana")], [Told("No rematch", "bo would rather not.")])
    for player in (bo, ana):
        live.rematch.offer(player)
    (rematch,) = club.lobby.live_tables.values()
    assert (rematch.present, rematch.owners, rematch.finished) == ([ana, bo], live.owners, False)
    assert rematch.terms.code not in ("", live.terms.code)


async def test_whoever_asked_is_told_why_a_rematch_cannot_start(open_club):
    club = open_club(games_per_day=1)
    live, (ana, bo) = club.start_game()
    ana.seat.concede()
    live.rematch.offer(ana)
    with pytest.raises(BadRequest) as refusal:
        live.rematch.offer(bo)
    assert ana.news == [Told("No rematch", str(refusal.value))]


async def test_a_bots_move_that_cannot_be_saved_is_tried_again(club, monkeypatch):
    def full(entry, pending):
        raise FileError("The disk", "", "it is full")

    live, players = club.start_game("streetwar", WITH_A_BOT)
    play_to_the_bot(live, players)
    seq = live.table.seq
    with monkeypatch.context() as patch:
        patch.setattr(live.table.journal, "append", full)
        await settle()
    await settle()
    assert (players[0].news, live.table.seq) == ([BotMoveUnsaved("The disk: it is full")], seq)
    club.clock.advance(3)
    await until(lambda: live.table.seq > seq)


async def test_a_bot_that_fails_is_reported_and_tries_again_when_the_table_reopens(club, monkeypatch):
    live, players = club.start_game("streetwar", WITH_A_BOT)
    play_to_the_bot(live, players)
    with monkeypatch.context() as patch:
        patch.setattr(bots, "think", lambda *given: 1 / 0)
        await until(lambda: club.crashes)
    assert isinstance(club.crashes.pop(), ZeroDivisionError)
    assert players[0].news == [
        Told("A bot has failed", "Sorry.\nLeave the table and come back to try again.")
    ]
    for player in players:
        club.drop(player)
    reopened = club.arrive("ana").place
    await until(lambda: reopened.table.seq > live.table.seq)


async def test_bots_that_think_too_long_rest(club):
    club.pool.cost = 40
    live, players = club.start_game("wild", WITH_A_BOT)
    for _ in range(2):
        play_to_the_bot(live, players)
        seq = live.table.seq
        await settle()
    assert (live.table.seq, live.asked) == (seq, 2)
    assert said(live)[-1].endswith("30 seconds of thought a minute, so they will go on more slowly.")
    club.clock.advance(20)
    await until(lambda: live.table.seq > seq)
