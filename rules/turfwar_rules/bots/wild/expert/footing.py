"""Where the active figure can end its move, and what each of those cells is worth to it."""

from functools import lru_cache
from typing import Literal

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.fields import ZERO
from turfwar_rules.bots.wild.expert.outlook import Outlook
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Pace
from turfwar_rules.wild.traits import Block

Choice = tuple[float, int, Literal["fight", "throw", "hide", "ride", "wait"], int]
"""Its worth in points, the cell where it ends, what it does there, and the target or the hiding place."""


@lru_cache(maxsize=2048)
def listed(cells: int) -> tuple[int, ...]:
    return tuple(cells_of(cells))


class Footing:
    def __init__(self, outlook: Outlook) -> None:
        scene, figure, board = outlook.scene, outlook.figure, outlook.board
        assert scene.activation
        self.outlook, self.lanes, self.point = outlook, outlook.field.lanes, 1 / outlook.field.grain
        here = 1 << figure.cell
        own, self.enemy = scene.sides(figure.seat)
        self.friends = own ^ here
        walk, run, charge = ground.strides(board, figure, figure.cell)
        self.open_walk, self.open_run = walk, run
        """With nobody in the way."""
        self.moved, self.stops = scene.activation.pace, 0
        if self.moved:
            walk, run = 0 if self.moved == "run" else here, here
        elif (charge if Block in scene.setup.holders else run) & self.enemy:
            routes = movement.routes(scene)
            walk, run = routes.walk | here, routes.cells | here
        else:
            run ^= run & self.friends
        if scene.activation.came_from != "riding" and not scene.is_marked(figure):
            self.stops = run & board.stops & ~here
        run ^= self.stops
        self.cells = run & ~outlook.wants.shunned or run if outlook.wants.shunned else run
        """Where it can end and still be on the street."""
        self.walk = walk & self.cells

    def pace(self, cell: int) -> Pace:
        if self.moved:
            return self.moved
        return "stay" if cell == self.outlook.figure.cell else "walk" if holds(self.walk, cell) else "run"

    def worth(self, cell: int) -> float:
        return (self.lanes[cell] - ZERO) * self.point

    def best(self, cells: int, among: int) -> int:
        """`among` holds them all, and comes up often. The figure stays put unless another cell is better."""
        lane, start = self.lanes.__getitem__, self.outlook.figure.cell
        best = max(listed(among), key=lane)
        if not holds(cells, best):
            best = next(cell for cell in sorted(listed(among), key=lane, reverse=True) if cells >> cell & 1)
        return start if holds(cells, start) and lane(start) >= lane(best) else best
