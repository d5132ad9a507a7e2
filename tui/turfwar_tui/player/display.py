"""What a player's terminal can show."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from rich.color import ColorSystem

# OpenSSH and sudo do not pass COLORTERM on unless told to, so the name of the terminal has to do.
_TRUE_COLOUR = re.compile("direct|truecolor|24bit|kitty|alacritty|wezterm|foot|ghostty|contour|iterm")
_SIXTEEN_COLOURS = re.compile(r"linux|ansi|cons25|cygwin|.*-(8|16)?color")
_NO_COLOUR = re.compile(r"vt\d+|.*-mono")


class Display(NamedTuple):
    """What the command line and the terminal say. It overrides the settings, and is not saved."""

    ascii_only: bool = False
    theme: str | None = None
    no_mouse: bool = False
    no_colour: bool = False
    few_colours: bool = False
    true_colour: bool = True

    @property
    def colours(self) -> ColorSystem:
        if self.few_colours:
            return ColorSystem.STANDARD
        return ColorSystem.TRUECOLOR if self.true_colour else ColorSystem.EIGHT_BIT

    def on(self, term: str, environment: Mapping[str, str]) -> "Display":
        """What was asked for, as far as a terminal can show it. Here and over SSH, this is the only judge."""
        term = term.casefold()
        plain = bool(_NO_COLOUR.fullmatch(term))
        true_colour = environment.get("COLORTERM") in ("truecolor", "24bit") or bool(
            _TRUE_COLOUR.search(term)
        )
        return self._replace(
            ascii_only=self.ascii_only or plain or not _reads_utf8(environment),
            no_colour=self.no_colour or plain or bool(environment.get("NO_COLOR")),
            few_colours=not true_colour and (plain or bool(_SIXTEEN_COLOURS.fullmatch(term))),
            true_colour=true_colour,
        )


def _reads_utf8(environment: Mapping[str, str]) -> bool:
    """A terminal with no locale set nearly always does. One whose locale names no encoding may not."""
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "").casefold()
    return locale in ("", "c", "posix") or "utf" in locale
