"""Live clocks and days a move."""

import pytest
from msgspec.structs import replace

from tests.rules.host.hosting import settle, until
from turfwar_rules.core.errors import BadRequest, FileError, Refusal
from turfwar_rules.storage.clocks import ClockStore
from turfwar_rules.storage.terms import DAY, HOUR, days_a_move, live_clock
from turfwar_rules.table.record import HUMAN

LIVE = live_clock(10, 5)


def times(live):
    return [live.clock.left(seat) for seat in range(len(live.owners))]


async def test_only_the_asked_player_spends_time_and_each_move_adds_some(club):
    live, players = club.start_game(timing=LIVE)
    seat = live.asked
    club.clock.advance(100)
    assert (live.clock.left(seat), live.clock.left(1 - seat)) == (500, 600)
    moves = 0
    while live.asked == seat:
        players[seat].move()
        moves += 1
    club.clock.advance(7)
    assert (live.clock.left(seat), live.clock.left(1 - seat)) == (500 + 5 * moves, 593)


@pytest.mark.parametrize(("timing", "left"), [(LIVE, 600 + 5 - 40), (days_a_move(1), DAY - 30)])
async def test_moving_to_and_fro_wins_no_time(club, timing, left):
    live, players = club.start_game("wild", timing=timing)
    player = players[live.asked]
    for _ in range(4):
        club.clock.advance(10)
        player.move()
        player.seat.undo(live.table.seq)
    assert live.clock.left(live.asked) == left


@pytest.mark.parametrize("timing", [LIVE, days_a_move(3)])
async def test_whoever_runs_out_loses_with_nobody_there_and_both_are_told(club, timing):
    live, players = club.start_game(timing=timing)
    slow, other = (players[seat].person.name for seat in (live.asked, 1 - live.asked))
    for player in players:
        club.drop(player)
    club.clock.advance(timing.seconds - 1)
    assert (club.lobby.live_tables, club.lobby.results.of(live.id)) == ({}, None)
    club.clock.advance(1)
    result = club.lobby.results.of(live.id)
    assert (result.outcome.winners, result.game.timed_out) == ((1 - live.asked,), (live.asked,))
    assert result.credited == dict(enumerate(live.owners))
    assert club.needs(slow) == [f"You lost on time v {other} at Experience: Streetwar."]
    assert club.needs(other) == [f"You won on time v {slow} at Experience: Streetwar."]


async def test_the_terms_can_have_a_bot_finish_for_whoever_runs_out(club):
    live, players = club.start_game(timing=replace(LIVE, timeout="stand-in"))
    seat = live.asked
    club.clock.advance(600)
    with pytest.raises(Refusal, match="A bot has your seat"):
        players[seat].move()
    await until(lambda: live.asked != seat)
    assert {entry.by for entry in live.table.timeline.entries[1:]} == {"stand-in"}
    assert club.arrive(live.name_at(seat)).place.stand_in(seat).for_good
    players[1 - seat].seat.concede()
    assert club.lobby.results.of(live.id).credited == {1 - seat: live.owners[1 - seat]}
    assert club.needs(live.name_at(seat))[0].endswith(": no credit.")


async def test_a_live_clock_waits_until_everyone_is_at_the_table(club):
    club.challenge("ana", "bo", timing=LIVE, rated=True)
    bo = club.accept("bo")
    live = bo.place
    with pytest.raises(Refusal, match="begins when all its players"):
        bo.seat.submit(None, 1)
    club.clock.advance(DAY)
    assert (times(live), len(club.needs("ana"))) == ([600, 600], 1)
    ana = club.arrive("ana")
    club.lobby.resume(live.id, ana.person.owner).admit(ana)
    club.clock.advance(10)
    assert sum(times(live)) == 1190


async def test_a_live_clock_starts_when_a_bot_takes_the_last_empty_seat(club):
    club.challenge("ana", "bo", timing=LIVE)
    bo = club.accept("bo")
    club.clock.advance(120)
    bo.place.seat_bot(bo, 0, "random")
    await until(lambda: bo.place.asked == 1)
    club.clock.advance(10)
    assert times(bo.place) == [600, 590]


@pytest.mark.parametrize(("end", "gift"), [("close", 0), ("kill", 30)])
async def test_a_restart_costs_no_time_and_leaves_time_to_connect_again(open_club, end, gift):
    first = open_club()
    seat = first.start_game(timing=LIVE)[0].asked
    first.clock.advance(100)
    await getattr(first, end)()
    club = open_club(down_for=HOUR)
    club.clock.advance(60)
    live = club.arrive("ana").place
    left = live.clock.left(seat)
    assert 500 <= left <= 500 + gift
    club.clock.advance(60 + 10)
    assert (live.clock.left(seat), live.clock.left(1 - seat)) == (left - 10, 600)


async def test_a_bot_spends_nobodys_time(club):
    live, players = club.start_game("streetwar", (HUMAN, HUMAN, "random"), timing=LIVE)
    while live.asked < 2:
        players[live.asked].move()
    before = times(live)
    club.clock.advance(HOUR)
    assert (times(live), live.finished) == (before, False)


async def test_a_move_and_its_time_are_stored_together_or_not_at_all(club, monkeypatch):
    def full(*given):
        raise FileError("The disk", "", "it is full")

    live, players = club.start_game(timing=LIVE)
    monkeypatch.setattr(ClockStore, "append", full)
    with pytest.raises(FileError):
        players[live.asked].move()
    assert (live.table.seq, club.lobby.store.resume(live.id).seq, times(live)) == (1, 1, [600, 600])


async def test_adjourning_stops_the_clock_but_only_for_an_absence(club):
    live, (ana, bo) = club.start_game(timing=LIVE)
    with pytest.raises(BadRequest, match="cannot be adjourned"):
        live.adjourn(ana)
    club.drop(bo)
    live.adjourn(ana)
    club.clock.advance(DAY)
    assert times(club.lobby.games.table(live.id)) == [600, 600]


@pytest.mark.parametrize("terms", [{"timing": days_a_move(1)}, {"timing": LIVE, "rated": True}])
async def test_slow_and_rated_games_get_no_stand_in(club, terms):
    live, players = club.start_game(**terms)
    seat = live.asked
    club.drop(players[seat])
    club.clock.advance(500)
    with pytest.raises(BadRequest, match="No bot can be seated"):
        live.seat_bot(players[1 - seat], seat, "random")
    await settle()
    assert live.table.seq == 1
