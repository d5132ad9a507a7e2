"""What a visitor's terminal can show, judged from what their SSH client says of it."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem

from turfwar_themes.xterm import nearest
from turfwar_tui.player.display import Display

# OpenSSH does not pass COLORTERM on unless told to, so the name of the terminal has to do.
_TRUE_COLOUR = re.compile("direct|truecolor|24bit|kitty|alacritty|wezterm|foot|ghostty|contour|iterm")
_SIXTEEN_COLOURS = re.compile(r"linux|ansi|cons25|cygwin|.*-(8|16)?color")
_NO_COLOUR = re.compile(r"vt\d+|.*-mono")
_RGB = re.compile(r"(?<=[\[;])([34])8;2;(\d+;\d+;\d+)")
_STYLE = re.compile(r"\x1b\[[\d;]*8;2;[\d;]*m")


class Terminal(NamedTuple):
    display: Display
    colours: ColorSystem

    @classmethod
    def of(cls, term: str, environment: Mapping[str, str], server: Display) -> "Terminal":
        term = term.casefold()
        plain = bool(_NO_COLOUR.fullmatch(term))
        if environment.get("COLORTERM") in ("truecolor", "24bit") or _TRUE_COLOUR.search(term):
            colours = ColorSystem.TRUECOLOR
        elif plain or _SIXTEEN_COLOURS.fullmatch(term):
            colours = ColorSystem.STANDARD
        else:
            colours = ColorSystem.EIGHT_BIT
        locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "").casefold()
        display = server._replace(
            ascii_only=server.ascii_only or plain or ("." in locale and "utf" not in locale),
            no_colour=server.no_colour or plain or bool(environment.get("NO_COLOR")),
            few_colours=colours == ColorSystem.STANDARD,
            true_colour=colours == ColorSystem.TRUECOLOR,
        )
        return cls(display, colours)

    def encode(self, drawing: str) -> bytes:
        """Every app draws in true colour. This brings its output down to what the terminal has."""
        if self.colours != ColorSystem.TRUECOLOR:
            drawing = _STYLE.sub(lambda style: _reduced(style[0], self.colours), drawing)
        return drawing.encode("ascii" if self.display.ascii_only else "utf-8", "replace")


@cache
def _numbers() -> dict[str, int]:
    return {Color.from_ansi(number).get_truecolor().hex: number for number in range(16, 256)}


@lru_cache(maxsize=4096)
def _reduced(style: str, colours: ColorSystem) -> str:
    def reduce(found: re.Match[str]) -> str:
        colour = Color.from_rgb(*map(int, found[2].split(";")))
        if colours == ColorSystem.EIGHT_BIT:
            colour = Color.from_ansi(_numbers()[nearest(colour.get_truecolor().hex)])
        return ";".join(colour.downgrade(colours).get_ansi_codes(foreground=found[1] == "3"))

    return _RGB.sub(reduce, style)
