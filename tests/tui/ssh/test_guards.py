"""The limits, and that whatever one connection does, the others play on."""

import asyncio
import gc
import os
import random
import re
import sys
import time
import weakref

import asyncssh
import pytest

from tests.tui.driving import new_table
from tests.tui.ssh.visiting import RESTORED, Screen, until
from turfwar_rules import bots
from turfwar_rules.analysis.coach.hints import hint
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.clock import SystemClock
from turfwar_rules.host.limits import Limits, read_limits
from turfwar_rules.host.workers import Pool, Workers, WorkerShare
from turfwar_tui.app import TurfwarApp
from turfwar_tui.ssh import session
from turfwar_tui.ssh.connection import origin


async def still_plays(screen):
    await screen.choose("Lobby")
    await screen.sees("Join with a code")


@pytest.mark.parametrize(
    ("limit", "message"),
    [("connections", "full, at 1 connection"), ("per_loopback", "1 connection from one")],
)
async def test_connections_are_limited(serve, limit, message):
    door = await serve(**{limit: 1})
    first = await door.connect("ana")
    with pytest.raises(asyncssh.DisconnectError, match=message):
        await door.connect("bo")
    first.close()
    await until(lambda: not door.server.connections)
    assert (await door.run("bo", "games")).exit_status == 0


async def test_an_address_is_counted_apart_from_the_others(serve):
    door = await serve(per_address=1)
    await door.connect("ana")
    (connection,) = door.server.connections
    connection.address = origin("2001:db8::1")
    assert "1 connection from one address" in door.server.refusal(origin("2001:db8::ffff"))
    assert door.server.refusal(origin("2001:db8:0:1::1")) is None
    assert origin("::ffff:192.0.2.1") == "192.0.2.1"


async def test_a_connection_runs_one_app_and_a_few_commands(door):
    ana = await door.visit("ana")
    assert "playing already" in (await ana.link.run(term_type="xterm")).stderr
    await until(lambda: len(next(iter(door.server.connections)).sessions) == 1)
    for _ in range(3):
        await ana.link.create_process("gang import -")
    with pytest.raises(asyncssh.ChannelOpenError, match="4 sessions at once"):
        await ana.link.run("games")


async def test_a_slow_log_in_is_cut_off(serve):
    class Dawdler(asyncssh.SSHClient):
        async def kbdint_auth_requested(self):
            await asyncio.Event().wait()

    door = await serve(login_seconds=1)
    with pytest.raises(asyncssh.Error, match="Logging in took more than 1 second"):
        await door.connect("ana", guest=True, client_factory=Dawdler)


async def test_an_idle_visitor_is_told_and_gets_their_terminal_back(door):
    ana = await door.visit("ana")
    (connection,) = door.server.connections
    connection._stirred -= 3600
    await still_plays(ana)
    connection._check_idle()
    assert door.server.lobby.present
    connection._stirred -= 3600
    connection._check_idle()
    assert await ana.ends() == session.SENT_AWAY
    assert RESTORED in ana.output
    assert "You were idle for 60 minutes." in ana.complaint


async def test_a_connection_that_opens_no_session_is_idle_too(serve):
    door = await serve(idle_seconds=0.2)
    await until((await door.connect("ana")).is_closed)


async def test_keepalives_find_a_dead_link(serve):
    door = await serve(keepalive_seconds=0.5)
    ana = await door.visit("ana")
    ana.link._transport.pause_reading()
    await until(lambda: not door.server.lobby.present)


