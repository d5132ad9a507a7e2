"""What it takes to run many apps in one process, each on a terminal at the far end of a channel."""

import asyncio
import sys
from collections.abc import Callable
from typing import Any, cast

from rich.color import ColorSystem
from textual._styles_cache import StylesCache
from textual.app import App
from textual.driver import Driver
from textual.events import Key
from textual.message import Message

from turfwar_tui.internals.app import QuietApp

_SSH_MSG_IGNORE = 2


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


async def handle_at_once(app: QuietApp, key: Key) -> bool:
    """Has an idle app take a key without its queue, where each step would wait a turn of the event loop."""
    if not app._running or app._exit or not app._message_queue.empty():
        return False
    with app.as_own_work():
        await app.on_event(key)
    if app._driver:
        app._driver.flush()
    return True


def deliver(app: App[Any], event: Message) -> None:
    if driver := app._driver:
        with app._context():
            driver.process_message(event)


def forget_finished_apps() -> None:
    """This cache is keyed by `self`, and so keeps whole apps alive."""
    StylesCache.get_inner_outer.cache_clear()


def drop_padding_packets(connection: Any) -> None:
    """asyncssh sends an empty packet before each real one, to protect CBC ciphers. The server offers none."""
    send = connection.send_packet

    def send_unless_padding(kind: int, *parts: bytes, **options: Any) -> None:
        if kind != _SSH_MSG_IGNORE:
            send(kind, *parts, **options)

    connection.send_packet = send_unless_padding


def unsent(connection: Any) -> int:
    """The bytes that an asyncssh connection has written and its socket has yet to take."""
    transport: asyncio.Transport | None = connection._transport
    return transport.get_write_buffer_size() if transport else 0
