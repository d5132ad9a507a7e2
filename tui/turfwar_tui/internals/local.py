"""The terminal of this machine."""

import sys
import time
from typing import Any, cast

from rich.color import ColorSystem
from textual.app import App
from textual.driver import Driver
from textual.message import Message

from turfwar_tui.terminal.reader import InputReader


def local_driver() -> type[Driver]:
    """The driver for this machine's terminal, which reads it with an `InputReader`."""
    if sys.platform != "win32":
        from turfwar_tui.internals.posix import PosixDriver

        return PosixDriver

    from textual.drivers import win32
    from textual.drivers.windows_driver import WindowsDriver

    cast(Any, win32).XTermParser = ConsoleParser
    return WindowsDriver


class ConsoleParser:
    """Stands in for Textual's parser in the thread that reads a Windows console."""

    def __init__(self, debug: bool = False) -> None:
        self._reader = InputReader()

    def feed(self, text: str) -> list[Message]:
        return self._reader.feed(text.encode("utf-8", "ignore"), time.monotonic())

    def tick(self) -> list[Message]:
        return self._reader.expire(time.monotonic())


def draw_in(app: App[Any], colours: ColorSystem) -> None:
    """Overrules Rich's own guess at the terminal's colours."""
    app.console._color_system = colours
