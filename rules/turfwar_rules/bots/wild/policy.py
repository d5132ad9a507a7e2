"""`normal`: whatever looks best for this one activation, by rule of thumb."""

from random import Random

from msgspec.structs import replace

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild import ground, placing, timing
from turfwar_rules.bots.wild.plans import Plan, Planner
from turfwar_rules.core.game import Decision, with_item
from turfwar_rules.street.grid import holds
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import Scene, View

MOST_EXITS = 8


def normal(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    seat = scene.pending.seat
    match scene.pending.question:
        case "moving" | "attacking":
            return next_step(scene, Planner(scene, style).best())
        case "activating":
            return do.Activate(_first_to_act(scene, seat))
        case "hiding" | "transit":
            exits = _likely_exits(scene, seat)
            return do.Emerge(max(exits, key=lambda cell: Planner(emerged(scene, cell), style).best().value))
        case "setup":
            return do.Place(placing.placement(scene, rng))
        case "events":
            return timing.event_to_add(scene, seat)
    return timing.event_to_play(scene, seat)


def next_step(scene: Scene, plan: Plan) -> do.Command:
    """The command that carries a plan on."""
    assert scene.activation
    if scene.activation.pace:
        return plan.finish
    return do.Stay() if plan.cell == scene.active.cell else do.Move(plan.cell)


def emerged(scene: Scene, cell: int) -> Scene:
    figure = replace(scene.active, where="street", cell=cell)
    return replace(scene, figures=with_item(scene.figures, figure.id, figure))


def _likely_exits(scene: Scene, seat: int) -> list[int]:
    """The ways back to the street or, on a map with a great many stops, those nearest to the enemy."""
    exits = movement.exits(scene, scene.active)
    return ground.closest(scene.setup.board, ground.quarry(scene, seat), exits, MOST_EXITS)


def _first_to_act(scene: Scene, seat: int) -> int:
    """Those in contact go last: they give support where they stand, and by then may get some."""
    board = scene.setup.board
    contact = board.grid.touching(scene.sides(seat)[1], board.walls)
    return min(scene.queue, key=lambda figure: holds(contact, scene.figures[figure].cell))
