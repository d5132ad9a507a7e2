"""A list with a cursor, for keys and mouse alike."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from turfwar_tui.drawing.lines import Line, Span, fit, styled, width_of
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.panel import Panel


class Item(NamedTuple):
    """A row of a menu. One with neither `run` nor `step` is a heading, and the cursor passes over it."""

    label: Line
    run: Callable[[], object] | None = None
    step: Callable[[int], object] | None = None
    """Changes the row's value to the previous (-1) or the next (1)."""
    value: Line = ""
    """Shown in a second column."""
    about: Any = None
    """Whatever the screen wants to know about the row under the cursor."""

    @property
    def selectable(self) -> bool:
        return bool(self.run or self.step)


class _Measures(NamedTuple):
    items: Sequence[Item]
    stops: list[int]
    """The rows that can hold the cursor."""
    column: int
    """Where the values start."""


class Menu(Panel):
    def __init__(
        self, items: Callable[[], Sequence[Item]], *, id: str | None = None, ground: str = "background"
    ) -> None:
        super().__init__(self._lines, id=id, ground=ground, on_hover=self._hover, on_wheel=self._nudge)
        self.items = items
        self.index = 0
        self.active = True
        """Whether the cursor shows: a screen with two menus has one of them active."""
        self._top = 0
        self._measures = _Measures((), [], 0)

    @property
    def current(self) -> Item | None:
        items = self.items()
        self._settle(items)
        return items[self.index] if items and items[self.index].selectable else None

    def controls(self, confirm: str = "choose") -> list[Control]:
        page = max(1, self.size.height - 1)
        controls = [
            Control("up", "", partial(self.move, -1)),
            Control("down", "", partial(self.move, 1)),
            Control("previous", "", partial(self.move, -1)),
            Control("next", "", partial(self.move, 1)),
            Control("page_up", "", partial(self._nudge, -page)),
            Control("page_down", "", partial(self._nudge, page)),
        ]
        item = self.current
        if item and item.run:
            controls.append(Control("confirm", confirm, item.run))
        if item and item.step:
            controls.append(Control("left", "", partial(item.step, -1)))
            controls.append(Control("right", "change", partial(item.step, 1)))
            controls.append(Control("confirm", "", partial(item.step, 1)))
        return controls

    def _measured(self, items: Sequence[Item]) -> _Measures:
        """A tuple cannot change, so a long menu that keeps one is measured once."""
        if items is not self._measures.items or not isinstance(items, tuple):
            stops = [index for index, item in enumerate(items) if item.selectable]
            column = max((width_of(item.label) for item in items if item.value), default=0)
            self._measures = _Measures(items, stops, column)
        return self._measures

    def _settle(self, items: Sequence[Item]) -> int:
        """Puts the cursor on a row that can hold it, and gives that row's place among such rows."""
        stops = self._measured(items).stops or [0]
        place = min(bisect_left(stops, self.index), len(stops) - 1)
        self.index = stops[place]
        return place

    def move(self, by: int, *, around: bool = True) -> None:
        items = self.items()
        if stops := self._measured(items).stops:
            place = self._settle(items) + by
            self.index = stops[place % len(stops) if around else max(0, min(place, len(stops) - 1))]

    def _nudge(self, by: int) -> None:
        self.move(by, around=False)

    def _hover(self, tap: Any) -> None:
        if self.active:
            self.index = tap.args[0]

    def _pick(self, index: int, step: int) -> None:
        self.index = index
        if item := self.current:
            if item.run and not step:
                item.run()
            elif item.step:
                item.step(step or 1)

    def _lines(self, width: int, height: int) -> list[Line]:
        items, marks = self.items(), self.look.marks
        self._settle(items)
        # A row of margin keeps the heading above the cursor in view.
        self._top = max(0, min(self._top, self.index - 1, len(items) - height), self.index - height + 1)
        column = self._measured(items).column
        shown = range(self._top, min(len(items), self._top + height))
        self.caret = (1, self.index - self._top) if self.active and items else None
        lines: list[Line] = []
        for index in shown:
            more = marks["above"] if index == shown[0] > 0 else " "
            more = marks["below"] if index == shown[-1] < len(items) - 1 else more
            lines.append(
                [*self._row(items[index], index, min(column, width // 2), width - 1), Span(more, "dim")]
            )
        return lines

    def _row(self, item: Item, index: int, column: int, width: int) -> list[Span]:
        marks, here = self.look.marks, self.active and index == self.index and item.selectable
        row: list[Span | str] = [Span(f" {marks['pointer']} " if here else "   ", "accent")]
        row += [*fit(item.label, column), "  "] if item.value else styled(item.label)
        if item.step:
            less, more = (marks[name] if here else " " for name in ("less", "more"))
            row.append(Span(f"{less} ", "accent", partial(self._pick, index, -1)))
            row += [*styled(item.value), Span(f" {more}", "accent", partial(self._pick, index, 1))]
        else:
            row += styled(item.value)
        style = f"bold on {self.ground}/accent/22" if here else ""
        return styled(fit(row, width), style, partial(self._pick, index, 0) if item.selectable else None)


def stepped(choices: Sequence[Any], value: Any, by: int) -> Any:
    """The choice so many places on from a value, going round."""
    return choices[(choices.index(value) + by) % len(choices)] if value in choices else choices[0]
