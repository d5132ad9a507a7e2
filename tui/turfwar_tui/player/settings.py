"""A player's preferences, kept in `settings.toml`."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import (
    MAX_BYTES,
    convert,
    exists,
    parse_toml,
    read_bytes,
    read_text,
    write_atomically,
)
from turfwar_themes.palette import DEFAULT

FORMAT = 1
FILE = "settings.toml"

Pace = Literal["slow", "normal", "fast", "instant"]
BEAT: dict[Pace, float] = {"slow": 0.6, "normal": 0.3, "fast": 0.12, "instant": 0.0}
"""The unit of every pause and animation, in seconds."""


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    theme: str = DEFAULT
    glyphs: Literal["night", "solid", "ascii"] = "night"
    pace: Pace = "normal"
    bell: bool = True
    mouse: bool = True
    ask_everything: bool = False
    """Whether a skirmish also asks the questions that have one sensible answer."""
    talk: bool = True
    """Whether the rivals say anything."""
    keys: dict[str, tuple[str, ...] | str] = {}
    """The keys of each action that has been rebound."""


def load_settings(folder: Path) -> Settings:
    path = folder / FILE
    try:
        document = parse_toml(read_text(path), FILE) if exists(path) else {}
    except FileError as error:
        raise FileError(FILE, error.place, error.cause) from error
    if isinstance(version := document.get("format"), int) and version > FORMAT:
        raise FileError(FILE, "format", "it was written by a newer version of Turfwar")
    return convert(document, Settings, FILE)


def save_settings(folder: Path, settings: Settings) -> None:
    """A file that could not be read is set aside first, so that nothing typed into it is lost."""
    import tomli_w

    path = folder / FILE
    try:
        try:
            load_settings(folder)
        except FileError:
            write_atomically(path.with_suffix(".toml.bak"), read_bytes(path, MAX_BYTES))
        write_atomically(path, tomli_w.dumps(msgspec.to_builtins(settings)).encode())
    except FileError as error:
        raise FileError(FILE, error.place, error.cause) from error
