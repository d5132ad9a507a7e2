"""What keeps a client to its own seats."""

from collections.abc import Callable, Sequence
from typing import Any

from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision, Viewer
from turfwar_rules.table.table import Seat, Table


def check_may_see(table: Table, viewer: Viewer, own_seats: Sequence[int]) -> None:
    if viewer is not None and viewer not in own_seats and isinstance(table.pending, Decision):
        raise Refusal("turn", "That seat's view is secret until the game is over.")


class HeldSeat(Seat):
    """Stops playing the moment that `check_held` raises, even for a key that is already on its way."""

    def __init__(self, table: Table, viewer: Viewer, check_held: Callable[[], None]) -> None:
        super().__init__(table, viewer)
        self._check_held = check_held

    def submit(self, command: Any, seq: int) -> None:
        self._check_held()
        super().submit(command, seq)

    def undo(self, seq: int) -> None:
        self._check_held()
        super().undo(seq)

    def concede(self) -> None:
        self._check_held()
        super().concede()
