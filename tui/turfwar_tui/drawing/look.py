"""One player's colours and glyphs, and the themes that they can choose from."""

from pathlib import Path

from rich.style import Style

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.files import convert, parse_toml, read_text
from turfwar_rules.core.folder import Folder
from turfwar_rules.core.text import tidy
from turfwar_themes.glyphs import glyph_set
from turfwar_themes.palette import BUILT_IN, BadColour, Palette, PaletteFile, blend, built_in, extend
from turfwar_themes.xterm import nearest

_ATTRIBUTES = frozenset(("bold", "italic", "reverse", "strike", "underline"))


class Look:
    """Turns the role names that screens use into styles.

    A style is written as "bold accent on panel". "road/walk/30" is the road, 30% of the way to `walk`.
    """

    def __init__(
        self, palette: Palette, glyphs: str, *, true_colour: bool = True, no_colour: bool = False
    ) -> None:
        self.palette = palette
        self.true_colour = true_colour
        self._no_colour = no_colour
        self.glyphs = glyph_set("solid" if palette.ansi and glyphs == "night" else glyphs)
        self.marks = self.glyphs.marks
        substitutes = self.glyphs.substitutes.items()
        self.plainer = {ord(glyph): plain for glyphs, plain in substitutes for glyph in glyphs}
        """For `str.translate`: what stands in for each glyph that the set does without."""
        self._styles: dict[tuple[str, str], Style] = {}
        self._made_of = tuple(palette.colours.items()), glyphs, true_colour, no_colour

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Look) and self._made_of == other._made_of

    def __hash__(self) -> int:
        return hash(self._made_of)

    def colour(self, role: str) -> str:
        return self._mixed(role) if self.true_colour else nearest(self._mixed(role))

    def _mixed(self, role: str) -> str:
        if "/" not in role:
            return self.palette.colours[role]
        base, tint, percent = role.rsplit("/", 2)
        return blend(self._mixed(base), self._mixed(tint), int(percent))

    def style(self, spec: str, ground: str = "background") -> Style:
        """Where a spec names two colours for one thing, the later wins."""
        style = self._styles.get((spec, ground))
        if style is None:
            ink, fill, attributes = "text", ground, []
            words = iter(spec.split())
            for word in words:
                if word == "on":
                    fill = next(words)
                elif word in _ATTRIBUTES:
                    attributes.append(word)
                else:
                    ink = word
            if self.colour(ink) == "black" and not self._no_colour:
                # Many terminals draw bold black as grey.
                attributes = [word for word in attributes if word != "bold"]
            style = self._styles[spec, ground] = Style(
                color=self.colour(ink),
                bgcolor=self.colour(fill),
                **dict.fromkeys(attributes, True),  # type: ignore[arg-type]
            )
        return style


def side(seat: int) -> str:
    """The colour role of a seat."""
    return f"side{seat + 1}"


def own_palettes(folder: Path) -> tuple[dict[str, Palette], list[FileError]]:
    """The themes in a player's folder by name, and what is wrong with each of the others."""
    themes, palettes, problems = Folder(folder, "themes"), {}, []
    try:
        files = themes.files(".toml")
    except FileError as error:
        return {}, [error]
    for file in files:
        source, name = themes.label(file), tidy(Path(file).stem).casefold()
        try:
            written = convert(parse_toml(read_text(themes.path(file)), source), PaletteFile, source)
            palettes[name] = extend(name, written)
        except (BadColour, FileError) as error:
            problems.append(FileError(source, error.place, error.cause))
    return palettes, problems


def theme_names(own: dict[str, Palette]) -> list[str]:
    return list(dict.fromkeys((*BUILT_IN, *own)))


def find_palette(name: str, own: dict[str, Palette]) -> Palette | None:
    name = tidy(name).casefold()
    return own.get(name) or (built_in(name) if name in BUILT_IN else None)
