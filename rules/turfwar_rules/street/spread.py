"""Where a move can end, from any of many starts at once. `Reach` gives costs and paths from one."""

from turfwar_rules.street.grid import Grid


def spread(grid: Grid, starts: int, budget: int, passable: int, walls: int, halts: int = 0) -> int:
    """Every cell within `budget` half-inches of one of `starts`, by the same steps as `Reach`."""
    stride, clear, onward = grid.stride, grid.all & ~walls, ~halts
    reached = fresh = starts
    # What one, and two, more half-inches will bring: a straight step takes two, a diagonal three.
    soon = later = 0
    for _ in range(budget):
        if fresh:
            left, right = fresh >> 1 & clear, fresh << 1 & clear
            up, down = fresh >> stride & clear, fresh << stride & clear
            straight = left | right | up | down
            diagonal = (left >> stride & up >> 1) | (right >> stride & up << 1)
            diagonal |= (left << stride & down >> 1) | (right << stride & down << 1)
            fresh, soon, later = soon, later | straight, diagonal
        else:
            fresh, soon, later = soon, later, 0
        fresh &= passable & ~reached
        reached |= fresh
        fresh &= onward
    return reached
