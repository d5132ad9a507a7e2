import shutil
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import pytest

from tests.rules.table.playing import new_table, play_one
from turfwar_rules.storage import schemas
from turfwar_rules.storage.games import Store, StoreError
from turfwar_rules.storage.migrations import Schema, statements, versions
from turfwar_rules.storage.server import ServerStore

FIXTURES = Path(__file__).parents[2] / "fixtures"
HOME, SERVER = (FIXTURES / "v1" / "played" / folder / "games.sqlite3" for folder in ("home", "server"))
GAMES_NOW, SERVER_NOW = len(schemas.GAMES.steps), len(schemas.SERVER.steps)
LOCAL_NOW = {schema.name: len(schema.steps) for schema in Store.SCHEMAS}

COUNT_GAMES = statements(
    "CREATE TABLE IF NOT EXISTS counts (games)", "INSERT INTO counts SELECT count(*) FROM games"
)


def later_store(path, *steps):
    """A store as a later version of Turfwar might have it."""

    class Later(Store):
        SCHEMAS = (Schema("games", (*schemas.GAMES.steps, *steps)),)

    return Later(path)


def use(store):
    with closing(store), store.transaction() as db:
        return versions(db)


def rows(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return [*db.iterdump(), db.execute("PRAGMA user_version").fetchone()]


def shape(path):
    tables = [name for (name,) in rows(path, "SELECT name FROM sqlite_master ORDER BY name")]
    return {name: rows(path, f"PRAGMA table_info({name})") for name in tables}


def copy(source, folder):
    folder.mkdir(exist_ok=True)
    return Path(shutil.copy(source, folder))


@pytest.fixture
def path(tmp_path):
    return copy(HOME, tmp_path)


@pytest.fixture
def before(tmp_path):
    return dump(copy(HOME, tmp_path / "untouched"))


@pytest.mark.parametrize(
    ("fixture", "store", "now"),
    [
        (HOME, Store, LOCAL_NOW),
        (
            SERVER,
            lambda path: ServerStore(path.parent),
            {each.name: len(each.steps) for each in ServerStore.SCHEMAS},
        ),
    ],
)
def test_an_upgrade_keeps_a_backup_and_every_row_and_ends_as_a_new_database_would(
    tmp_path, fixture, store, now
):
    path, fresh = copy(fixture, tmp_path / "old"), tmp_path / "new" / fixture.name
    path.chmod(0o600)
    before = dump(path)
    assert use(store(path)) == use(store(fresh)) == now
    (backup,) = set(path.parent.iterdir()) - {path}
    assert dump(backup) == before
    assert sys.platform == "win32" or stat.S_IMODE(backup.stat().st_mode) == 0o600
    for table in ("games", "entries"):
        assert rows(path, f"SELECT * FROM {table}") == rows(backup, f"SELECT * FROM {table}")
        assert shape(path)[table] == shape(backup)[table]
    assert shape(path) == shape(fresh)
    assert list(fresh.parent.iterdir()) == [fresh]


def test_a_step_runs_once_and_each_upgrade_has_its_own_backup(path):
    for steps in (1, 1, 2, 2):
        assert use(later_store(path, *[COUNT_GAMES] * steps)) == {"games": GAMES_NOW + steps}
    assert rows(path, "SELECT * FROM counts") == [(9,), (9,)]
    assert {file.name for file in path.parent.glob("*.bak")} == {
        "games.sqlite3.games1.bak",
        f"games.sqlite3.games{GAMES_NOW + 1}.bak",
    }


def test_the_servers_tables_have_a_version_of_their_own(tmp_path):
    class Club(ServerStore):
        SCHEMAS = (*Store.SCHEMAS, Schema("server", (*schemas.SERVER.steps, COUNT_GAMES)))

    path = copy(SERVER, tmp_path)
    assert use(Club(tmp_path)) == use(Store(path)) == LOCAL_NOW | {"server": SERVER_NOW + 1}
    with pytest.raises(StoreError, match="newer version"):
        use(ServerStore(tmp_path))


def test_a_backup_has_the_moves_that_were_still_in_the_write_ahead_log(path):
    with closing(Store(path)) as store:
        table = new_table()
        store.adopt(table)
        play_one(table)
        use(later_store(path, COUNT_GAMES))
        (backup,) = path.parent.glob(f"games.sqlite3.*games{GAMES_NOW}*.bak")
        assert rows(backup, f"SELECT count(*) FROM entries WHERE game = {table.journal.id}") == [(2,)]


def test_a_copy_that_was_already_running_stops_writing_after_an_upgrade(path):
    with closing(Store(path)) as store:
        table = store.resume(1)
        use(later_store(path, COUNT_GAMES))
        with pytest.raises(StoreError, match="newer version"):
            play_one(table)


def test_a_step_that_fails_leaves_nothing_of_those_before_it(path, before):
    store = later_store(path, COUNT_GAMES, statements("DELETE FROM entries", "this is not SQL"))
    with pytest.raises(StoreError, match="syntax error"):
        use(store)
    assert dump(path) == before


def test_there_is_no_upgrade_without_a_backup(path, before):
    (path.parent / "games.sqlite3.games1.bak" / "in the way").mkdir(parents=True)
    with pytest.raises(StoreError, match=r"its backup cannot be written"):
        use(Store(path))
    assert dump(path) == before


@pytest.mark.parametrize("moment", ["backup", "step"])
def test_an_upgrade_that_is_killed_leaves_the_old_database_and_runs_again(path, before, moment):
    script = f"""
import os
from pathlib import Path
from turfwar_rules.storage import games, migrations, schemas
die = lambda _: os._exit(9)
if {moment == "backup"}:
    os.fsync = die
steps = migrations.statements("PRAGMA cache_size = 1", "DELETE FROM entries"), die
games.Store.SCHEMAS = (migrations.Schema("games", (*schemas.GAMES.steps, *steps)),)
games.Store(Path({str(path)!r})).games()
"""
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 9
    assert use(later_store(path, COUNT_GAMES)) == {"games": GAMES_NOW + 1}
    assert dump(path.with_name("games.sqlite3.games1.bak")) == before
    assert not list(path.parent.glob("*.draft*"))


@pytest.mark.parametrize("exists", [True, False])
def test_of_several_copies_starting_at_once_one_upgrades_and_all_go_on(tmp_path, before, exists):
    def start(path, together):
        together.wait()
        return use(later_store(path, COUNT_GAMES))

    for attempt in range(10):
        folder = tmp_path / str(attempt)
        path = copy(HOME, folder) if exists else folder / HOME.name
        with ThreadPoolExecutor(4) as pool:
            assert [*pool.map(start, [path] * 4, [Barrier(4)] * 4)] == [{"games": GAMES_NOW + 1}] * 4
        assert rows(path, "SELECT * FROM counts") == [(9 if exists else 0,)]
        assert [*map(dump, folder.glob("*.bak"))] == ([before] if exists else [])


def test_the_first_releases_games_gain_their_concessions_and_are_never_discarded(tmp_path):
    path = copy(FIXTURES / "v1" / "games.sqlite3", tmp_path)
    with closing(sqlite3.connect(path)) as db, db:
        db.execute("UPDATE entries SET entry = x'00ff' WHERE game = 1 AND seq = 1")
        db.execute("DELETE FROM entries WHERE game = 2 AND seq > 0")
    with closing(Store(path)) as store:
        store.discard_unplayed()
        assert [(game.id, game.conceded) for game in store.games()] == [(4, (1,)), (3, ()), (2, ()), (1, ())]
