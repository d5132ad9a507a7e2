"""Deadlines count the server's uptime alone."""

from contextlib import suppress

import pytest

from turfwar_rules.storage.terms import DAY, HOUR


def listen(club):
    rung = []
    club.lobby.deadlines.on("test", rung.append)
    return rung


async def test_each_rings_once_in_order_unless_it_is_moved_or_cancelled(club):
    rung, deadlines = listen(club), club.lobby.deadlines
    for key, seconds in {"late": 30, "early": 10, "moved": 5, "cancelled": 1}.items():
        deadlines.set("test", key, seconds)
    deadlines.set("test", "moved", 20)
    deadlines.cancel("test", "cancelled")
    club.clock.advance(29.9)
    assert (rung, deadlines.left("test", "early")) == (["early", "moved"], None)
    club.clock.advance(DAY)
    assert (rung, club.clock.timers) == (["early", "moved", "late"], [])


@pytest.mark.parametrize(("end", "gift"), [("close", 0), ("kill", 900)])
async def test_downtime_brings_none_nearer(open_club, end, gift):
    first = open_club()
    first.lobby.deadlines.set("test", "a", DAY)
    first.clock.advance(10 * HOUR + 500)
    await getattr(first, end)()
    club = open_club(down_for=30 * DAY)
    rung, left = listen(club), club.lobby.deadlines.left("test", "a")
    assert 0 <= left - (14 * HOUR - 500) <= gift
    club.clock.advance(left - 1)
    assert rung == []
    club.clock.advance(1)
    assert rung == ["a"]


async def test_one_whose_handler_fails_rings_again_and_holds_up_no_other(club):
    rung, outcomes = listen(club), [0, 0, 1]
    club.lobby.deadlines.on("frail", lambda key: rung.append(1 / outcomes.pop(0)))
    club.lobby.deadlines.set("frail", "a", 1)
    club.lobby.deadlines.set("test", "b", 2)
    club.clock.advance(HOUR)
    assert (rung, [*map(type, club.crashes)]) == (["b"], [ZeroDivisionError] * 2)
    club.crashes.clear()
    club.clock.advance(61)
    assert rung == ["b", 1]


async def test_one_that_is_set_in_a_failed_transaction_is_not_set(club):
    rung = listen(club)
    with club.lobby.store.transaction(write=True):
        club.lobby.store.after_commit(lambda: rung.append("outer"))
        with suppress(ZeroDivisionError), club.lobby.store.transaction(write=True):
            club.lobby.deadlines.set("test", "a", 1)
            club.lobby.store.after_commit(lambda: rung.append("inner"))
            raise ZeroDivisionError
        assert rung == []
    club.lobby.deadlines.set("test", "b", 2)
    club.clock.advance(2)
    assert rung == ["outer", "b"]
