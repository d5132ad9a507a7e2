"""Palettes: a colour for each role that a screen can name."""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated

from msgspec import Meta, Struct, convert

BUILT_IN = ("neon", "daylight", "contrast", "colourblind", "terminal")
DEFAULT = "neon"
TERMINAL = "terminal"

_HUES = ("black", "red", "green", "yellow", "blue", "magenta", "cyan", "white")
TERMINAL_COLOURS = ("default", *_HUES, *(f"bright_{hue}" for hue in _HUES))


class Palette(Struct, frozen=True):
    name: str
    title: str
    dark: bool
    colours: dict[str, str]

    @property
    def ansi(self) -> bool:
        """Whether it draws with the terminal's own colours, which cannot be blended."""
        return not self.colours["background"].startswith("#")


class PaletteFile(Struct, frozen=True, forbid_unknown_fields=True):
    """A theme as it is written: whatever it leaves out comes from the theme that it extends."""

    title: Annotated[str, Meta(max_length=40)] = ""
    extends: str = DEFAULT
    dark: bool | None = None
    colours: dict[str, str] = {}


class BadColour(ValueError):
    def __init__(self, place: str, cause: str) -> None:
        super().__init__(place, cause)
        self.place = place
        self.cause = cause


@cache
def built_in(name: str) -> Palette:
    text = files("turfwar_themes").joinpath("palettes", f"{name}.toml").read_text(encoding="utf-8")
    written = convert(tomllib.loads(text), PaletteFile)
    if name in (DEFAULT, TERMINAL):
        return Palette(name, written.title, True, written.colours)
    return extend(name, written)


def extend(name: str, written: PaletteFile) -> Palette:
    """The palette that a file describes. Raises BadColour for its first fault."""
    parent = written.extends.strip().casefold()
    if parent not in BUILT_IN:
        raise BadColour("extends", f'"{written.extends}" is none of {", ".join(BUILT_IN)}')
    base = built_in(parent)
    colours = dict(base.colours)
    for role, given in written.colours.items():
        place, colour = f"colours, {role}", given.strip().casefold()
        if role not in colours:
            raise BadColour(place, f"there is no such role; the roles are {', '.join(colours)}")
        if base.ansi and colour not in TERMINAL_COLOURS:
            raise BadColour(place, f'"{given}" is none of {", ".join(TERMINAL_COLOURS)}')
        if not base.ansi:
            colour = re.sub(r"^#(.)(.)(.)$", r"#\1\1\2\2\3\3", colour)
            if not re.fullmatch("#[0-9a-f]{6}", colour):
                raise BadColour(place, f'"{given}" is not a colour of the form "#ff5fa2"')
        colours[role] = colour
    return Palette(name, written.title or name, base.dark if written.dark is None else written.dark, colours)


def blend(base: str, tint: str, percent: int) -> str:
    """A colour part of the way to another. The terminal's own colours stay as they are."""
    if not base.startswith("#"):
        return base
    pairs = zip(bytes.fromhex(base[1:]), bytes.fromhex(tint[1:]), strict=True)
    return "#" + bytes(low + (high - low) * percent // 100 for low, high in pairs).hex()
