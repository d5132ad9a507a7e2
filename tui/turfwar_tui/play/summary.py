"""The end of a game: who won, how the score went, the highlights and everyone's luck."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from textual.widget import Widget

from turfwar_rules.core.game import Outcome
from turfwar_rules.table.record import HUMAN
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.chart import score_chart
from turfwar_tui.widgets.panel import Panel

if TYPE_CHECKING:
    from turfwar_tui.play.screen import AnyGameScreen

_WIDEST = 110


class Summary(Page):
    def __init__(self, table: "AnyGameScreen") -> None:
        super().__init__()
        assert isinstance(table.now.pending, Outcome)
        self._table = table
        self._outcome = table.now.pending
        seat = table.mode.seat(None)
        updates = [seat.update(step) for step in range(table.now.step + 1)]
        self._standings = [update.standing for update in updates]
        self._review = table.review(updates)

    def widgets(self) -> Iterable[Widget]:
        yield Panel(self._draw)

    def heading(self) -> tuple[Line, Line]:
        return self._table.heading()[0], [Span("Game over", "bold")]

    def controls(self) -> list[Control]:
        mode, app = self._table.mode, self.app
        rematch = Control("rematch", mode.again, lambda: mode.rematch(app))
        return [
            *([rematch] if mode.playing else []),
            Control("replay", "watch the replay", lambda: app.replay(mode.record())),
            Control("back", "see the table", self.close),
            Control("quit", "home", app.go_home),
        ]

    def _verdict(self) -> Line:
        table, winners = self._table, self._outcome.winners
        if not winners:
            return [Span("Nobody wins.", "bold")]
        if winners == table.mode.playing and len(winners) == 1:
            return [Span("You win!", "bold good")]
        names = joined(([table.player(seat)] for seat in winners), " and ")
        return [*names, Span(" won." if len(winners) == 1 else " shared the win.", "bold")]

    def _sides(self, width: int) -> list[Line]:
        table, outcome, review = self._table, self._outcome, self._review
        room = width - 40
        lines: list[Line] = [[Span(f"{'':<{room}}Score{review.luck_in:>26}     Luck", "dim")]]
        ranked = sorted(enumerate(outcome.scores), key=lambda row: (row[0] not in outcome.winners, -row[1]))
        for seat, score in ranked:
            player, (actual, expected) = table.mode.players[seat], review.luck[seat]
            name, gang = table.player(seat), table.side_names(seat)[0]
            star = Span(f"{self.look.marks['star']} " if seat in outcome.winners else "  ", "warn")
            level = Span("" if player.kind == HUMAN else f" ({player.kind})", "dim")
            who = [star, name, level, Span("" if gang == name.text else f"  {gang}", side(seat))]
            luck = Span(f"{actual - expected:>+z9.1f}", "good" if actual >= expected else "bad")
            rolls = f"{actual:g} of {expected:.1f} expected"
            lines.append([*fit(who, room), Span(f"{score:>5}", "bold"), f"{rolls:>26}", luck])
        return lines

    def _draw(self, full_width: int, height: int) -> list[Line]:
        width = min(full_width - 4, _WIDEST)
        top: list[Line] = [
            "",
            fit([*self._verdict(), Span(f"  {self._outcome.reason}.", "dim")], width, "centre"),
            "",
            *self._sides(width),
            "",
        ]
        labelled: Sequence[Line] = [
            [Span(f"{label:<14}", "accent"), *line] for label, line in self._review.highlights
        ]
        bottom: list[Line] = ["", *paragraphs(labelled, width, 14)]
        letters = [self._table.side_names(seat)[-1][:1] for seat in range(len(self._outcome.scores))]
        rows = min(22, height - len(top) - len(bottom))
        chart = score_chart(self._standings, letters, self._table.ROUND, width, rows, self.look.marks)
        return [fit(fit(line, width), full_width, "centre") for line in (*top, *chart, *bottom)]
