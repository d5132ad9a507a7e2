"""The list of figures beside the map, in whichever form says the most in the room that it has."""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import groupby, zip_longest

from turfwar_tui.drawing.lines import Line, Span, fit, spans, styled, width_of
from turfwar_tui.drawing.look import side
from turfwar_tui.drawing.memo import Memo
from turfwar_tui.play.skirmish.position import Entry
from turfwar_tui.play.skirmish.remembered import remembered
from turfwar_tui.widgets import tokens
from turfwar_tui.widgets.figures import GoTo

_TWO_COLUMNS = 29
"""The least width at which two figures share a row and keep their names."""
_NAME = 13
"""A name may be cut to this, to make room for the full columns."""


class Roster:
    def __init__(
        self,
        entries: Sequence[Entry],
        gang: Callable[[int], Span],
        go_to: GoTo,
        rule: str,
        remoteness: Callable[[Entry], int],
        memo: Memo,
    ) -> None:
        """`entries` come gang by gang, and `rule` divides two columns. `memo` has the last roster's rows."""
        self._entries, self._gang, self._go_to, self._rule = entries, gang, go_to, rule
        self._remoteness, self._memo = remoteness, memo

    @remembered
    def least_rows(self, width: int) -> int:
        """To list everyone who is left."""
        left = [entry for entry in self._entries if not entry.gone]
        return max(map(len, _halves(left))) if width >= _TWO_COLUMNS else len(left)

    @cached_property
    def better_rows(self) -> tuple[int, int, int]:
        """For a row each, then for those who are gone too, and then for a heading to each gang."""
        gangs = len({entry.token.seat for entry in self._entries})
        return sum(not entry.gone for entry in self._entries), len(self._entries), len(self._entries) + gangs

    @remembered
    def lines(self, width: int, height: int) -> list[Line]:
        """If not everyone fits, those who are gone make way, and then the most remote."""
        entries = list(self._entries)
        if height >= self.better_rows[-1]:
            return self._under_headings(width)
        left = [entry for entry in entries if not entry.gone]
        for listed in (entries, left):
            if len(listed) <= height:
                return self._table(listed, width)
        if height < 2:
            return []
        if self.least_rows(width) <= height:
            return self._in_two_columns(left, width)
        across = 2 if width >= _TWO_COLUMNS else 1
        nearest = sorted(left, key=self._remoteness)[: across * (height - 1)]
        near = [entry for entry in left if any(entry is other for other in nearest)]
        rows = self._table(near, width)
        if across == 2:
            rows = self._side_by_side(near[: height - 1], near[height - 1 :], width)
        return [*rows, [Span(f"and {len(left) - len(near)} further off", "dim")]]

    def _under_headings(self, width: int) -> list[Line]:
        lines: list[Line] = []
        rows = zip(self._entries, self._table(self._entries, width), strict=True)
        for seat, gang in groupby(rows, lambda row: row[0].token.seat):
            lines += [[self._gang(seat)], *(line for _, line in gang)]
        return lines

    def _in_two_columns(self, entries: Sequence[Entry], width: int) -> list[Line]:
        return self._side_by_side(*_halves(entries), width)

    def _side_by_side(self, left: Sequence[Entry], right: Sequence[Entry], width: int) -> list[Line]:
        extra = [sum(self._widths(half, [entry.brief for entry in half])) for half in (left, right)]
        first = (width - 1 + extra[0] - extra[1]) // 2
        columns = self._table(left, first, gap=""), self._table(right, width - 1 - first, gap="")
        return [
            self._memo.of(("pair", y), _pair, one, first, self._rule, other)
            for y, (one, other) in enumerate(zip_longest(*columns, fillvalue=""))
        ]

    def _table(self, entries: Sequence[Entry], width: int, gap: str = " ") -> list[Line]:
        """Each figure's columns follow its name closely, so that they cannot be taken for another's."""
        longest = max((width_of(entry.name) for entry in entries), default=0)
        cells = [entry.full for entry in entries]
        if not gap or 2 + len(gap) + min(longest, _NAME) + sum(self._widths(entries, cells)) > width:
            cells = [entry.brief for entry in entries]
        widths = self._widths(entries, cells)
        if 2 + len(gap) + longest + sum(widths) > width:
            gap = ""
        name = min(longest, width - 2 - len(gap) - sum(widths))
        return [
            self._memo.of((entry.token.letter, entry.name), self._row, entry, gap, name, row, widths)
            for entry, row in zip(entries, cells, strict=True)
        ]

    def _widths(self, entries: Sequence[Entry], cells: Sequence[Sequence[Line]]) -> list[int]:
        """Of each column with the space before it. One that is empty all the way down takes no room."""
        slot = ("widths", entries[0].token.letter, len(cells[0])) if entries else "widths"
        return self._memo.of(slot, _widths, cells)

    def _row(self, entry: Entry, gap: str, name: int, row: Sequence[Line], widths: Sequence[int]) -> Line:
        columns = zip(row, widths, strict=False)
        ink = "dim strike" if entry.gone else side(entry.token.seat)
        token = [Span(f"{entry.token.letter} ", "dim")] if entry.gone else tokens.small(entry.token)
        cells = [span for cell, width in columns if width for span in (Span(" "), *fit(cell, width - 1))]
        # A long name takes whatever its own last column leaves blank.
        while cells and cells[-1].text.isspace() and width_of(entry.name) > name:
            name += len(cells.pop().text)
        line = [*token, Span(gap), *fit([Span(entry.name, ink)], name), *cells]
        return line if entry.cell is None else styled(line, tap=self._go_to(entry.cell))


def _pair(left: Line, width: int, rule: str, right: Line) -> Line:
    return [*fit(left, width), Span(rule, "border"), *spans(right)]


def _widths(rows: Sequence[Sequence[Line]]) -> list[int]:
    widest = [max(map(width_of, column)) for column in zip_longest(*rows, fillvalue="")]
    return [width + 1 if width else 0 for width in widest]


def _halves(entries: Sequence[Entry]) -> tuple[Sequence[Entry], Sequence[Entry]]:
    """Two gangs get a column each. More are cut down the middle."""
    seats = [entry.token.seat for entry in entries]
    cut = seats.count(seats[0]) if len(set(seats)) == 2 else (len(seats) + 1) // 2
    return entries[:cut], entries[cut:]
