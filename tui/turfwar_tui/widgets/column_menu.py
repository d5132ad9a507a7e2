"""A menu in titled columns, under a few rows of full width. Up and down still pass through every row."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import NamedTuple

from turfwar_tui.drawing.lines import Line, Span, beside, fit, width_of
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.menu import Item, Menu


class Column(NamedTuple):
    title: str
    items: Sequence[Item]
    width: int


class ColumnMenu(Menu):
    def __init__(
        self, top: Callable[[], Sequence[Item]], columns: Callable[[], Sequence[Column]], *, id: str
    ) -> None:
        super().__init__(lambda: [*top(), *(item for column in columns() for item in column.items)], id=id)
        self._top_rows, self._columns = top, columns

    def controls(self, confirm: str = "choose") -> list[Control]:
        return [
            *super().controls(confirm),
            Control("left", "", partial(self._cross, -1)),
            Control("right", "", partial(self._cross, 1)),
        ]

    def _starts(self) -> list[int]:
        """The index of each column's first row."""
        sizes = [len(column.items) for column in self._columns()]
        return [*accumulate(sizes[:-1], initial=len(self._top_rows()))]

    def _place(self) -> tuple[int, int]:
        """The cursor's column, and its row there. The rows on top count as the first column's, below 0."""
        starts = self._starts()
        column = max(0, sum(start <= self.index for start in starts) - 1)
        return column, self.index - starts[column]

    def _cross(self, by: int) -> None:
        columns, (column, row) = self._columns(), self._place()
        column = (column + by) % len(columns)
        self.index = self._starts()[column] + max(0, min(row, len(columns[column].items) - 1))

    def _block(self, items: Sequence[Item], start: int, width: int) -> list[Line]:
        values = max((width_of(item.label) for item in items if item.value), default=0)
        return [self._row(item, index, values, width) for index, item in enumerate(items, start)]

    def _lines(self, width: int, height: int) -> list[Line]:
        top, columns = self._top_rows(), self._columns()
        self._settle(self.items())
        blocks = [
            [[Span(f"   {column.title}", "dim")], *self._block(column.items, start, column.width)]
            for column, start in zip(columns, self._starts(), strict=True)
        ]
        whole = sum(column.width for column in columns)
        above: list[Line] = [*self._block(top, 0, whole), ""] if top else []
        column, row = self._place()
        left = max(0, width - whole) // 2 + sum(each.width for each in columns[:column])
        self.caret = (left + 1, self.index if row < 0 else len(above) + 1 + row)
        return [fit(fit(line, whole), width, "centre") for line in (*above, *beside(blocks, 0))]
