"""The widget that nearly everything is drawn with."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, cast

from rich.cells import cell_len
from rich.segment import Segment
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from turfwar_rules.core.text import printable
from turfwar_tui.lines import Draw, Span, plain, spans, width_of
from turfwar_tui.look import Look

if TYPE_CHECKING:
    from turfwar_tui.app import TurfwarApp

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
        self._draw = draw
        self._tapped, self._hovered, self._wheeled = on_tap, on_hover, on_wheel
        self._rows: list[list[Span]] = []
        self._painted_with: Look | None = None
        self._under_mouse: Any = None
        self._subject = subject or object
        self._drawn: object = None

    @property
    def look(self) -> Look:
        return cast("TurfwarApp", self.app).look

    @property
    def text(self) -> str:
        return "\n".join(map(plain, self._rows))

    def redraw(self) -> None:
        width, height = self.size
        if not self.is_mounted or not width:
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
        regions = []
        for y in range(min(height, max(len(old), len(new)))):
            before, after = (rows[y] if y < len(rows) else [] for rows in (old, new))
            if before != after:
                left, right = _changed_columns(before, after)
                regions.append(Region(left, y, min(right, width) - left, 1))
        if regions := [region for region in regions if region.width > 0]:
            self.refresh(*regions)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(list(self._draw(width, _TALL)))

    def render_line(self, y: int) -> Strip:
        style, ground = self.look.style, self.ground
        row = self._rows[y] if y < len(self._rows) else ()
        strip = Strip([Segment(printable(span.text), style(span.style, ground)) for span in row])
        return strip.simplify().adjust_cell_length(self.size.width, style("", ground))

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
            cast("TurfwarApp", self.app).act(lambda: handler(value), self.screen)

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


def _changed_columns(before: list[Span], after: list[Span]) -> tuple[int, int]:
    head, shortest = 0, min(len(before), len(after))
    while head < shortest and before[head] == after[head]:
        head += 1
    ends = width_of(before), width_of(after)
    tail = 0
    while ends[0] == ends[1] and tail < shortest - head and before[-1 - tail] == after[-1 - tail]:
        tail += 1
    return width_of(after[:head]), max(ends) - width_of(after[len(after) - tail :])
