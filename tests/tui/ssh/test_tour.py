"""The screens that were made for local play, as a remote player finds them."""

import re
from pathlib import Path

from msgspec.structs import asdict

from tests.tui.driving import new_table
from turfwar_rules.host.limits import Limits


async def test_no_screen_names_a_path_or_writes_outside_the_players_folder(door, tmp_path):
    over, going = new_table("streetwar"), new_table("streetwar", "human,human")
    over.concede(0)
    door.server.lobby.store.adopt(going, [door.owner("ana"), door.owner("bo")])
    door.server.lobby.store.adopt(over, [door.owner("ana"), ""])
    home = door.home("ana")
    for broken in ("gangs/bad.toml", "packs/bad.toml", "themes/bad.toml"):
        (home / broken).parent.mkdir()
        (home / broken).write_text("[")
    files = set(tmp_path.rglob("*"))

    ana = await door.visit("ana", "Some of your files have problems")
    ana.press("enter")
    await ana.choose("History")
    await ana.sees("2 games")
    ana.press("e")
    await ana.sees("record 2")
    ana.press("enter", "down", "e", "up", "enter")
    await ana.sees("Replay")
    ana.press("esc")
    await ana.sees("Back to the game")
    assert "Export" not in ana.text
    ana.press("up", "enter", "q")
    await ana.choose("Gang builder")
    await ana.choose("in your files")
    await ana.sees("gangs/bad.toml")
    ana.press("q", "down", "e")
    await ana.sees("ssh HOST gang export")
    ana.press("s", "q", "t")
    await ana.sees("%")
    ana.press("\x10", "\x03")
    assert await ana.ends() == 0
    assert str(tmp_path) not in ana.output + ana.complaint
    assert tmp_path.name not in ana.output
    assert set(tmp_path.rglob("*")) == files


async def test_a_database_that_fails_is_not_named(door):
    ana = await door.visit("ana")
    with door.server.lobby.store.transaction(write=True) as db:
        db.execute("DROP TABLE entries")
    await ana.choose("Experience: Streetwar")
    await ana.sees("The server's database: it cannot be written")
    assert not door.live_tables


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[3] / "docs" / "hosting.md").read_text(encoding="utf-8")
    stated = {key: int(value) for key, value in re.findall(r"^\| `(\w+)` \| (\d+) \|", page, re.MULTILINE)}
    assert stated == asdict(Limits())
