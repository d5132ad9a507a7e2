"""The widget that nearly everything is drawn with."""

from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import chain, groupby, repeat, zip_longest
from operator import attrgetter
from typing import Any, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Size
from textual.strip import Strip
from textual.widget import Widget

from turfwar_rules.core.text import printable
from turfwar_tui.drawing.brush import Changes, ShownRow
from turfwar_tui.drawing.lines import Draw, Line, Span, plain, spans, width_of
from turfwar_tui.drawing.look import Look
from turfwar_tui.internals.app import place_on
from turfwar_tui.widgets.app import WidgetApp, WidgetScreen

_TALL = 10_000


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
        self._shown: dict[int, ShownRow] = {}
        self._room = Size(), Size()
        self._gutter = 0, 0

    @cached_property
    def _app(self) -> WidgetApp:
        return cast(WidgetApp, self.app)

    @property
    def look(self) -> Look:
        return self._app.look

    @property
    def text(self) -> str:
        return "\n".join(map(plain, self._rows))

    @property
    def room(self) -> Size:
        """The same as `size`, which Textual works out afresh each time."""
        outer, (measured_at, room) = self.outer_size, self._room
        if outer != measured_at or (not room and self.display):
            room, gutter = self.size, self.gutter
            self._room, self._gutter = (outer, room), (gutter.left, gutter.top)
        return room

    def corner_on(self, screen: object) -> tuple[int, int] | None:
        """Where its first row begins in the window, if the whole of it shows on this screen."""
        region = place_on(screen, self)
        return None if region is None else (region.x + self._gutter[0], region.y + self._gutter[1])

    def redraw(self) -> None:
        if self.is_mounted:
            redraw_all([self], self._app, self._may_draw)

    def draw_again(self, look: Look) -> Changes | None:
        """Returns what there is to paint, unless Textual has been asked to paint it all."""
        width, height = self.room if self.is_mounted else (0, 0)
        if not width:
            return None
        subject = self._subject()
        if subject is self._drawn and self._painted_with is look:
            return None
        old, self._drawn, grows = self._rows, subject, self._grows
        lines = zip(self._draw(width, _TALL if grows else height), chain(old, repeat([])), strict=False)
        self._rows = new = [row if row == line else spans(line) for line, row in lines]
        if self._painted_with is not look or (grows and len(new) != len(old)):
            self._painted_with, self._shown = look, {}
            self.refresh(layout=grows)
            return None
        return self._changes(old[:height], new[:height], width) if new != old else None

    def forget_paint(self) -> None:
        self._painted_with = None

    def _changes(self, old: list[list[Span]], new: list[list[Span]], width: int) -> Changes:
        changes = {}
        for y, (before, after) in enumerate(zip_longest(old, new, fillvalue=list[Span]())):
            if before is not after and before != after:
                if y not in self._shown:
                    self._shown[y] = ShownRow(before, width)
                if changed := self._shown[y].change_to(after):
                    changes[y] = changed
        return changes

    @cached_property
    def _grows(self) -> bool:
        return self.styles.height is not None and self.styles.height.is_auto

    @cached_property
    def _page(self) -> WidgetScreen:
        return cast(WidgetScreen, self.screen)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._draw(width, _TALL))) if self._may_draw else len(self._rows)

    @property
    def _may_draw(self) -> bool:
        return self._page.laid_out

    def render_line(self, y: int) -> Strip:
        width = self.size.width
        style, ground = self.look.style, self.ground
        runs = groupby(self._rows[y] if y < len(self._rows) else [], attrgetter("style"))
        line = [
            Segment(printable("".join([span.text for span in run])), style(spec, ground))
            for spec, run in runs
        ]
        return Strip(Segment.adjust_line_length(line, width, style("", ground)), width)

    def on_resize(self) -> None:
        self._painted_with, self._room = None, (Size(), Size())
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


def redraw_all(panels: Iterable[Panel], app: WidgetApp, laid_out: bool) -> None:
    """In one write to the terminal. Panels that have yet to be laid out are drawn whole once they are."""
    if not laid_out:
        for panel in panels:
            panel.forget_paint()
    elif changed := {panel: changes for panel in panels if (changes := panel.draw_again(app.look))}:
        app.repaint(changed)


def place_of(tap: object, lines: Iterable[Line]) -> tuple[int, int] | None:
    """The column and row where the first span with this tap begins."""
    for y, row in enumerate(map(spans, lines)):
        for index, span in enumerate(row):
            if span.tap == tap:
                return width_of(row[:index]), y
    return None
