"""Every use of Textual's private parts. tests/tui/test_internals.py fails if an upgrade moves one."""

import asyncio
import sys
from contextlib import suppress

from textual.app import App
from textual.driver import Driver
from textual.events import Key
from textual.widget import Widget

CRASHED = 70


class QuietApp(App[None]):
    """An app that ends an unexpected error with one sentence. Textual would print every local variable."""

    parting: str = ""
    """What to print once the terminal is restored."""

    def crashed(self, error: Exception) -> str:
        raise NotImplementedError

    def _handle_exception(self, error: Exception) -> None:
        self._return_code = CRASHED
        if self._exception is None:
            # `run_test` raises this.
            self._exception = error
            self._exception_event.set()
            self.parting = self.crashed(error)
        self._close_messages_no_wait()

    def use_mouse(self, wanted: bool) -> None:
        """Turns the terminal's mouse reports on or off while the app runs."""
        driver = self._driver
        if driver and driver._mouse != wanted and hasattr(driver, "_enable_mouse_support"):
            # Each of the two does nothing unless the flag is set.
            driver._mouse = True
            getattr(driver, "_enable_mouse_support" if wanted else "_disable_mouse_support")()
            driver._mouse = wanted

    async def type_into(self, field: Widget, key: Key) -> None:
        """Returns once the field has taken the key, so that fast typing keeps its order."""
        if await self._check_bindings(key.key):
            return
        field._forward_event(key)
        taken = asyncio.Event()
        if field.call_later(taken.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(taken.wait(), 1)


def local_driver() -> type[Driver] | None:
    """The driver for this machine's terminal, where the stock one needs mending."""
    if sys.platform == "win32":
        return None

    import codecs
    import os
    import select

    from textual._xterm_parser import XTermParser
    from textual.drivers.linux_driver import LinuxDriver

    class SturdyDriver(LinuxDriver):
        def run_input_thread(self) -> None:
            """Ignores bytes that are not UTF-8, and ends the process if the terminal goes away."""
            parser = XTermParser(False)
            decode = codecs.getincrementaldecoder("utf-8")(errors="ignore").decode
            while not self.exit_event.is_set():
                if select.select([self.fileno], [], [], 0.1)[0]:
                    try:
                        data = os.read(self.fileno, 4096)
                    except OSError:
                        data = b""
                    if not data:
                        # Every command is stored already, and there is no terminal left to restore.
                        os._exit(129)
                    # The parser takes an empty string for the end of its input.
                    for event in parser.feed(text) if (text := decode(data)) else ():
                        self.process_message(event)
                for event in parser.tick():
                    self.process_message(event)

    return SturdyDriver
