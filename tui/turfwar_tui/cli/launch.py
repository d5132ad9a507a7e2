"""Opens the app on this machine's own terminal."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_tui.cli import complain
from turfwar_tui.player.folders import home_folder

if TYPE_CHECKING:
    from turfwar_tui.app import TurfwarApp


def check_theme(theme: str | None) -> None:
    from turfwar_tui.drawing.look import find_palette, own_palettes, theme_names

    if theme is not None:
        own, problems = own_palettes(home_folder())
        if not find_palette(theme, own):
            names = theme_names(own)
            message = f'There is no theme "{theme}". The themes are: {", ".join(names)}.'
            raise BadRequest("\n".join([message + suggestion(theme, names), *map(str, problems)]))


def launch(
    opening: Callable[["TurfwarApp"], object] | None = None,
    *,
    ascii_only: bool = False,
    theme: str | None = None,
    no_mouse: bool = False,
) -> None:
    check_theme(theme)
    # Textual reads keys from standard input and draws on standard error.
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr)):
        raise BadRequest("This needs a terminal. See turfwar --help for the commands that work without one.")
    if os.environ.get("TERM") == "dumb":
        raise BadRequest("This needs a terminal that can move its cursor, and TERM is dumb.")
    no_colour = bool(os.environ.get("NO_COLOR"))

    from rich.console import Console

    from turfwar_tui.app import TurfwarApp
    from turfwar_tui.internals.local import local_driver
    from turfwar_tui.player.display import Display
    from turfwar_tui.player.profile import Profile

    console = Console(stderr=True)
    ascii_only = ascii_only or not console.encoding.startswith("utf")
    depth = console.color_system
    display = Display(ascii_only, theme, no_mouse, no_colour, depth == "standard", depth != "256")
    profile = Profile.local(home_folder())
    app = TurfwarApp(profile, display, opening, driver_class=local_driver())
    try:
        app.run(mouse=app.wants_mouse)
    finally:
        profile.store.close()
    if app.parting:
        complain(app.parting)
    sys.exit(app.return_code)
