"""What every Turfwar app changes in Textual's own."""

import asyncio
from contextlib import suppress

from textual.app import App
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
