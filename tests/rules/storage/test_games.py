import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.rules.table.playing import asked, new_table, play_one, play_until
from turfwar_rules.core.errors import FileError
from turfwar_rules.storage import mounts
from turfwar_rules.storage.games import Store, StoreError
from turfwar_rules.table.table import Overtaken


@pytest.fixture
def path(tmp_path):
    return tmp_path / "games.sqlite3"


@pytest.fixture
def open_store(path):
    stores = []
    yield lambda: stores.append(Store(path)) or stores[-1]
    for store in stores:
        store.close()


def saved(store, **table):
    table = new_table(**table)
    store.adopt(table)
    return table


def sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def test_a_command_is_stored_before_anyone_hears_of_it(open_store):
    table, other = saved(open_store()), open_store()
    stored_by_then = []
    table.seat(None).subscribe(lambda update: stored_by_then.append(other.resume(1).seq == update.seq))
    play_one(table)
    assert stored_by_then == [True]


def test_a_process_killed_in_an_event_window_resumes_there_and_cannot_reroll(path, open_store):
    script = f"""
import os
from pathlib import Path
from tests.rules.table.playing import new_table, play_until
from turfwar_rules.storage.games import Store
table = new_table()
Store(Path({str(path)!r})).adopt(table)
play_until(table, lambda table: table.pending.question == "windows")
os.kill(os.getpid(), 9)
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode != 0
    resumed = open_store().resume(1)
    assert resumed.pending.question == "windows"
    assert play_until(resumed).record() == play_until(new_table()).record()


def test_a_command_that_cannot_be_stored_does_not_happen(path, open_store):
    table = saved(open_store())
    heard, state = [], table.timeline.state
    table.seat(None).subscribe(heard.append)
    sql(path, "CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
    with pytest.raises(StoreError, match=r"cannot be written \(disk is full\)"):
        play_one(table)
    assert (heard, table.timeline.state, open_store().resume(1).seq) == ([], state, 1)
    sql(path, "DROP TRIGGER full")
    play_one(table)
    assert open_store().resume(1).record() == table.record()


def test_of_two_copies_on_one_game_the_slower_catches_up(open_store):
    first = saved(open_store())
    second = open_store().resume(1)
    play_until(first, asked("events"))
    with pytest.raises(Overtaken, match="another window"):
        play_one(second)
    assert second.record() == first.record()
    play_one(second)
    assert open_store().resume(1).record() == second.record()


def test_games_are_listed_by_owner_and_by_whether_they_are_over(open_store):
    store = open_store()
    saved(store).seat(0).concede()
    saved(store, game="streetwar")
    store.adopt(new_table("mean"), ["someone else", ""])
    assert [game.game for game in store.games()] == ["streetwar", "wild"]
    assert [game.game for game in store.games(finished=False)] == ["streetwar"]
    assert [game.game for game in store.games("someone else")] == ["mean"]
    assert store.games("' OR 1=1 --") == []


def test_a_file_that_is_no_database_is_reported_and_left_alone(path, open_store):
    path.write_bytes(b"a shopping list" * 100)
    with pytest.raises(StoreError, match="cannot be read"):
        open_store().games()
    assert path.read_bytes() == b"a shopping list" * 100


def test_a_store_from_a_newer_version_is_refused(path, open_store):
    sql(path, "PRAGMA user_version = 99")
    with pytest.raises(StoreError, match="newer version"):
        open_store().games()


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("DELETE FROM entries WHERE seq = 2", "line 4: entry 3 stands where entry 2 belongs"),
        ("UPDATE entries SET entry = x'00ff' WHERE seq = 1", "line 3: the line is not JSON"),
        ("DELETE FROM entries", "line 2: the opening entry is missing"),
    ],
)
def test_a_damaged_game_is_reported_and_the_others_still_open(path, open_store, damage, message):
    store = open_store()
    play_until(saved(store), asked("events"))
    sql(path, damage)
    saved(store)
    with pytest.raises(FileError, match=f"saved game 1: {message}"):
        store.resume(1)
    assert store.resume(2).seq == 1


def test_a_game_that_this_version_lacks_is_left_out_of_the_list(path, open_store):
    store = open_store()
    saved(store)
    saved(store)
    sql(path, "UPDATE games SET game = 'poker' WHERE id = 2")
    assert [game.id for game in store.games()] == [1]
    assert [game.id for game in store.games(limit=1)] == [1]


DAMAGED_ROWS = {
    "games SET seed = 'banana'": "seed: it is not a whole number",
    "games SET seed = x'ff'": "seed: it is not a whole number",
    "games SET seed = printf('%.5000c', '9')": "seed: it is not a whole number",
    "games SET header = x'00ff'": "header: it is not JSON",
    "games SET pending = x'00ff'": "pending: it is not JSON",
    "games SET pending = 7": "pending: Expected object",
    """games SET pending = '{"type":"decision"}'""": "pending: Object missing required field seat",
    """games SET pending = '{"type":"decision","seat":9,"question":""}'""": "pending: it does not match",
    "games SET updated = 'yesterday'": "updated: Expected float, got str",
    "games SET updated = 1e300": "updated: Expected float <=",
    "games SET started = x'00'": "started: Expected float",
    "seats SET kind = 'wizard'": "players[0].kind: Invalid enum value",
    "seats SET name = x'ff'": "players[0].name: Expected str",
}


@pytest.mark.parametrize(("damage", "message"), DAMAGED_ROWS.items())
def test_a_damaged_row_is_skipped_and_reported(path, open_store, damage, message):
    store = open_store()
    saved(store, game="streetwar")
    saved(store, game="streetwar")
    sql(path, f"UPDATE {damage} WHERE {'id' if damage.startswith('games') else 'game'} = 2")
    for wanted in ({}, {"finished": False, "limit": 1}):
        games, (problem,) = store.survey(**wanted)
        assert [game.id for game in games] == [1]
        assert str(problem).startswith(f"saved game 2: {message}")
    assert not store.corrupt


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        ("games SET seed = '1.5'", "seed: it is not a whole number"),
        ("games SET header = 7", "line 1: this is not part of a Turfwar record"),
        ("games SET header = json_remove(CAST(header AS TEXT), '$.players[1]')", "line 1: its players"),
        ("entries SET entry = 7", "line 2: this is not part of a Turfwar record"),
    ],
)
def test_resuming_a_damaged_row_names_the_cause(path, open_store, damage, message):
    saved(store := open_store())
    sql(path, f"UPDATE {damage}")
    with pytest.raises(FileError, match=f"saved game 1: {message}"):
        store.resume(1)


@pytest.mark.parametrize("kept", [0, 100, 4096])
def test_a_corrupt_database_is_set_aside_whole_and_only_once(path, open_store, kept):
    saved(store := open_store())
    store.close()
    data = path.read_bytes()
    path.write_bytes(data := data[:kept] + b"\xff" * (len(data) - kept))
    path.with_name("games.sqlite3.damaged-1").write_text("an earlier one")
    other = open_store()
    for copy in (store, other):
        with pytest.raises(StoreError):
            copy.games()
        assert copy.corrupt
    aside = store.set_aside()
    assert (aside.name, aside.read_bytes()) == ("games.sqlite3.damaged-2", data)
    saved(store)
    assert other.set_aside() is None
    assert (len(other.games()), store.corrupt, other.corrupt) == (1, False, False)


def test_a_database_that_is_only_too_new_is_not_called_corrupt(path, open_store):
    sql(path, "PRAGMA user_version = 99")
    store = open_store()
    with pytest.raises(StoreError):
        store.games()
    assert not store.corrupt


def test_the_list_is_dated_by_the_stores_clock(path):
    with closing(Store(path, clock=iter([100.0, 250.0]).__next__)) as store:
        play_one(saved(store))
        assert [(game.started, game.updated) for game in store.games()] == [(100, 250)]


@pytest.mark.parametrize(("outer", "inner", "mode"), [("ext4", "nfs4", "delete"), ("nfs", "ext4", "wal")])
def test_a_folder_on_a_network_disk_does_without_the_write_ahead_log(
    tmp_path, monkeypatch, outer, inner, mode
):
    path = tmp_path.resolve() / "my home" / "turfwar" / "games.sqlite3"
    with closing(Store(path)) as store:
        saved(store)
    home = str(path.parents[1]).replace(" ", "\\040")
    monkeypatch.setattr(mounts, "MOUNTS", tmp_path / "mounts")
    mounts.MOUNTS.write_text(f"disk / {outer} rw 0 0\nfiler:/home {home} {inner} rw 0 0\n")
    with closing(Store(path)) as store:
        play_one(store.resume(1))
        with store.transaction() as db:
            assert db.execute("PRAGMA journal_mode").fetchone() == (mode,)


def test_the_list_tells_the_mission_and_who_conceded(open_store):
    store = open_store()
    table = saved(store, game="mean", seats="human,easy,easy", options={"mission": "tagging"})
    table.seat(2).concede()
    table.seat(0).concede()
    saved(store, game="streetwar")
    assert [(game.mission, game.conceded) for game in store.games()] == [("", ()), ("tagging", (0, 2))]


def test_only_one_persons_game_without_a_move_of_theirs_is_discarded(open_store):
    store = open_store()
    play_one(saved(store, game="streetwar", seats="easy,human"))
    play_one(saved(store, game="streetwar", seats="human,easy"))
    store.adopt(new_table(seats="human,human"), ["local", "a friend"])
    store.adopt(new_table(seats="easy,easy"), ["local", "local"])
    store.adopt(new_table(), ["a friend", ""])
    assert [game.id for game in store.games() if game.unplayed] == [1]
    kept = store.games(unplayed=False)
    store.discard_unplayed()
    assert [game.id for game in kept] == [game.id for game in store.games()] == [4, 3, 2]
    assert [game.id for game in store.games("a friend")] == [5, 3]


def test_a_discarded_game_that_is_open_in_another_window_comes_back_with_its_first_move(open_store):
    saved(store := open_store(), game="streetwar")
    table = open_store().resume(1)
    store.discard_unplayed()
    saved(store)
    play_one(table)
    assert [(game.id, game.owners, game.unplayed) for game in store.games(limit=1)] == [
        (1, ("local", ""), False)
    ]
    assert (store.resume(1).record(), store.resume(1).seed) == (table.record(), table.seed)
