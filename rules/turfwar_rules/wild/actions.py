"""What the active figure does besides attacking: its move, hiding, and finishing."""

from turfwar_rules.street.missions import scoring
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import mending, missions, movement
from turfwar_rules.wild.state import Pace


def move(step: ev.WildStep, pace: Pace, path: tuple[int, ...], halves: int) -> None:
    """Staying is a move too, by a path of one cell."""
    scene, cell = step.state.scene, path[-1]
    figure = scene.active
    step.emit(ev.Moved(figure.id, pace, path, halves))
    if scene.setup.has_objectives:
        missions.emit_all(step, missions.arrival(scene, cell))
    if step.state.scene.active.escaped:
        step.emit(ev.ActivationEnded(figure.id))
        missions.check_gang_left(step, figure.seat)
    elif movement.boards_at(scene, cell):
        step.emit(ev.Boarded(figure.id, cell))
        step.emit(ev.ActivationEnded(figure.id))


def stay(step: ev.WildStep) -> None:
    move(step, "stay", (step.state.scene.active.cell,), 0)


def hide(step: ev.WildStep, place: int) -> None:
    scene = step.state.scene
    missions.emit_all(step, scoring.dropped(scene.contest, scene.active))
    step.emit(ev.Hid(scene.active.id, place))
    step.emit(ev.ActivationEnded(scene.active.id))


def finish(step: ev.WildStep) -> None:
    """A figure that has not attacked has its hands free to tag a wall, and to heal a friend if it can."""
    scene = step.state.scene
    assert scene.activation
    figure = scene.active
    if not scene.activation.attacked:
        for wall in missions.walls_to_tag(scene, figure, figure.cell):
            step.emit(scoring.tagged(step.state.scene.contest, figure, wall))
        mending.mend(step, figure)
    step.emit(ev.ActivationEnded(figure.id))
