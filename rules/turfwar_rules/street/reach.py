"""Where a figure can get to, at what cost, and by which path."""

from turfwar_rules.street.grid import DIAGONAL, STRAIGHT, Grid, holds


class Reach:
    """Every cell within `budget` half-inches of `start`, searched a whole ring of cells at a time.

    Steps go into `passable` cells only, and never cut the corner of one of `walls`. A path may end in
    one of `halts` but not go on from it.
    """

    __slots__ = ("_clear", "_grid", "_halts", "cells", "rings")

    def __init__(
        self, grid: Grid, start: int, budget: int, passable: int, walls: int, halts: int = 0
    ) -> None:
        stride, clear = grid.stride, grid.all & ~walls
        origin = 1 << start
        halts &= ~origin
        unseen = passable | origin
        rings = [origin] + [0] * (budget + DIAGONAL)
        for cost in range(budget + 1):
            ring = rings[cost] = rings[cost] & unseen
            if not ring:
                continue
            unseen ^= ring
            if halts:
                ring &= ~halts
            east, west = ring << 1 & clear, ring >> 1 & clear
            south, north = ring << stride & clear, ring >> stride & clear
            rings[cost + STRAIGHT] |= east | west | south | north
            # A diagonal step needs both of the straight ways round it to be clear.
            rings[cost + DIAGONAL] = (
                (east << stride & south << 1)
                | (west << stride & south >> 1)
                | (east >> stride & north << 1)
                | (west >> stride & north >> 1)
            )
        self.rings = rings[: budget + 1]
        """`rings[cost]` holds the cells whose cheapest path costs exactly that."""
        self.cells = (passable | origin) ^ unseen
        self._grid, self._clear, self._halts = grid, clear, halts

    def within(self, budget: int) -> int:
        return sum(self.rings[: budget + 1])

    def cost(self, cell: int) -> int:
        """The cost of a cell that is within reach."""
        bit = 1 << cell
        for cost, ring in enumerate(self.rings):
            if ring & bit:
                return cost
        raise KeyError(cell)

    def path(self, cell: int) -> tuple[int, ...]:
        """A cheapest path to a cell within reach, both ends included."""
        path, cost = [cell], self.cost(cell)
        while cost:
            cell, cost = self._step_back(cell, cost)
            path.append(cell)
        return tuple(reversed(path))

    def _step_back(self, cell: int, cost: int) -> tuple[int, int]:
        stride, onward = self._grid.stride, ~self._halts
        ring = self.rings[cost - STRAIGHT] & onward
        for before in (cell - 1, cell + 1, cell - stride, cell + stride):
            if before >= 0 and ring >> before & 1:
                return before, cost - STRAIGHT
        ring, clear = self.rings[cost - DIAGONAL] & onward, self._clear
        for dx, dy in ((-1, -stride), (1, -stride), (-1, stride), (1, stride)):
            if holds(ring, cell + dx + dy) and holds(clear, cell + dx) and holds(clear, cell + dy):
                return cell + dx + dy, cost - DIAGONAL
        raise AssertionError("every ring grows from an earlier one")
