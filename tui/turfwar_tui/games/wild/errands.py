"""The moves that serve a mission, for Tab to visit."""

from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules.bots.wild.goals import dead_ends, timely_lures
from turfwar_rules.street.grid import cells_of, holds, inches, mask_of
from turfwar_rules.street.missions.events import GotHome
from turfwar_rules.street.missions.lures import Lure, lures
from turfwar_rules.street.terrain import FAR, walk_from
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
    figure, board = scene.active, scene.setup.board
    walks = {lure: walk_from(terrain_of(board.map), lure.cells) for lure in _shown(scene)}

    def nearest(cells: int) -> int:
        return next(cells_of(board.grid.nearest(figure.cell, cells)))

    if scene.is_marked(figure) and not walks and (enemies := scene.sides(figure.seat)[1]):
        rings = walk_from(terrain_of(board.map), enemies).rings
        furthest = next((ring & stands for ring in reversed(rings) if ring & stands), stands)
        yield Errand(nearest(furthest), "and keep well away", pressing=False)
    for lure in sorted(walks, key=lambda lure: _urgency(scene, lure, 1 << figure.cell)):
        walk, pressing, name = walks[lure], lure.kind in _OWN, _name(scene, lure)
        if deeds := mask_of(
            cell for cell in cells_of(lure.cells & (stands | rides)) if _does(scene, lure, cell)
        ):
            yield Errand(nearest(deeds), "", pressing=True)
        elif cells := walk.nearest(stands & ~dead_ends(scene, figure, lure)):
            last_chance = lure.closes <= scene.turn
            if last_chance and lure.kind != "hunt" and not cells & lure.cells:
                continue
            by_ride = {stop: walk.to(movement.destinations(board, figure, stop)) for stop in cells_of(rides)}
            stop = min(by_ride, key=by_ride.__getitem__, default=None)
            if stop is not None and not last_chance and by_ride[stop] < walk.to(cells):
                yield Errand(stop, f"towards {name}", pressing)
            purpose = f"towards {name}"
            if lure.kind == "hold" and cells & lure.cells:
                purpose = f"to hold {name}" + (f" on turn {lure.opens}" if lure.opens > scene.turn else "")
            yield Errand(nearest(cells), purpose, pressing)


def exits(scene: Scene) -> list[tuple[int, str]]:
    """The active figure's ways back to the street: those nearest to its errand first, or else to the enemy.

    Each comes with how far it leaves to go, if there is an errand.
    """
    figure, terrain = scene.active, terrain_of(scene.setup.map)
    cells = movement.exits(scene, figure)
    lure = min(_shown(scene), key=lambda lure: _urgency(scene, lure, cells), default=None)
    walk = walk_from(terrain, lure.cells if lure else scene.sides(figure.seat)[1])

    def note(halves: int) -> str:
        if lure is None or halves == FAR:
            return ""
        name = "a drop-off" if lure.kind == "deliver" else _name(scene, lure)
        return f"{inches(halves)} from {name}" if halves else f"at {name}"

    return [
        (cell, note(halves))
        for halves, cell in sorted((walk.to(1 << cell), cell) for cell in cells_of(cells))
    ]


def _shown(scene: Scene) -> list[Lure]:
    """The active figure's lures that the map shows, and any marked friend to stand by."""
    if not scene.setup.has_objectives:
        return []
    figure = scene.active
    found = [lure for lure in timely_lures(scene, figure) if lure.points]
    coming = min((lure.opens for lure in found if lure.kind == "hold" and lure.opens > scene.turn), default=0)
    found = [lure for lure in found if lure.kind != "hold" or lure.opens <= max(coming, scene.turn)]
    wards = [friend for friend in scene.on_street(scene.sides(figure.seat)[0]) if scene.is_marked(friend)]
    if found or scene.is_marked(figure):
        return found
    return [Lure("hunt", ward.name, 1 << ward.cell, 0, 1, scene.setup.turns) for ward in wards]


def _urgency(scene: Scene, lure: Lure, start: int) -> tuple[bool, int, int]:
    walk = walk_from(terrain_of(scene.setup.map), lure.cells)
    return lure.kind not in _OWN, max(lure.opens, scene.turn), walk.to(start)


def _name(scene: Scene, lure: Lure) -> str:
    """Of where it leads, for the active figure where it stands."""
    if lure.kind == "deliver":
        nearest = walk_from(terrain_of(scene.setup.map), 1 << scene.active.cell).nearest(lure.cells)
        drop_offs = (place for place in scene.setup.staged.places if place.mask & lure.cells == place.mask)
        return next((place.name for place in drop_offs if place.mask & nearest), "a drop-off")
    return scene.on_street(lure.cells)[0].name if lure.kind == "hunt" else lure.name


def is_needed(scene: Scene) -> bool:
    """Whether the active figure is marked, or carries loot."""
    return scene.is_marked(scene.active) or scene.progress.carried_by(scene.active.id) is not None


def _does(scene: Scene, lure: Lure, cell: int) -> bool:
    if lure.kind == "tag":
        return not movement.boards_at(scene, cell) and bool(missions.walls_to_tag(scene, scene.active, cell))
    return lure.kind not in ("hold", "hunt") and bool(missions.arrival(scene, cell))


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
