"""Where the objectives meet this game: at the end of a move, of an activation and of a turn."""

from collections.abc import Iterable

from turfwar_rules.street.grid import holds
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.events import MissionEvent
from turfwar_rules.street.missions.parts import Escape, Tag
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Figure, Scene

STREET_POINTS = 10
"""What each rival scores from a gang that stays off the street."""


def emit_all(step: ev.WildStep, events: Iterable[MissionEvent]) -> None:
    for event in events:
        step.emit(event)


def arrival(scene: Scene, cell: int) -> list[MissionEvent]:
    """What the active figure would pick up, deliver or escape by, if it ended its move on this cell."""
    if not scene.progress.loot and Escape not in scene.setup.objective_kinds:
        return []
    # Only boarding counts at a stop, or a rider could deliver just by getting off at it.
    standing_by = holds(scene.setup.board.stops, cell) and not movement.boards_at(scene, cell)
    if standing_by and not scene.is_marked(scene.active):
        return []
    return scoring.arrived(scene.contest, scene.active, cell)


def walls_to_tag(scene: Scene, figure: Figure, cell: int) -> list[int]:
    """What a figure would tag by finishing on this cell with no attack. An enemy in contact prevents it."""
    if Tag not in scene.setup.objective_kinds or scene.sides(figure.seat)[1] & scene.setup.board.around(cell):
        return []
    return scoring.walls_from(scene.contest, figure.seat, cell)


def score_turn(step: ev.WildStep) -> None:
    scene = step.state.scene
    if scene.setup.has_objectives:
        emit_all(step, scoring.turn_ended(scene.contest))
    present = tuple(sorted({figure.seat for figure in scene.on_street()}))
    for seat in scene.seats:
        if seat not in present and seat not in scene.eliminated:
            again = (seat, scene.turn - 1) in scene.absences
            step.emit(ev.StayedAway(seat, present if again else (), STREET_POINTS))


def departure(scene: Scene, figure: Figure, by: int | None) -> list[MissionEvent]:
    """What follows if a figure is now taken out by a seat, or withdrawn."""
    return scoring.fell(scene.contest, figure, by) if scene.setup.has_objectives else []


def check_gang_left(step: ev.WildStep, seat: int) -> None:
    if all(figure.where == "out" for figure in step.state.scene.gang(seat)):
        step.emit(ev.Eliminated(seat))
