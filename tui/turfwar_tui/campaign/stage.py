"""One part of a night, as the season's page shows it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple, Protocol

from turfwar_rules.campaign.commands import Command
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.state import Scene, View
from turfwar_rules.table.record import Record
from turfwar_tui.drawing.lines import Line, Span, fit, spans, styled, width_of
from turfwar_tui.drawing.look import Look
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import PageApp

CHOSEN = "bold on background/accent/22"


class Spot(NamedTuple):
    """A place for a stage's cursor. A click moves the cursor there, and a second click chooses it."""

    number: int


class OpenSeason(Protocol):
    """A season, as the people at one keyboard have it."""

    id: int

    @property
    def seats(self) -> list[int]:
        """Theirs."""

    @property
    def scene(self) -> Scene: ...

    def view(self, seat: int, /) -> View: ...
    def submit(self, seat: int, command: Command) -> None: ...
    def chances(self, fight: Fight) -> tuple[float, ...]: ...
    def record_of(self, fight: Fight) -> Record | None: ...


class SeasonView(Protocol):
    """What a stage knows of the page that shows it."""

    @property
    def live(self) -> OpenSeason: ...

    @property
    def app(self) -> PageApp: ...

    def submit(self, seat: int, command: Command) -> bool:
        """Whether it was done. If not, the player has been told why."""

    def refuse(self, reason: str) -> None:
        """Says why not, in place of the prompt, until the next key."""

    def visit(self, stage: "Stage") -> None:
        """Shows another stage over this one."""

    def go_back(self) -> None: ...

    def play(self, fight: Fight) -> None: ...

    def replay(self, fight: Fight, step: int = 0) -> None: ...

    def go_ringside(self, fight: Fight) -> None:
        """Shows a fight that is not the player's, as soon as there is something to see."""


class Stage(ABC):
    rule = "season"
    """Where the help opens."""
    taught_until = 1
    """The last night on which the lesson is shown."""

    def __init__(self, page: SeasonView, seat: int) -> None:
        self.page = page
        self.seat = seat
        """The human at the keyboard."""
        self.cursor = 0

    @property
    def scene(self) -> Scene:
        return self.page.live.scene

    @property
    def own_seats(self) -> list[int]:
        """Those of everyone at the keyboard."""
        return self.page.live.seats

    @property
    def owes_an_order(self) -> bool:
        return self.scene.phase == "dusk" and self.seat in self.scene.waiting

    @property
    def look(self) -> Look:
        return self.page.app.look

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def draw(self, width: int, height: int) -> list[Line]: ...

    @abstractmethod
    def controls(self) -> list[Control]: ...

    @abstractmethod
    def prompt(self) -> Line: ...

    def lesson(self) -> Line:
        """What a newcomer needs to know here."""
        return ""

    def legend(self) -> list[Line]:
        return []

    def tick(self) -> bool:
        """Moves an animation on, and says whether there is anything new to draw."""
        return False

    def wheel(self, by: int) -> None:
        self.run("down" if by > 0 else "up")

    def click(self, spot: Spot) -> None:
        if spot.number == self.cursor:
            self.run("confirm")
        else:
            self.cursor = spot.number

    def run(self, action: str) -> None:
        if control := next((each for each in self.controls() if each.action == action), None):
            control.run()

    def key(self, action: str) -> Span:
        """The key for an action, to name in a sentence and to click."""
        return Span(self.page.app.keymap.label(action), "bold accent", lambda: self.run(action))

    def list_controls(self, length: int) -> list[Control]:
        def move(by: int) -> None:
            self.cursor = (self.cursor + by) % length

        moves = {"up": -1, "down": 1, "previous": -1, "next": 1}
        return [Control(action, "", partial(move, by)) for action, by in moves.items()]

    def row(self, number: int, line: Line, width: int) -> list[Span]:
        """A row of a list that the cursor runs down."""
        here = number == self.cursor
        pointer = Span(f" {self.look.marks['pointer']} " if here else "   ", "accent")
        return styled(fit([pointer, *styled(line)], width), CHOSEN if here else "", Spot(number))


class ScrollingStage(Stage):
    """A stage that is one long text."""

    def __init__(self, page: SeasonView, seat: int) -> None:
        super().__init__(page, seat)
        self.top = 0
        self._height = 1
        self._has_more = False

    @abstractmethod
    def text(self, width: int, height: int) -> list[Line]: ...

    def wheel(self, by: int) -> None:
        self._slide(3 * by)

    def _slide(self, by: int) -> None:
        self.top += by

    def scrolling(self) -> list[Control]:
        page = self._height - 2
        moves = {"up": -1, "down": 1, "page_up": -page, "page_down": page, "pass": page}
        return [
            Control(
                action, "read on" if action == "pass" and self._has_more else "", partial(self._slide, by)
            )
            for action, by in moves.items()
        ]

    def draw(self, width: int, height: int) -> list[Line]:
        lines, marks = self.text(width - 2, height), self.look.marks
        self.top, self._height = max(0, min(self.top, len(lines) - height)), height
        shown: list[Line] = [[" ", *fit(line, width - 2)] for line in lines[self.top : self.top + height]]
        if self.top:
            shown[0] = [*shown[0], Span(marks["above"], "accent", partial(self._slide, 2 - height))]
        self._has_more = self.top + height < len(lines)
        if self._has_more:
            shown[-1] = [*shown[-1], Span(marks["below"], "accent", partial(self._slide, height - 2))]
        return shown


def window(lines: Sequence[Line], keep: int, height: int, marks: dict[str, str]) -> list[Line]:
    """As much of a list as fits, with one line kept in view, and a mark where there is more."""
    if len(lines) <= height:
        return list(lines)
    top = max(0, min(keep - height // 2, len(lines) - height))
    shown = list(lines[top : top + height])
    if top:
        shown[0] = [Span(f"   {marks['above']} more", "dim")]
    if top + height < len(lines):
        shown[-1] = [Span(f"   {marks['below']} more", "dim")]
    return shown


def columns(left: Sequence[Line], right: Sequence[Line], width: int, gap: Line = " ") -> list[Line]:
    """Two blocks side by side, of which the left is `width` wide."""
    rows = range(max(len(left), len(right)))
    return [
        [
            *fit(left[y] if y < len(left) else "", width),
            *styled(gap),
            *styled(right[y] if y < len(right) else ""),
        ]
        for y in rows
    ]


def ruled(title: Line, width: int, marks: dict[str, str]) -> list[Span]:
    """A heading, with a rule from it to the edge."""
    start = [*styled(title, "accent"), Span(" ")]
    return [*start, Span(marks["rule"] * max(0, width - width_of(start)), "border")]


def indented(lines: Iterable[Line], by: int) -> list[Line]:
    return [[Span(" " * by), *spans(line)] for line in lines]
