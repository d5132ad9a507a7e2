"""The widget that nearly everything is drawn with."""

from collections.abc import Callable, Iterable
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import Any, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from turfwar_rules.core.text import printable
from turfwar_tui.drawing.lines import Draw, Line, Span, plain, spans
from turfwar_tui.drawing.look import Look
from turfwar_tui.widgets.app import WidgetApp, WidgetScreen

_TALL = 10_000

_appearance = attrgetter("text", "style")


class Panel(Widget):
    """Shows the lines that `draw` gives, and repaints only the columns that have changed.

    A click on a span passes its `tap` to `on_tap`, which by default calls it.
    """

    DEFAULT_CSS = "Panel { height: 1fr; }"
    ALLOW_SELECT = False

    def __init__(
        self,
        draw: Draw,
        *,
        id: str | None = None,
        ground: str = "background",
        on_tap: Callable[[Any], object] = lambda run: run(),
        on_hover: Callable[[Any], object] | None = None,
        on_wheel: Callable[[int], object] | None = None,
        subject: Callable[[], object] | None = None,
    ) -> None:
        """A panel that shows only its `subject` is not drawn again until that is another object."""
        super().__init__(id=id)
        self.ground = ground
        self.caret: tuple[int, int] | None = None
        """The column and row of the selection, for the terminal's cursor. Whatever draws it sets this."""
        self._draw = draw
        self._tapped, self._hovered, self._wheeled = on_tap, on_hover, on_wheel
        self._rows: list[list[Span]] = []
        self._painted_with: Look | None = None
        self._under_mouse: Any = None
        self._subject = subject or object
        self._drawn: object = None

    @property
    def _app(self) -> WidgetApp:
        return cast(WidgetApp, self.app)

    @property
    def look(self) -> Look:
        return self._app.look

    @property
    def text(self) -> str:
        return "\n".join(map(plain, self._rows))

    def redraw(self) -> None:
        width, height = self.size
        if not self.is_mounted or not width:
            return
        if not self._may_draw:
            self._painted_with = None
            return
        subject = self._subject()
        if subject is self._drawn and self._painted_with is self.look:
            return
        old, self._drawn = self._rows, subject
        grows = self.styles.height is not None and self.styles.height.is_auto
        self._rows = new = [spans(line) for line in self._draw(width, _TALL if grows else height)]
        if self._painted_with is not self.look or (grows and len(new) != len(old)):
            self._painted_with = self.look
            self.refresh(layout=grows)
            return
        changes = {}
        for y, (before, after) in enumerate(zip_longest(old[:height], new[:height], fillvalue=list[Span]())):
            if before != after:
                left, right, changed = _difference(before, after)
                if left < min(right, width):
                    changes[Region(left, y, min(right, width) - left, 1)] = changed
        if changes:
            self._app.repaint(self, changes)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._draw(width, _TALL))) if self._may_draw else len(self._rows)

    @property
    def _may_draw(self) -> bool:
        return cast(WidgetScreen, self.screen).laid_out

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        return Strip(self.segments(self._rows[y] if y < len(self._rows) else [], width), width)

    def segments(self, row: list[Span], width: int) -> list[Segment]:
        style, ground = self.look.style, self.ground
        runs = groupby(row, attrgetter("style"))
        line = [
            Segment(printable("".join([span.text for span in run])), style(spec, ground))
            for spec, run in runs
        ]
        return Segment.adjust_line_length(line, width, style("", ground))

    def on_resize(self) -> None:
        self._painted_with = None
        self.redraw()

    def tap_at(self, x: int, y: int) -> Any:
        for span in self._rows[y] if 0 <= y < len(self._rows) else ():
            x -= cell_len(span.text)
            if x < 0:
                return span.tap
        return None

    def _tap_under(self, event: events.MouseEvent) -> Any:
        at = event.get_content_offset(self)
        return self.tap_at(*at) if at is not None else None

    def _respond(self, event: events.MouseEvent, handler: Callable[[Any], object] | None, value: Any) -> None:
        if handler and value is not None:
            event.stop()
            self._app.act(lambda: handler(value), self.screen)

    def on_click(self, event: events.Click) -> None:
        if event.button == 1:
            self._respond(event, self._tapped, self._tap_under(event))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self._hovered and (tap := self._tap_under(event)) != self._under_mouse:
            self._under_mouse = tap
            self._respond(event, self._hovered, tap)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._respond(event, self._wheeled, -1)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._respond(event, self._wheeled, 1)


class Notice(Panel):
    """A panel that can be drawn at any size, and so need not wait for its screen."""

    @property
    def _may_draw(self) -> bool:
        return True


def place_of(tap: object, lines: Iterable[Line]) -> tuple[int, int] | None:
    """The column and row where the first span with this tap begins."""
    for y, row in enumerate(map(spans, lines)):
        for index, span in enumerate(row):
            if span.tap == tap:
                return _width(row[:index]), y
    return None


def _difference(before: list[Span], after: list[Span]) -> tuple[int, int, list[Span]]:
    """The columns between which a row looks different, and what is there now. A tap does not show."""
    old, new = list(map(_appearance, before)), list(map(_appearance, after))
    head, shortest = 0, min(len(old), len(new))
    while head < shortest and old[head] == new[head]:
        head += 1
    tail = 0
    while tail < shortest - head and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    left, changed = _width(after[:head]), after[head : len(after) - tail]
    if (width := _width(changed)) == _width(before[head : len(before) - tail]):
        return left, left + width, changed
    return left, max(_width(before), _width(after)), after[head:]


def _width(row: list[Span]) -> int:
    return cell_len("".join([span.text for span in row]))
