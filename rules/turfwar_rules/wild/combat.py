"""Fighting and throwing: who may be attacked, with what modifiers, and what comes of it."""

from msgspec.structs import replace

from turfwar_rules.core.errors import Refusal
from turfwar_rules.street.grid import INCH, inches
from turfwar_rules.street.sight import sees
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.odds import SIDES, roll_exploding, wound_chance
from turfwar_rules.wild.state import Attack, Figure, Modifier, Pace, Roll, Scene

MAX_SUPPORT = 2
MOVED = Modifier("moved", -1)
STRAYS_ON = 6


def attacks_from(scene: Scene, attacker: Figure, cell: int, pace: Pace) -> list[Attack]:
    """Every attack open to a figure that has come to `cell` at this pace. Previews and referee share it."""
    board = scene.setup.board
    _, enemy = scene.sides(attacker.seat)
    if touching := enemy & board.around(cell):
        return [_fight(scene, attacker, defender) for defender in scene.on_street(touching)]
    if pace == "run" or not (in_range := enemy & board.grid.within(cell, INCH * attacker.move)):
        return []
    throw = Roll((*attacker.modifiers("throw"), MOVED) if pace == "walk" else attacker.modifiers("throw"))
    return [
        Attack("throw", attacker.id, defender.id, throw, Roll(defender.modifiers("dodge")))
        for defender in scene.on_street(in_range)
        if sees(board.grid, cell, defender.cell, board.walls)
    ]


def open_attacks(scene: Scene) -> list[Attack]:
    """The attacks open to the active figure, which has had its move."""
    assert scene.activation
    assert scene.activation.pace
    figure = scene.active
    return attacks_from(scene, figure, figure.cell, scene.activation.pace)


def _fight(scene: Scene, attacker: Figure, defender: Figure) -> Attack:
    helpers = sum(
        other.seat == attacker.seat
        and other.id != attacker.id
        and other.card.faction == attacker.card.faction
        for other in bystanders(scene, defender)
    )
    support = (Modifier("support", min(helpers, MAX_SUPPORT)),) if helpers else ()
    fight = Roll(attacker.modifiers("fight") + support)
    return Attack("fight", attacker.id, defender.id, fight, Roll(defender.modifiers("dodge")))


def bystanders(scene: Scene, defender: Figure) -> list[Figure]:
    return scene.on_street(scene.setup.board.around(defender.cell))


def chance(attack: Attack) -> float:
    """The chance that an attack wounds, before its dice."""
    return wound_chance(attack.attack.bonus - attack.dodge.bonus)


def why_not(scene: Scene, kind: str, target: int) -> Refusal:
    """The rule that keeps the active figure from making an attack that is not open to it."""
    assert scene.activation
    attacker, board = scene.active, scene.setup.board
    if target not in range(len(scene.figures)) or scene.figures[target].seat == attacker.seat:
        return Refusal("attacking", "Only an enemy can be attacked.")
    defender = scene.figures[target]
    if defender.where == "hidden":
        return Refusal("hiding", f"{defender.name} is hiding, and cannot be attacked.")
    if defender.where != "street":
        return Refusal("attacking", f"{defender.name} is not on the street.")
    if kind == "fight":
        return Refusal("fighting", f"A fight needs base contact with {defender.name}.")
    if scene.sides(attacker.seat)[1] & board.around(attacker.cell):
        return Refusal("throwing", "A figure in contact with an enemy cannot throw.")
    if scene.activation.pace == "run":
        return Refusal("throwing", "A figure that ran cannot throw.")
    if (distance := board.grid.distance(attacker.cell, defender.cell)) > INCH * attacker.move:
        return Refusal(
            "throwing", f'{defender.name} is {inches(distance)} away; a throw carries {attacker.move}".'
        )
    return Refusal("sight", f"{defender.name} is out of sight.")


def rolled(step: ev.WildStep, roll: Roll) -> Roll:
    return Roll(roll.modifiers, roll_exploding(step.dice))


def roll_attack(step: ev.WildStep, attack: Attack) -> None:
    step.emit(
        ev.AttackRolled(replace(attack, attack=rolled(step, attack.attack), dodge=rolled(step, attack.dodge)))
    )


def resolve_attack(step: ev.WildStep, attack: Attack) -> None:
    figures = step.state.scene.figures
    attacker, defender, wounds = figures[attack.attacker], figures[attack.defender], attack.wounds
    step.emit(ev.AttackResolved(attack, wounds))
    if wounds:
        wound(step, defender, wounds, attacker.seat, attacker.id)
    elif attack.kind == "throw":
        _stray(step, attacker, defender, attack.attack)
    step.emit(ev.ActivationEnded(attacker.id))


def _stray(step: ev.WildStep, thrower: Figure, target: Figure, throw: Roll) -> None:
    near = bystanders(step.state.scene, target)
    if not near:
        return
    face = step.dice.roll(SIDES)
    victim = step.dice.pick(near) if face >= STRAYS_ON else None
    step.emit(ev.StrayRolled(face, victim.id if victim else None))
    if victim:
        dodge(step, victim, throw, thrower.seat, thrower.id)


def dodge(step: ev.WildStep, figure: Figure, attack: Roll, seat: int, by: int | None) -> None:
    """A figure dodges a total that is already rolled, and is wounded only if it comes in lower."""
    roll = rolled(step, Roll(figure.modifiers("dodge")))
    hit = roll.total < attack.total
    step.emit(ev.Dodged(figure.id, attack, roll, hit))
    if hit:
        wound(step, figure, 1, seat, by)


def wound(step: ev.WildStep, figure: Figure, wounds: int, seat: int, by: int | None) -> None:
    if figure.wounds > wounds:
        step.emit(ev.Wounded(figure.id, figure.wounds - wounds))
        return
    step.emit(ev.TakenOut(figure.id, seat, 0 if seat == figure.seat else figure.worth, by))
    if all(other.where == "out" for other in step.state.scene.figures if other.seat == figure.seat):
        step.emit(ev.Eliminated(figure.seat))
