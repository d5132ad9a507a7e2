"""The choice of a tutorial."""

from functools import partial

from turfwar_rules import catalog
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.dialogs import Choice, Option


def lesson_menu(app: PageApp) -> Choice:
    choices: list[Option] = [(entry.title, partial(app.teach, entry.id)) for entry in catalog.GAMES]
    return Choice("Learn to play", choices, ["A short game with a coach, who has you try each thing."])
