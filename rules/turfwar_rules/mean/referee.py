"""Which commands are legal, and what each sets off."""

from collections.abc import Iterator, Sequence

from turfwar_rules.core.dice import Dice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision, Problem, Step
from turfwar_rules.mean import actions, combat, control, missions
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.board import check_map
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.flow import advance, deployment_cells
from turfwar_rules.mean.gang import judge
from turfwar_rules.mean.setup import Setup
from turfwar_rules.mean.state import Scene, View, initial
from turfwar_rules.street.choices import CellChoices
from turfwar_rules.street.grid import holds

_WANTED = {
    "deployment": "A figure is waiting to be placed.",
    "command": "First assign the command dice.",
    "activating": "First choose which figure acts, or end the phase.",
    "weapons": "First use the winner's weapon, or decline.",
    "knockback": "First knock the loser back, or decline.",
}


def start(setup: Setup, dice: Dice) -> ev.MeanStep:
    if problems := list(_setup_problems(setup)):
        raise Refusal(problems[0].rule, "\n".join(dict.fromkeys(problem.message for problem in problems)))
    return advance(Step(initial(setup), evolve, dice))


def _setup_problems(setup: Setup) -> Iterator[Problem]:
    street = setup.map
    for gang in setup.gangs:
        for problem in judge(gang, setup.cards, setup.points).problems:
            yield Problem(problem.rule, f"{gang.name}: {problem.message}")
    crowding = street.overcrowding(len(setup.gangs), sum(len(gang.figures) for gang in setup.gangs))
    yield from (Problem("size", message) for message in crowding)
    try:
        check_map(street)
    except ValueError as error:
        yield Problem("terrain", f"{street.name}: {error}")
        return
    for seat, gang in enumerate(() if crowding else setup.gangs):
        if (size := len(gang.figures)) > (room := setup.zone(seat).bit_count()):
            yield Problem(
                "size", f"{gang.name} has {size} figures, but its zone on {street.name} holds {room}."
            )


def legal(view: View) -> Sequence[do.Command]:
    scene = view.scene
    pending = scene.pending
    if not isinstance(pending, Decision) or pending.seat != view.viewer:
        return ()
    match pending.question:
        case "actions":
            return actions.open_to(scene, (do.Pass(), do.EndPhase()))
        case "activating":
            return [*[do.Activate(figure.id) for figure in scene.yet_to_act()], do.EndPhase()]
        case "command":
            assert scene.pool
            return [do.Assign(figure) for figure in scene.pool.figures]
        case "deployment":
            return CellChoices(do.Place, deployment_cells(scene, pending.seat))
        case "weapons":
            targets = combat.weapon_targets(scene, scene.perks[0])
            return [*[do.UseWeapon(target.id) for target in targets], do.Pass()]
    return [do.KnockBack(), do.Pass()]


def decide(scene: Scene, command: do.Command, dice: Dice) -> ev.MeanStep:
    if not isinstance(scene.pending, Decision):
        raise Refusal("winning", "The game is over.")
    step: ev.MeanStep = Step(scene, evolve, dice)
    seat, question = scene.pending.seat, scene.pending.question
    match question, command:
        case "actions", do.Pass():
            step.emit(ev.ActivationEnded(scene.active.id))
        case "actions" | "activating", do.EndPhase():
            if scene.activated is not None:
                step.emit(ev.ActivationEnded(scene.activated))
            step.emit(ev.PhaseStarted(seat, "morale"))
        case "actions", _:
            actions.take(step, command)
        case "activating", do.Activate(figure=figure):
            if figure not in [waiting.id for waiting in scene.yet_to_act()]:
                raise Refusal("activating", "Choose one of your figures that has yet to act.")
            step.emit(ev.Activated(figure))
        case "command", do.Assign(figure=figure):
            if not scene.pool or figure not in scene.pool.figures:
                raise Refusal("command", "These dice are for figures in this leader's range that have none.")
            control.assign(step, figure)
        case "deployment", do.Place(cell=cell):
            if not holds(deployment_cells(scene, seat), cell):
                raise Refusal("deployment", "A figure starts on an empty cell of its gang's zone.")
            step.emit(ev.Placed(scene.yet_to_deploy()[0].id, cell))
        case "weapons", do.UseWeapon(target=target):
            if all(other.id != target for other in combat.weapon_targets(scene, scene.perks[0])):
                raise Refusal(
                    "weapons", 'A weapon is used on the loser; a chain, on an enemy seen within 2".'
                )
            combat.use_weapon(step, scene.perks[0], scene.figures[target])
        case "knockback", do.KnockBack():
            combat.knock_back(step, scene.perks[0])
        case "weapons" | "knockback", do.Pass():
            step.emit(ev.PerkSettled(scene.perks[0], taken=False))
        case _:
            raise Refusal(question, _WANTED[question])
    return advance(step)


def concede(scene: Scene, seat: int, dice: Dice) -> ev.MeanStep:
    if not isinstance(scene.pending, Decision):
        raise Refusal("winning", "The game is over.")
    if seat in scene.conceded:
        raise Refusal("winning", "You have already conceded.")
    step: ev.MeanStep = Step(scene, evolve, dice)
    missions.drop_loot(step, seat)
    step.emit(ev.Conceded(seat))
    missions.note_if_gone(step, seat)
    return advance(step)
