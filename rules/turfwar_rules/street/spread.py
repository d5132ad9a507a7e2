"""Where a move can end, from any of many starts at once. `Reach` gives costs and paths from one."""

from turfwar_rules.street.grid import Grid


def spread(grid: Grid, starts: int, budget: int, passable: int, walls: int, halts: int = 0) -> int:
    """Every cell within `budget` half-inches of one of `starts`, by the same steps as `Reach`."""
    clear, south_east, south_west, north_east, north_west = grid.steps(walls)
    stride = grid.stride
    over, under, onward = stride + 1, stride - 1, grid.all & ~halts
    fresh, unseen = starts, passable & ~starts
    # What one, and two, more half-inches will bring: a straight step takes two, a diagonal three.
    soon = later = 0
    for left in range(budget, 0, -1):
        if fresh and left > 1:
            straight = (fresh << 1 | fresh >> 1 | fresh << stride | fresh >> stride) & clear
            diagonal = (
                (fresh << over & south_east)
                | (fresh << under & south_west)
                | (fresh >> under & north_east)
                | (fresh >> over & north_west)
            )
            fresh, soon, later = soon & unseen, later | straight, diagonal
        else:
            fresh, soon, later = soon & unseen, later, 0
        unseen ^= fresh
        if halts:
            fresh &= onward
    return (passable | starts) ^ unseen
