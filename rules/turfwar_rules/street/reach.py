"""Where a figure can get to, at what cost, and by which path."""

from turfwar_rules.street.grid import DIAGONAL, STRAIGHT, Grid


class Reach:
    """Every cell within `budget` half-inches of `start`, searched a whole ring of cells at a time.

    Steps go into `passable` cells only, and never cut the corner of one of `walls`. A path may end in
    one of `halts` but not go on from it.
    """

    __slots__ = ("_clear", "_grid", "_onward", "cells", "rings")

    def __init__(
        self, grid: Grid, start: int, budget: int, passable: int, walls: int, halts: int = 0
    ) -> None:
        clear, south_east, south_west, north_east, north_west = grid.steps(walls)
        stride, origin = grid.stride, 1 << start
        over, under = stride + 1, stride - 1
        onward, unseen = grid.all & ~halts | origin, passable | origin
        rings = [origin] + [0] * (budget + DIAGONAL)
        for cost in range(budget + 1):
            ring = rings[cost] = rings[cost] & unseen
            if not ring:
                continue
            unseen ^= ring
            if cost + STRAIGHT > budget:
                continue
            ring &= onward
            rings[cost + STRAIGHT] |= (ring << 1 | ring >> 1 | ring << stride | ring >> stride) & clear
            rings[cost + DIAGONAL] = (
                (ring << over & south_east)
                | (ring << under & south_west)
                | (ring >> under & north_east)
                | (ring >> over & north_west)
            )
        self.rings = rings[: budget + 1]
        """`rings[cost]` holds the cells whose cheapest path costs exactly that."""
        self.cells = (passable | origin) ^ unseen
        self._grid, self._clear, self._onward = grid, clear, onward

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
        rings, onward, stride = self.rings, self._onward, self._grid.stride
        path, cost = [cell], self.cost(cell)
        while cost:
            ring = rings[cost - STRAIGHT] & onward
            for before in (cell - 1, cell + 1, cell - stride, cell + stride):
                if before >= 0 and ring >> before & 1:
                    cell, cost = before, cost - STRAIGHT
                    break
            else:
                cost -= DIAGONAL
                cell = self._diagonally_before(cell, rings[cost] & onward)
            path.append(cell)
        return tuple(path[::-1])

    def _diagonally_before(self, cell: int, ring: int) -> int:
        stride, clear = self._grid.stride, self._clear
        for dx, dy in ((-1, -stride), (1, -stride), (-1, stride), (1, stride)):
            before = cell + dx + dy
            if before >= 0 and ring >> before & 1 and clear >> cell + dx & 1 and clear >> cell + dy & 1:
                return before
        raise AssertionError("every ring grows from an earlier one")
