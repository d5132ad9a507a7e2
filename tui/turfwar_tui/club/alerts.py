"""Telling a player, wherever they are, that something else in the club now needs them."""

from functools import partial

from turfwar_rules.host.club_table import ClubTable
from turfwar_rules.host.notices import Needed
from turfwar_tui.club.app import ClubApp
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.screens.page import Page


def alert(app: ClubApp, needed: Needed) -> None:
    """A line in the key bar. Only people waiting at a table are worth a box, and never over a shared game."""
    app.ring()
    place = app.visitor.place
    busy = (
        isinstance(place, ClubTable)
        and place.shared
        and not place.finished
        and bool(place.seats_of(app.visitor))
    )
    if needed.game is not None and not busy:
        choices: list[Option] = [
            ("Go to the table", partial(app.resume, needed.game)),
            ("Later", lambda: None),
        ]
        app.push_screen(Choice("Your game is ready", choices, [needed.text]))
    elif isinstance(page := app.screen, Page):
        page.remark_on_input(needed.text)
        page.redraw()
