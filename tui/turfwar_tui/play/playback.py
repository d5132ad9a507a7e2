"""Shows a table's updates one after another, at a pace that a person can follow."""

from collections import deque
from collections.abc import Callable, Iterator
from time import monotonic

from turfwar_rules.table.timeline import AnyUpdate

After = Callable[[float, Callable[[], object]], Callable[[], object]]
"""Has something done in so many seconds, and returns a way to call that off."""

_SHORTEST_FRAME = 1 / 15
"""In seconds. Shorter ones are passed over, and their time goes to the next."""


class Playback:
    """`present` shows one update, and yields the seconds to wait between its frames."""

    def __init__(
        self, after: After, present: Callable[[AnyUpdate], Iterator[float]], wake: Callable[[], object]
    ) -> None:
        self.inbox: deque[AnyUpdate] = deque()
        self.showing: AnyUpdate | None = None
        self._after = after
        self._present = present
        self._wake = wake
        self._frames: Iterator[float] | None = None
        self._call_off: Callable[[], object] | None = None
        self._due = 0.0
        """When the frame on show should end. A machine that is late drops frames, and keeps the pace."""

    @property
    def busy(self) -> bool:
        return bool(self.inbox or self._frames)

    def advance(self, *, skip: bool = False) -> None:
        """Plays on until there is something to wait for. With `skip`, nothing is worth waiting for."""
        if skip:
            self.pause()
        while self.busy and not self._call_off:
            if self._frames is None:
                self.showing, self._due = self.inbox.popleft(), monotonic()
                self._frames = self._present(self.showing)
            seconds = next(self._frames, None)
            if seconds is None:
                self._frames = self.showing = None
            elif seconds > 0 and not skip:
                self._due += seconds
                if (wait := self._due - monotonic()) >= _SHORTEST_FRAME:
                    self._call_off = self._after(wait, self._waited)

    def pause(self) -> None:
        if self._call_off:
            self._call_off()
            self._call_off = None

    def _waited(self) -> None:
        self._call_off = None
        self._wake()
