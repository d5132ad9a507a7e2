"""Who can be attacked, what the dice do, and what the winner of a double may add."""

from msgspec.structs import replace

from turfwar_rules.mean import events as ev
from turfwar_rules.mean import missions, modifiers, odds
from turfwar_rules.mean.morale import take_out
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.odds import SIDES
from turfwar_rules.mean.state import Attack, Figure, Perk, Scene
from turfwar_rules.street.grid import DIAGONAL, INCH, holds
from turfwar_rules.street.spread import spread

MISSILE_RANGE = 12 * INCH
CHAIN_RANGE = 2 * INCH


def has_attacked(scene: Scene) -> bool:
    return "melee" in scene.done or "missile" in scene.done


def enemies_in_sight(scene: Scene, figure: Figure, radius: int) -> list[Figure]:
    board = scene.setup.board
    return [
        other
        for other in scene.on_street(board.grid.within(figure.cell, radius))
        if other.seat != figure.seat and board.sees(figure.cell, other.cell, scene.opened)
    ]


def targets(scene: Scene, around: Surroundings) -> list[Figure]:
    """Whom the active figure can attack: in melee if it is engaged, and otherwise by missile."""
    figure = around.figure
    if figure.prone or not figure.actions or has_attacked(scene):
        return []
    if around.foes:
        return around.foes
    return (
        enemies_in_sight(scene, figure, MISSILE_RANGE) if figure.missile and "run" not in scene.done else []
    )


def open_attacks(scene: Scene, extra: int = 0) -> list[Attack]:
    """Every attack that the active figure can make now, with so many extra actions."""
    figure = scene.active
    if extra >= figure.actions:
        return []
    around = Surroundings(scene, figure)
    if around.foes:
        return [modifiers.melee(scene, figure, foe, extra) for foe in targets(scene, around)]
    return [modifiers.missile(scene, figure, target, extra, scene.moved) for target in targets(scene, around)]


def judged(attack: Attack) -> ev.AttackRolled:
    """What comes of an attack whose dice are thrown."""
    mine, theirs = attack.attack.total, attack.defence.total
    if mine > theirs:
        return ev.AttackRolled(attack, odds.result(mine, theirs), attack.defender)
    if theirs > mine and attack.risky:
        return ev.AttackRolled(attack, odds.result(theirs, mine), attack.attacker)
    return ev.AttackRolled(attack, "tie", None)


def resolve(step: ev.MeanStep, attack: Attack) -> None:
    attack = replace(
        attack,
        attack=replace(attack.attack, die=step.dice.roll(SIDES)),
        defence=replace(attack.defence, die=step.dice.roll(SIDES)),
    )
    rolled = judged(attack)
    step.emit(rolled)
    if attack.kind == "missile" and step.state.figures[attack.attacker].traits.armed:
        step.emit(ev.Readied(attack.attacker))
    if rolled.loser is None:
        return
    loser = step.state.figures[rolled.loser]
    winner = step.state.figures[attack.attacker if loser.id == attack.defender else attack.defender]
    if attack.risky:
        missions.snatch(step, loser, winner)
    if rolled.result == "tripled":
        take_out(step, loser, winner)
        return
    step.emit(ev.Wounded(loser.id, winner.id, 2 if rolled.result == "doubled" else 1))
    if attack.kind != "missile" and (perks := _perks(step.state, rolled, winner, loser)):
        step.emit(ev.PerksWon(perks))


def follows_up(figure: Figure) -> bool:
    """Whether its weapon's ability is another attack."""
    return figure.weapon in ("Chain", "Fists")


def _perks(scene: Scene, rolled: ev.AttackRolled, winner: Figure, loser: Figure) -> tuple[Perk, ...]:
    attack, doubled, perks = rolled.attack, rolled.result == "doubled", []
    if doubled and not (attack.kind == "follow-up" and follows_up(winner)):
        perks.append(Perk("weapons", winner.id, loser.id))
    shove = winner.traits.shove if attack.kind == "melee" and winner.id == attack.attacker else None
    # A follow-up that doubles too does not ask about the same push twice.
    asked = any(
        (perk.kind, perk.winner, perk.loser) == ("knockback", winner.id, loser.id) for perk in scene.perks
    )
    if (shove or (doubled and scene.setup.knockback)) and not asked:
        perks.append(Perk("knockback", winner.id, loser.id, shove))
    return tuple(perks)


def weapon_targets(scene: Scene, perk: Perk) -> list[Figure]:
    """On whom the winner's weapon can be used."""
    winner, loser = scene.figures[perk.winner], scene.figures[perk.loser]
    if winner.where != "street":
        return []
    if winner.weapon == "Chain":
        return enemies_in_sight(scene, winner, CHAIN_RANGE)
    return [] if loser.where != "street" or (winner.weapon == "Club" and loser.prone) else [loser]


def follow_up(scene: Scene, perk: Perk, target: Figure) -> Attack:
    return modifiers.melee(scene, scene.figures[perk.winner], target, kind="follow-up")


def use_weapon(step: ev.MeanStep, perk: Perk, target: Figure) -> None:
    step.emit(ev.PerkSettled(perk, taken=True))
    match step.state.figures[perk.winner].weapon:
        case "Club":
            step.emit(ev.KnockedProne(target.id))
        case "Blade":
            step.emit(ev.Wounded(target.id, perk.winner, 1))
        case "Chain" | "Fists":
            resolve(step, follow_up(step.state, perk, target))


def knockback_cell(scene: Scene, perk: Perk) -> int | None:
    """The cell straight away from the winner, if the two still touch and the loser could step there."""
    winner, loser = scene.figures[perk.winner], scene.figures[perk.loser]
    if winner.where != "street" or loser.where != "street":
        return None
    around, board = Surroundings(scene, loser), scene.setup.board
    (x, y), (from_x, from_y) = board.grid.xy(loser.cell), board.grid.xy(winner.cell)
    cell = board.grid.offset(loser.cell, (x > from_x) - (x < from_x), (y > from_y) - (y < from_y))
    floor, solid = board.footing(loser.cell, scene.opened)
    steps = spread(board.grid, 1 << loser.cell, DIAGONAL, floor & ~around.occupied, solid)
    return cell if cell is not None and winner in around.foes and holds(steps, cell) else None


def can_take(scene: Scene, perk: Perk) -> bool:
    if perk.kind == "weapons":
        return bool(weapon_targets(scene, perk))
    return knockback_cell(scene, perk) is not None


def knock_back(step: ev.MeanStep, perk: Perk) -> None:
    cell = knockback_cell(step.state, perk)
    assert cell is not None
    step.emit(ev.PerkSettled(perk, taken=True))
    step.emit(ev.KnockedBack(perk.loser, cell))
    if perk.trait and not step.state.figures[perk.loser].prone:
        step.emit(ev.KnockedProne(perk.loser, perk.trait))
