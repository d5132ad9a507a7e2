"""Where figures may go: setting up, moving, hiding and public transport."""

from functools import lru_cache

from turfwar_rules.street.grid import INCH, cells_of, holds, mask_of
from turfwar_rules.street.reach import Reach
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.state import Figure, Pace, Scene


def free_cells(scene: Scene) -> int:
    own, enemy = scene.sides(0)
    return scene.setup.board.floor & ~(own | enemy)


def setup_cells(scene: Scene, figure: Figure) -> int:
    """More than twice its Move from every enemy or, failing that, as far from them as can be."""
    board = scene.setup.board
    own, enemy = scene.sides(figure.seat)
    free = board.floor & ~(own | enemy)
    enemies = list(cells_of(enemy))
    for radius in range(2 * INCH * figure.card.move, 0, -1):
        cells = free
        for cell in enemies:
            cells &= ~board.grid.within(cell, radius)
        if cells:
            return cells
    return free


@lru_cache(maxsize=512)
def _search(board: Board, cell: int, budget: int, enemy: int) -> Reach:
    # Cached because the listing, the preview and the referee each ask about the same move.
    return Reach(board.grid, cell, budget, board.floor & ~enemy, board.walls)


class Routes:
    """Where a figure on the street can end a move."""

    __slots__ = ("_free", "_reach", "_stride", "cells")

    def __init__(self, scene: Scene, figure: Figure) -> None:
        own, enemy = scene.sides(figure.seat)
        self._stride = INCH * figure.move
        self._reach = _search(scene.setup.board, figure.cell, 2 * self._stride, enemy)
        self._free = ~own
        self.cells = self._reach.cells & ~own

    @property
    def walk(self) -> int:
        return self._reach.within(self._stride) & self._free

    def to(self, cell: int) -> tuple[Pace, tuple[int, ...], int]:
        """The pace, path and length in half-inches of a move to one of `cells`, or to where it stands."""
        halves = self._reach.cost(cell)
        pace: Pace = "run" if halves > self._stride else "walk" if halves else "stay"
        return pace, self._reach.path(cell), halves


def boards_at(scene: Scene, cell: int) -> bool:
    """Whether the active figure would board by moving to this cell."""
    assert scene.activation
    on_a_stop = holds(scene.setup.board.stops, cell)
    return on_a_stop and cell != scene.active.cell and scene.activation.came_from != "riding"


def hideouts_beside(scene: Scene, cell: int) -> int:
    """The places where the active figure could hide from this cell."""
    assert scene.activation
    board = scene.setup.board
    places = board.around(cell) & board.hideouts
    if not places or scene.activation.came_from == "hidden":
        return 0
    return places & ~mask_of(figure.cell for figure in scene.figures if figure.where == "hidden")


def exits(scene: Scene, figure: Figure) -> int:
    """Where a figure that is hidden or riding may come back on to the street."""
    board, free = scene.setup.board, free_cells(scene)
    if figure.where == "hidden":
        return board.around(figure.cell) & free or board.grid.nearest(figure.cell, free)
    stops = board.other_stops(figure.cell)
    cells = stops & free
    for stop in cells_of(stops & ~free):
        cells |= board.grid.nearest(stop, free)
    return cells


def stay(step: ev.WildStep) -> None:
    figure = step.state.scene.active
    step.emit(ev.Moved(figure.id, "stay", (figure.cell,), 0))


def move(step: ev.WildStep, routes: Routes, cell: int) -> None:
    scene = step.state.scene
    figure = scene.active.id
    step.emit(ev.Moved(figure, *routes.to(cell)))
    if boards_at(scene, cell):
        step.emit(ev.Boarded(figure, cell))
        step.emit(ev.ActivationEnded(figure))
