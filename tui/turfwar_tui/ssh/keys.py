"""The server's own key."""

from pathlib import Path

import asyncssh

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import MAX_BYTES, exists, read_bytes, write_atomically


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
