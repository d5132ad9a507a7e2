"""What a player sees at a glance: how far figures reach across the terrain, whoever is in the way."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from turfwar_rules.street.grid import INCH, cells_of, holds
from turfwar_rules.street.reach import Reach
from turfwar_rules.street.sight import seen_by_any
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.state import Figure, Scene


@lru_cache(maxsize=8192)
def strides_of(board: Board, cell: int, move: int, passable: int, halts: int = 0) -> tuple[int, int, int]:
    budget = INCH * move if holds(halts, cell) else 2 * INCH * move
    reach = Reach(board.grid, cell, budget, passable, board.walls, halts)
    run = reach.cells & board.floor
    return reach.within(INCH * move) & run, run, board.grid.touching(run, board.walls)


def strides(board: Board, figure: Figure, cell: int) -> tuple[int, int, int]:
    """From a cell: where a figure can walk to, where it can run to, and what it can charge."""
    return strides_of(board, cell, figure.move, movement.ground_for(board, figure))


def charge(board: Board, figure: Figure, cell: int) -> int:
    return strides(board, figure, cell)[2]


def hindered_charge(scene: Scene, figure: Figure) -> int:
    """What a figure can charge from where it stands, past any enemy whose trait stops it."""
    board = scene.setup.board
    _, run, reach = strides(board, figure, figure.cell)
    if halts := movement.blocked(scene, figure) & run:
        return strides_of(board, figure.cell, figure.move, movement.ground_for(board, figure), halts)[2]
    return reach


@lru_cache(maxsize=8192)
def _in_range(board: Board, cell: int, halves: int) -> int:
    return (seen_by_any(board.grid, 1 << cell, halves, board.walls) | 1 << cell) & board.floor


def throwing_at(board: Board, thrower: Figure, target: Figure) -> int:
    """The cells from which one figure has another in range and in sight."""
    return _in_range(board, target.cell, combat.throw_range(thrower, target))


def spread(board: Board, cells: int) -> Iterator[int]:
    """A set of cells, and then that set grown by about an inch at a time until it fills the street."""
    stride, floor, diagonal = board.grid.stride, board.floor, False
    while True:
        yield cells
        if not floor & ~cells or not cells:
            return
        across, down = (cells << 1 | cells >> 1) & floor, (cells << stride | cells >> stride) & floor
        grown = cells | across | down
        if diagonal:
            grown |= (across << stride | across >> stride | down << 1 | down >> 1) & floor
        if grown == cells:
            return
        cells, diagonal = grown, not diagonal


def closest(board: Board, sources: int, cells: int, most: int) -> list[int]:
    """Some cells or, if there are more than `most`, as many as that from the side nearest to `sources`."""
    if cells.bit_count() > most:
        cells = next(
            (cells & near for near in spread(board, sources) if (cells & near).bit_count() >= most), cells
        )
    return list(islice(cells_of(cells), most))


def first(cells: int) -> int:
    return (cells & -cells).bit_length() - 1


def quarry(scene: Scene, seat: int) -> int:
    """The cells of a seat's enemies or, with none on the street, those where they will come back to it."""
    board, cells = scene.setup.board, scene.sides(seat)[1]
    if cells:
        return cells
    for figure in scene.figures:
        if figure.seat != seat:
            cells |= whereabouts(scene, figure)
    return cells & board.floor


def whereabouts(scene: Scene, figure: Figure) -> int:
    return starts(scene.setup.board, figure)


def starts(board: Board, figure: Figure) -> int:
    """The cells from which a figure may begin its next activation."""
    match figure.where:
        case "street":
            return 1 << figure.cell
        case "hidden":
            return board.around(figure.cell)
        case "riding":
            return movement.destinations(board, figure, figure.cell)
    return 0
