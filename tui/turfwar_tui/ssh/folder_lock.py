"""Keeps a second server out of a folder: each would run the same games, unaware of the other."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from turfwar_rules.core.errors import FileError

FILE = "serve.lock"


class FolderInUse(FileError):
    """A server is running in it, or for a moment `turfwar admin` is."""


@contextmanager
def sole_server(folder: Path, wait_seconds: float = 0) -> Iterator[None]:
    """SQLite's lock works on every system and ends with its process, so a kill leaves nothing to clear."""
    with ExitStack() as held:
        try:
            lock = held.enter_context(
                closing(sqlite3.connect(folder / FILE, timeout=wait_seconds, isolation_level=None))
            )
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                cause = "another server is using it. Stop that one, or set TURFWAR_HOME to another folder"
                raise FolderInUse(str(folder), "", cause) from error
            cause = f"it cannot be locked ({error}). It and its folder must belong to the server's user"
            raise FileError(str(folder / FILE), "", cause) from error
        yield
