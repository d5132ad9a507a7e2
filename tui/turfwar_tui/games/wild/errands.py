"""The moves that serve a mission, for Tab to visit."""

from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_rules.street.missions.events import GotHome
from turfwar_rules.street.missions.lures import Lure, lures
from turfwar_rules.street.terrain import walk_from
from turfwar_rules.wild import missions, movement
from turfwar_rules.wild.state import Scene
from turfwar_rules.wild.terrain import terrain_of

_OWN = ("deliver", "escape")
"""The objectives that nobody else can do for the figure."""


class Errand(NamedTuple):
    cell: int
    purpose: str
    """Such as "towards the boombox". Empty for a deed: picking up, delivering, getting away or tagging."""
    pressing: bool
    """Whether it is offered before any attack."""


def errands(scene: Scene, stands: int, rides: int) -> Iterator[Errand]:
    """For each objective, the nearest first. The active figure can end on `stands`, or board at `rides`."""
    if not scene.setup.has_objectives:
        return
    figure, board = scene.active, scene.setup.board
    walks = {lure: walk_from(terrain_of(board.map), lure.cells) for lure in lures(scene.contest, figure)}

    def nearest(cells: int) -> int:
        return next(cells_of(board.grid.nearest(figure.cell, cells)))

    def urgency(lure: Lure) -> tuple[bool, int, int]:
        return lure.kind not in _OWN, max(lure.opens, scene.turn), walks[lure].to(1 << figure.cell)

    for lure in sorted(walks, key=urgency):
        walk, pressing = walks[lure], lure.kind in _OWN
        name = scene.on_street(lure.cells)[0].name if lure.kind == "hunt" else lure.name
        if deeds := mask_of(
            cell for cell in cells_of(lure.cells & (stands | rides)) if _does(scene, lure, cell)
        ):
            yield Errand(nearest(deeds), "", pressing=True)
        elif cells := walk.nearest(stands):
            by_ride = {stop: walk.to(movement.destinations(board, figure, stop)) for stop in cells_of(rides)}
            stop = min(by_ride, key=by_ride.__getitem__, default=None)
            if stop is not None and by_ride[stop] < walk.to(cells):
                yield Errand(stop, f"towards {name}", pressing)
            there = lure.kind == "hold" and cells & lure.cells
            yield Errand(nearest(cells), f"{'to hold' if there else 'towards'} {name}", pressing)


def _does(scene: Scene, lure: Lure, cell: int) -> bool:
    if lure.kind == "tag":
        return not movement.boards_at(scene, cell) and bool(missions.walls_to_tag(scene, scene.active, cell))
    return lure.kind != "hold" and bool(missions.arrival(scene, cell))


def would_tag(scene: Scene) -> bool:
    """Whether the active figure, which has moved, would tag a wall by finishing now."""
    assert scene.activation
    return not scene.activation.attacked and bool(
        missions.walls_to_tag(scene, scene.active, scene.active.cell)
    )


def leaves(scene: Scene, cell: int) -> bool:
    """Whether the active figure would get away by ending its move here."""
    return any(isinstance(event, GotHome) for event in missions.arrival(scene, cell))


def serves(scene: Scene, cell: int) -> bool:
    """Whether standing on a cell would pick something up, or help to hold a place this turn."""
    if not scene.setup.has_objectives:
        return False
    places = [lure for lure in lures(scene.contest, scene.active) if lure.kind == "hold"]
    held = any(lure.opens <= scene.turn and holds(lure.cells, cell) for lure in places)
    return held or bool(missions.arrival(scene, cell))
