"""What it takes to run many apps in one process, each on a terminal at the far end of a channel."""

import asyncio
import sys
from collections.abc import Callable, Mapping
from typing import Any, cast

from rich.color import ColorSystem
from rich.segment import Segment
from rich.style import Style
from textual._styles_cache import StylesCache
from textual.app import App
from textual.color import TRANSPARENT
from textual.driver import Driver
from textual.geometry import Region
from textual.message import Message
from textual.strip import Strip
from textual.widget import Widget

from turfwar_tui.internals.app import QuietApp


class ChannelDriver(Driver):
    """Draws by calling `send`. Whoever owns the channel reads it, and calls `process_message`."""

    def __init__(self, app: App[Any], *, send: Callable[[str], object], **options: Any) -> None:
        super().__init__(app, **options)
        self._send = send
        self._unsent: list[str] = []
        # From Python 3.12, Textual has just made all the loop's tasks eager, which hangs asyncssh's log-ins.
        self._loop.set_task_factory(None)

    def write(self, data: str) -> None:
        """All that one key draws goes in one packet."""
        if not self._unsent:
            self._loop.call_soon(self.flush)
        self._unsent.append(data)

    def flush(self) -> None:
        drawing, self._unsent = "".join(self._unsent), []
        if drawing:
            self._send(drawing)

    def send_message(self, message: Message) -> None:
        self._app.post_message(message)

    def start_application_mode(self) -> None:
        # The alternate screen, no cursor, no wrapping, and pastes in brackets.
        self.write("\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?2004h")
        self._enable_mouse_support()

    def stop_application_mode(self) -> None:
        self._disable_mouse_support()
        self.write("\x1b[?2004l\x1b[?7h\x1b[?1049l\x1b[?25h")
        self.flush()

    def disable_input(self) -> None:
        """Nothing reads here, so there is nothing to stop."""

    def _enable_mouse_support(self) -> None:
        if self._mouse:
            self.write("\x1b[?1000h\x1b[?1003h\x1b[?1006h")

    def _disable_mouse_support(self) -> None:
        if self._mouse:
            self.write("\x1b[?1000l\x1b[?1003l\x1b[?1006l")

    def open_url(self, url: str, new_tab: bool = True) -> None:
        """The stock driver would start the server's browser."""

    def deliver_binary(self, *file: Any, **where: Any) -> None:
        """The stock driver would write a file on the server."""


def isolate(app: App[Any]) -> None:
    """Stops an app from changing what it shares with the others."""
    # Textual swaps these in for the whole process while the app runs.
    app._capture_stdout, app._capture_stderr = cast(Any, (sys.stdout, sys.stderr))
    # Escape codes are cached on styles that all apps share, so all must draw at one depth.
    app.console._color_system = ColorSystem.TRUECOLOR


def deliver(app: App[Any], event: Message) -> None:
    if driver := app._driver:
        with app._context():
            driver.process_message(event)


def paint_directly(widget: Widget, rows: Mapping[Region, list[Segment]]) -> bool:
    """Writes parts of rows straight to the terminal, unless the widget may be hidden or about to move.

    To compose a frame, Textual visits every widget in it, which costs more than all the rest of a key.
    """
    app, screen = cast(QuietApp, widget.app), widget.screen
    placed = screen._compositor.visible_widgets.get(widget)
    if screen is not app.screen or screen._layout_required or app._batch_count or not app._running:
        return False
    if not app._driver or not placed or not placed[1].contains_region(placed[0]):
        return False
    inset, filters = widget.content_offset, app.get_line_filters()
    left, top = placed[0].offset + inset
    drawing = []
    for region, segments in rows.items():
        for line_filter in filters:
            segments = line_filter.apply(segments, TRANSPARENT)
        drawing.append(f"\x1b[{top + region.y + 1};{left + region.x + 1}H")
        drawing += [
            Strip.render_style(style or Style(), text, ColorSystem.TRUECOLOR) for text, style, _ in segments
        ]
        # Whenever Textual next composes this row, it must ask for it afresh.
        widget._styles_cache.set_dirty(region.translate(inset))
    x, y = app.cursor_place()
    app._driver.write(f"{''.join(drawing)}\x1b[{y + 1};{x + 1}H")
    return True


def forget_finished_apps() -> None:
    """This cache is keyed by `self`, and so keeps whole apps alive."""
    StylesCache.get_inner_outer.cache_clear()


def unsent(connection: Any) -> int:
    """The bytes that an asyncssh connection has written and its socket has yet to take."""
    transport: asyncio.Transport | None = connection._transport
    return transport.get_write_buffer_size() if transport else 0
