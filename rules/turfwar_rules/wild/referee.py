"""Which commands are legal, and what each sets off."""

from collections.abc import Sequence

from turfwar_rules.core.dice import Dice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision, Step
from turfwar_rules.street.choices import CellChoices
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.wild import actions, combat, event_cards, missions, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.board import check_map
from turfwar_rules.wild.evolve import evolve
from turfwar_rules.wild.flow import advance
from turfwar_rules.wild.gang import judge
from turfwar_rules.wild.state import Scene, Setup, State, View, initial
from turfwar_rules.wild.traits import Vanish

_STAY = (do.Stay(),)
_WANTED = {
    "setup": "A figure is waiting to be placed.",
    "events": "First add an event to the deck, or pass.",
    "immediate": "This event must be played at once.",
    "windows": "First play the held event, or keep it.",
    "activating": "First choose which figure acts.",
    "hiding": "The figure must first come out of hiding.",
    "transit": "The figure must first get off at another stop.",
    "moving": "The figure must first move, or stay.",
    "attacking": "The figure has moved. It may now attack, hide or finish.",
}


def start(setup: Setup, dice: Dice) -> ev.WildStep:
    faults = [
        f"{crew.name}: {problem.message}"
        for crew in setup.crews
        for problem in judge(crew, setup.points).problems
    ]
    rule = "gang" if faults else "size"
    faults += setup.map.overcrowding(len(setup.crews), sum(crew.figures for crew in setup.crews))
    try:
        check_map(setup.map)
    except ValueError as error:
        faults.append(f"{setup.map.name}: {error}")
    if faults:
        raise Refusal(rule, "\n".join(dict.fromkeys(faults)))
    return advance(Step(initial(setup), evolve, dice))


def legal(view: View) -> Sequence[do.Command]:
    scene = view.scene
    pending = scene.pending
    if not isinstance(pending, Decision) or pending.seat != view.viewer:
        return ()
    match pending.question:
        case "moving":
            return CellChoices(do.Move, movement.routes(scene).cells, _STAY)
        case "attacking":
            targets = combat.open_targets(scene)
            return [
                *[(do.Fight if kind == "fight" else do.Throw)(other.id) for kind, other in targets],
                *map(do.Hide, cells_of(movement.hideouts_beside(scene, scene.active.cell))),
                do.Pass(),
            ]
        case "activating":
            return [do.Activate(figure) for figure in scene.queue]
        case "setup":
            return CellChoices(do.Place, movement.setup_cells(scene, scene.figures[scene.queue[0]]))
        case "hiding" | "transit":
            return CellChoices(do.Emerge, movement.exits(scene, scene.active))
        case "events":
            return [
                *map(do.AddEvent, dict.fromkeys(card.name for card in scene.stash[pending.seat])),
                do.Pass(),
            ]
    card = scene.held[pending.seat]
    assert card
    plays = [do.PlayEvent(target) for target in event_cards.targets(scene, pending.seat, card)]
    return plays if card.immediate else [*plays, do.Pass()]


def decide(state: State, command: do.Command, dice: Dice) -> ev.WildStep:
    scene = state.scene
    if not isinstance(scene.pending, Decision):
        raise Refusal("winning", "The game is over.")
    step: ev.WildStep = Step(state, evolve, dice)
    seat, question = scene.pending.seat, scene.pending.question
    match command:
        case do.Move() if question == "moving":
            _move(step, scene, command.cell)
        case do.Activate() if question == "activating":
            if command.figure not in scene.queue:
                raise Refusal("activating", "Only a figure of the card just drawn may act, and only once.")
            step.emit(ev.Activated(command.figure))
        case do.Pass() if question == "attacking":
            actions.finish(step)
        case do.Pass() if question in ("events", "windows"):
            step.emit(ev.Passed(seat))
        case do.Place() if question == "setup":
            _place(step, scene, command.cell)
        case do.Throw() if question == "attacking":
            _attack(step, scene, "throw", command.target)
        case do.Fight() if question == "attacking":
            _attack(step, scene, "fight", command.target)
        case do.Hide() if question == "attacking":
            _hide(step, scene, command.place)
        case do.Stay() if question == "moving":
            actions.stay(step)
        case do.Emerge() if question in ("hiding", "transit"):
            _emerge(step, scene, command.cell)
        case do.AddEvent() if question == "events":
            if all(card.name != command.card for card in scene.stash[seat]):
                raise Refusal("events", "You have no such event left.")
            step.emit(ev.EventAdded(seat, command.card))
        case do.PlayEvent() if question in ("immediate", "windows"):
            _play_event(step, scene, seat, command.target)
        case _:
            raise Refusal(question, _WANTED[question])
    return advance(step)


