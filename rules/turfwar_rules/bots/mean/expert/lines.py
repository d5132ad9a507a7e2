"""The ways to finish an activation that are worth playing out: `hard`'s plans, and some that it lacks."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean.ground import closest, runs_from, strongholds, way_to
from turfwar_rules.bots.mean.plans import Options, Plan
from turfwar_rules.bots.mean.worth import gain, is_wanted, turns_left
from turfwar_rules.mean import combat, modifiers
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.state import Attack, Scene
from turfwar_rules.street.grid import DIAGONAL, cells_of, mask_of

RASH = 0.15
"""The most points that an attack may be expected to lose."""


class Line(NamedTuple):
    """A plan as the referee would carry it out, up to its dice."""

    plan: Plan
    first: do.Command
    exit: int | None
    """The cell by which it must first leave a melee."""
    scene: Scene
    attack: Attack | None
    """Its actions are spent in `scene`, and it is yet to be rolled."""
    goes_on: bool
    """Whether actions that are left over will be used."""


def lines_of(options: Options) -> list[Line]:
    return [line for plan in _plans(options) if (line := _line(options, plan))]


def _line(options: Options, plan: Plan) -> Line | None:
    """None if getting there spoils the deed, as by closing a gap that it was to be done through."""
    routes, deed = options.routes, plan.deed
    commands = (routes.walking if isinstance(deed, do.Missile) else routes.running).commands(plan.cell)
    first = commands[0] if commands else options.next_command(plan)
    scene, attack = routes.rehearse(commands).scene, None
    if scene.active.cell >= 0 and not isinstance(deed, do.Pass):
        if isinstance(deed, do.Missile) and not scene.active.missile:
            commands.append(do.ReadyWeapon())
            scene = routes.rehearse(commands).scene
        if isinstance(deed, do.Melee | do.Missile):
            attacks = combat.open_attacks(scene, deed.extra)
            attack = next((each for each in attacks if each.defender == deed.target), None)
            if attack is None:
                return None
            scene = evolve(
                scene, ev.Acted(scene.active.id, "melee" if attack.risky else "missile", 1 + deed.extra)
            )
        elif plan.purpose != "objective":
            scene = routes.rehearse([*commands, deed]).scene
    goes_on = plan.purpose in ("attack", "sway", "tag", "objective") or isinstance(deed, do.Open)
    return Line(plan, first, first.cell if isinstance(first, do.LeaveMelee) else None, scene, attack, goes_on)


def _plans(options: Options) -> list[Plan]:
    plans = [plan for plan in options.plans(wary=True) if not _is_rash(options.scene, plan)]
    seen = {plan.cell for plan in plans if not plan.attack}
    plans += [extra for plan in plans if plan.attack for extra in _other_attacks(options, plan)]
    for cell in _other_cells(options):
        if cell not in seen:
            seen.add(cell)
            plans.append(options.going_to(cell))
    return plans


def _is_rash(scene: Scene, plan: Plan) -> bool:
    """An attack at poor odds can win a few playouts by chance. Only a last turn or a prize excuses one."""
    if plan.attack is None or turns_left(scene) == 1 or is_wanted(scene, scene.figures[plan.attack.defender]):
        return False
    return gain(scene, plan.attack) < -RASH


def _other_attacks(options: Options, plan: Plan) -> Iterator[Plan]:
    """The same attack with actions kept back, to get away with what it wins or to get on with the mission."""
    scene, figure, deed = options.scene, options.figure, plan.deed
    if not isinstance(deed, do.Melee | do.Missile) or not deed.extra or not options.outlook.lures:
        return
    enemy, there = scene.figures[deed.target], replace(figure, cell=plan.cell)
    if isinstance(deed, do.Missile):
        attack = modifiers.missile(scene, there, enemy, 0, scene.moved or plan.cell != figure.cell)
        yield options.attacking(plan.cell, do.Missile(enemy.id), attack)
    elif is_wanted(scene, enemy) or is_wanted(scene, figure):
        yield options.attacking(plan.cell, do.Melee(enemy.id), modifiers.melee(scene, there, enemy))


def _other_cells(options: Options) -> Iterator[int]:
    scene, figure, board, outlook = options.scene, options.figure, options.board, options.outlook
    grid = board.grid
    reach = options.routes.within(figure.actions) & ~options.routes.exits
    clear = reach & options.routes.clear
    if not clear:
        return
    # The fewer enemies that could get at a cell, the safer it is.
    safe = clear
    for runs in (1, 2):
        for enemy in sorted(outlook.enemies, key=lambda enemy: enemy.wounds - enemy.rank.combat_rating):
            safe = safe & ~grid.touching(runs_from(scene, enemy)[runs], 0) or safe
        yield outlook.errand.way.nearest(safe)
    if outlook.enemies:
        threat = closest(grid, figure.cell, mask_of(enemy.cell for enemy in outlook.enemies))
        yield max(cells_of(safe), key=lambda cell: grid.distance(cell, threat))
    for lure in outlook.lures:
        yield way_to(board, lure.cells).nearest(clear)
    # Standing in a way in, or at the foot of one, bars it.
    gates = sorted(
        cells_of(reach & board.thresholds), key=lambda cell: grid.distance(cell, outlook.errand.way.aim)
    )
    yield from gates[:2]
    if forts := reach & strongholds(board):
        yield closest(grid, figure.cell, forts)
    # A ward is screened from the side that its nearest enemy is on, and the strongest friend is kept company.
    wards = [friend for friend in outlook.friends if is_wanted(scene, friend)]
    for friend in wards or sorted(outlook.friends, key=lambda friend: -friend.rank.combat_rating)[:1]:
        if outlook.enemies and (beside := clear & grid.within(friend.cell, 2 * DIAGONAL)):
            threat = closest(grid, friend.cell, mask_of(enemy.cell for enemy in outlook.enemies))
            yield closest(grid, threat, beside)
