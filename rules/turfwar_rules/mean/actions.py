"""The active figure's actions: which are open to it, and carrying one out or saying why not."""

from collections.abc import Sequence

from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.text import counted
from turfwar_rules.mean import combat, control, missions, modifiers, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.board import Crossing
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.choices import CellChoices
from turfwar_rules.street.grid import cells_of, holds, inches


def crossing_command(scene: Scene, crossing: Crossing) -> do.Open | do.Climb:
    return do.Open(crossing.over) if movement.is_closed(scene, crossing) else do.Climb(crossing.end)


def open_to(scene: Scene, others: Sequence[do.Command] = ()) -> Sequence[do.Command]:
    """Every action that the active figure can take, with `others`."""
    figure = scene.active
    around = Surroundings(scene, figure)
    commands = [*([do.StandUp()] if figure.prone else _upright(scene, around)), *others]
    if around.foes:
        return commands
    return CellChoices(do.Move, around.stops(around.reach(movement.longest_move(scene, figure))), commands)


def can_act(scene: Scene) -> bool:
    """Whether `open_to` has anything. Readying a missile or a move mostly spares listing the rest."""
    figure = scene.active
    if not figure.actions:
        return False
    if not figure.missile:
        return True
    around = Surroundings(scene, figure)
    if not around.foes and around.stops(around.reach(movement.longest_move(scene, figure))):
        return True
    return bool(open_to(scene))


def _upright(scene: Scene, around: Surroundings) -> list[do.Command]:
    figure = around.figure
    attack = do.Melee if around.foes else do.Missile
    commands: list[do.Command] = []
    for target in combat.targets(scene, around):
        commands += [attack(target.id, extra) for extra in range(figure.actions)]
    if around.foes:
        commands += map(do.LeaveMelee, cells_of(around.exits()))
    else:
        for crossing in around.crossings():
            if movement.crossing_cost(crossing, figure) <= figure.actions:
                commands.append(crossing_command(scene, crossing))
        for wall in missions.walls_to_tag(scene, figure):
            if missions.tag_cost(scene, wall) <= figure.actions:
                commands.append(do.Tag(wall))
    if can_ready(figure):
        commands.append(do.ReadyWeapon())
    return commands + control.sways(scene, figure)


def can_ready(figure: Figure) -> bool:
    return not (figure.missile or figure.prone)


def take(step: ev.MeanStep, command: do.Command) -> None:
    scene = step.state
    figure = scene.active
    around = Surroundings(scene, figure)
    if figure.prone and not isinstance(command, do.Move | do.StandUp):
        raise Refusal("prone", f"{figure.name} is prone, and can only crawl or stand up.")
    if around.foes and isinstance(command, do.Move | do.Climb | do.Open | do.Tag):
        raise Refusal("leaving", f"{figure.name} is in contact with an enemy, and must Leave Melee first.")
    match command:
        case do.Move(cell=cell):
            _move(step, around, cell)
        case do.Melee() | do.Missile():
            _attack(step, around, command)
        case do.Climb() | do.Open():
            _cross(step, around, command)
        case do.LeaveMelee(cell=cell):
            _leave(step, around, cell)
        case do.StandUp():
            if not figure.prone:
                raise Refusal("prone", f"{figure.name} is already standing.")
            step.emit(ev.Acted(figure.id, "stand", 1))
            step.emit(ev.StoodUp(figure.id))
        case do.ReadyWeapon():
            if figure.missile:
                raise Refusal("missiles", f"{figure.name} already has something to throw.")
            step.emit(ev.Acted(figure.id, "ready", 1))
            step.emit(ev.Readied(figure.id))
        case do.Inspire() | do.Intimidate():
            _sway(step, figure, command)
        case do.Tag(cell=wall):
            if wall not in missions.walls_to_tag(scene, figure):
                raise Refusal("missions", "A tag goes on a marked wall beside you that is not yet yours.")
            _afford(figure, missions.tag_cost(scene, wall), "missions", "Painting over a tag")
            missions.tag(step, wall)
        case _:
            raise Refusal("actions", f"{figure.name} must act or finish first.")


def _afford(figure: Figure, cost: int, rule: str, what: str) -> None:
    if cost > figure.actions:
        raise Refusal(
            rule, f"{what} takes {counted(cost, 'action')}, and {figure.name} has {figure.actions}."
        )


