import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from tests.rules.table.playing import asked, new_table, play_one, play_until
from turfwar_rules.core.errors import FileError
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
