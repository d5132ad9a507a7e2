"""Where the mission sends a figure when it has nothing better to do."""

from typing import Literal, NamedTuple

from turfwar_rules.bots.mean.ground import Way, strongholds, way_to
from turfwar_rules.bots.mean.worth import might, turns_left
from turfwar_rules.mean import missions
from turfwar_rules.mean.movement import RUN
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import INCH, cells_of, mask_of

HUNTING = 0.5
PAINTING = 1.2
HOMING = 0.5
HIDING = 0.8
DETOUR = 2 * INCH
"""How much further a figure goes for an enemy that is weaker by one."""


class Errand(NamedTuple):
    way: Way
    urge: float
    """What each action's worth of ground gained is worth."""
    goal: Literal["home", "wall", "shelter"] | int
    """Or the figure that it is after."""


def errand_of(scene: Scene, figure: Figure) -> Errand:
    board = scene.setup.board
    if home := scene.setup.home(figure.seat):
        way = way_to(board, home)
        # A figure can count on one action a turn, and no more.
        late = way.runs(figure.cell) + 1 >= turns_left(scene)
        return Errand(way, missions.home_points(figure) if late else HOMING, "home")
    if (wall := _wall_for(scene, figure)) is not None:
        return Errand(way_to(board, board.tagging_cells(wall)), PAINTING, "wall")
    enemies = scene.enemies(figure.seat)
    if not enemies:
        return Errand(way_to(board, 1 << figure.cell), 0.0, "shelter")
    if (refuge := _refuge_for(scene, figure)) is not None:
        return Errand(way_to(board, 1 << refuge), HIDING, "shelter")
    quarry = min(
        enemies, key=lambda enemy: board.grid.distance(figure.cell, enemy.cell) + DETOUR * might(enemy)
    )
    return Errand(way_to(board, 1 << quarry.cell), HUNTING, quarry.id)


def _refuge_for(scene: Scene, figure: Figure) -> int | None:
    """A figure too badly hurt to face anyone left makes for a door, window or ladder that it can hold."""
    strength = figure.rank.combat_rating - figure.wounds
    if figure.wounds < 2 or any(might(enemy) < strength for enemy in scene.enemies(figure.seat)):
        return None
    board = scene.setup.board
    free = strongholds(board) & ~mask_of(other.cell for other in scene.on_street() if other.id != figure.id)
    return way_to(board, 1 << figure.cell).nearest(free) if free else None


def _wall_for(scene: Scene, figure: Figure) -> int | None:
    """Walls are shared out, the nearest first, with the strong kept back for fighting."""
    if scene.setup.mission != "tagging":
        return None
    board = scene.setup.board
    walls = [wall for wall in cells_of(board.tag_walls) if scene.tagger(wall) != figure.seat]
    trips = sorted(
        (board.grid.distance(painter.cell, wall) + INCH * might(painter), painter.id, wall)
        for painter in scene.gang(figure.seat)
        for wall in walls
        if board.grid.distance(painter.cell, wall) < 2 * RUN * turns_left(scene)
    )
    while trips:
        _, painter, wall = trips[0]
        if painter == figure.id:
            return wall
        trips = [trip for trip in trips if trip[1] != painter and trip[2] != wall]
    return None
