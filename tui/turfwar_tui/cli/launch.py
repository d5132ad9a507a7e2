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


def _environment() -> dict[str, str]:
    """What this terminal would say of itself over SSH."""
    environment = dict(os.environ)
    if sys.flags.utf8_mode and environment.get("LC_CTYPE") == "C.UTF-8":
        # Python sets this itself when the locale that LANG names is not installed.
        del environment["LC_CTYPE"]
    if sys.platform == "win32":
        # Its console sets no variable, and has had true colour for as long as it has had escape codes.
        environment.setdefault("COLORTERM", "truecolor")
    return environment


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

    from turfwar_tui.app import TurfwarApp
    from turfwar_tui.cli.threads import DaemonThreads
    from turfwar_tui.internals.local import draw_in, local_driver
    from turfwar_tui.player.display import Display
    from turfwar_tui.player.profile import Profile

    can_write_glyphs = sys.stderr.encoding.casefold().startswith("utf")
    asked = Display(ascii_only or not can_write_glyphs, theme, no_mouse)
    display = asked.on(os.environ.get("TERM", ""), _environment())
    profile = Profile.local(home_folder())
    app = TurfwarApp(profile, display, opening, executor=DaemonThreads(), driver_class=local_driver())
    draw_in(app, display.colours)
    try:
        app.run(mouse=app.wants_mouse)
    finally:
        profile.store.close()
    if app.parting:
        complain(app.parting)
    sys.exit(app.return_code)
