"""The dice of an attack, and what comes of them: wounds, strays, and what traits add."""

from msgspec.structs import replace

from turfwar_rules.street.missions import scoring
from turfwar_rules.wild import combat, missions, movement
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.odds import SIDES, roll_exploding
from turfwar_rules.wild.state import Attack, Figure, Roll


def rolled(step: ev.WildStep, roll: Roll) -> Roll:
    return Roll(roll.modifiers, roll_exploding(step.dice))


def with_dice(step: ev.WildStep, attack: Attack) -> Attack:
    return replace(attack, attack=rolled(step, attack.attack), dodge=rolled(step, attack.dodge))


def roll_attack(step: ev.WildStep, attack: Attack) -> None:
    step.emit(ev.AttackRolled(with_dice(step, attack)))


def resolve_attack(step: ev.WildStep, attack: Attack) -> None:
    """Ends the activation too, unless a trait leaves the attacker something more to do."""
    scene = step.state.scene
    assert scene.activation
    attacker, defender, wounds = scene.figures[attack.attacker], scene.figures[attack.defender], attack.wounds
    step.emit(ev.AttackResolved(attack, wounds))
    if wounds:
        if attack.kind == "fight" and scene.progress.loot:
            missions.emit_all(step, scoring.wounded(scene.contest, defender, attacker))
        wound(step, defender, wounds, attacker.seat, attacker.id)
    elif attack.kind == "throw":
        _stray(step, attacker, defender, attack.attack)
    else:
        _counter(step, attack)
    if attack.kind == "fight":
        _press_on(step, step.state.scene.figures[defender.id], first=not scene.activation.attacked)
    scene = step.state.scene
    assert scene.activation
    standing = scene.active.where == "street"
    if not standing or not (scene.activation.follow_up or movement.hideouts_beside(scene, attacker.cell)):
        step.emit(ev.ActivationEnded(attacker.id))


def _counter(step: ev.WildStep, attack: Attack) -> None:
    scene = step.state.scene
    if combat.is_countered(scene, attack):
        defender = scene.figures[attack.defender]
        step.emit(ev.Countered(defender.id, defender.trait_name(tr.Counter), attack.attacker))
        wound(step, scene.active, 1, defender.seat, defender.id)


def _press_on(step: ev.WildStep, defender: Figure, *, first: bool) -> None:
    """After a fight: the defender is shoved if it still stands, and followed up if it does not."""
    scene = step.state.scene
    attacker = scene.active
    if attacker.where != "street":
        return
    if defender.where == "street":
        shove = attacker.power(tr.Shove)
        if shove and (path := movement.push_path(scene, attacker, attacker.cell, defender, shove.inches)):
            step.emit(ev.Shoved(attacker.id, attacker.trait_name(tr.Shove), defender.id, path[-1]))
    elif first and attacker.power(tr.FollowUp) and movement.in_contact(scene, attacker):
        step.emit(ev.FollowedUp(attacker.id, attacker.trait_name(tr.FollowUp)))


def _stray(step: ev.WildStep, thrower: Figure, target: Figure, throw: Roll) -> None:
    needed, near = combat.strays(step.state.scene, thrower, target)
    if not near:
        return
    face = step.dice.roll(SIDES)
    victim = step.dice.pick(near) if face >= needed else None
    trait = thrower.trait_name(tr.Scatter)
    step.emit(ev.StrayRolled(face, victim.id if victim else None, needed, trait))
    if victim:
        dodge(step, victim, throw, thrower.seat, thrower.id)


def dodge(step: ev.WildStep, figure: Figure, attack: Roll, seat: int, by: int | None) -> None:
    """A figure dodges a total that is already rolled, and is wounded only if it comes in lower."""
    roll = rolled(step, combat.dodge_of(step.state.scene, figure))
    hit = roll.total < attack.total
    step.emit(ev.Dodged(figure.id, attack, roll, hit))
    if hit:
        wound(step, figure, 1, seat, by)


def wound(step: ev.WildStep, figure: Figure, wounds: int, seat: int, by: int | None) -> None:
    if figure.wounds > wounds:
        step.emit(ev.Wounded(figure.id, figure.wounds - wounds))
        return
    aftermath = missions.departure(step.state.scene, figure, seat)
    points = scoring.takeout_points(step.state.scene.setup.staged, figure.worth)
    step.emit(ev.TakenOut(figure.id, seat, 0 if seat == figure.seat else points, by))
    missions.emit_all(step, aftermath)
    missions.check_gang_left(step, figure.seat)
