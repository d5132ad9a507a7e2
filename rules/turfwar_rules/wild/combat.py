"""Who may be attacked, and with what modifiers. The referee, the previews and the bots all ask here."""

from turfwar_rules.core.errors import Refusal
from turfwar_rules.street.grid import INCH, inches
from turfwar_rules.street.sight import sees
from turfwar_rules.wild import movement
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Attack, AttackKind, Figure, Modifier, Pace, Roll, Scene

MAX_SUPPORT = 2
MOVED = Modifier("moved", -1)
GRUDGE = Modifier("grudge", 3)
STRAYS_ON = 6

Target = tuple[AttackKind, Figure]


def targets_from(scene: Scene, attacker: Figure, cell: int, pace: Pace) -> list[Target]:
    """Whom a figure may attack, and how, once it has come to `cell` at this pace."""
    board = scene.setup.board
    _, enemy = scene.sides(attacker.seat)
    targets: list[Target] = []
    if touching := enemy & board.around(cell):
        targets = [("fight", other) for other in scene.on_street(touching)]
    if pace == "run" or (touching and not throws_in_contact(attacker)):
        return targets
    grid = board.grid
    for other in scene.on_street(enemy & grid.within(cell, throw_range(attacker))):
        shrouded = other.power(tr.Shroud) and grid.distance(cell, other.cell) > throw_range(attacker, other)
        if not shrouded and sees(grid, cell, other.cell, board.walls):
            targets.append(("throw", other))
    return targets


def open_targets(scene: Scene) -> list[Target]:
    """Those of the active figure, which has had its move."""
    activation = scene.activation
    assert activation
    assert activation.pace
    if activation.attacked and not activation.follow_up:
        return []
    figure = scene.figures[activation.figure]
    targets = targets_from(scene, figure, figure.cell, activation.pace)
    return [target for target in targets if target[0] == "fight"] if activation.follow_up else targets


def attack_on(scene: Scene, attacker: Figure, cell: int, pace: Pace, target: Target) -> Attack:
    kind, defender = target
    return (fight if kind == "fight" else throw)(scene, attacker, cell, pace, defender)


def attacks_from(scene: Scene, attacker: Figure, cell: int, pace: Pace) -> list[Attack]:
    """Every attack open to a figure that has come to `cell` at this pace."""
    targets = targets_from(scene, attacker, cell, pace)
    return [attack_on(scene, attacker, cell, pace, target) for target in targets]


def open_attacks(scene: Scene) -> list[Attack]:
    """The attacks open to the active figure, which has had its move."""
    assert scene.activation
    figure, pace = scene.active, scene.activation.pace
    assert pace
    return [attack_on(scene, figure, figure.cell, pace, target) for target in open_targets(scene)]


def throw_range(thrower: Figure, target: Figure | None = None) -> int:
    """In half-inches. Without a target, the furthest that it throws at anyone."""
    arm = thrower.power(tr.LongThrow)
    reach = thrower.move + arm.inches if arm else thrower.move
    shroud = target.power(tr.Shroud) if target else None
    return INCH * (min(reach, shroud.inches) if shroud else reach)


def throws_in_contact(thrower: Figure) -> bool:
    return thrower.power(tr.PointBlank) is not None


def fight(scene: Scene, attacker: Figure, cell: int, pace: Pace, defender: Figure) -> Attack:
    """A fight from a cell that touches the defender."""
    modifiers = [*attacker.modifiers("fight")]
    if helpers := _supporters(scene, attacker, defender):
        modifiers.append(Modifier("support", helpers))
    for trait in attacker.traits:
        power = trait.power
        if isinstance(power, tr.Backup) and helpers:
            modifiers.append(Modifier(trait.name, power.amount * helpers))
        elif isinstance(power, tr.Shove) and not movement.push_path(scene, attacker, cell, defender, 1):
            modifiers.append(Modifier(trait.name, power.pinned))
    modifiers += _advantages(scene, attacker, cell, pace, "fight")
    if attacker.grudge == defender.id:
        modifiers.append(GRUDGE)
    return Attack("fight", attacker.id, defender.id, Roll(tuple(modifiers)), dodge_of(scene, defender))


def throw(scene: Scene, attacker: Figure, cell: int, pace: Pace, defender: Figure) -> Attack:
    """A throw from a cell that has the defender in range and in sight."""
    modifiers = [*attacker.modifiers("throw")]
    if pace == "walk":
        modifiers.append(MOVED)
    modifiers += _advantages(scene, attacker, cell, pace, "throw")
    if attacker.grudge == defender.id:
        modifiers.append(GRUDGE)
    return Attack("throw", attacker.id, defender.id, Roll(tuple(modifiers)), dodge_of(scene, defender))


def dodge_of(scene: Scene, figure: Figure) -> Roll:
    """A figure's side of any attack on it. Of several who guard it, only the first counts."""
    for guard, name, power in scene.having(tr.Guard):
        if guard.seat == figure.seat and scene.setup.board.touch(guard.cell, figure.cell):
            return Roll((*figure.modifiers("dodge"), Modifier(name, power.amount)))
    return Roll(figure.modifiers("dodge"))


