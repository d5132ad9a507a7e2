"""Hands each finished game, once, to each feature that follows results."""

import logging
from collections.abc import Callable

from turfwar_rules.storage.database import Database, StoreError
from turfwar_rules.storage.results import Result, ResultStore

log = logging.getLogger("turfwar")


class Results:
    def __init__(self, store: Database, report_crash: Callable[[BaseException], str]) -> None:
        self._store = store
        self._kept = ResultStore(store)
        self._report_crash = report_crash
        self._readers: dict[str, Callable[[Result], object]] = {}
        self._delivering = False

    def follow(self, name: str, reader: Callable[[Result], object]) -> None:
        """`reader` gets every result in order, from the server's first, inside a transaction.

        What it writes is stored together with the mark that it has read. If it raises, neither is, and it
        gets that result again when the next game ends or the server starts.
        """
        self._readers[name] = reader

    def of(self, game: int) -> Result | None:
        """None until the game is over."""
        return self._kept.of(game)

    def deliver(self) -> None:
        """A reader may end another game, whose result then waits its turn."""
        if self._delivering:
            return
        self._delivering = True
        try:
            while any([self._deliver_one(name) for name in self._readers]):  # noqa: C419
                continue
        finally:
            self._delivering = False

    def _deliver_one(self, name: str) -> bool:
        try:
            if not (unread := self._kept.next_unread(name)):
                return False
            number, game = unread
            with self._store.transaction(write=True):
                if result := self._readable(game):
                    self._readers[name](result)
                self._kept.mark_read(name, number)
        except Exception as error:
            self._report_crash(error)
            return False
        return True

    def _readable(self, game: int) -> Result | None:
        """A damaged game costs only its own result."""
        try:
            return self._kept.of(game)
        except StoreError as error:
            log.error("%s. Its result is not counted.", error)
            return None
