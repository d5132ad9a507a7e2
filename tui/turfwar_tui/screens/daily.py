"""The daily fight: who and where, how the week has gone, and the line to paste into a chat."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from functools import partial

from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from turfwar_rules.core.errors import FileError
from turfwar_rules.host.daily import daily_fight, result_line, unfinished_attempt
from turfwar_rules.storage.progress import DAILY, SEAT, Attempt
from turfwar_rules.storage.streaks import counted_attempt, day_at, keeps_streak, streak
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.attempts import introduction, take_up
from turfwar_tui.screens.page import Page
from turfwar_tui.screens.street_preview import StreetPreview
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")


class DailyPage(Page):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("daily")

    def __init__(self, day: date | None = None) -> None:
        """Today's, unless another day is given."""
        super().__init__()
        profile = self.app.profile
        self._daily = daily_fight(day or self._today, profile.daily_secret)
        self._attempts = profile.progress.attempts(DAILY)
        self._copied = False
        self.menu = Menu(self._items, id="choices")

    def widgets(self) -> Iterable[Widget]:
        left = Vertical(Panel(self._draw_bill, id="bill"), self.menu, Panel(self._draw_week), id="left")
        yield Horizontal(left, Panel(self._draw_street, id="about"))
        yield Panel(self._draw_result, id="result")

    def heading(self) -> tuple[Line, Line]:
        run = streak(self._attempts, self._today)
        title: Line = [Span("Daily fight", "bold accent"), f"  {self._daily.day}"]
        return title, [Span(f"Streak {run}", "bold warn" if run else "dim")]

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), *super().controls()]

    def on_screen_resume(self) -> None:
        # An error is reported if the player tries to start the fight.
        with suppress(FileError):
            self._attempts = self.app.profile.progress.attempts(DAILY)

    @property
    def _today(self) -> date:
        return day_at(self.app.profile.store.clock())

    @property
    def result(self) -> Attempt | None:
        """The counted attempt, once it is over."""
        attempt = counted_attempt(self._attempts, self._daily.day)
        return attempt if attempt and attempt.outcome else None

    def fight(self) -> None:
        # Another copy of the app may have begun or finished it.
        self._attempts = self.app.profile.progress.attempts(DAILY)
        take_up(self.app, unfinished_attempt(self._attempts, self._daily.day), self._begin)

    def _begin(self) -> None:
        """Where the dice are a secret, practice must not be a way to explore them for somebody else."""
        profile, is_practice = self.app.profile, counted_attempt(self._attempts, self._daily.day) is not None
        table = self._daily.open(profile.name, fresh_dice=is_practice and bool(profile.daily_secret))
        self.app.play_attempt(table, DAILY, self._daily.day.isoformat(), only_first_counts=True)

    def _copy(self) -> None:
        self.app.copy_to_clipboard(self._line)
        self._copied = True

    @property
    def _line(self) -> str:
        return result_line(self._daily, self.result, self._attempts) if self.result else ""

    # Drawing.

    def _items(self) -> list[Item]:
        unfinished = unfinished_attempt(self._attempts, self._daily.day)
        under_way = unfinished and not unfinished.unplayed
        board = (
            [Item("The club's board", partial(self.app.open, Route.DAILY_BOARD))]
            if self.app.profile.remote
            else []
        )
        if not self.result:
            return [Item([Span("Continue" if under_way else "Fight", "bold good")], self.fight), *board]
        practice = "Continue your practice" if under_way else "Try again, for practice"
        return [Item("Copy the result", self._copy), Item(practice, self.fight), *board]

    def _draw_bill(self, width: int, height: int) -> list[Line]:
        plan = self._daily.plan
        lines: list[Line] = [
            [Span(plan.listing.title, "bold")],
            "",
            [
                Span("You", f"bold {side(SEAT)}"),
                Span(f" lead {plan.gangs[SEAT].name}", side(SEAT)),
                " against",
            ],
            *introduction(self._daily.rival, with_gang=True),
            "",
        ]
        return [["   ", *row] for row in paragraphs(lines, width - 4)]

    def _draw_week(self, width: int, height: int) -> list[Line]:
        days = [self._today - timedelta(days=back) for back in range(6, -1, -1)]
        lines: list[Line] = [
            [Span(f"{_WEEKDAYS[day.weekday()]:<5}", "bold" if day == self._today else "dim") for day in days],
            [*map(self._day_mark, days)],
        ]
        rule = "Fight to the end each day, win or lose, to keep a streak. The day turns at 00:00 UTC."
        if self._daily.day != self._today:
            rule = "This is not today's fight, so it adds nothing to a streak."
        return [["   ", *row] for row in ("", *lines, "", *paragraphs([[Span(rule, "dim")]], width - 4))]

    def _day_mark(self, day: date) -> Span:
        attempt = counted_attempt(self._attempts, day)
        if not (attempt and attempt.outcome and keeps_streak(attempt)):
            return Span(f"{self.look.marks['lost_heart']:<5}", "dim")
        if attempt.won:
            return Span("won  ", "good")
        return Span("drew ", "warn") if SEAT in attempt.outcome.winners else Span("lost ", "bad")

    def _draw_street(self, width: int, height: int) -> list[Line]:
        preview = StreetPreview(self._daily.plan, self.look, self.app.tiles)
        return [[" ", *line] for line in preview.mission(width - 2, height)]

    def _draw_result(self, width: int, height: int) -> list[Line]:
        if not self.result:
            same = "Everyone gets this street, these gangs and the same dice."
            return [
                [" ", Span(text, "dim")]
                for text in (same, "One attempt counts, with no hints. You can leave it and come back.")
            ]
        note = "Sent to the clipboard. If your terminal ignores that, Shift-drag over it:"
        return [[" ", Span(note if self._copied else "Your result:", "dim")], [" ", Span(self._line, "bold")]]
