"""`turfwar serve` as a process of its own."""

import asyncio
import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.seeding import SEEDED_APP
from tests.tui.ssh.visiting import RESTORED, Door, Screen, closing_links, start_game, until
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Decision
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import decode_record
from turfwar_tui.club.shared_form import SharedForm
from turfwar_tui.commands.statuses import SENT_AWAY
from turfwar_tui.ssh.server import Server

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals and terminals.")

ROWS = [item.label for item in SharedForm(None, SharedPlan(Library(), "")).items()]
FOUR_TURNS = ("down",) * ROWS.index("Turns") + ("left", "left")


@contextmanager
def serving(home, *arguments, under=()):
    command = [*under, sys.executable, *SEEDED_APP, "serve", "--port", "0", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"TURFWAR_HOME": str(home)}, **pipes) as process:
        try:
            process.greeting = "".join(iter(process.stdout.readline, "Ctrl+C stops the server.\n"))
            process.port = int(re.search(r"ssh -p (\d+) 127.0.0.1", process.greeting)[1])
            yield process
        finally:
            process.kill()


async def play(players, store, stop=lambda table: False):
    """Whoever is asked takes the choice on offer. Returns where the game stands, with no key on its way."""
    while isinstance((table := await settled(players, store)).pending, Decision) and not stop(table):
        await confirm(players[table.pending.seat], store, table.seq)
    return table


async def settled(players, store):
    """A screen gives the obvious answers by itself once it has caught up, so the store alone cannot tell."""
    table = None

    def is_asked():
        nonlocal table
        table = store.resume(1)
        return not isinstance(table.pending, Decision) or not players[table.pending.seat].shows("Now playing")

    await until(is_asked, lambda: "\n".join(player.text for player in players))
    return table


async def confirm(player, store, seq):
    await player.loses("Now playing")
    player.press("enter")
    await until(lambda: store.resume(1).seq > seq, lambda: player.text)
    # One key can store a move and then a fight. The server answers nothing else between the two.
    await player.link.run("help")


async def watch(door):
    cy = await door.lobby("cy")
    await cy.choose("ana v bo")
    await cy.sees("Now playing")
    return cy


async def test_two_players_and_a_spectator_finish_a_game_through_a_drop_and_a_kill(tmp_path):
    door, unlimited = Door(tmp_path / "server", 0), ("--limit", "keys_per_second=100000")
    async with closing_links(door):
        with closing(ServerStore(door.folder)) as store, serving(tmp_path, *unlimited) as first:
            door.port = first.port
            players = await start_game(door, *FOUR_TURNS)
            table = await play(players, store, lambda table: table.pending.question == "events")
            cy = await watch(door)

            seat = table.pending.seat
            name = table.header.players[seat].name
            await players[seat].sees("into this turn's deck?")
            prompt = players[seat].text.split("\n")[-2].strip()
            players[seat].drop()
            await cy.sees(f"{name} is away")
            players[seat] = await door.visit(name, " ".join(prompt.split()))
            await cy.loses("is away")
            await confirm(players[seat], store, table.seq)
            await players[seat].sees("Added: ")
            acknowledged = (await play(players, store, lambda later: later.seq > table.seq + 10)).record()
            assert "Added: " not in cy.output

        with closing(ServerStore(door.folder)) as store, serving(tmp_path, *unlimited) as second:
            assert second.greeting.replace(str(second.port), str(first.port)) == first.greeting
            assert store.resume(1).record() == acknowledged
            door.port = second.port
            players = [await door.visit(name, "of 4") for name in ("ana", "bo")]
            cy = await watch(door)
            table = await play(players, store)
            for screen in (*players, cy):
                await screen.sees("Game over", table.pending.reason)
            record = decode_record((await door.run("bo", "record 1")).stdout.encode(), "it")
            assert audit(record, "it").pending == table.pending
            assert str(table.seed) not in "".join(screen.output for screen in (*players, cy))

            second.terminate()
            for screen in (*players, cy):
                await screen.ends()
                assert screen.output.endswith(f"{RESTORED}\x1b[?25h")
                assert "The server is shutting down. Goodbye!" in screen.complaint
            assert await asyncio.to_thread(second.wait) == 0
            assert not re.search("Traceback|Warning", second.stderr.read())


async def test_a_hang_up_says_goodbye_unless_the_server_is_under_nohup(tmp_path):
    door = Door(tmp_path / "server", 0)
    async with closing_links(door):
        with serving(tmp_path, under=["nohup"]) as server:
            door.port = server.port
            server.send_signal(signal.SIGHUP)
            await door.visit("ana")
            with pytest.raises(FileError, match="another server is using it"):
                Server(door.folder, Limits())
        # That one was killed, and has left no lock behind.
        with serving(tmp_path) as server:
            door.port = server.port
            ana = await door.visit("ana")
            server.send_signal(signal.SIGHUP)
            assert await ana.ends() == SENT_AWAY
            assert (RESTORED in ana.output, "Goodbye!" in ana.complaint) == (True, True)
            ana.link.close()
            assert await asyncio.to_thread(server.wait) == 0


@pytest.mark.skipif(not shutil.which("ssh"), reason="The OpenSSH client is not installed.")
async def test_the_openssh_client_plays_with_a_key_and_without(door, tmp_path):
    key = tmp_path / "key"
    door.key("ana").write_private_key(key)
    key.chmod(0o600)
    settings = [f"UserKnownHostsFile={tmp_path}/known", "StrictHostKeyChecking=no", "IdentityAgent=none"]
    ssh = ["ssh", "-F", os.devnull, "-p", str(door.port), *(f"-o{setting}" for setting in settings)]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}

    async def start(*arguments):
        environment = os.environ | {"TERM": "xterm-256color"}
        return await asyncio.create_subprocess_exec(*ssh, *arguments, env=environment, **pipes)

    guest = await start("-oPubkeyAuthentication=no", "cy@127.0.0.1", "gang", "import", "-")
    said, complaint = await guest.communicate(b"Mine\nWild in the Streets, 100 points\nLeader: Don\n")
    assert said.startswith(b'Imported "Mine".')
    assert b"You are a guest." in complaint

    client, screen = await start("-tt", "-i", str(key), "ana@127.0.0.1"), Screen()

    async def read():
        while data := await client.stdout.read(65536):
            screen.data_received(data, None)

    reading = asyncio.create_task(read())
    await screen.sees("Lobby 1 here")
    client.stdin.write(b"jjjj\r")
    await screen.sees("Experience: Streetwar", "? help")
    client.stdin.write(b"\x03")
    await reading
    assert (await client.wait(), RESTORED in screen.output) == (0, True)
    assert len(door.server.lobby.store.games(door.owner("ana"))) == 1
