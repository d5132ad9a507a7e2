"""Accounts, talk and the host's commands, through real connections."""

import asyncio
import io
import json
import logging
import re
import shutil
from contextlib import closing
from datetime import datetime
from functools import partial
from pathlib import Path

import asyncssh
import pytest

from tests.rules.storage.owners import columns_naming
from tests.tui.ssh.visiting import STREETWAR, start_game
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.host.admin import Ban
from turfwar_rules.storage import backup
from turfwar_rules.storage.accounts import AccountStore
from turfwar_rules.storage.server import FILE, ServerStore
from turfwar_tui.cli import admin as admin_cli
from turfwar_tui.cli import arguments
from turfwar_tui.commands.statuses import SENT_AWAY
from turfwar_tui.ssh import admin as admin_desk
from turfwar_tui.ssh.folder_lock import sole_server

FIXTURES = Path(__file__).parents[2] / "fixtures" / "v1"
GANG = "{}\nWild in the Streets, 100 points\nLeader: Don\n"


@pytest.fixture
def admin(tmp_path, monkeypatch):
    """Runs `turfwar admin` in a thread, beside any server of the test's."""
    monkeypatch.setenv("TURFWAR_HOME", str(tmp_path))

    async def run(*words):
        # Each app of the server replaces sys.stdout as it comes and goes.
        printed = io.StringIO()
        for module in (admin_cli, arguments):
            monkeypatch.setattr(module, "print", partial(print, file=printed), raising=False)
        await asyncio.to_thread(admin_cli.app, [*map(str, words)], standalone_mode=False)
        return printed.getvalue()

    return run


@pytest.fixture
def released(tmp_path):
    """A server's folder as the first release left it."""
    folder = shutil.copytree(FIXTURES / "played" / "server", tmp_path / "server")
    (folder / "host_key").write_text("a key")
    return folder


async def account_page(door, name, **options):
    screen = await door.visit(name, **options)
    await screen.choose("Your account")
    await screen.sees("Your keys")
    return screen


async def say(player, text):
    player.press("T")
    await player.sees("Say to the")
    player.press(text, "enter")
    await player.loses("Say to the")


async def test_two_keys_are_linked_listed_and_parted_by_commands(door, caplog):
    caplog.set_level(logging.INFO, "turfwar")
    await door.run("ana", "gang import -", GANG.format("Desk"))
    await door.run("laptop", "gang import -", GANG.format("Lap"))
    asked = json.loads((await door.run("ana", "link --json")).stdout)
    assert (asked.keys(), datetime.fromisoformat(asked["expires"]).tzname()) == ({"code", "expires"}, "UTC")
    for name, options, why in (("ana", {}, "already"), ("nobody", {"guest": True}, "no key")):
        refused = await door.run(name, f"link {asked['code']}", **options)
        assert (refused.exit_status, why in refused.stderr) == (2, True)
    assert (await door.run("laptop", f"link {asked['code']}")).exit_status == 0
    assert {"Desk", "Lap"} <= {*(await door.run("laptop", "gang list")).stdout.split()}
    assert not door.home("laptop").exists()

    prints = [door.key(name).get_fingerprint() for name in ("ana", "laptop")]
    keys = json.loads((await door.run("laptop", "keys --json")).stdout)
    assert [(each["key"], each["current"]) for each in keys] == [(prints[0], False), (prints[1], True)]
    assert f'{prints[0]} is "ana"' in caplog.text
    older = await door.connect("ana")
    await older.run("games")
    assert (await door.run("laptop", f"keys remove {prints[0]}")).exit_status == 0
    assert "no longer opens" in (await older.run("gang list")).stderr
    assert "Desk" not in (await door.run("ana", "gang list")).stdout


async def test_a_guest_adds_a_key_on_the_screen_and_keeps_everything(door):
    cy = await account_page(door, "cy", guest=True)
    await door.run(door.app("cy").visitor.person.code, "gang import -", GANG.format("Mine"), guest=True)
    await cy.choose("Add a key")
    await cy.sees("ssh HOST link")
    keyed = await account_page(door, "keyed")
    await keyed.choose("Enter a link code")
    await keyed.sees("The code from")
    keyed.press(re.search(r"link (\w{5}-\w{5})", cy.text)[1], "enter")
    await keyed.choose("Yes, link them")
    await keyed.sees('Linked to "keyed"')
    await cy.sees("A key has been linked")
    assert "Mine" in (await door.run("keyed", "gang list")).stdout


async def test_an_account_is_deleted_only_by_its_nickname(door):
    await door.run("ana", "gang import -", GANG.format("Mine"))
    assert (await door.run("ana", "account delete")).exit_status == 2
    other, ana = await door.visit("ana"), await account_page(door, "ana")
    await ana.choose("Delete your account")
    await ana.sees("type your nickname")
    ana.press("enter")
    await ana.sees("Nothing was deleted")
    ana.press("ANA", "enter")
    assert (await ana.ends(), await other.ends()) == (0, SENT_AWAY)
    assert "has been deleted" in ana.complaint
    assert (door.home("ana").exists(), columns_naming(door.folder, door.owner("ana"))) == (False, [])


