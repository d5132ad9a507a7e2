"""How far it is to a goal on foot: round walls, through doors, over fences and up ladders."""

from bisect import bisect_left
from collections import defaultdict
from functools import lru_cache

from turfwar_rules.mean.board import Board
from turfwar_rules.mean.movement import RUN, run_of
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import INCH, Grid, cells_of, holds, mask_of
from turfwar_rules.street.spread import spread

BAND = 3 * INCH
"""The least length that straight and diagonal steps both divide."""
BANDS_A_RUN = RUN // BAND
DELAY = {"door": 2, "window": 4, "obstacle": 4, "ladder": 7}
"""In bands: the actions that a crossing takes, and the part of a run that is lost by stopping at it."""


def closest(grid: Grid, cell: int, among: int) -> int:
    """One cell of a set, as near as any to this one in a straight line."""
    return min(cells_of(among), key=lambda other: grid.distance(cell, other))


class Way:
    """Bands of cells, ever further from a goal. Figures are ignored, and doors taken to be closed."""

    def __init__(self, board: Board, goal: int) -> None:
        self._grid = board.grid
        cells = list(cells_of(goal))
        self.aim = cells[len(cells) // 2]
        self._bands = [goal]
        self.runs = lru_cache(maxsize=128)(self._runs)
        arriving: defaultdict[int, int] = defaultdict(int)
        fresh = reached = goal
        while fresh or arriving:
            for start in cells_of(fresh & board.thresholds):
                for crossing in board.crossings[start]:
                    band = len(self._bands) - 1 + DELAY[crossing.barrier]
                    arriving[band] |= 1 << crossing.end
                    if crossing.barrier == "door":
                        arriving[band - 1] |= 1 << crossing.over
            onward = arriving.pop(len(self._bands), 0)
            for starts in (fresh & board.roofs, fresh & ~board.roofs):
                if starts:
                    floor, solid = board.footing(starts.bit_length() - 1, 0)
                    onward |= spread(board.grid, starts, BAND, floor, solid)
            fresh = onward & ~reached
            reached |= fresh
            self._bands.append(reached)

    def _band(self, cells: int) -> int:
        return bisect_left(self._bands, True, key=lambda band: bool(band & cells))

    def _runs(self, cell: int) -> float:
        """About how many actions it takes from a cell."""
        return self._band(1 << cell) / BANDS_A_RUN + self._grid.distance(cell, self.aim) / (20 * RUN)

    def best_band(self, among: int) -> int:
        """The cells of a set that are best placed."""
        band = self._band(among)
        return among & self._bands[band] if band < len(self._bands) else among

    def nearest(self, among: int) -> int:
        return closest(self._grid, self.aim, self.best_band(among))


@lru_cache(maxsize=1024)
def way_to(board: Board, goal: int) -> Way:
    return Way(board, goal)


def facing(cells: int, start: int) -> int:
    """The end of a set that faces a cell, in reading order."""
    last = cells.bit_length() - 1
    return last if last <= start else (cells & -cells).bit_length() - 1


def runs_from(scene: Scene, figure: Figure) -> tuple[int, ...]:
    """The cells within no, one, two and three actions, were nobody in the way."""
    traits = figure.traits
    return _runs(scene.setup.board, scene.opened, figure.cell, run_of(figure), traits.vaults, traits.climbs)


@lru_cache(maxsize=8192)
def _runs(board: Board, opened: int, cell: int, run: int, vaults: bool, climbs: bool) -> tuple[int, ...]:
    layers = [0, 1 << cell]
    for _ in range(3):
        cells = last = layers[-1]
        for starts in (last & board.roofs, last & ~board.roofs):
            if starts:
                cells |= spread(
                    board.grid, starts, run, *board.footing(starts.bit_length() - 1, opened, vaults)
                )
        for start in cells_of(last & board.thresholds):
            for crossing in board.crossings[start]:
                if crossing.barrier != "ladder" or climbs or holds(layers[-2], start):
                    cells |= 1 << crossing.end
        layers.append(cells & ~board.hurdles)
    return tuple(layers[1:])


def screened_run(scene: Scene, figure: Figure, halts: int) -> int:
    """The cells within one run that must stop at any of `halts`."""
    return _screened(
        scene.setup.board, scene.opened, figure.cell, run_of(figure), figure.traits.vaults, halts
    )


@lru_cache(maxsize=16384)
def _screened(board: Board, opened: int, cell: int, run: int, vaults: bool, halts: int) -> int:
    return spread(board.grid, 1 << cell, run, *board.footing(cell, opened, vaults), halts) & ~board.hurdles


@lru_cache(maxsize=64)
def strongholds(board: Board) -> int:
    """The cells just inside a door or window, and at the top of a ladder."""
    crossings = (crossing for ways in board.crossings.values() for crossing in ways)
    return mask_of(way.end for way in crossings if board.level(way.start) == "street" != board.level(way.end))
