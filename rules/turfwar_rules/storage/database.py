"""One SQLite file: opening it, its transactions, and what to do when it is beyond reading."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any, ClassVar

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import exists
from turfwar_rules.storage.migrations import NoBackup, Schema, TooNew, is_current, upgrade
from turfwar_rules.storage.mounts import is_networked

_LOCK_SECONDS = 2
_UPGRADE_SECONDS = 60
"""How long to wait for another copy of the app that may be backing up a large database."""


class StoreError(FileError):
    """The saved games cannot be read or written."""


class Database:
    """It is opened, and upgraded, on first use. Errors call it `label`, which defaults to its path."""

    SCHEMAS: ClassVar[tuple[Schema, ...]]

    def __init__(self, path: Path, label: str | None = None) -> None:
        self._path = path
        self._label = label or str(path)
        self._connection: sqlite3.Connection | None = None
        self._opened_inode = 0
        self._on_commit: list[Callable[[], object]] = []
        self.corrupt = False
        """Whether the file itself has proved damaged, as opposed to locked, read-only or too new."""

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def transaction(self, *, write: bool = False) -> Iterator[sqlite3.Connection]:
        """One that is begun inside another stands or falls with it."""
        outer = self._connection if self._connection and self._connection.in_transaction else None
        kept = len(self._on_commit)
        try:
            with _savepoint(outer) if outer else self._outermost(write) as db:
                yield db
        except BaseException:
            del self._on_commit[kept:]
            raise
        if not outer:
            waiting, self._on_commit = self._on_commit, []
            for run in waiting:
                run()

    def after_commit(self, run: Callable[[], object]) -> None:
        """For a change in memory that must wait until the transaction stands. Outside one, it runs now."""
        if self._connection and self._connection.in_transaction:
            self._on_commit.append(run)
        else:
            run()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self.transaction() as db:
            return db.execute(query, values).fetchall()

    def write(self, statement: str, *values: object) -> None:
        with self.transaction(write=True) as db:
            db.execute(statement, values)

    @contextmanager
    def _outermost(self, write: bool) -> Iterator[sqlite3.Connection]:
        try:
            db = self._connection = self._connection or self._connect()
            with db:
                db.execute("BEGIN IMMEDIATE" if write else "BEGIN")
                if write:
                    # Raises if a newer copy of the app has upgraded it in the meantime.
                    is_current(db, self.SCHEMAS)
                yield db
        except TooNew as error:
            raise StoreError(self._label, "", "it was written by a newer version of Turfwar") from error
        except NoBackup as error:
            cause = f"it needs an upgrade, but its backup cannot be written ({error})"
            raise StoreError(self._label, "", cause) from error
        except (sqlite3.Error, OSError) as error:
            self.corrupt = self.corrupt or _is_corruption(error)
            cause = str(error.strerror if isinstance(error, OSError) else error)
            raise StoreError(
                self._label, "", f"it cannot be {'written' if write else 'read'} ({cause})"
            ) from error

    def set_aside(self) -> Path | None:
        """Renames the file, so that the next use starts afresh. None if another copy already has."""
        self.close()
        names = (self._path.with_name(f"{self._path.name}.damaged-{number}") for number in count(1))
        aside = next(name for name in names if not exists(name))
        try:
            still_there = exists(self._path) and self._path.stat().st_ino == self._opened_inode
            # The logs go first: left behind, they would be played into the new file.
            for suffix in ("-wal", "-shm", "-journal", "") if still_there else ():
                if exists(file := Path(f"{self._path}{suffix}")):
                    file.rename(f"{aside}{suffix}")
        except OSError as error:
            raise StoreError(self._label, "", f"it cannot be renamed ({error.strerror})") from error
        self.corrupt = False
        return aside if still_there else None

    def _connect(self) -> sqlite3.Connection:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        db = sqlite3.connect(self._path, timeout=_LOCK_SECONDS, isolation_level=None)
        # One damaged name must not fail a whole query.
        db.text_factory = lambda data: data.decode(errors="replace")
        try:
            self._opened_inode = self._path.stat().st_ino
            with db:
                db.execute("BEGIN")
                current = is_current(db, self.SCHEMAS)
            _choose_journal(db, networked=is_networked(self._path))
            if not current:
                db.execute(f"PRAGMA busy_timeout = {_UPGRADE_SECONDS * 1000}")
                upgrade(db, self._path, self.SCHEMAS)
                db.execute(f"PRAGMA busy_timeout = {_LOCK_SECONDS * 1000}")
        except BaseException:
            db.close()
            raise
        return db


@contextmanager
def _savepoint(db: sqlite3.Connection) -> Iterator[sqlite3.Connection]:
    db.execute("SAVEPOINT nested")
    try:
        yield db
    except BaseException:
        # After some errors, such as a full disk, SQLite has already undone everything.
        if db.in_transaction:
            db.execute("ROLLBACK TO nested")
        raise
    finally:
        if db.in_transaction:
            db.execute("RELEASE nested")


def _choose_journal(db: sqlite3.Connection, *, networked: bool) -> None:
    """Either way a killed process loses nothing. With WAL, a power cut can lose the last commands."""
    mode, care = ("DELETE", "FULL") if networked else ("WAL", "NORMAL")
    db.execute(f"PRAGMA synchronous = {care}")
    deadline = time.monotonic() + _LOCK_SECONDS
    while True:
        try:
            db.execute(f"PRAGMA journal_mode = {mode}")
            return
        except sqlite3.OperationalError as error:
            # When two copies change the mode at once, SQLite fails one at once instead of making it wait.
            if _code(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                raise
            time.sleep(0.01)


def _code(error: Exception) -> int:
    """SQLite's primary result code, which is the low byte of the extended one."""
    return getattr(error, "sqlite_errorcode", 0) % 256


def _is_corruption(error: Exception) -> bool:
    lost_its_tables = str(error).startswith(("no such table", "no such column", "unsupported file format"))
    return lost_its_tables or _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def column(db: sqlite3.Connection, query: str, *values: object) -> tuple[Any, ...]:
    return tuple(row[0] for row in db.execute(query, values))
