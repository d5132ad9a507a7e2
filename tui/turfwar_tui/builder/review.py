"""What was understood of a pasted list, beside the text, before it is kept."""

from collections.abc import Callable, Iterable
from itertools import groupby

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.content.gangs.lists import faces_of
from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.core.text import counted
from turfwar_tui.builder import drawing
from turfwar_tui.commands.gangs import Report
from turfwar_tui.drawing.lines import Line, Span, beside, fit, spread
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.scroller import Scroller

_WIDEST = 116


class ReviewScreen(Page):
    def __init__(self, text: str, report: Report, cards: Cards, keep: Callable[[], None]) -> None:
        super().__init__()
        self._text, self._report, self._keep = text, report, keep
        self._faces = faces_of(report.gang, cards)
        self._scroller = Scroller(self._lines)

    def widgets(self) -> Iterable[Widget]:
        yield self._scroller

    def heading(self) -> tuple[Line, Line]:
        return [Span("Is this your list?", "bold accent")], [Span("not kept yet", "dim")]

    def controls(self) -> list[Control]:
        keep = "keep it" if self._report.legal else "keep it as a draft"
        return [
            Control("confirm", keep, self._keep),
            Control("back", "edit the text", self.close),
            *self._scroller.controls(),
            *super().controls(),
        ]

    def _lines(self, width: int) -> list[Line]:
        width = min(width, _WIDEST)
        report, marks = self._report, self.look.marks
        about = f"  {catalog.listing(report.gang.game).title}, {drawing.strength(self._faces)}"
        findings = drawing.findings(report, width) or [[Span("Every line was understood.", "good")]]
        half = (width - 3) // 2
        columns = [self._pasted(half), self._understood(width - 3 - half)]
        divider: list[Line] = [[Span(marks["divider"], "border")]] * max(map(len, columns))
        return [
            "",
            spread([Span(report.name, "bold"), Span(about, "dim")], [drawing.state(report)], width),
            drawing.points_bar(report, marks, width),
            *findings,
            "",
            *beside([columns[0], divider, columns[1]]),
        ]

    def _pasted(self, width: int) -> list[Line]:
        noticed = {notice.line for notice in self._report.notices}
        rows = [(number, row) for number, row in enumerate(self._text.split("\n"), 1) if row.strip()]
        lines: list[Line] = [
            spread([Span("You pasted", "bold accent")], [Span(counted(len(rows), "line"), "dim")], width)
        ]
        for number, row in rows:
            mark = Span("?" if number in noticed else " ", "bold warn")
            text = Span(row.replace("\t", "  "), "warn" if number in noticed else "")
            lines.append(fit([mark, Span(f"{number:>3} ", "dim"), text], width))
        return lines

    def _understood(self, width: int) -> list[Line]:
        lines: list[Line] = [spread([Span("Turfwar read", "bold accent")], [Span("pts", "dim")], width)]
        for face, run in groupby(self._faces):
            copies = len(list(run))
            cost = None if face.cost is None else face.cost * copies
            shown = face._replace(name=f"{copies}x {face.name}", cost=cost) if copies > 1 else face
            lines += drawing.entry_with_traits(shown, self.look.marks, width, face.gist)
        return lines
