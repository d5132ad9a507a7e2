"""The tables in play over one store. It is all that local play needs, and a server's `Lobby` builds on it."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import Executor
from contextvars import Context
from typing import Any

from turfwar_rules.host.clock import Clock
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.storage.games import Store
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Table


def solo_owners(table: Table, owner: str) -> list[str]:
    """Whose each seat is, in a game that one person starts alone. A game of bots is theirs too."""
    kinds = [player.kind for player in table.header.players]
    only_bots = HUMAN not in kinds
    return [owner if kind == HUMAN or only_bots else "" for kind in kinds]


class Host:
    def __init__(
        self,
        store: Store,
        clock: Clock,
        report_crash: Callable[[BaseException], str],
        executor: Executor | None = None,
    ) -> None:
        """Bots think in `executor`, or else in threads.

        `report_crash` logs an error that nobody expected, and returns what a player may be told.
        """
        self.store = store
        self.clock = clock
        self.report_crash = report_crash
        self.limits = Limits()
        self.live_tables: dict[int, LiveTable] = {}
        """By the game's number, while it is running."""
        self._executor = executor
        self._tasks: set[asyncio.Task[None]] = set()

    def start_alone(self, table: Table, owner: str) -> LiveTable:
        """Saves a game in which one person has every seat but the bots'. It begins when they are admitted."""
        owners = solo_owners(table, owner)
        self.store.discard_unplayed(owner)
        self.store.adopt(table, owners)
        return LiveTable(self, table, owners, None)

    def make_room_for_campaign(self, owner: str) -> None:
        """A server raises BadRequest if an owner may not start another."""

    def resume(self, game: int, owner: str) -> LiveTable:
        """One of an owner's saved games, to be admitted to."""
        if game in self.live_tables:
            return self.live_tables[game]
        table = self.store.resume(game)
        return LiveTable(self, table, solo_owners(table, owner), None)

    async def close(self) -> None:
        if self._tasks:
            await asyncio.wait(self._tasks, timeout=2)
        self.store.close()

    # What a table asks of its host.

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """In an empty context. The caller's names its app, and would keep that alive."""
        task = asyncio.create_task(work, context=Context())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def executor_for(self, live: LiveTable) -> Executor | None:
        return self._executor

    def company_changed(self, live: LiveTable) -> None:
        if live.running:
            self.live_tables[live.id] = live
        else:
            self.live_tables.pop(live.id, None)
