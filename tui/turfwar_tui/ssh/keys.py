"""The server's own key, and the list of keys that a private server lets in."""

from pathlib import Path

import asyncssh

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import MAX_BYTES, exists, read_bytes, read_text, write_atomically


def host_key(path: Path) -> asyncssh.SSHKey:
    """Made on first use."""
    if not exists(path):
        write_atomically(
            path, asyncssh.generate_private_key("ssh-ed25519").export_private_key(), private=True
        )
    try:
        return asyncssh.import_private_key(read_bytes(path, MAX_BYTES))
    except ValueError as error:
        cause = "it is not a private key without a passphrase. Restore it, or delete it to get a new one"
        raise FileError(str(path), "", cause) from error


class KeyList:
    """A file in OpenSSH's authorized_keys format. It is read at each log-in, so edits apply at once."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self) -> tuple[list[asyncssh.SSHAuthorizedKeys], list[FileError]]:
        """Each line that holds a key, and what is wrong with each of the others."""
        keys, problems = [], []
        for number, line in enumerate(map(str.strip, read_text(self._path).split("\n")), 1):
            try:
                if line and not line.startswith("#"):
                    keys.append(asyncssh.import_authorized_keys(line))
            except ValueError:
                problems.append(FileError(str(self._path), f"line {number}", "this is not a public key"))
        return keys, problems

    def admits(self, key: asyncssh.SSHKey, address: str) -> bool:
        return any(line.validate(key, address, address) is not None for line in self.read()[0])