@pytest.mark.parametrize("stalled", ["channel", "socket"])
async def test_a_stalled_link_is_dropped(serve, stalled):
    door = await serve(keepalive_seconds=3600)
    bo, link = await door.visit("bo"), await door.connect("ana")
    window = {"channel": 50_000, "socket": 2**31}[stalled]
    channel, ana = await link.create_session(Screen, term_type="xterm", encoding=None, window=window)
    await ana.sees("Lobby")
    (channel if stalled == "channel" else link._transport).pause_reading()
    present = door.server.lobby.present
    driver = door.app("ana")._driver
    for _ in range(200):
        driver.write("x" * (session.MOST_UNSENT // 5))
        await asyncio.sleep(0)
    await until(lambda: len(present) == 1)
    await still_plays(bo)


async def test_a_flood_of_keys_is_dropped_and_a_flood_of_bytes_is_cut_off(serve):
    door = await serve(keys_per_second=5)
    ana, bo = await door.visit("ana"), await door.visit("bo")
    ana.press(*["down"] * 2000)
    await still_plays(bo)
    await ana.sees("This server reads 5 keys a second")
    ana.press("z" * 200_000)
    await ana.ends()
    assert "Far more input" in ana.complaint


async def test_junk_ends_nothing(door):
    ana = await door.visit("ana")
    zero_pixels_then_a_click = b"\x1b[48;24;80;0;0t\x1b[<0;1;1M\x1b[<0;1;1m"
    no_such_character = b"\x1b[99999999u\x1b[99999999999999999999u\x1b[:u"
    far_away = b"\x1b[<0;9999;9999M\x1b[<0;9999;9999m"
    ana.channel.write(b"\xff\xfe\xc3" + zero_pixels_then_a_click + far_away + no_such_character)
    ana.channel.write(bytes(random.Random(1).choices(range(128, 256), k=600)))
    ana.press("\x1b[200~" + "x" * 17_000 + "\x1b[201~")
    await ana.sees("pastes of up to 16 kB")
    ana.press("esc")
    await ana.loses("Nothing was pasted")
    await still_plays(ana)


@pytest.mark.parametrize("error", [RuntimeError, SystemExit])
async def test_a_crash_ends_one_app_and_shows_nobody_the_details(door, monkeypatch, error):
    def fail(self, route):
        raise error("a secret")

    monkeypatch.setattr(TurfwarApp, "open", fail)
    ana, bo = await door.visit("ana"), await door.visit("bo")
    ana.press("?")
    assert await ana.ends() == 70
    assert RESTORED in ana.output
    assert "the host has the details" in ana.complaint
    assert not re.search(f"a secret|Traceback|{re.escape(str(door.folder))}", ana.output + ana.complaint)
    await still_plays(bo)
    assert "a secret" in (door.folder / "crash.log").read_text()
    (door.folder / "crash.log").unlink()


async def test_a_finished_app_is_freed_and_leaves_the_process_as_it_was(door):
    streams = sys.stdout, sys.stderr
    ana, bo = await door.visit("ana"), await door.lobby("bo")
    await ana.choose("Experience: Streetwar")
    await ana.sees("? help")
    app = weakref.ref(door.app("ana"))
    assert (sys.stdout, sys.stderr) == streams
    ana.drop()
    await bo.sees("Here now 1")
    await until(lambda: gc.collect() >= 0 and app() is None)
    assert not door.live_tables


async def test_bots_think_in_other_processes_that_are_replaced_if_they_die():
    pool = Pool(1)
    try:
        first, _ = await pool.run(os.getpid)
        os.kill(first, 9)
        assert (await pool.run(os.getpid))[0] not in (first, os.getpid())
    finally:
        pool.close()


async def test_work_takes_turns_and_is_slowed_beyond_its_allowance(pool):
    workers, told, done = Workers(Limits(bot_seconds_per_minute=6)), [], []
    workers.errands = pool
    greedy, modest = (
        WorkerShare(workers, SystemClock(), told.append),
        WorkerShare(workers, SystemClock(), told.append),
    )

    async def job(share):
        await asyncio.wrap_future(share.submit(time.process_time))
        done.append(share)

    await asyncio.gather(*map(job, [greedy] * 5 + [modest]))
    assert (done.index(modest) <= 1, told) == (True, [])
    greedy._allowance.spend(6.02)
    await job(greedy)
    assert told == [
        "This server gives your bots 6 seconds of thought a minute, so they will go on more slowly."
    ]


async def test_a_move_does_not_wait_behind_a_list_test_an_expert_or_a_hint(pool):
    class Stuck:
        async def run(self, work):
            await asyncio.Event().wait()

    workers, table = Workers(Limits()), new_table("streetwar")
    workers.moves, workers.searches, workers.errands = pool, Stuck(), Stuck()
    view = table.seat(table.pending.seat).update().view
    jobs = (sum, ()), (bots.think, "streetwar", "expert", view, 1), (hint, "streetwar", view, 1)
    slow = [WorkerShare(workers, SystemClock(), print).submit(*job) for job in jobs]
    move = await asyncio.wrap_future(
        WorkerShare(workers, SystemClock(), print).submit(bots.think, "streetwar", "easy", view, 1)
    )
    assert (move in table.game.legal(view), any(job.done() for job in slow)) == (True, False)


def test_limits_are_read_from_the_command_line():
    assert read_limits({"Idle-Seconds": " 5"}) == Limits(idle_seconds=5)
    for given, message in (
        ({"gang": "1"}, 'Did you mean "gangs"'),
        ({"rows": "9"}, "from 24"),
        ({"gangs": "x"}, "whole"),
    ):
        with pytest.raises(BadRequest, match=message):
            read_limits(given)
