"""Files of one key: the server's own, and one that its host links to an account."""

from pathlib import Path

import asyncssh

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import MAX_BYTES, exists, read_bytes, write_atomically
from turfwar_tui.ssh.key_line import read_line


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


def read_public_key(text: str) -> bytes:
    """Raises ValueError, with the cause, unless the text holds just one."""
    if "PRIVATE KEY" in text:
        raise ValueError("it is a private key, which its owner should give to nobody. Ask for the .pub file")
    if "BEGIN SSH2 PUBLIC KEY" in text:
        # As PuTTY saves one.
        return asyncssh.import_public_key(text.strip()).public_data
    lines = [line for line in map(str.strip, text.split("\n")) if line and not line.startswith("#")]
    if len(lines) != 1:
        raise ValueError(f"it must hold one public key on one line, and has {len(lines)} lines")
    return read_line(lines[0]).key.public_data