def _supporters(scene: Scene, attacker: Figure, defender: Figure) -> int:
    around, faction, count = scene.setup.board.around(defender.cell), attacker.card.faction, 0
    for other in scene.on_street(around & scene.crowd.sides[attacker.seat]):
        count += other.id != attacker.id and other.card.faction == faction
    return min(count, MAX_SUPPORT)


def _advantages(scene: Scene, attacker: Figure, cell: int, pace: Pace, kind: AttackKind) -> list[Modifier]:
    """What its own knacks add, and the first friend who rallies it."""
    found = []
    for trait in attacker.traits:
        knack = trait.power
        if (
            type(knack) is tr.Knack
            and knack.suits(kind)
            and _is_occasion(scene, attacker, cell, pace, knack.when)
        ):
            found.append(Modifier(trait.name, knack.amount))
    for leader, name, power in scene.having(tr.Rally):
        friend = leader.seat == attacker.seat and leader.id != attacker.id
        if friend and scene.setup.board.grid.distance(cell, leader.cell) <= INCH * power.inches:
            return [*found, Modifier(name, power.amount)]
    return found


def _is_occasion(scene: Scene, figure: Figure, cell: int, pace: Pace, occasion: tr.Occasion) -> bool:
    match occasion:
        case "charging":
            return pace == "run"
        case "emerging":
            return scene.came_from(figure) in ("hidden", "riding")
        case "hurt":
            return figure.wounds < figure.card.wounds
        case "alone":
            near = scene.on_street(scene.setup.board.grid.within(cell, INCH * tr.ALONE_BEYOND))
            return all(other.seat != figure.seat or other.id == figure.id for other in near)


def bystanders(scene: Scene, defender: Figure) -> list[Figure]:
    return scene.on_street(scene.setup.board.around(defender.cell))


def strays(scene: Scene, thrower: Figure, target: Figure) -> tuple[int, list[Figure]]:
    """The face of the d10 from which a missed throw strays, and whom it may then hit."""
    near = [other for other in bystanders(scene, target) if other.id != thrower.id]
    if scatter := thrower.power(tr.Scatter):
        return scatter.on, [other for other in near if other.seat != thrower.seat]
    return STRAYS_ON, near


def chance(attack: Attack) -> float:
    """The chance that an attack wounds, before its dice."""
    return wound_chance(attack.attack.bonus - attack.dodge.bonus)


def counter_margin(scene: Scene, attack: Attack) -> int | None:
    """By how much the attacker must lose to be wounded itself, if it can be."""
    counter = scene.figures[attack.defender].power(tr.Counter)
    return counter.margin if counter and attack.kind == "fight" else None


def is_countered(scene: Scene, attack: Attack) -> bool:
    """Whether the dice of an attack wound the attacker."""
    margin = counter_margin(scene, attack)
    return margin is not None and attack.dodge.total - attack.attack.total >= margin


def counter_chance(scene: Scene, attack: Attack) -> float:
    """The chance that an attack wounds the attacker, before its dice."""
    margin = counter_margin(scene, attack)
    return 0.0 if margin is None else wound_chance(attack.dodge.bonus - attack.attack.bonus - margin + 1)


def why_not(scene: Scene, kind: str, target: int) -> Refusal:
    """The rule that keeps the active figure from making an attack that is not open to it."""
    activation, attacker = scene.activation, scene.active
    assert activation
    if activation.attacked and not (activation.follow_up and kind == "fight"):
        return Refusal("attacking", f"{attacker.name} has already attacked.")
    if target not in range(len(scene.figures)) or scene.figures[target].seat == attacker.seat:
        return Refusal("attacking", "Only an enemy can be attacked.")
    defender = scene.figures[target]
    if defender.where == "hidden":
        return Refusal("hiding", f"{defender.name} is hiding, and cannot be attacked.")
    if defender.where != "street":
        return Refusal("attacking", f"{defender.name} is not on the street.")
    if kind == "fight":
        return Refusal("fighting", f"A fight needs base contact with {defender.name}.")
    return _why_no_throw(scene, attacker, activation.pace, defender)


def _why_no_throw(scene: Scene, attacker: Figure, pace: Pace | None, defender: Figure) -> Refusal:
    board = scene.setup.board
    if scene.sides(attacker.seat)[1] & board.around(attacker.cell) and not throws_in_contact(attacker):
        return Refusal("throwing", "A figure in contact with an enemy cannot throw.")
    if pace == "run":
        return Refusal("throwing", "A figure that ran cannot throw.")
    distance = board.grid.distance(attacker.cell, defender.cell)
    away = f"{defender.name} is {inches(distance)} away"
    if distance > throw_range(attacker):
        return Refusal("throwing", f"{away}; a throw carries {inches(throw_range(attacker))}.")
    if distance > (shrouded := throw_range(attacker, defender)):
        return Refusal("traits", f"{away}, and can be thrown at only from within {inches(shrouded)}.")
    return Refusal("sight", f"{defender.name} is out of sight.")
