"""Where a figure can get to, at what cost, and by which path."""

from turfwar_rules.street.grid import DIAGONAL, STRAIGHT, Grid


class Reach:
    """Every cell within `budget` half-inches of `start`, searched a whole ring of cells at a time.

    Steps go into `passable` cells only, and never cut the corner of one of `walls`. A path may end in
    one of `halts` but not go on from it.
    """

    __slots__ = ("_clear", "_grid", "_onward", "_start", "cells", "rings")

    def __init__(
        self, grid: Grid, start: int, budget: int, passable: int, walls: int, halts: int = 0
    ) -> None:
        clear, south_east, south_west, north_east, north_west = grid.steps(walls)
        stride, origin = grid.stride, 1 << start
        over, under = stride + 1, stride - 1
        onward = grid.all & ~halts | origin if halts else 0
        unseen = everywhere = passable & clear | origin
        rings = []
        # What has been stepped into: at this cost, and at one and two more.
        now, in_one, in_two = origin, 0, 0
        for _ in range(budget - 1):
            rings.append(ring := now & unseen)
            if not ring:
                now, in_one, in_two = in_one, in_two, 0
                continue
            unseen ^= ring
            if onward:
                ring &= onward
            now, in_one = in_one, in_two | ring << 1 | ring >> 1 | ring << stride | ring >> stride
            in_two = (
                (ring << over & south_east)
                | (ring << under & south_west)
                | (ring >> under & north_east)
                | (ring >> over & north_west)
            )
        # No step is short enough to lead on from the last two rings.
        for reached in (now, in_one)[: budget + 1]:
            rings.append(ring := reached & unseen)
            unseen ^= ring
        self.rings = rings
        """`rings[cost]` holds the cells whose cheapest path costs exactly that."""
        self.cells = everywhere ^ unseen
        self._grid, self._start, self._clear, self._onward = grid, start, clear, onward

    def within(self, budget: int) -> int:
        return sum(self.rings[: budget + 1])

    def cost(self, cell: int) -> int:
        """The cost of a cell that is within reach."""
        rings, bit = self.rings, 1 << cell
        for cost in range(self._grid.distance(self._start, cell), len(rings)):
            if rings[cost] & bit:
                return cost
        raise KeyError(cell)

    def path(self, cell: int) -> tuple[int, ...]:
        """A cheapest path to a cell within reach, both ends included."""
        rings, onward, stride = self.rings, self._onward, self._grid.stride
        path, cost = [cell], self.cost(cell)
        if onward:
            rings = [ring & onward for ring in rings[:cost]]
        while cost:
            ring = rings[cost - STRAIGHT]
            for before in (cell - 1, cell + 1, cell - stride, cell + stride):
                if before >= 0 and ring >> before & 1:
                    cell, cost = before, cost - STRAIGHT
                    break
            else:
                cost -= DIAGONAL
                cell = self._diagonally_before(cell, rings[cost])
            path.append(cell)
        return tuple(path[::-1])

    def _diagonally_before(self, cell: int, ring: int) -> int:
        stride, clear = self._grid.stride, self._clear
        for dx, dy in ((-1, -stride), (1, -stride), (-1, stride), (1, stride)):
            before = cell + dx + dy
            if before >= 0 and ring >> before & 1 and clear >> cell + dx & 1 and clear >> cell + dy & 1:
                return before
        raise AssertionError("every ring grows from an earlier one")
