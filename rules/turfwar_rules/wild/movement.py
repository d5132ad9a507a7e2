"""Where figures may go: setting up, moving, hiding and public transport."""

from turfwar_rules.street.grid import INCH, cells_of, holds, mask_of
from turfwar_rules.street.reach import Reach
from turfwar_rules.street.terrain import walk_from
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.state import Figure, Pace, Scene
from turfwar_rules.wild.terrain import terrain_of


def free_cells(scene: Scene) -> int:
    return scene.setup.board.floor & ~scene.crowd.cells


def setup_cells(scene: Scene, figure: Figure) -> int:
    """More than twice its Move from every enemy or, failing that, as far from them as can be.

    A mission gives each gang its own ground instead.
    """
    board = scene.setup.board
    own, enemy = scene.sides(figure.seat)
    free = board.floor & ~(own | enemy)
    if scene.setup.has_starts:
        ground = scene.setup.staged.start(figure.seat, marked=scene.is_marked(figure))
        return ground & free or walk_from(terrain_of(board.map), ground).nearest(free) or free
    enemies = list(cells_of(enemy))
    for radius in range(2 * INCH * figure.card.move, 0, -1):
        near = 0
        for cell in enemies:
            near |= board.grid.within(cell, radius)
        if cells := free & ~near:
            return cells
    return free


def crosses(figure: Figure, what: str) -> bool:
    for trait in figure.traits:  # noqa: SIM110 - several times quicker than any(), on every move
        if type(trait.power) is tr.Cross and trait.power.over == what:
            return True
    return False


def ground_for(board: Board, figure: Figure) -> int:
    """The cells that a figure could move through if nobody stood in its way."""
    return board.unwalled if crosses(figure, "obstacles") else board.floor


def blocked(scene: Scene, figure: Figure) -> int:
    """The cells where an enemy's trait stops a figure, and from which it cannot run."""
    cells = 0
    for who, _, _ in scene.setup.holders.get(tr.Block, ()):
        other = scene.figures[who]
        if other.seat != figure.seat and other.where == "street":
            cells |= scene.setup.board.around(other.cell)
    return 0 if cells and crosses(figure, "enemies") else cells


def in_contact(scene: Scene, figure: Figure) -> bool:
    return bool(scene.sides(figure.seat)[1] & scene.setup.board.around(figure.cell))


def push_path(scene: Scene, pusher: Figure, cell: int, target: Figure, steps: int) -> list[int]:
    """The cells through which a figure is pushed from `cell`: straight away, until something stops it."""
    board, path = scene.setup.board, [target.cell]
    free = free_cells(scene) | 1 << pusher.cell if pusher.where == "street" else free_cells(scene)
    while len(path) <= steps and holds(free & board.around(path[-1]), path[-1] + target.cell - cell):
        path.append(path[-1] + target.cell - cell)
    return path[1:]


class Routes:
    """Where a figure on the street can end a move."""

    __slots__ = ("_free", "_reach", "_stride", "cells")

    def __init__(self, scene: Scene, figure: Figure, *, unhindered: bool = False) -> None:
        board, crowd = scene.setup.board, scene.crowd
        self._stride = stride = INCH * figure.move
        halts = 0 if unhindered else blocked(scene, figure)
        # Figures stand only on the floor, so `^` takes them out, at a third of the cost of `& ~`.
        passable = ground_for(board, figure)
        if not crosses(figure, "enemies"):
            passable ^= crowd.cells ^ crowd.sides[figure.seat]
        budget = stride if halts and holds(halts, figure.cell) else 2 * stride
        self._reach = Reach(board.grid, figure.cell, budget, passable, board.walls, halts)
        self._free = board.floor ^ crowd.cells
        self.cells = self._reach.cells & self._free

    @property
    def walk(self) -> int:
        return self._reach.within(self._stride) & self._free

    def to(self, cell: int) -> tuple[Pace, tuple[int, ...], int]:
        """The pace, path and length in half-inches of a move to one of `cells`, or to where it stands."""
        halves = self._reach.cost(cell)
        pace: Pace = "run" if halves > self._stride else "walk" if halves else "stay"
        return pace, self._reach.path(cell), halves


def routes(scene: Scene) -> Routes:
    """The active figure's. The listing, the bots and the referee all ask about the same move."""
    crowd, figure = scene.crowd, scene.active
    found: Routes | None = crowd.routes.get(figure.id)
    if found is None:
        found = crowd.routes[figure.id] = Routes(scene, figure)
    return found


def can_move(scene: Scene, figure: Figure) -> bool:
    """Of the active figure. Nearly always a cell beside it is free, which saves the search."""
    beside = scene.setup.board.beside(figure.cell)
    return beside & scene.crowd.cells != beside or bool(routes(scene).cells)


def boards_at(scene: Scene, cell: int) -> bool:
    """Whether the active figure would board by moving to this cell."""
    assert scene.activation
    if not holds(scene.setup.board.stops, cell) or scene.is_marked(scene.active):
        return False
    return cell != scene.active.cell and scene.activation.came_from != "riding"


def hideouts_beside(scene: Scene, cell: int) -> int:
    """The places where the active figure could hide from this cell."""
    assert scene.activation
    board = scene.setup.board
    places = board.around(cell) & board.hideouts
    if not places or scene.activation.came_from == "hidden" or scene.is_marked(scene.active):
        return 0
    if scene.activation.attacked and not scene.active.power(tr.Vanish):
        return 0
    return places & ~mask_of(figure.cell for figure in scene.figures if figure.where == "hidden")


def destinations(board: Board, figure: Figure, stop: int) -> int:
    """The stops at which a figure can get off, having boarded at this one."""
    return board.stops & ~(1 << stop) if figure.power(tr.Transfer) else board.other_stops(stop)


def exits(scene: Scene, figure: Figure) -> int:
    """Where a figure that is hidden or riding may come back on to the street."""
    board, free = scene.setup.board, free_cells(scene)
    if figure.where == "hidden":
        return board.around(figure.cell) & free or board.grid.nearest(figure.cell, free)
    stops = destinations(board, figure, figure.cell)
    cells = stops & free
    for stop in cells_of(stops & ~free):
        cells |= board.grid.nearest(stop, free)
    return cells