@pytest.mark.parametrize("keys", [(), STREETWAR], ids=["wild", "streetwar"])
async def test_talk_keeps_to_its_own_rows_and_its_key_to_the_key_bar(door, keys):
    ana, bo = await start_game(door, *keys)
    panel = door.app("ana").screen.query_one("#sidebar" if keys else "#story")
    log = panel.text
    for words in ("so " * 60, "[/b] there"):
        await say(bo, words)
    await ana.sees('bo: "[/b] there"')
    assert panel.text == log
    assert all("T talk" in player.text.splitlines()[-1] for player in (ana, bo))
    ana.press("T")
    await ana.sees('so so"')


async def test_a_heckler_is_muted_and_removed_and_talk_goes_on_over_the_summary(door):
    ana, bo = await start_game(door, *STREETWAR)
    cy = await door.lobby("cy")
    await cy.choose("ana v bo")
    await cy.sees("T talk")
    await say(cy, "boo")
    await ana.sees('cy: "boo"')
    ana.press("T", "\t")
    for label in ("cy  ", "Mute", "cy  ", "Remove from"):
        await ana.choose(label)
        await ana.sees("esc back" if label[0].isupper() else "esc cancel")
    await cy.sees("asked to leave")
    ana.press("q")
    await ana.sees("ana has removed cy.")
    await bo.sees('cy: "boo"')
    assert not ana.shows("boo")

    door.live_tables[1].table.concede(1)
    await ana.sees("Game over", "T talk")
    await bo.sees("Game over")
    await say(bo, "good game")
    await ana.sees("Game over", 'bo: "good game"')


async def test_the_hosts_commands_hold_at_once_in_a_running_server(door, admin, tmp_path):
    ana, bo = await door.visit("ana"), await door.visit("bo")
    assert "2 connections" in await admin("announce", "Restart at [/b]", "nine")
    await ana.sees("From the host", "Restart at [/b] nine")
    await admin("ban", "bo")
    assert (await bo.ends(), "banned" in bo.complaint) == (SENT_AWAY, True)
    assert "banned" in (await door.run("bo", "games")).stderr
    with pytest.raises(BadRequest, match="Nobody here is called"):
        await admin("unban", "zed")
    for form, answer in (("openssh", "Linked to"), ("rfc4716", "already")):
        door.key("new").write_public_key(tmp_path / "new.pub", form)
        assert answer in await admin("link", "ana", tmp_path / "new.pub")
    listed = json.loads(await admin("players", "--json"))
    assert [(each["name"], each["keys"], each["banned"]) for each in listed] == [
        ("ana", [door.key(name).get_fingerprint() for name in ("ana", "new")], False),
        ("bo", [door.key("bo").get_fingerprint()], True),
    ]


async def test_they_work_on_a_released_folder_with_no_server(released, admin, tmp_path):
    ana, bo = json.loads(await admin("players", "--json"))
    assert re.fullmatch(r"SHA256:\S{21}\.\.\.", ana["keys"][0])
    gangs = [file.name for file in released.rglob("*.toml")]
    asyncssh.generate_private_key("ssh-ed25519").write_private_key(tmp_path / "secret")
    with pytest.raises(FileError, match="it is a private key"):
        await admin("link", "Ana", tmp_path / "secret")
    await admin("rename", "Ana", "Anna")
    await admin("remove", "Bo")
    assert [each["name"] for each in json.loads(await admin("players", "--json"))] == ["Anna"]
    with closing(ServerStore(released)) as store:
        names = {player.name for saved in store.games(ana["id"]) for player in saved.players}
    assert ({"Anna", "Former member"} <= names, columns_naming(released, bo["id"])) == (True, [])
    assert [file.name for file in released.rglob("*.toml")] == gangs


def test_a_request_that_no_server_takes_is_withdrawn(released, monkeypatch):
    monkeypatch.setattr(admin_desk, "PATIENCE_SECONDS", 0.1)
    with sole_server(released), pytest.raises(BadRequest, match="Nothing was done"):
        admin_desk.ask(released, Ban("Ana"))
    with closing(ServerStore(released)) as store:
        assert admin_desk.AdminRequests(store).take() is None


async def test_a_backup_of_a_running_server_is_restored_whole(serve, admin, tmp_path):
    door = await serve()
    await door.run("ana", "gang import -", GANG.format("Mine"))
    await start_game(door, *STREETWAR)
    await admin("backup", tmp_path / "copy")
    for target, why in ((tmp_path / "copy", "overwrites nothing"), (door.folder / "copy", "inside")):
        with pytest.raises(FileError, match=why):
            await admin("backup", target)
    await door.server.close()
    shutil.rmtree(door.folder)
    shutil.copytree(tmp_path / "copy", door.folder)
    again = await serve()
    again.keys = door.keys
    assert again.server.key == door.server.key
    assert "Mine" in (await again.run("ana", "gang list")).stdout
    await again.visit("bo", "T talk")


def test_a_backup_upgrades_nothing_and_starts_again_if_an_account_goes_meanwhile(
    released, tmp_path, monkeypatch
):
    before = (released / FILE).read_bytes()
    assert backup.back_up(released, tmp_path / "first") == 2
    assert (released / FILE).read_bytes() == before
    copy_player = backup._copy_player

    def delete_then_copy(source, target):
        with closing(ServerStore(released)) as store:
            AccountStore(store).delete(source.name, "Gone")
        monkeypatch.setattr(backup, "_copy_player", copy_player)
        copy_player(source, target)

    monkeypatch.setattr(backup, "_copy_player", delete_then_copy)
    assert backup.back_up(released, tmp_path / "second") == 1
