"""Glyph sets: the marks and the two-column terrain tiles that the screens are drawn with."""

import tomllib
from functools import cache
from importlib.resources import files

from msgspec import Struct, convert

GLYPH_SETS = ("night", "solid", "ascii")
"""`night` leans on background colours. `solid` reads without any, and `ascii` without Unicode too."""


class Glyphs(Struct, frozen=True, forbid_unknown_fields=True):
    extends: str = ""
    marks: dict[str, str] = {}
    terrain: dict[str, tuple[str, ...]] = {}
    """A tile for each kind of cell. Where there are several, they are scattered over the map."""
    large: dict[str, tuple[str, str]] = {}
    """The two rows of a tile at double size, where centring the small one will not do."""
    medium: dict[str, tuple[str, str]] = {}
    """The same at three columns, where cutting the large one short will not do."""
    inks: dict[str, tuple[str, str]] = {}
    """The colour roles of a tile: its glyphs, then its ground."""
    substitutes: dict[str, str] = {}
    """What stands in for each of a run of characters, wherever it is drawn."""

    @property
    def filled(self) -> bool:
        """Whether terrain is told apart by background colours."""
        return self.terrain["building"][0].isspace()


@cache
def glyph_set(name: str) -> Glyphs:
    text = files("turfwar_themes").joinpath("glyphs", f"{name}.toml").read_text(encoding="utf-8")
    own = convert(tomllib.loads(text), Glyphs)
    if not own.extends:
        return own
    base = glyph_set(own.extends)
    return Glyphs(
        marks=base.marks | own.marks,
        terrain=base.terrain | own.terrain,
        large=base.large | own.large,
        medium=base.medium | own.medium,
        inks=base.inks | own.inks,
        substitutes=own.substitutes,
    )
