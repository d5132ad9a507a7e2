"""`ssh host COMMAND`, and all that SSH offers that this server does not."""

import asyncssh
import pytest

from tests.tui.driving import new_table
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import decode_record
from turfwar_tui.ssh.commands.gangs import name_and_format


@pytest.mark.parametrize(
    ("line", "name", "form"),
    [
        ("Boot Party", "Boot Party", "text"),
        ("'Boot Party' --format TOML", "Boot Party", "toml"),
        ("--format=html Ana's and Bo's", "Ana's and Bo's", "html"),
        ("$(id); ls", "$(id); ls", "text"),
    ],
)
def test_a_gangs_name_is_read_without_a_shell(line, name, form):
    assert name_and_format(line.split()) == (name, form)


async def test_anything_else_is_refused_with_the_right_form(door):
    link = await door.connect("ana")
    for line in ("sh", "scp -t .", "gang", "gang export", "gang import a.toml", "games; ls", "keys all"):
        reply = await link.run(line)
        assert (line, reply.exit_status, "gang import -" in reply.stderr) == (line, 2, True)
    assert "link CODE" in (await link.run("gang --help")).stdout


async def test_a_gang_goes_out_and_comes_back_in(door):
    sheet = (await door.run("ana", "gang export Boot Party --format toml")).stdout
    imported = await door.run("bo", "gang import -", sheet.replace("Boot Party", "Größe"))
    assert (imported.exit_status, imported.stdout.split("\n")[0]) == (0, 'Imported "Größe".')
    assert (await door.run("bo", "gang export größe --format toml")).stdout == sheet.replace(
        "Boot Party", "Größe"
    )
    illegal = await door.run("bo", "gang import -", sheet.replace("Don", "Dom"))
    assert (illegal.exit_status, 'Did you mean "Don"?' in illegal.stdout) == (1, True)


async def test_an_imported_list_shows_its_notices(door):
    reply = await door.run("ana", "gang import -", "Solo\nLeader: Don (3 pts)")
    assert "  ? line 2: Don: the list says 3 points, but the cost is" in reply.stdout


async def test_a_name_is_never_taken_for_a_path(door):
    await door.run("ana", "gang import -", "../../Mine\nWild in the Streets, 100 points\nLeader: Don\n")
    (file,) = door.folder.rglob("mine.toml")
    assert file.parent == door.home("ana") / "gangs"
    for name in (file, f"../{door.owner('ana')}/gangs/mine.toml", door.folder / "host_key"):
        reply = await door.run("bo", f"gang export {name}")
        assert (reply.exit_status, reply.stdout) == (2, "")
        assert reply.stderr.startswith("There is no gang named")


async def test_gangs_are_limited_in_number_and_size(serve):
    door = await serve(gangs=1, gang_kilobytes=1)
    gang = "\nWild in the Streets, 100 points\nLeader: Don\n"
    replies = [
        await door.run("ana", "gang import -", text)
        for text in ("A" + gang, "B" + gang, "\n" * 90_000, "\0\0\0")
    ]
    assert [reply.stderr.strip() for reply in replies] == [
        "",
        "You can keep 1 gang here: delete one first.",
        "standard input: it is larger than the limit of 1 kB",
        "standard input: it is not a text file",
    ]


async def test_a_record_goes_only_to_its_players_and_only_when_the_game_is_over(door):
    table = new_table("streetwar", seed=2**100)
    door.server.lobby.store.adopt(table, [door.owner("ana"), ""])
    early = await door.run("ana", "record 1")
    assert (early.stdout, "waits until the game is over" in early.stderr) == ("", True)
    table.concede(0)
    assert (await door.run("ana", "games")).stdout.split("\n")[1].split()[:3] == [
        "1",
        "streetwar",
        "finished",
    ]
    record = (await door.run("ana", "record 1")).stdout
    assert audit(decode_record(record.encode(), "it"), "it").pending == table.pending
    assert str(table.seed) not in record
    assert (await door.run("bo", "record 1")).stderr.startswith("You have no game")


async def test_there_is_no_shell_no_sftp_and_no_forwarding(door, tmp_path):
    link = await door.connect("ana")
    assert (await link.run(f"touch {tmp_path}/made")).exit_status == 2
    assert "needs a terminal" in (await link.run()).stderr
    with pytest.raises(asyncssh.ChannelOpenError):
        await link.start_sftp_client()
    with pytest.raises(asyncssh.ChannelOpenError):
        await link.open_connection("127.0.0.1", door.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await link.forward_remote_port("127.0.0.1", 0, "127.0.0.1", door.port)
    with pytest.raises(asyncssh.ChannelListenError):
        await link.forward_remote_path(str(tmp_path / "made"), str(tmp_path / "other"))
    assert not (tmp_path / "made").exists()
    (connection,) = door.server.connections
    assert not await connection.link.create_agent_listener()
