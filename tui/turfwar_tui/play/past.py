"""The updates that led to the one on show."""

from typing import Generic

from turfwar_rules.core.game import EventT, ViewT
from turfwar_rules.table.table import Seat
from turfwar_rules.table.timeline import Update

_KEPT = 48
"""Steps: more than most turns take."""


class Past(Generic[ViewT, EventT]):
    """Each frame looks back a few steps, and the table would make every one of their views afresh."""

    def __init__(self, seat: Seat) -> None:
        self._seat = seat
        self._kept: dict[int, Update[ViewT, EventT]] = {}

    def at(self, step: int) -> Update[ViewT, EventT]:
        return self._kept.get(step) or self._seat.update(step)

    def reach(self, update: Update[ViewT, EventT]) -> None:
        """The screen has come to this update, by a move or by an undo."""
        recent = range(update.step - _KEPT, update.step)
        self._kept = {step: kept for step, kept in self._kept.items() if step in recent}
        self._kept[update.step] = update

    def is_undone(self, step: int) -> bool:
        """Whether the table has gone back behind a step, with the undo still on its way to the screen."""
        return self._seat.update().step < step
