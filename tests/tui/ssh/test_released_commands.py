"""The commands of the first release, which had no JSON: scripts read their columns and exit statuses."""

import json

from tests.tui.driving import new_table

GANG = "Mine\nWild in the Streets, 100 points\nLeader: Don\nMaggie\n"

OPENINGS = {
    "help": "This is a Turfwar server.",
    "gang import -": 'Imported "Mine".',
    "gang import - --replace": 'You already have "Mine"',
    "turfwar gang list": "Whose Game Points State Name",
    "gang export Mine": "Mine Wild in the Streets, 100 points",
    "gang export Mine --format text": "Mine Wild in the Streets, 100 points",
    "gang export Mine --format markdown": "#",
    "gang export Mine --format=html": "<!",
    "gang export Mine --format toml": 'game = "wild"',
    "games": "Number Game State Players",
    "record 1": '{"format":1,',
}


async def test_every_released_command_still_answers_as_it_did(door):
    table = new_table("streetwar")
    door.server.lobby.store.adopt(table, [door.owner("ana"), ""])
    table.concede(0)
    for line, opening in OPENINGS.items():
        reply = await door.run("ana", line, GANG if "import" in line else "")
        assert (line, reply.exit_status, " ".join(reply.stdout.split())[: len(opening)]) == (line, 0, opening)
    assert json.loads(reply.stdout.splitlines()[-1]).keys() >= {"seq", "kind", "seat", "events"}


async def test_a_damaged_game_is_reported_apart_from_the_list(door):
    store = door.server.lobby.store
    for _ in range(2):
        store.adopt(new_table("streetwar"), [door.owner("ana"), ""])
    with store.transaction(write=True) as db:
        db.execute("UPDATE games SET pending = '{' WHERE id = 1")
    games, record = [await door.run("ana", line) for line in ("games", "record 1")]
    assert (games.exit_status, [line.split()[0] for line in games.stdout.splitlines()]) == (
        0,
        ["Number", "2"],
    )
    assert (record.exit_status, record.stdout) == (2, "")
    assert games.stderr.strip() == record.stderr.strip() == "saved game 1: pending: it is not JSON"
