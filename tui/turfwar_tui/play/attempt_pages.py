"""The way back from a fight on the ladder, or a daily fight, however it was opened."""

from contextlib import suppress
from datetime import date

from turfwar_rules.storage.progress import DAILY, Attempt
from turfwar_tui.screens.app import PageApp


def return_from(app: PageApp, attempt: Attempt) -> None:
    from turfwar_tui.screens.daily import DailyPage
    from turfwar_tui.screens.ladder import LadderPage

    app.leave_game()
    if isinstance(app.screen, DailyPage | LadderPage):
        return
    if attempt.track == DAILY:
        day = None
        with suppress(ValueError):
            day = date.fromisoformat(attempt.item)
        app.push_screen(DailyPage(day))
    else:
        app.push_screen(LadderPage())
