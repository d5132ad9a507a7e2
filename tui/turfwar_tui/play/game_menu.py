"""What opens over a game: its menu, its whole log and its help."""

from functools import partial
from typing import TYPE_CHECKING

from turfwar_rules.core.game import Decision
from turfwar_rules.core.reference import reference
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.dialogs import Choice, Option, confirm
from turfwar_tui.screens.reader import Reader

if TYPE_CHECKING:
    from turfwar_tui.play.screen import AnyGameScreen


def open_menu(screen: "AnyGameScreen") -> None:
    mode = screen.mode
    choices: list[Option] = [
        ("Back to the game", lambda: None),
        *mode.menu(screen),
        ("Help and rules", partial(open_help, screen)),
        ("The whole log", partial(open_log, screen)),
        ("Settings", partial(screen.app.open, Route.SETTINGS)),
    ]
    if mode.may_concede(screen.viewer):
        choices.append(("Concede", partial(_offer_concession, screen)))
    note = Span(f"  {mode.on_leaving}" if mode.on_leaving else "", "dim")
    screen.app.push_screen(Choice("Menu", [*choices, (["Leave", note], screen.close)]))


def _offer_concession(screen: "AnyGameScreen") -> None:
    assert screen.viewer is not None
    concede = partial(screen.attempt, screen.mode.seat(screen.viewer).concede)
    body: list[Line] = [
        ["This cannot be taken back. The seat that gives up: ", screen.player(screen.viewer), "."]
    ]
    screen.app.push_screen(confirm("Concede the game?", "Yes, concede", concede, body))


def open_log(screen: "AnyGameScreen") -> None:
    lines = screen.story.whole(screen.now.step)
    screen.app.push_screen(Reader("The whole log", lambda width: paragraphs(lines, width, 2), at_end=True))


def open_help(screen: "AnyGameScreen", rule: str | None = None) -> None:
    from turfwar_tui.screens.help import Help

    pending = screen.now.pending
    rule = rule or (pending.question if isinstance(pending, Decision) else "winning")
    screen.app.push_screen(Help(screen.mode.game.id, rule, screen.controls(), screen.legend()))


def cite(screen: "AnyGameScreen", rule: str) -> Span:
    """The name of a rule, which opens it when clicked."""
    title = next((entry.title for entry in reference(screen.mode.game.id) if entry.id == rule), None)
    return Span(f" (Rule: {title})" if title else "", "dim", partial(open_help, screen, rule))
