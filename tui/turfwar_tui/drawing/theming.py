"""A look, in the terms of Textual's stylesheets and line filters."""

from rich.segment import Segment
from textual.color import Color
from textual.filter import LineFilter, NoColor
from textual.theme import Theme

from turfwar_tui.drawing.look import Look

_STYLED = ("background", "panel", "border", "text", "accent", "good", "warn", "bad")
"""The roles that the stylesheets use."""


def textual_theme(look: Look) -> Theme:
    palette = look.palette
    prefix = "ansi_" if palette.ansi else ""
    colours = {role: prefix + look.colour(role) for role in _STYLED}
    variables = {
        "border-blurred": colours["border"],
        "input-cursor-background": colours["background"],
        "input-cursor-foreground": colours["text"],
        "input-cursor-text-style": "reverse",
    }
    if palette.ansi:
        variables |= {"ansi-background": "ansi_black", "ansi-foreground": "ansi_white"}
    return Theme(
        name=f"turfwar-{palette.name}",
        primary=colours["accent"],
        accent=colours["accent"],
        warning=colours["warn"],
        error=colours["bad"],
        success=colours["good"],
        foreground=colours["text"],
        background=colours["background"],
        surface=colours["panel"],
        panel=colours["panel"],
        dark=palette.dark,
        ansi=palette.ansi,
        variables=variables,
    )


class _Substitute(LineFilter):
    def __init__(self, table: dict[int, str]) -> None:
        super().__init__()
        self._table = table

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        return [Segment(text.translate(self._table), style, control) for text, style, control in segments]


def line_filters(look: Look, *, no_colour: bool) -> list[LineFilter]:
    filters: list[LineFilter] = [NoColor()] if no_colour else []
    return [*filters, _Substitute(look.plainer)] if look.plainer else filters
