"""Brings what an app draws down to what a visitor's terminal can show."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from rich.color import Color, ColorSystem

from turfwar_tui.drawing.brush import colour_code
from turfwar_tui.player.display import Display

_RGB = re.compile(r"(?<=[\[;])([34])8;2;(\d+;\d+;\d+)")
_STYLE = re.compile(r"\x1b\[[\d;]*8;2;[\d;]*m")


class Terminal(NamedTuple):
    display: Display

    @classmethod
    def of(cls, term: str, environment: Mapping[str, str], server: Display) -> "Terminal":
        return cls(server.on(term, environment))

    def encode(self, drawing: str) -> bytes:
        """Textual draws every app in true colour. This brings that output down to what the terminal has."""
        if (colours := self.display.colours) != ColorSystem.TRUECOLOR and "8;2;" in drawing:
            drawing = _STYLE.sub(lambda style: _reduced(style[0], colours), drawing)
        return drawing.encode("ascii" if self.display.ascii_only else "utf-8", "replace")


@lru_cache(maxsize=4096)
def _reduced(style: str, colours: ColorSystem) -> str:
    def reduce(found: re.Match[str]) -> str:
        colour = Color.from_rgb(*map(int, found[2].split(";")))
        return colour_code(colour, colours, ink=found[1] == "3")

    return _RGB.sub(reduce, style)
