"""Lines of sight, from the centre of one cell to the centre of another."""

from functools import lru_cache

from turfwar_rules.street.grid import STRAIGHT, Grid, cells_of, mask_of


@lru_cache(maxsize=16384)
def _trace(stride: int, dx: int, dy: int) -> tuple[tuple[int, ...], tuple[tuple[int, int], ...]]:
    """As offsets from its start: the cells that a line crosses, and the pairs whose corners it grazes."""
    across, down = (1 if dx > 0 else -1), (stride if dy > 0 else -stride)
    dx, dy = abs(dx), abs(dy)
    crossed, grazed = [], []
    x = y = here = 0
    while (x, y) != (dx, dy):
        # Negative if the line meets the next column first, positive if the next row, zero at a corner.
        lean = (2 * x + 1) * dy - (2 * y + 1) * dx
        if lean == 0:
            grazed.append((here + across, here + down))
        if lean <= 0:
            x, here = x + 1, here + across
        if lean >= 0:
            y, here = y + 1, here + down
        crossed.append(here)
    return tuple(crossed[:-1]), tuple(grazed)


def between(grid: Grid, a: int, b: int) -> list[int]:
    """The cells that the line from `a` to `b` crosses, in order, without its ends."""
    stride = grid.stride
    crossed, _ = _trace(stride, b % stride - a % stride, b // stride - a // stride)
    return [a + offset for offset in crossed]


def sees(grid: Grid, a: int, b: int, opaque: int) -> bool:
    """Symmetric. A line may graze one corner, but not pass between two that touch."""
    stride = grid.stride
    crossed, grazed = _trace(stride, b % stride - a % stride, b // stride - a // stride)
    for offset in crossed:
        if opaque >> a + offset & 1:
            return False
    return not any(opaque >> a + left & opaque >> a + right & 1 for left, right in grazed)


def seen_from(grid: Grid, cell: int, among: int, opaque: int) -> int:
    """Those of a set that can be seen from a cell."""
    return mask_of(other for other in cells_of(among) if sees(grid, cell, other, opaque))


def _shifted(cells: int, by: int) -> int:
    return cells << by if by >= 0 else cells >> -by


@lru_cache(maxsize=64)
def _clear_lines(grid: Grid, radius: int, opaque: int) -> tuple[tuple[int, int], ...]:
    """Each offset within a radius, with the cells from which the line to that offset is clear."""
    lines, span = [], radius // STRAIGHT
    rows = grid.all // ((1 << grid.width) - 1)
    for dx in range(-min(span, grid.width - 1), min(span, grid.width - 1) + 1):
        columns = rows * (((1 << grid.width - abs(dx)) - 1) << max(0, -dx))
        for dy in range(-span, span + 1):
            if not 0 < grid.distance(0, grid.cell(abs(dx), abs(dy))) <= radius:
                continue
            crossed, grazed = _trace(grid.stride, dx, dy)
            blocked = 0
            for offset in crossed:
                blocked |= _shifted(opaque, -offset)
            for left, right in grazed:
                blocked |= _shifted(opaque, -left) & _shifted(opaque, -right)
            lines.append((dy * grid.stride + dx, columns & ~blocked))
    return tuple(lines)


def seen_by_any(grid: Grid, eyes: int, radius: int, opaque: int) -> int:
    """The cells that some other cell of a set sees within a radius: `sees`, for all of them at once."""
    seen = 0
    for offset, clear in _clear_lines(grid, radius, opaque) if eyes else ():
        if starts := eyes & clear:
            seen |= _shifted(starts, offset)
    return seen & grid.all
