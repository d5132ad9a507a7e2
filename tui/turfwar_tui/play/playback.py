"""Shows a table's updates one after another, at a pace that a person can follow."""

from collections import deque
from collections.abc import Callable, Iterator

from textual.timer import Timer
from textual.widget import Widget

from turfwar_rules.table.timeline import AnyUpdate


class Playback:
    """`present` shows one update, and yields the seconds to wait between its frames."""

    def __init__(
        self, host: Widget, present: Callable[[AnyUpdate], Iterator[float]], wake: Callable[[], object]
    ) -> None:
        self.inbox: deque[AnyUpdate] = deque()
        self.showing: AnyUpdate | None = None
        self._host = host
        self._present = present
        self._wake = wake
        self._frames: Iterator[float] | None = None
        self._timer: Timer | None = None

    @property
    def busy(self) -> bool:
        return bool(self.inbox or self._frames)

    def advance(self, *, skip: bool = False) -> None:
        """Plays on until there is something to wait for. With `skip`, nothing is worth waiting for."""
        if skip and self._timer:
            self._timer.stop()
            self._timer = None
        while self.busy and not self._timer:
            if self._frames is None:
                self.showing = self.inbox.popleft()
                self._frames = self._present(self.showing)
            seconds = next(self._frames, None)
            if seconds is None:
                self._frames = self.showing = None
            elif seconds > 0 and not skip:
                self._timer = self._host.set_timer(seconds, self._waited)

    def _waited(self) -> None:
        self._timer = None
        self._wake()
