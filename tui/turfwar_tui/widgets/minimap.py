"""The whole of a large map, at a few cells to the character."""

from collections.abc import Mapping
from functools import lru_cache
from math import ceil

from turfwar_rules.street.grid import Grid, mask_of
from turfwar_tui.drawing.lines import Line, Span, fit
from turfwar_tui.widgets.battlefield import Battlefield
from turfwar_tui.widgets.figures import GoTo


@lru_cache(maxsize=16)
def _blocks(grid: Grid, solid: int, across: int, down: int) -> list[list[tuple[int, int, bool]]]:
    """For each character: the cell at its middle, and whether it is mostly building."""

    def block(left: int, top: int) -> tuple[int, int, bool]:
        xs, ys = range(left, min(left + across, grid.width)), range(top, min(top + down, grid.height))
        cells = mask_of(grid.cell(x, y) for x in xs for y in ys)
        return xs[len(xs) // 2], ys[len(ys) // 2], 2 * (cells & solid).bit_count() > cells.bit_count()

    return [[block(x, y) for x in range(0, grid.width, across)] for y in range(0, grid.height, down)]


class Minimap:
    def __init__(self, field: Battlefield, solid: int, go_to: GoTo) -> None:
        """`solid` is the set of cells that are buildings."""
        self._field = field
        self._solid = solid
        self._tap = go_to
        self._last: tuple[object, list[Line]] = None, []

    def lines(self, figures: Mapping[int, Span], width: int, height: int) -> list[Line]:
        """`figures` has a one-column mark for each cell that holds one. The part in view is lit."""
        inputs = figures, width, height, self._field.window, self._field.look
        if inputs != self._last[0]:
            self._last = inputs, [fit(line, width, "centre") for line in self._draw(figures, width, height)]
        return self._last[1]

    def _draw(self, figures: Mapping[int, Span], width: int, height: int) -> list[Line]:
        grid, marks = self._field.grid, self._field.look.marks
        down = max(2 * ceil(grid.width / width), ceil(grid.height / height))
        across = ceil(down / 2)
        shown = {(x // across, y // down): mark for cell, mark in figures.items() for x, y in [grid.xy(cell)]}
        columns, rows = self._field.window
        lines: list[Line] = []
        for row, blocks in enumerate(_blocks(grid, self._solid, across, down)):
            line = []
            for column, (x, y, solid) in enumerate(blocks):
                lit = x in columns and y in rows
                plain = Span(marks["card_back"] if solid else marks["lost_heart"] if lit else " ", "border")
                mark = shown.get((column, row), plain)
                ground = "panel/text/12" if lit else "panel"
                line.append(Span(mark.text, f"{mark.style} on {ground}", self._tap(grid.cell(x, y))))
            lines.append(line)
        return lines
