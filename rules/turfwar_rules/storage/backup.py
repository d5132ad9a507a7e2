"""A copy of a server's folder that holds together, made while the server runs or not."""

import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from turfwar_rules.core.errors import FileError
from turfwar_rules.storage.database import column
from turfwar_rules.storage.layout import HOST_KEY, PLAYERS
from turfwar_rules.storage.server import FILE

_TRIES = 5


def back_up(folder: Path, target: Path) -> int:
    """Returns the number of accounts. The database is put in place last, so a copy that has one is whole.

    It is not opened as a store, which would upgrade it.
    """
    draft = target / f"{FILE}.draft"
    try:
        _make_empty(folder, target)
        with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as db:
            for _ in range(_TRIES):
                owners = _copy_database(db, draft)
                shutil.rmtree(target / PLAYERS, ignore_errors=True)
                for owner in owners:
                    _copy_player(folder / PLAYERS / owner, target / PLAYERS / owner)
                # A link or a deletion meanwhile would have moved files that the copy's accounts need.
                if set(owners) <= set(column(db, "SELECT owner FROM players")):
                    break
            else:
                raise FileError(str(folder), "", "its accounts kept changing during the backup. Try again")
        shutil.copy2(folder / HOST_KEY, target)
        _flush(target)
        draft.replace(target / FILE)
    except OSError as error:
        place = str(error.filename or target)
        raise FileError(place, "", f"the backup failed ({error.strerror or error})") from error
    except sqlite3.Error as error:
        raise FileError(str(folder / FILE), "", f"it cannot be backed up ({error})") from error
    return len(owners)


def _make_empty(folder: Path, target: Path) -> None:
    if target.resolve().is_relative_to(folder.resolve()):
        raise FileError(str(target), "", "it is inside the server's folder. Choose one outside")
    if target.is_file() or (target.is_dir() and any(target.iterdir())):
        raise FileError(str(target), "", "a backup needs a new or empty folder, and overwrites nothing")
    target.mkdir(parents=True, exist_ok=True)
    # It holds the host key, and every hand and seed.
    target.chmod(0o700)


def _copy_database(db: sqlite3.Connection, draft: Path) -> tuple[str, ...]:
    """As it stood at one moment. Returns its owners."""
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(draft, isolation_level=None)) as copy:
        db.backup(copy)
        # One file, which can be read from a place that cannot be written.
        copy.execute("PRAGMA journal_mode = DELETE")
        if (verdict := column(copy, "PRAGMA quick_check")[0]) != "ok":
            raise sqlite3.DatabaseError(f"it is damaged: {verdict}")
        if column(copy, "SELECT 1 FROM sqlite_master WHERE name = 'admin_requests'"):
            copy.execute("DELETE FROM admin_requests")
        return column(copy, "SELECT owner FROM players")


def _copy_player(source: Path, target: Path) -> None:
    """Each file is written whole, but to rename a gang takes two. So it copies until nothing has changed."""
    for _ in range(_TRIES):
        with suppress(FileNotFoundError):
            before = _listing(source)
            shutil.rmtree(target, ignore_errors=True)
            for file in before:
                (target / file).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(source / file, target / file)
            if _listing(source) == before:
                return
    raise FileError(str(source), "", "it kept changing during the backup. Try again")


def _listing(folder: Path) -> dict[Path, int]:
    """Less the locks and drafts, whose names start with a dot."""

    def fail(error: OSError) -> None:
        if not isinstance(error, FileNotFoundError):
            raise error

    files = (Path(root, name) for root, _, names in os.walk(folder, onerror=fail) for name in names)
    return {file.relative_to(folder): file.stat().st_mtime_ns for file in files if file.name[0] != "."}


def _flush(folder: Path) -> None:
    for file in _listing(folder):
        # A file that is read-only here was copied so.
        with suppress(PermissionError), (folder / file).open("r+b") as opened:
            os.fsync(opened.fileno())
