"""The coach's report: the chance of winning as the game went, luck beside judgement, and the mistakes."""

from collections.abc import Callable, Iterable
from functools import cache, partial
from typing import TypeVar

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.analysis.coach.findings import Course, Mistake
from turfwar_rules.analysis.coach.study import Study, Task, Work
from turfwar_rules.table.record import HUMAN, Record
from turfwar_tui.drawing.lines import Line, Span, bar, fit, paragraphs, spread, styled
from turfwar_tui.drawing.look import side
from turfwar_tui.play.coach import drawing
from turfwar_tui.play.coach.second_look import SecondLook
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.player.keymap import MOMENTS, Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.chance_chart import ChanceChart
from turfwar_tui.widgets.panel import Panel

T = TypeVar("T")

_WIDEST = 116
_CHART_ROWS = (7, 19)
_FIXED_ROWS = 4
"""Those round the chart and the swings."""
_ROOMY = 32
"""The height from which a mistake may have more than three rows."""
_MOST_SWINGS = 5


class Report(Page):
    """The study runs a job at a time in the app's executor, for as long as this page is open."""

    def __init__(self, record: Record, seat: int | None, show: Callable[[PlayMode], object]) -> None:
        """`seat` is the player's own, if they have one. `show` opens a game's screen."""
        super().__init__()
        self._record, self._players, self._show = record, record.header.players, show
        self._study = Study(record)
        self._own = seat
        people = (each for each, player in enumerate(self._players) if player.kind == HUMAN)
        self.seat = next(people, 0) if seat is None else seat
        self.course: Course | None = None
        self.mistakes: dict[int, list[Mistake]] = {}
        self._done = 0.0
        self._swing = 0
        """The one under the cursor."""
        self._tap_swing = cache(lambda index: partial(self._choose_swing, index))

    def widgets(self) -> Iterable[Widget]:
        yield Panel(self._draw)

    def heading(self) -> tuple[Line, Line]:
        title = catalog.listing(self._record.header.game).title
        return [Span("The coach", "bold accent"), f"  {title}"], [self._player(self.seat)]

    def _player(self, seat: int) -> Span:
        return Span(self._players[seat].name, f"bold {side(seat)}")

    # Studying.

    def on_mount(self) -> None:
        self._start()

    def _start(self) -> None:
        self._done = 0.0
        self.spawn(partial(self._work, self.seat), "study")

    async def _work(self, seat: int) -> None:
        if self.course is None:
            self.course = await self._run(self._study.course())
            self._swing = next(iter(self._biggest(1)), 0)
        if seat not in self.mistakes:
            self.mistakes[seat] = await self._run(self._study.mistakes(seat))
        self.redraw()

    async def _run(self, task: Task[T]) -> T:
        work = Work(task)
        while work.job:
            self._done = work.job.done
            self.redraw()
            work.hand_in(await self.app.offload(work.job.work))
        return work.found

    # Keys.

    def controls(self) -> list[Control]:
        found = self.mistakes.get(self.seat)
        controls = self._mistake_controls()
        if found:
            controls.append(Control("confirm", "see the worst", partial(self._look_again, 0)))
        if self.course and self.course.swings:
            controls += [
                Control("left", "", partial(self._move, -1)),
                Control("right", "next move", partial(self._move, 1)),
                Control("up", "", partial(self._jump, -1)),
                Control("down", "big swing", partial(self._jump, 1)),
                Control("replay", "watch it", self._watch),
                Control("next", "other side", partial(self._change_seat, 1)),
                Control("previous", "", partial(self._change_seat, -1)),
            ]
        leave = Control("back", "cancel" if found is None else "back", self.close)
        return [*controls, leave, *super().controls()]

    def _mistake_controls(self) -> list[Control]:
        count = len(self.mistakes.get(self.seat, ()))
        return [Control(MOMENTS[index], "", partial(self._look_again, index)) for index in range(count)]

    def _look_again(self, index: int) -> None:
        self._show(SecondLook(self._record, self.mistakes[self.seat], index))

    def _move(self, by: int) -> None:
        assert self.course
        self._swing = max(0, min(self._swing + by, len(self.course.swings) - 1))

    def _jump(self, by: int) -> None:
        biggest = self._biggest(_MOST_SWINGS)[::by]
        self._swing = next((index for index in biggest if (index - self._swing) * by > 0), biggest[0])

    def _choose_swing(self, index: int) -> None:
        if index == self._swing:
            self._watch()
        self._swing = index

    def _watch(self) -> None:
        assert self.course
        self.app.replay(self._record, self.course.swings[self._swing].start)

    def _change_seat(self, by: int) -> None:
        self.seat = (self.seat + by) % len(self._players)
        self._start()

    def _biggest(self, count: int) -> list[int]:
        """The swings that moved this seat's chance most, in order of play."""
        assert self.course
        swings = self.course.swings
        ranked = sorted(range(len(swings)), key=lambda index: -drawing.size(swings[index], self.seat))
        return sorted(ranked[:count])

    # Drawing.

    def _draw(self, full_width: int, height: int) -> list[Line]:
        width = min(full_width - 2, _WIDEST)
        if self.course is None:
            lines: list[Line] = [
                *[""] * (height // 2 - 1),
                fit(self._progress("Going over the game"), width, "centre"),
            ]
        else:
            roomy = height >= _ROOMY
            verdicts = self._verdicts(width, roomy=roomy)
            spare = height - len(verdicts) - _FIXED_ROWS - _CHART_ROWS[0]
            swings = self._swings(width, max(1, min(_MOST_SWINGS, spare // 2)))
            below = [*([""] if spare > 1 else []), *swings, "", *verdicts]
            rows = height - len(below) - 2
            # An odd number, so that an even chance is in the middle of a row.
            lines = [*self._chart(width, min(_CHART_ROWS[1], rows - 1 + rows % 2)), *below]
        return [fit(fit(line, width), full_width, "centre") for line in lines]

    def _progress(self, doing: str) -> Line:
        return [Span(f"{doing}  ", "dim"), *bar(self._done, 24, "accent", self.look.marks)]

    def _chart(self, width: int, rows: int) -> list[Line]:
        course = self.course
        assert course
        chart = ChanceChart([chances[self.seat] for chances in course.chances], self._study.rounds, width)
        lit, taps = range(0), []
        if course.swings:
            swing = course.swings[self._swing]
            last = chart.column(swing.end)
            lit = range(min(last, chart.column(swing.start) + 1), last + 1)
            taps = [self._tap_swing(course.swing_at(step)) for step in chart.steps]
        flags = {
            mistake.step + 1: Span(self.app.keymap.label(control.action)[:1], "bold reverse bad", control)
            for mistake, control in zip(
                self.mistakes.get(self.seat, ()), self._mistake_controls(), strict=True
            )
        }
        top, *rest = chart.lines(rows, self.look.marks, side(self.seat), lit, taps)
        whose = "Your" if self.seat == self._own else "Own"
        return [
            spread([Span("Chance of winning", "accent")], drawing.totals(course, self.seat, whose), width),
            chart.flagged(top, flags),
            *rest,
            chart.axis(self._study.round_name),
        ]

    def _swings(self, width: int, count: int) -> list[Line]:
        course = self.course
        assert course
        if not course.swings:
            return []
        biggest, marks = self._biggest(count), self.look.marks
        shown = biggest if self._swing in biggest else sorted([*self._biggest(count - 1), self._swing])
        title = [Span("Swings" if count > 1 else f"Move {self._swing + 1} of {len(course.swings)}", "accent")]
        lines: list[Line] = [spread(title, [Span(drawing.SPLIT_HEADING, "dim")], width)]
        for index in shown:
            swing = course.swings[index]
            when, who = self._study.when(swing.start), self._player(swing.seat)
            row = drawing.swing_row(course, swing, self.seat, when, who, f" {marks['then']} ", width - 2)
            pointer = Span(f"{marks['pointer']} " if index == self._swing else "  ", "bold accent")
            lines.append(styled([pointer, *row], tap=self._tap_swing(index)))
        return lines

    def _verdicts(self, width: int, *, roomy: bool) -> list[Line]:
        found, title = self.mistakes.get(self.seat), Span("Costliest choices", "accent")
        if found is None:
            return [[title], "", [" ", *self._progress("Trying other ways to play it")]]
        if not found:
            clean = (
                " None stands out. Nothing else that the coach tried did clearly better, on what was known."
            )
            return [[title], "", *paragraphs([clean], width, 1)]
        lines: list[Line] = [[title, Span("  Press a number to see one on the board, and try again.", "dim")]]
        for mistake, control in zip(found, self._mistake_controls(), strict=True):
            key, when = self.app.keymap.label(control.action), self._study.when(mistake.step)
            block = drawing.verdict(mistake, key, when, width, rows=4 if roomy else 3)
            lines += [
                *([""] if roomy and len(lines) > 1 else []),
                *(styled(line, tap=control) for line in block),
            ]
        return lines