def concede(state: State, seat: int, dice: Dice) -> ev.WildStep:
    scene = state.scene
    if seat in scene.conceded:
        raise Refusal("winning", "You have already conceded.")
    step: ev.WildStep = Step(state, evolve, dice)
    defending = scene.attack is not None and scene.figures[scene.attack.defender].seat == seat
    if scene.activation and (defending or scene.active.seat == seat):
        step.emit(ev.ActivationEnded(scene.active.id))
    step.emit(ev.Conceded(seat))
    # With the whole gang gone first, a mark has nobody to pass to.
    for figure in scene.gang(seat):
        missions.emit_all(step, missions.departure(step.state.scene, figure, None))
    if seat not in scene.eliminated:
        step.emit(ev.Eliminated(seat))
    return advance(step)


def _require_free(scene: Scene, cell: int) -> None:
    if not holds(scene.setup.board.floor, cell):
        raise Refusal("terrain", "Nobody can stand there.")
    if not holds(movement.free_cells(scene), cell):
        raise Refusal("passing", "Someone is already standing there.")


def _place(step: ev.WildStep, scene: Scene, cell: int) -> None:
    figure = scene.figures[scene.queue[0]]
    if not holds(movement.setup_cells(scene, figure), cell):
        _require_free(scene, cell)
        if scene.setup.has_starts:
            raise Refusal(
                "missions", f"In this mission, {figure.name} must start on the ground marked for it."
            )
        raise Refusal("setup", f'{figure.name} must start more than {2 * figure.move}" from every enemy.')
    step.emit(ev.Placed(figure.id, cell))


def _move(step: ev.WildStep, scene: Scene, cell: int) -> None:
    routes = movement.routes(scene)
    if not holds(routes.cells, cell):
        figure = scene.active
        _require_free(scene, cell)
        if holds(movement.Routes(scene, figure, unhindered=True).cells, cell):
            raise Refusal("traits", "An enemy who blocks the way stops a figure, and keeps it from running.")
        raise Refusal("moving", f'That is out of reach: {figure.name} can run {2 * figure.move}".')
    actions.move(step, *routes.to(cell))


def _emerge(step: ev.WildStep, scene: Scene, cell: int) -> None:
    figure = scene.active
    if not holds(movement.exits(scene, figure), cell):
        if figure.where == "hidden":
            raise Refusal("hiding", "A figure comes out on a free cell beside its hiding place.")
        raise Refusal("transit", "A rider gets off at a different stop of the same kind.")
    step.emit(ev.Emerged(figure.id, cell, figure.where))


def _attack(step: ev.WildStep, scene: Scene, kind: str, target: int) -> None:
    assert scene.activation
    figure, pace = scene.active, scene.activation.pace
    assert pace
    for option in combat.open_targets(scene):
        if (option[0], option[1].id) == (kind, target):
            step.emit(ev.AttackDeclared(combat.attack_on(scene, figure, figure.cell, pace, option)))
            return
    raise combat.why_not(scene, kind, target)


def _hide(step: ev.WildStep, scene: Scene, place: int) -> None:
    assert scene.activation
    figure = scene.active
    if scene.activation.came_from == "hidden":
        raise Refusal("hiding", "A figure that has just come out cannot hide again at once.")
    if scene.is_marked(figure):
        raise Refusal("missions", "A marked figure is too well known to hide.")
    if scene.activation.attacked and not figure.power(Vanish):
        raise Refusal("hiding", "A figure hides in place of attacking, not afterwards.")
    if not holds(movement.hideouts_beside(scene, figure.cell), place):
        raise Refusal("hiding", "A figure can hide only in an empty hiding place right beside it.")
    actions.hide(step, place)


def _play_event(step: ev.WildStep, scene: Scene, seat: int, target: int | None) -> None:
    card = scene.held[seat]
    assert card
    if target not in event_cards.targets(scene, seat, card):
        raise Refusal("windows", f"{card.name} cannot be played on that. {card.effect.describe()}")
    event_cards.play(step, seat, card, target)
