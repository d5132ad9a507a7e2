"""A server with a list of keys, and who may start a server where."""

import socket

import asyncssh
import pytest

from tests.rules.host.hosting import FakeClock
from tests.tui.ssh.visiting import RESTORED, until
from turfwar_rules.core.errors import FileError
from turfwar_tui.commands.statuses import SENT_AWAY
from turfwar_tui.ssh.authorized_keys import AuthorizedKeys


@pytest.fixture
async def private(serve, tmp_path):
    path, problems, clock = tmp_path / "authorized_keys", [], FakeClock()
    path.touch()
    door = await serve(AuthorizedKeys(path, problems.append), clock=clock)

    def allow(**options):
        lines = [f"{text} {door.key(name).export_public_key().decode()}" for name, text in options.items()]
        path.write_text("".join(lines))

    door.path, door.problems, door.clock, door.allow = path, problems, clock, allow
    yield door
    for link in door.links:
        link.abort()
    await until(lambda: not door.server.connections)


async def test_only_the_listed_keys_get_in_and_an_edit_applies_at_once(private):
    private.allow(ana='FROM="127.0.0.1"', bo='From="192.0.2.1"', cy='form="127.0.0.1"')
    assert (await private.run("ana", "games")).exit_status == 0
    for stranger in ({"name": "bo"}, {"name": "cy"}, {"name": "dee"}, {"name": "ana", "guest": True}):
        with pytest.raises(asyncssh.PermissionDenied, match="This server is private"):
            await private.connect(**stranger)
    (problem,) = private.problems
    assert 'line 3: this key is kept out, because there is no option "form"' in problem
    private.allow(bo="")
    assert (await private.run("bo", "games")).exit_status == 0
    private.path.unlink()
    with pytest.raises(asyncssh.PermissionDenied):
        await private.connect("bo")


async def test_removing_a_key_ends_all_its_connections_and_no_others(private):
    private.allow(ana="", bo="")
    ana, idle, bo = await private.visit("ana"), await private.connect("ana"), await private.connect("bo")
    private.allow(bo="")
    private.clock.advance(4)
    assert await ana.ends() == SENT_AWAY
    assert (RESTORED in ana.output, "the host has removed it" in ana.complaint) == (True, True)
    with pytest.raises(asyncssh.ChannelOpenError, match="the host has removed it"):
        await ana.link.run("games")
    private.clock.advance(3)
    await until(lambda: ana.link.is_closed() and idle.is_closed())
    assert (await bo.run("games")).exit_status == 0


async def test_a_file_that_is_caught_half_written_ends_nothing(private):
    private.allow(ana="")
    ana = await private.connect("ana")
    for _ in range(2):
        private.allow()
        private.clock.advance(2)
        private.allow(ana="")
        private.clock.advance(2)
    assert (await ana.run("games")).exit_status == 0


@pytest.mark.parametrize("later", ['expiry-time="202701150801Z"', "no-pty"])
async def test_a_connection_ends_when_its_key_expires_or_loses_a_right(private, later):
    private.allow(ana='expiry-time="202701150801Z"')
    ana = await private.connect("ana")
    private.clock.advance(60 if "expiry" in later else 10)
    assert (await ana.run("games")).exit_status == 0
    private.allow(ana=later)
    private.clock.advance(4)
    await until(ana.is_closed)


async def test_a_key_can_be_kept_to_commands_or_to_one(private):
    private.allow(ana="restrict", bo='command="games"')
    ana = await private.visit("ana", sees=None)
    assert (await ana.ends(), "allows your key no terminal" in ana.complaint) == (2, True)
    games = (await private.run("ana", "games")).stdout
    assert games.startswith("Number")
    assert (await private.run("bo", "gang list")).stdout == games
    bo = await private.visit("bo", "Number")
    assert await bo.ends() == 0


async def test_a_folder_has_one_server_at_a_time(serve):
    first = await serve()
    with pytest.raises(FileError, match="another server is using it"):
        await serve()
    assert (await first.run("ana", "games")).exit_status == 0
    await first.server.close()
    assert (await serve()).server.key == first.server.key


def has_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        return False
    return True


@pytest.mark.skipif(not has_ipv6(), reason="This machine has no IPv6 loopback.")
@pytest.mark.parametrize("hosts", [("127.0.0.1", "::1", "::1"), ("both",)])
async def test_ipv4_and_ipv6_share_one_port(serve, monkeypatch, hosts):
    def look_up(host, *rest, real=socket.getaddrinfo):
        return real("127.0.0.1", *rest) + real("::1", *rest) if host == "both" else real(host, *rest)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    door = await serve(hosts=hosts)
    for host in ("127.0.0.1", "::1"):
        assert (await door.run("ana", "games", host=host)).exit_status == 0
