"""A folder of a player's files. Errors name a file from that folder down, never by its whole path."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from itertools import count
from pathlib import Path

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import MAX_BYTES, read_bytes, write_atomically
from turfwar_rules.core.text import printable

_DEVICES = re.compile(r"con|prn|aux|nul|com\d|lpt\d")


def file_stem(name: str, default: str) -> str:
    """A file name that is safe on every system, whatever the name holds."""
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode().lower()
    stem = "-".join(re.findall("[a-z0-9]+", plain))[:60] or default
    return f"{stem}-{default}" if _DEVICES.fullmatch(stem) else stem


class Folder:
    """The folder `name` in `home`. Without a home it is empty, and cannot be written."""

    def __init__(self, home: Path | None, name: str) -> None:
        self._home = home
        self._name = name

    def label(self, file: str) -> str:
        return printable(f"{self._name}/{file}")

    def path(self, file: str = "") -> Path:
        if self._home is None:
            raise FileError(self.label(file), "", "there is no folder to keep it in")
        return self._home / self._name / file

    def files(self, *suffixes: str) -> list[str]:
        if self._home is None:
            return []
        with self._labelled("", "read"), suppress(FileNotFoundError):
            paths = (path for path in self.path().iterdir() if path.suffix.lower() in suffixes)
            return sorted(path.name for path in paths if not path.name.startswith(".") and path.is_file())
        return []

    def read(self, file: str) -> bytes | None:
        """None if there is no such file."""
        with self._labelled(file, "read"):
            return read_bytes(self.path(file), MAX_BYTES) if self._home and self.path(file).exists() else None

    def write(self, file: str, data: bytes) -> None:
        if len(data) > MAX_BYTES:
            raise FileError(self.label(file), "", "it would be larger than the limit of 1 MB")
        with self._labelled(file, "written"):
            write_atomically(self.path(file), data)

    def delete(self, file: str) -> None:
        with self._labelled(file, "deleted"):
            self.path(file).unlink(missing_ok=True)

    def free_file(self, stem: str, suffix: str = ".toml") -> str:
        files = (f"{stem}-{number}{suffix}" if number > 1 else stem + suffix for number in count(1))
        taken = {file.lower() for file in self.files(suffix)}
        return next(file for file in files if file.lower() not in taken)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other writers out. SQLite's lock works on every system, and ends with its process."""
        with self._labelled("", "written"):
            self.path().mkdir(parents=True, exist_ok=True)
            lock = sqlite3.connect(self.path(".lock"), timeout=2, isolation_level=None)
        with closing(lock):
            with self._labelled("", "written"):
                lock.execute("BEGIN EXCLUSIVE")
            yield

    @contextmanager
    def _labelled(self, file: str, verb: str) -> Iterator[None]:
        try:
            yield
        except FileError as error:
            raise FileError(self.label(file), error.place, error.cause) from error
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise FileError(self.label(file), "", f"it cannot be {verb} ({cause})") from error
