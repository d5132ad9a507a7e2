"""Where this machine's user keeps their things. Only the command line asks."""

import os
from pathlib import Path


def home_folder() -> Path:
    if chosen := os.environ.get("TURFWAR_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("turfwar", appauthor=False)
