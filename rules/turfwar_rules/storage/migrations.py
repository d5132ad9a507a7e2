"""Brings a database up to date: a backup first, then every step in one transaction."""

import os
import shutil
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from turfwar_rules.storage.ownership import Owned

Migration = Callable[[sqlite3.Connection], None]
"""One step. It must not commit, so it cannot use `executescript`."""

_EMPTY, _FIRST_RELEASE, _VERSION_TABLE = 0, 1, 2
"""The values of `PRAGMA user_version`, which says only where to find the versions."""


class Schema(NamedTuple):
    """Some tables that belong together. Its version is the number of its steps that have been run."""

    name: str
    steps: tuple[Migration, ...]
    owned: tuple[Owned, ...] = ()
    """Each of its columns that names a player."""


class TooNew(Exception):
    """A later version of Turfwar has upgraded the database."""


class NoBackup(Exception):
    """The backup could not be written, so the upgrade was not begun."""


def statements(*sql: str) -> Migration:
    def run(db: sqlite3.Connection) -> None:
        for statement in sql:
            db.execute(statement)

    return run


def versions(db: sqlite3.Connection) -> dict[str, int]:
    """Of every schema in the database, including any that this program does not use."""
    layout = _layout(db)
    if layout == _EMPTY:
        return {}
    if layout == _FIRST_RELEASE:
        is_a_server = db.execute("SELECT 1 FROM sqlite_master WHERE name = 'players'").fetchone()
        return {"games": 1, "server": 1} if is_a_server else {"games": 1}
    if layout != _VERSION_TABLE:
        raise TooNew
    return dict(db.execute("SELECT name, CAST(version AS INTEGER) FROM versions ORDER BY name"))


def is_current(db: sqlite3.Connection, schemas: Sequence[Schema]) -> bool:
    found = versions(db)
    missing = [len(schema.steps) - found.get(schema.name, 0) for schema in schemas]
    if min(missing) < 0:
        raise TooNew
    return not any(missing) and _layout(db) == _VERSION_TABLE


def upgrade(db: sqlite3.Connection, path: Path, schemas: Sequence[Schema]) -> None:
    """If it fails or is killed, the database stays as it was."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        # Another copy of the app may have done it while this one waited for the lock.
        if is_current(db, schemas):
            return
        found = versions(db)
        if found:
            label = "-".join(f"{name}{version}" for name, version in found.items())
            _back_up(path, path.with_name(f"{path.name}.{label}.bak"))
        for schema in schemas:
            for step in schema.steps[found.get(schema.name, 0) :]:
                step(db)
                assert db.in_transaction, f"a step of {schema.name} has committed"
            found[schema.name] = len(schema.steps)
        db.execute("CREATE TABLE IF NOT EXISTS versions (name TEXT PRIMARY KEY, version INTEGER NOT NULL)")
        db.executemany("REPLACE INTO versions VALUES (?, ?)", found.items())
        db.execute(f"PRAGMA user_version = {_VERSION_TABLE}")


def _layout(db: sqlite3.Connection) -> int:
    layout: int = db.execute("PRAGMA user_version").fetchone()[0]
    return layout


def _back_up(path: Path, backup: Path) -> None:
    """The caller holds the write lock, so no move is missed and nobody else is writing the draft."""
    draft = path.with_name(f"{path.name}.draft")
    try:
        draft.write_bytes(b"")
        # It holds every hand and seed, so it is no more readable than the database.
        shutil.copymode(path, draft)
        # SQLite cannot copy from a connection that is writing, so this takes another.
        with closing(sqlite3.connect(path)) as source, closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            source.backup(copy)
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.replace(backup)
    except (OSError, sqlite3.OperationalError) as error:
        raise NoBackup(error.strerror if isinstance(error, OSError) else error) from error
    finally:
        draft.unlink(missing_ok=True)
