"""Plays the seats of a table that belong to bots, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from random import Random
from typing import Any

from turfwar_rules import bots
from turfwar_rules.bots.rivals.roster import style_of
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Decision
from turfwar_rules.host.clock import Clock, sleep
from turfwar_rules.table.record import HUMAN, Mover
from turfwar_rules.table.table import Overtaken, Table

_RETRY_SECONDS = 3


class BotSeats:
    def __init__(
        self, table: Table, executor: Executor | None, clock: Clock, on_trouble: Callable[[FileError], object]
    ) -> None:
        """`on_trouble` hears of each move that could not be stored. The bot then tries again."""
        self._table = table
        self._executor = executor
        self._clock = clock
        self._on_trouble = on_trouble
        self._changed = asyncio.Event()
        self.levels = {
            seat: str(player.kind) for seat, player in enumerate(table.header.players) if player.kind != HUMAN
        }

    def assign(self, seat: int, level: str | None) -> None:
        """Has a bot stand in at a seat, or gives the seat back."""
        if level:
            self.levels[seat] = level
        else:
            self.levels.pop(seat, None)
        self.look_again()

    def look_again(self) -> None:
        self._changed.set()

    async def run(self, answer_in_advance: Callable[[], Any]) -> None:
        """Until the game ends, or the task is cancelled.

        `answer_in_advance` gives the command that the person who is asked has left for this moment, if any.
        """
        unsubscribe = self._table.subscribe(None, lambda update: self._changed.set())
        try:
            while isinstance(pending := self._table.pending, Decision):
                self._changed.clear()
                if pending.seat in self.levels:
                    await self._play(pending.seat)
                elif (command := answer_in_advance()) is not None:
                    await self._submit(pending.seat, "player", command, self._table.seq)
                    await asyncio.sleep(0)
                else:
                    await self._changed.wait()
        finally:
            unsubscribe()

    async def _play(self, seat: int) -> None:
        table = self._table
        update = table.seat(seat).update()
        # A stream of the bots' own, which says nothing of the dice but repeats when they do.
        seed = Random(f"bots/{table.seed}/{update.step}").getrandbits(64)
        player = table.header.players[seat]
        command = await asyncio.get_running_loop().run_in_executor(
            self._executor, bots.think, table.game.id, self.levels[seat], update.view, seed, style_of(player)
        )
        if seat in self.levels:
            await self._submit(seat, "stand-in" if player.kind == HUMAN else "player", command, update.seq)

    async def _submit(self, seat: int, by: Mover, command: Any, seq: int) -> None:
        try:
            self._table.seat(seat, by).submit(command, seq)
        except Overtaken:
            pass
        except FileError as error:
            self._on_trouble(error)
            await sleep(self._clock, _RETRY_SECONDS)
