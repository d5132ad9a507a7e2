"""Where this machine's user keeps their things. Only the command line asks."""

import os
from contextlib import suppress
from pathlib import Path

from turfwar_rules.core.errors import FileError


def home_folder() -> Path:
    """It need not exist yet, but it must be a path that can be looked into."""
    chosen = os.environ.get("TURFWAR_HOME")
    try:
        folder = Path(chosen).expanduser() if chosen else _usual_folder()
        with suppress(FileNotFoundError):
            (folder / "packs").stat()
    except (OSError, RuntimeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "there is no such user"
        raise FileError(
            "TURFWAR_HOME", chosen or "", f"the Turfwar folder cannot be used ({cause})"
        ) from error
    return folder


def _usual_folder() -> Path:
    from platformdirs import user_data_path

    return user_data_path("turfwar", appauthor=False)
