"""Keys and guests."""

import re
import sqlite3
import stat
import sys
from contextlib import closing
from pathlib import Path

import asyncssh
import pytest

from turfwar_rules.core.errors import FileError
from turfwar_rules.host.clock import SystemClock
from turfwar_rules.host.codes import CodeAttempts, guest_code, means_a_guest_code, new_guest_code
from turfwar_rules.host.members import Members
from turfwar_rules.storage.server import FILE, ServerStore
from turfwar_rules.storage.terms import Terms
from turfwar_tui.ssh.keys import host_key

FIXTURES = Path(__file__).parents[2] / "fixtures" / "v1"
GANG = "Mine\nWild in the Streets, 100 points\nLeader: Don\n"
GUEST_CODE = r"guest(-\w{4}){3}"


async def test_gangs_follow_the_key_and_not_the_user_name(door):
    await door.run("ana", "gang import -", GANG)
    assert "Mine" in (await door.run("ana", "gang list", user="someone")).stdout
    assert "Mine" not in (await door.run("bo", "gang list", user="ana")).stdout
    assert "Mine" not in (await door.run("ana", "gang list", guest=True)).stdout
    names = [door.server.lobby.store.name_of(door.owner(name)) for name in ("ana", "bo")]
    assert names == ["ana", "ana 2"]


async def test_a_public_key_without_its_private_half_makes_only_a_guest(door):
    await door.run("ana", "gang import -", GANG)
    (pair,) = asyncssh.load_keypairs([door.key("bo")])
    pair.public_data = door.key("ana").public_data
    reply = await door.run("ana", "gang list", client_keys=[pair])
    assert reply.exit_status == 0
    assert "Mine" not in reply.stdout


async def test_a_guest_is_asked_nothing_and_comes_back_by_code(door):
    first = await door.visit("cy", "Your code", guest=True)
    code = re.search(GUEST_CODE, first.text)[0]
    await door.run(code, "gang import -", GANG, guest=True)
    first.press("q")
    assert await first.ends() == 0
    assert code in first.complaint
    assert "Mine" in (await door.run(code.upper(), "gang list", guest=True)).stdout

    second = await door.visit("dee", "Your code", guest=True)
    await second.choose("Your code")
    await second.choose("Enter an earlier code")
    await second.sees("Your earlier code")
    second.press(code.removeprefix("guest-").replace("-", " "), "enter")
    await second.sees(code, "terminal cy")
    stored = b"".join(path.read_bytes() for path in door.folder.rglob("*") if path.is_file())
    assert code[6:].encode() not in stored


async def test_wrong_guest_codes_are_limited(serve):
    door = await serve(codes_per_minute=2)
    right = re.search(GUEST_CODE, (await door.run("cy", "gang import -", GANG, guest=True)).stderr)[0]
    replies = [await door.run(code, "games", guest=True) for code in ("guest-aaaa-aaaa-aaaa",) * 2 + (right,)]
    assert [reply.stderr[:21] for reply in replies] == ["No guest has that cod"] * 2 + [
        "Too many wrong codes."
    ]


def test_a_code_never_becomes_a_nickname():
    code = new_guest_code()
    assert guest_code(code.upper().replace("-", " ")) == code
    assert all(map(means_a_guest_code, (code, code[:-1], code.upper(), "k7mq-x2fd-9hpa")))
    assert not any(map(means_a_guest_code, ("guest", "guest-1", "mary-jane-ruth")))


async def test_a_nickname_is_tidied_and_cannot_be_taken_from_another(door):
    await door.run("ana", "games")
    bo = await door.lobby("bo", user="[/b][@click=x]" + "o" * 50)
    await bo.sees("Here now 1 │ [/b][@click=x]oo ")
    await bo.choose("Your account")
    await bo.choose("Change your nickname")
    await bo.sees("Your nickname")
    bo.press("ANA", "enter")
    await bo.sees('Somebody else is called "ANA".')
    bo.press("Bo\x1b[200~\x1b]0;x\x07b\x1b[201~", "enter")
    await bo.sees("Your account Bo")
    assert "\x1b]0" not in bo.output


def test_the_host_key_is_made_once_for_its_owner_alone_and_never_replaced(tmp_path):
    path = tmp_path / "host_key"
    assert host_key(path) == host_key(path)
    assert sys.platform == "win32" or stat.S_IMODE(path.stat().st_mode) == 0o600
    path.write_text("damaged")
    with pytest.raises(FileError, match="not a private key"):
        host_key(path)
    assert path.read_text() == "damaged"


def test_the_first_format_of_the_database_still_opens(tmp_path):
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.executescript((FIXTURES / "server.sql").read_text(encoding="utf-8"))
    with closing(ServerStore(tmp_path)) as store:
        members = Members(store, CodeAttempts(SystemClock(), 1), list)
        key = asyncssh.read_public_key(FIXTURES / "server-player.pub")
        ana = members.key_holder(key.public_data, "another name")
        guest = members.returning_guest("guest-k7mq-x2fd-9hpa", "127.0.0.1")
        assert (ana.name, guest.name) == ("Ana", "Bo")
        assert store.owners(1) == (ana.owner, guest.owner)
        assert (store.seated_at(ana.owner), store.seated_at(guest.owner)) == (1, None)
        assert store.terms(1) == Terms("U6JAY", public=False, hints=False)
        assert store.resume(1).seq == 2
