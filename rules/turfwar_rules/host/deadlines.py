"""Deadlines that outlast a restart. They count the server's uptime, so downtime brings none nearer."""

import logging
from collections import deque
from collections.abc import Callable

from turfwar_rules.core.errors import FileError
from turfwar_rules.host.clock import Clock, Timer
from turfwar_rules.storage.database import Database
from turfwar_rules.storage.deadlines import Deadline, DeadlineStore

PRECISION = 0.01
"""A timer may ring this many seconds early."""

_RETRY_SECONDS, _LONG_RETRY_SECONDS = 60, 3600
_FAILURES_KEPT = 1000
_NOTES_BEFORE_DUE = 20
_LEAST_GAP, _MOST_GAP = 5, 900

log = logging.getLogger("turfwar")


class Deadlines:
    """A kill forgets the uptime since it was last noted, which can only give people longer.

    It is noted more often as a deadline nears, so the gift is about a twentieth of the time left at most.
    """

    def __init__(self, store: Database, clock: Clock, report_crash: Callable[[BaseException], str]) -> None:
        self._store = store
        self._kept = DeadlineStore(store)
        self._clock = clock
        self._report_crash = report_crash
        self._handlers: dict[str, Callable[[str], object]] = {}
        self._offset: float | None = None
        """From the clock's monotonic time to the uptime, while the server runs."""
        self._timer: Timer | None = None
        self._failed: deque[tuple[str, str]] = deque(maxlen=_FAILURES_KEPT)

    def on(self, topic: str, handler: Callable[[str], object]) -> None:
        """`handler` is given a key that is due. After a kill or an error it is given it again."""
        self._handlers[topic] = handler

    def open(self) -> None:
        self._offset = self._kept.uptime() - self._clock.monotonic()
        self._arm()

    def close(self) -> None:
        if self._offset is not None:
            try:
                self._kept.note_uptime(self.uptime())
            except FileError as error:
                log.error("%s", error)
        self._offset = None
        self._ring_in(None)

    def uptime(self) -> float:
        """The seconds for which this folder's server has run, in all."""
        return self._kept.uptime() if self._offset is None else self._offset + self._clock.monotonic()

    def set(self, topic: str, key: str, seconds: float) -> None:
        """In place of any with that topic and key. It joins the caller's transaction, if there is one."""
        now = self.uptime()
        with self._store.transaction(write=True):
            self._kept.put(Deadline(topic, key, now + seconds))
            self._kept.note_uptime(now)
            self._store.after_commit(self._arm)

    def cancel(self, topic: str, key: str) -> None:
        with self._store.transaction(write=True):
            self._kept.remove(topic, key)
            self._kept.note_uptime(self.uptime())

    def left(self, topic: str, key: str) -> float | None:
        due = self._kept.due(topic, key)
        return None if due is None else max(0.0, due - self.uptime())

    def _ring_in(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self._clock.later(seconds, self._ring)

    def _arm(self) -> None:
        if self._offset is None or not (first := self._kept.earliest()):
            self._ring_in(None)
            return
        left = max(0.0, first.due - self.uptime())
        self._ring_in(min(left, _MOST_GAP, max(_LEAST_GAP, left / _NOTES_BEFORE_DUE)))

    def _ring(self) -> None:
        """For one deadline at a time, so that keys are handled between those that fall together."""
        try:
            self._kept.note_uptime(self.uptime())
            first = self._kept.earliest()
            if first and first.due <= self.uptime() + PRECISION:
                self._handle(first)
            self._arm()
        except FileError as error:
            log.error("%s", error)
            self._ring_in(_RETRY_SECONDS)

    def _handle(self, deadline: Deadline) -> None:
        topic, key, due = deadline
        try:
            self._handlers[topic](key)
        except Exception as error:
            self._report_crash(error)
            # A damaged game fails for ever, and must not fill the log.
            self.set(topic, key, _LONG_RETRY_SECONDS if (topic, key) in self._failed else _RETRY_SECONDS)
            self._failed.append((topic, key))
        if self._kept.due(topic, key) == due:
            self._kept.remove(topic, key)
