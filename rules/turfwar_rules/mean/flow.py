"""The sequence of play: whatever happens by itself, up to the next real decision.

What comes next is read from the state alone, so a game resumes from any point.
"""

from turfwar_rules.mean import actions, combat, control, missions, morale
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Perk, Scene
from turfwar_rules.street.grid import mask_of

Question = ev.Asked | ev.Ended | None
"""What stops the flow. None means that something happened and play goes on."""


def advance(step: ev.MeanStep) -> ev.MeanStep:
    while (question := proceed(step)) is None:
        pass
    step.emit(question)
    return step


def proceed(step: ev.MeanStep) -> Question:
    """Does the next thing that happens by itself, if there is one."""
    scene = step.state
    if (scene.gone or scene.progress.settled) and (outcome := missions.early_outcome(scene)):
        return ev.Ended(outcome)
    if scene.perks:
        return _perk(step, scene, scene.perks[0])
    if scene.activated is not None:
        return _activation(step, scene)
    if scene.seat is None:
        return _next_gang(step, scene)
    match scene.phase:
        case "action":
            return _action_phase(step, scene, scene.seat)
        case "command":
            return _command_phase(step, scene, scene.seat)
        case "deployment":
            return _deployment(step, scene, scene.seat)
        case "morale" if scene.shaken and not scene.tested:
            morale.roll_tests(step)
            return None
    return _next_gang(step, scene)


def _next_gang(step: ev.MeanStep, scene: Scene) -> Question:
    if not scene.order:
        step.emit(
            control.roll_initiative([seat for seat in scene.seats if seat not in scene.gone], step.dice)
        )
        return None
    for seat in scene.order[0 if scene.seat is None else scene.order.index(scene.seat) + 1 :]:
        if seat not in scene.gone:
            step.emit(ev.PhaseStarted(seat, "command" if scene.turn else "deployment"))
            return None
    missions.end_turn(step)
    if scene.turn >= scene.setup.turns:
        return ev.Ended(missions.on_points(step.state))
    step.emit(ev.TurnStarted(scene.turn + 1))
    return None


def deployment_cells(scene: Scene, seat: int) -> int:
    """For the seat's next figure: where the mission says or, once that is full, on its own side."""
    setup, waiting = scene.setup, scene.yet_to_deploy()
    marked = bool(waiting) and waiting[0].id in scene.progress.marked
    free = ~mask_of([figure.cell for figure in scene.figures if figure.cell >= 0])
    return (
        setup.staged.start(seat, marked=marked) & free or setup.zone(seat) & free or setup.board.ground & free
    )


def _deployment(step: ev.MeanStep, scene: Scene, seat: int) -> Question:
    waiting = scene.yet_to_deploy()
    if not waiting:
        return _next_gang(step, scene)
    cells = deployment_cells(scene, seat)
    if cells.bit_count() > 1:
        return ev.Asked(seat, "deployment")
    step.emit(ev.Placed(waiting[0].id, cells.bit_length() - 1))
    return None


def _command_phase(step: ev.MeanStep, scene: Scene, seat: int) -> Question:
    if question := _assign_pool(step, seat):
        return question
    for leader, figures in control.groups(step.state, seat):
        control.roll_pool(step, leader, figures)
        if question := _assign_pool(step, seat):
            return question
    step.emit(ev.PhaseStarted(seat, "action"))
    return None


def _assign_pool(step: ev.MeanStep, seat: int) -> Question:
    if pool := step.state.pool:
        if control.offers_choice(pool.dice):
            return ev.Asked(seat, "command")
        for figure in pool.figures:
            control.assign(step, figure)
    return None


def _action_phase(step: ev.MeanStep, scene: Scene, seat: int) -> Question:
    waiting = scene.yet_to_act()
    if len(waiting) > 1:
        return ev.Asked(seat, "activating")
    step.emit(ev.Activated(waiting[0].id) if waiting else ev.PhaseStarted(seat, "morale"))
    return None


def _activation(step: ev.MeanStep, scene: Scene) -> Question:
    figure = scene.active
    if actions.can_act(scene):
        return ev.Asked(figure.seat, "actions")
    step.emit(ev.ActivationEnded(figure.id))
    return None


def _perk(step: ev.MeanStep, scene: Scene, perk: Perk) -> Question:
    if combat.can_take(scene, perk):
        return ev.Asked(scene.figures[perk.winner].seat, perk.kind)
    step.emit(ev.PerkSettled(perk, taken=False))
    return None
