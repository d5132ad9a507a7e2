"""`turfwar daily`."""

import re
from contextlib import suppress
from datetime import date
from typing import TYPE_CHECKING, Annotated

import typer

from turfwar_rules.core.errors import BadRequest
from turfwar_tui.cli import arguments as arg

if TYPE_CHECKING:
    from turfwar_tui.app import TurfwarApp


def read_day(text: str) -> date:
    if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        with suppress(ValueError):
            return date.fromisoformat(text)
    raise BadRequest(f'--date: "{text}" is not a date. Write it as YYYY-MM-DD, such as 2027-01-31.')


def open_daily(app: "TurfwarApp", day: date | None) -> None:
    """Straight into the fight, unless it has been fought."""
    from turfwar_tui.screens.daily import DailyPage

    page = DailyPage(day)
    app.push_screen(page)
    if not page.result:
        page.fight()


def daily(
    day: Annotated[
        str | None, typer.Option("--date", metavar="YYYY-MM-DD", help="Another day's fight, by its UTC date.")
    ] = None,
    ascii_only: arg.Ascii = False,
    theme: arg.ThemeName = None,
    no_mouse: arg.NoMouse = False,
) -> None:
    """Play the day's fight, which is the same for everyone."""
    from turfwar_tui.cli.launch import launch

    wanted = None if day is None else read_day(day)
    launch(lambda app: open_daily(app, wanted), ascii_only=ascii_only, theme=theme, no_mouse=no_mouse)
