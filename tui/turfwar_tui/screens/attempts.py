"""What the ladder and the daily fight share: taking up an attempt, and showing a rival."""

from collections.abc import Callable

from turfwar_rules.bots.rivals.roster import Rival
from turfwar_rules.core.errors import FileError
from turfwar_rules.storage.progress import Attempt
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import side
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.dialogs import confirm


def take_up(app: PageApp, unfinished: Attempt | None, begin: Callable[[], object]) -> None:
    """Resumes the attempt that there is. A damaged one must not bar the way to another."""
    if not unfinished:
        begin()
        return
    try:
        app.resume(unfinished.game)
    except FileError as error:
        app.push_screen(confirm("Start another fight?", "Start another", begin, [f"{error}."]))


def introduction(rival: Rival, *, with_gang: bool) -> list[Line]:
    gang = Span(f" and the {rival.gang}" if with_gang else "", side(1))
    return [
        [Span(rival.name, f"bold {side(1)}"), gang],
        [Span(f"{rival.level.capitalize()}, {rival.manner}", "dim")],
    ]
