"""The debrief: who won, how the score went, the turning points, and what became of each figure."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING

from textual.widget import Widget

from turfwar_rules.analysis.debrief.luck import Luck
from turfwar_rules.analysis.debrief.turning_points import TurningPoint, turning_points
from turfwar_rules.core.game import Outcome
from turfwar_rules.table.record import HUMAN, Mover
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs, spread, styled, width_of, wrap
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import MOMENTS, Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.chart import score_chart
from turfwar_tui.widgets.scroller import Scroller

if TYPE_CHECKING:
    from turfwar_tui.play.screen import AnyGameScreen

_WIDEST = 110
_CHART_ROWS = (8, 16)
"""The least that is worth sharing a page for, and the most that it gets."""
_LABEL = 14
_LUCK_WORDS = ((2, "very "), (0.8, ""))
"""From how many standard deviations luck is worth a word."""


def luck_verdict(luck: Luck) -> Span:
    word, tone = ("lucky", "good") if luck.deviations > 0 else ("unlucky", "bad")
    degrees = (degree for least, degree in _LUCK_WORDS if abs(luck.deviations) >= least)
    return next((Span(degree + word, tone) for degree in degrees), Span("even", "dim"))


_NOT_THEIR_OWN: dict[Mover, str] = {"stand-in": " (stand-in)", "clock": " (out of time)"}


class Summary(Page):
    """One page where the window is tall enough, and otherwise the figures are on a second."""

    DEFAULT_CSS = stylesheet("summary")

    def __init__(self, table: "AnyGameScreen") -> None:
        super().__init__()
        assert isinstance(table.now.pending, Outcome)
        self._table = table
        self._outcome = table.now.pending
        seat = table.mode.seat(None)
        updates = [seat.update(step) for step in range(table.now.step + 1)]
        self._standings = [update.standing for update in updates]
        self._review = table.review(updates)
        self._turning_points = turning_points(self._standings, len(MOMENTS))
        self._figures_shown = False
        self._text = Scroller(self._draw)

    def widgets(self) -> Iterable[Widget]:
        yield self._text
        if talk := self._table.mode.talk_panel():
            yield talk

    def heading(self) -> tuple[Line, Line]:
        return self._table.heading()[0], [Span("Game over", "bold")]

    def controls(self) -> list[Control]:
        mode, app = self._table.mode, self.app
        again = "confirm" if mode.leads_on else "rematch"
        controls = [Control(again, mode.again, lambda: mode.rematch(app))] if mode.playing else []
        if not self._one_page:
            controls.append(
                Control("next", "the fight" if self._figures_shown else "figures", self._turn_page)
            )
        return [
            *controls,
            Control("coach", "coach", self._coach),
            Control("replay", "replay", partial(self._watch, 0)),
            *mode.talk_controls(),
            Control("back", "the table", self.close),
            Control(
                "quit", "home" if app.page_under_games is app.screen_stack[0] else "leave", app.leave_game
            ),
            *self._moment_controls(),
            *(control._replace(label="") for control in self._text.controls()),
        ]

    def _moment_controls(self) -> list[Control]:
        moments = zip(MOMENTS, self._turning_points, strict=False)
        return [Control(action, "", partial(self._watch, point.step)) for action, point in moments]

    def _watch(self, step: int) -> None:
        self.app.replay(self._table.mode.record(), step)

    def _coach(self) -> None:
        mode = self._table.mode
        self.app.coach(mode.record(), mode.playing[0] if len(mode.playing) == 1 else None)

    def _turn_page(self) -> None:
        self._figures_shown, self._text.top = not self._figures_shown, 0

    # Drawing.

    def _draw(self, full_width: int) -> list[Line]:
        width = min(full_width, _WIDEST)
        if self._figures_shown and not self._one_page:
            lines = self._figures(width)
        else:
            top, bottom = self._above_chart(width), self._below_chart(width)
            bottom += self._figures(width) if self._one_page else []
            lines = [*top, *self._chart(width, self._text.size.height - len(top) - len(bottom)), *bottom]
        return [fit(fit(line, width), full_width, "centre") for line in lines]

    @property
    def _one_page(self) -> bool:
        width, height = self._text.size
        parts = (self._above_chart, self._below_chart, self._figures)
        rows = sum(len(part(min(width - 3, _WIDEST))) for part in parts)
        return not self._review.figures or rows + _CHART_ROWS[0] <= height

    def _verdict(self) -> Line:
        table, winners = self._table, self._outcome.winners
        if not winners:
            return [Span("Nobody wins.", "bold")]
        if len(winners) == 1 and winners[0] in table.mode.moved_by("stand-in"):
            return [table.player(winners[0]), Span("'s side won with a stand-in, for no credit.", "bold")]
        if winners == table.mode.playing and len(winners) == 1:
            return [Span("You win!", "bold good")]
        names = joined(([table.player(seat)] for seat in winners), " and ")
        return [*names, Span(" won." if len(winners) == 1 else " shared the win.", "bold")]

    def _above_chart(self, width: int) -> list[Line]:
        outcome, review = self._outcome, self._review
        verdict = fit([*self._verdict(), Span(f"  {outcome.reason}.", "dim")], width, "centre")
        lucks = [*map(self._luck, review.luck)]
        column = max(map(width_of, lucks))
        ranked = sorted(enumerate(outcome.scores), key=lambda row: (row[0] not in outcome.winners, -row[1]))
        sides = [
            spread(self._side(seat), [Span(f"{score}   ", "bold"), *fit(lucks[seat], column)], width)
            for seat, score in ranked
        ]
        return ["", verdict, "", *sides, ""]

    def _luck(self, luck: Luck) -> Line:
        words = Span(self._review.luck_in_words(luck), "dim")
        return [words, Span(": ", "dim"), luck_verdict(luck)] if luck.trials else [words]

    def _side(self, seat: int) -> Line:
        table = self._table
        player, name, gang = table.mode.players[seat], table.player(seat), table.side_names(seat)[0]
        star = Span(f"{self.look.marks['star']} " if seat in self._outcome.winners else "  ", "warn")
        level = Span("" if player.kind == HUMAN else f" ({player.kind})", "dim")
        notes = [note for mover, note in _NOT_THEIR_OWN.items() if seat in table.mode.moved_by(mover)]
        return [
            star,
            name,
            level,
            Span("".join(notes), "warn"),
            Span("" if gang == name.text else f"  {gang}", side(seat)),
        ]

    def _chart(self, width: int, rows: int) -> list[Line]:
        letters = [self._table.side_names(seat)[-1][:1] for seat in range(len(self._outcome.scores))]
        rows = min(rows, _CHART_ROWS[1]) if any(self._outcome.scores) else 0
        return score_chart(self._standings, letters, self._table.ROUND, width, rows, self.look.marks)

    def _below_chart(self, width: int) -> list[Line]:
        lines: list[Line] = [""]
        if self._turning_points:
            lines.append([Span("Turning points", "accent"), Span("  Press a number to see one.", "dim")])
        for point, control in zip(self._turning_points, self._moment_controls(), strict=True):
            lines.append(styled(self._turning_point(point, control.action, width), tap=control))
        labelled = [[Span(f"{label:<{_LABEL}}", "accent"), *line] for label, line in self._review.highlights]
        return [*lines, "", *paragraphs(labelled, width, _LABEL)]

    def _turning_point(self, point: TurningPoint, action: str, width: int) -> Line:
        before, after = self._standings[point.step - 1 : point.step + 1]
        key = Span(f" {self.app.keymap.label(action)} ", "bold accent")
        when = fit([key, Span(f"{self._table.ROUND} {max(1, before.round)}", "dim")], _LABEL)
        what = self._review.headline(point.step) or [self._table.player(point.seat), " scored"]
        gain = Span(f" +{point.gain}", f"bold {side(point.seat)}")
        lead = Span(", for the lead" if point.took_lead else "", "dim")
        scores = joined(([Span(str(score), side(seat))] for seat, score in enumerate(after.scores)), "-")
        return spread([*when, *what, gain, lead], scores, width)

    def _figures(self, width: int) -> list[Line]:
        reports = self._review.figures
        names = min(max((width_of(each.name) for each in reports), default=0), width // 4)
        fates = min(max((width_of(each.fate) for each in reports), default=0), width * 2 // 5)
        lines: list[Line] = []
        for seat in dict.fromkeys(each.seat for each in reports):
            lines += ["", self._side(seat)]
            for each in (each for each in reports if each.seat == seat):
                start: Line = ["  ", *fit(each.name, names), "  ", *fit(each.fate, fates), "  "]
                first, *more = wrap(each.deeds, width - width_of(start))
                lines.append([*start, *first])
                lines.extend([Span(" " * width_of(start)), *row] for row in more)
        return lines
