"""What every Turfwar app changes in Textual's own."""

import asyncio
from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, cast

from rich.console import RenderableType
from textual.app import App
from textual.events import Key, Paste
from textual.geometry import Offset, Region
from textual.screen import Screen
from textual.widget import Widget
from textual.worker import WorkerFailed

CRASHED = 70


class QuietApp(App[None]):
    """An app that ends an unexpected error with one sentence. Textual would print every local variable."""

    parting: str = ""
    """What to print once the terminal is restored."""
    when_free: Callable[[Callable[[], object]], object] = staticmethod(lambda job: job())
    """Runs a job. Where apps share a process, it lets other players' keys go first."""

    @abstractmethod
    def crashed(self, error: Exception) -> str:
        """Logs the error, and returns the parting words."""

    def cursor_place(self) -> Offset:
        """Where the terminal's hidden cursor rests. Screen readers and magnifiers follow it."""
        return self.cursor_position

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if renderable is not None and self.screen_stack:
            self.cursor_position = self.cursor_place()
        super()._display(screen, renderable)

    @property
    def can_paint_directly(self) -> bool:
        """Not while the top screen's widgets may be about to move."""
        return self._running and not (self.screen._layout_required or self._batch_count)

    def paint_directly(self, widgets: Iterable[Widget], drawing: str) -> None:
        """Writes some rows of the top screen's widgets to the terminal.

        To compose a frame, Textual visits every widget in it, which costs more than all the rest of a key.
        """
        for widget in widgets:
            # Whenever Textual next composes it, it must ask for the rows afresh.
            widget._styles_cache.clear()
        if self._driver:
            x, y = self.cursor_place()
            self._driver.write(f"{drawing}\x1b[{y + 1};{x + 1}H")

    @contextmanager
    def as_own_work(self) -> Iterator[None]:
        """For work done outside the app's queue. An error in it ends this app, and no other."""
        with self._context():
            try:
                yield
            except (Exception, SystemExit) as error:
                self._handle_exception(cast(Exception, error))

    def after(self, seconds: float, job: Callable[[], object]) -> Callable[[], object]:
        """Returns a way to call the job off. It costs far less than a timer of Textual's, which is a task."""
        wanted = True

        def run() -> None:
            if wanted and self._running:
                with self.as_own_work():
                    job()

        def call_off() -> None:
            nonlocal wanted
            wanted = False

        loop = asyncio.get_running_loop()
        if seconds:
            loop.call_later(seconds, self.when_free, run)
        else:
            loop.call_soon(self.when_free, run)
        return call_off

    def _handle_exception(self, error: Exception) -> None:
        self._return_code = CRASHED
        if self._exception is None:
            # `run_test` raises this.
            self._exception = error
            self._exception_event.set()
            if isinstance(error, WorkerFailed) and isinstance(error.error, Exception):
                # The wrapper has no traceback, and no link to the error that has.
                error = error.error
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

    def suspend_job(self) -> bool:
        """Goes back to the shell until `fg`. False where there is no such thing: on Windows, and over SSH."""
        suspend = getattr(self._driver, "suspend_job", None)
        if suspend:
            suspend()
        return bool(suspend)

    async def type_into(self, widget: Widget, event: Key | Paste) -> None:
        """Returns once the widget has taken the event, so that fast typing keeps its order."""
        if isinstance(event, Key) and await self._check_bindings(event.key):
            return
        widget._forward_event(event)
        taken = asyncio.Event()
        if widget.call_later(taken.set):
            with suppress(TimeoutError):
                await asyncio.wait_for(taken.wait(), 1)


def place_on(screen: Any, widget: Widget) -> Region | None:
    """A widget's region, if the whole of it is on show. `Widget.region` takes many times as long."""
    placed: tuple[Region, Region] | None = screen._compositor.visible_widgets.get(widget)
    return placed[0] if placed and placed[1].contains_region(placed[0]) else None


def lay_out(screen: Screen[Any]) -> None:
    """Gives every widget its size for the present window, now and not at some later frame."""
    # Textual would not notice styles that have just been set until their widgets' messages had come round.
    for widget in screen.walk_children(Widget, with_self=True):
        widget._clear_arrangement_cache()
    screen._refresh_layout(screen.app.size)