def _move(step: ev.MeanStep, around: Surroundings, cell: int) -> None:
    scene, figure = around.scene, around.figure
    budget = movement.longest_move(scene, figure)
    reach = around.reach(budget)
    if holds(around.stops(reach), cell):
        movement.move(step, reach, cell)
    elif not holds(around.board.floor(scene.opened), cell):
        raise Refusal("terrain", "Nobody can stand there.")
    elif holds(around.occupied, cell) or cell == figure.cell:
        raise Refusal("passing", "Someone is already standing there.")
    else:
        limit = f"one action takes {figure.name} {inches(budget)} at most, and contact stops a move"
        raise Refusal("moving", f"That is out of reach: {limit}.")


def _cross(step: ev.MeanStep, around: Surroundings, command: do.Climb | do.Open) -> None:
    for crossing in around.crossings():
        if crossing_command(around.scene, crossing) == command:
            _afford(around.figure, movement.crossing_cost(crossing, around.figure), "climbing", "A ladder")
            movement.cross(step, around, crossing)
            return
    if isinstance(command, do.Open):
        raise Refusal("openings", "Only a closed door or window straight in front of a figure can be opened.")
    raise Refusal("climbing", "A climb crosses a fence, low wall, open window or ladder, to an empty cell.")


def _leave(step: ev.MeanStep, around: Surroundings, cell: int) -> None:
    if not around.foes:
        raise Refusal("leaving", f"{around.figure.name} is not in a melee.")
    if not holds(around.exits(), cell):
        raise Refusal("leaving", "Leaving a melee is one step, to an empty cell clear of every enemy.")
    movement.leave_melee(step, around, cell)


def _attack(step: ev.MeanStep, around: Surroundings, command: do.Melee | do.Missile) -> None:
    scene, figure = around.scene, around.figure
    target = next((other for other in combat.targets(scene, around) if other.id == command.target), None)
    if target is None or isinstance(command, do.Melee) != bool(around.foes):
        raise _why_no_attack(around, command)
    if command.extra < 0:
        raise Refusal("actions", "An attack takes at least one action.")
    cost = 1 + command.extra
    _afford(figure, cost, "actions", "That attack")
    if around.foes:
        step.emit(ev.Acted(figure.id, "melee", cost))
        combat.resolve(step, modifiers.melee(scene, figure, target, command.extra))
    else:
        step.emit(ev.Acted(figure.id, "missile", cost))
        combat.resolve(step, modifiers.missile(scene, figure, target, command.extra, scene.moved))


def _why_no_attack(around: Surroundings, command: do.Melee | do.Missile) -> Refusal:
    scene, name = around.scene, around.figure.name
    if combat.has_attacked(scene):
        return Refusal("actions", f"{name} has made the one attack of this activation.")
    if isinstance(command, do.Melee):
        return Refusal("melee", "A melee attack needs an enemy in base contact.")
    if not around.figure.missile:
        return Refusal("missiles", f"{name} has nothing to throw: Ready Weapon first.")
    if around.foes:
        return Refusal("missiles", f"{name} cannot throw with an enemy in contact.")
    if "run" in scene.done:
        return Refusal("missiles", f"{name} ran, and so cannot throw.")
    return Refusal("missiles", f"A missile needs an enemy in sight within {inches(combat.MISSILE_RANGE)}.")


def _sway(step: ev.MeanStep, leader: Figure, command: do.Inspire | do.Intimidate) -> None:
    inspiring = isinstance(command, do.Inspire)
    verb, whom = ("inspire", "friend") if inspiring else ("intimidate", "enemy")
    if not control.sway_range(leader):
        raise Refusal("leaders", f"Only a Boss or a Warchief can {verb}.")
    _afford(leader, control.sway_cost(leader), "leaders", f"To {verb}")
    audience = control.audience(step.state, leader)
    if not any(other.id == command.target and (other.seat == leader.seat) == inspiring for other in audience):
        radius = inches(control.sway_range(leader))
        raise Refusal(
            "leaders", f"{leader.name} can {verb} one {whom} in sight within {radius}, and not twice."
        )
    step.emit(ev.Acted(leader.id, "inspire" if inspiring else "intimidate", control.sway_cost(leader)))
    step.emit((ev.Inspired if inspiring else ev.Intimidated)(leader.id, command.target))
