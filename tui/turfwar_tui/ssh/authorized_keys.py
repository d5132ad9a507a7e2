"""The file of keys that a private server lets in."""

from collections.abc import Callable
from pathlib import Path

import asyncssh

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import read_text
from turfwar_tui.ssh.key_line import Address, ListedKey, Rights, read_line


class AuthorizedKeys:
    def __init__(self, path: Path, report: Callable[[str], object]) -> None:
        """`report` hears what is wrong with the file, once for each version of it."""
        self.path = path
        self.listed: list[ListedKey] = []
        self._report = report
        self._text: str | None = None

    def reload(self, now: float) -> None:
        """Raises FileError if the file cannot be read, and then lists nobody."""
        try:
            text = read_text(self.path)
        except FileError:
            self.listed, self._text = [], None
            raise
        if text == self._text:
            return
        self.listed, self._text = [], text
        for number, line in enumerate(map(str.strip, text.split("\n")), 1):
            if line and not line.startswith("#") and (problem := self._add(line, now)):
                self._report(str(FileError(str(self.path), f"line {number}", problem)))

    def _add(self, line: str, now: float) -> str | None:
        try:
            listed = read_line(line)
        except ValueError as error:
            return str(error)
        self.listed.append(listed)
        return "this key has expired" if listed.has_expired(now) else None

    def rights(self, key: asyncssh.SSHKey, address: Address, now: float) -> Rights | None:
        """Those of the first line that lets this key in from this address, if any does."""
        lines = (listed for listed in self.listed if listed.key.public_data == key.public_data)
        return next(
            (line.rights for line in lines if line.allows(address) and not line.has_expired(now)), None
        )
