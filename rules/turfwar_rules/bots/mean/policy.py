"""`normal`: whatever looks best for this one activation, by rule of thumb."""

from random import Random

from turfwar_rules.bots.mean.ground import way_to
from turfwar_rules.bots.mean.plans import Options
from turfwar_rules.bots.mean.worth import gain, might
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import combat, control, flow
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Figure, Perk, Scene, View
from turfwar_rules.street.grid import INCH, cells_of


def normal(view: View, rng: Random) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    match scene.pending.question:
        case "actions" if scene.active.prone:
            return do.StandUp()
        case "actions":
            options = Options(scene)
            return options.next_command(options.plans()[0])
        case "activating":
            return do.Activate(min(scene.yet_to_act(), key=lambda figure: precedence(scene, figure)).id)
        case "command":
            return control.sensible_assignment(scene)[0]
        case "weapons":
            return _weapon(scene, scene.perks[0])
        case "knockback":
            return do.KnockBack() if _better_apart(scene, scene.perks[0]) else do.Pass()
    return do.Place(_placement(scene, scene.pending.seat, rng))


def precedence(scene: Scene, figure: Figure) -> tuple[bool, int, int]:
    """Those already in a melee go last, and the strong after the weak, who may outnumber their targets."""
    return bool(Surroundings(scene, figure).foes), figure.actions, might(figure)


def _weapon(scene: Scene, perk: Perk) -> do.Command:
    if scene.figures[perk.winner].weapon in ("Club", "Blade"):
        return do.UseWeapon(perk.loser)
    attacks = [combat.follow_up(scene, perk, target) for target in combat.weapon_targets(scene, perk)]
    best = max(attacks, key=lambda attack: gain(scene, attack))
    return do.UseWeapon(best.defender) if gain(scene, best) > 0 else do.Pass()


def _better_apart(scene: Scene, perk: Perk) -> bool:
    """A loser is kept at hand to be finished, unless it is the stronger or helps to outnumber."""
    winner, loser = scene.figures[perk.winner], scene.figures[perk.loser]
    return might(loser) > might(winner) or len(Surroundings(scene, winner).foes) > 1


def _placement(scene: Scene, seat: int, rng: Random) -> int:
    """At the front of the zone, and close to the first figure placed."""
    board, gang = scene.setup.board, scene.gang(seat)
    rivals = sum(scene.setup.zone(other) for other in scene.seats if other != seat)
    way = way_to(board, scene.setup.home(seat) or rivals)
    cells = flow.deployment_cells(scene, seat)
    if gang:
        cells = cells & board.grid.within(gang[0].cell, 4 * INCH) or cells
    return min(cells_of(cells), key=lambda cell: way.runs(cell) + rng.random() / 100)
