"""`normal`: whatever looks best for this one activation, by rule of thumb."""

from random import Random

from turfwar_rules.bots.mean import perks
from turfwar_rules.bots.mean.ground import way_to
from turfwar_rules.bots.mean.plans import Options
from turfwar_rules.bots.mean.worth import is_wanted, might
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import control, flow
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Figure, Scene, View
from turfwar_rules.street.grid import INCH, cells_of, holds
from turfwar_rules.street.missions.lures import lures


def normal(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    match scene.pending.question:
        case "actions" if scene.active.prone:
            return do.StandUp()
        case "actions":
            options = Options(scene, style)
            return options.next_command(options.best())
        case "activating":
            return do.Activate(min(scene.yet_to_act(), key=lambda figure: precedence(scene, figure)).id)
        case "command":
            return control.sensible_assignment(scene)[0]
        case "weapons" | "knockback":
            return perks.answer(scene, scene.perks[0])
    return do.Place(_placement(scene, scene.pending.seat, rng))


def precedence(scene: Scene, figure: Figure) -> tuple[bool, int, int]:
    """Those already in a melee go last, and the strong after the weak, who may outnumber their targets."""
    return bool(Surroundings(scene, figure).foes), figure.actions, might(figure)


def _placement(scene: Scene, seat: int, rng: Random) -> int:
    """Facing the objectives or else the enemy, and close to the first figure placed."""
    board, cells = scene.setup.board, flow.deployment_cells(scene, seat)
    gang = [figure for figure in scene.gang(seat) if holds(scene.setup.staged.start(seat), figure.cell)]
    figure, goal = scene.yet_to_deploy()[0], 0
    for lure in lures(scene.contest, figure):
        goal |= 0 if lure.cells & cells else lure.cells
    rivals = sum(scene.setup.zone(other) for other in scene.seats if other != seat)
    way = way_to(board, goal or rivals)
    if is_wanted(scene, figure) and not goal:
        return max(cells_of(cells), key=lambda cell: way.runs(cell) + rng.random() / 100)
    if gang:
        cells = cells & board.grid.within(gang[0].cell, 4 * INCH) or cells
    return min(cells_of(cells), key=lambda cell: way.runs(cell) + rng.random() / 100)
