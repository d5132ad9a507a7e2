"""`expert`: for each kind of question, the choices that it weighs and how long it spends on them."""

from operator import itemgetter
from random import Random

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild import ground, timing
from turfwar_rules.bots.wild.expert import prospects
from turfwar_rules.bots.wild.expert.options import options
from turfwar_rules.bots.wild.expert.trial import Trial
from turfwar_rules.bots.wild.futures import Future
from turfwar_rules.bots.wild.plans import Plan
from turfwar_rules.bots.wild.policy import MOST_EXITS, emerged, next_step
from turfwar_rules.core.game import Decision
from turfwar_rules.street.grid import DIAGONAL, holds
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import event_cards, movement
from turfwar_rules.wild.state import Scene, View

FIELD = 8
"""The most choices in a race."""
INSTINCT = 0.3
"""How much a plan's value at a glance counts beside its futures."""
HOPELESS = 13.0
"""In points: a plan that looks this much worse than the best is not raced."""
NEXT_DOOR = DIAGONAL
"""Cells no further apart than this are not both worth trying as a place to wait."""
MOST_TARGETS = 5
HABIT = 0.7
"""By how many points the futures must favour another use of an event than the rule of thumb's."""
CLOSE_CALL = 0.18
"""In log odds: events that look this near to the best for the turn are raced."""
LESSER = 0.4
"""The share of a move's effort that any other decision gets."""


def expert(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    return expert_plan(view, rng, style)[0]


def expert_plan(view: View, rng: Random, style: Style = PLAIN) -> tuple[do.Command, ...]:
    """The command to give now and, after a move, the one that it means to finish with."""
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    trial, seat = Trial(view, rng), scene.pending.seat
    match scene.pending.question:
        case "moving":
            plan = _best_plan(trial, scene, style, 1.0)
            return (next_step(scene, plan),) if plan.boards else (next_step(scene, plan), plan.finish)
        case "attacking":
            return (_best_plan(trial, scene, style, LESSER).finish,)
        case "hiding" | "transit":
            return (do.Emerge(_way_back(trial, scene, style)),)
        case "activating":
            return (do.Activate(_first_to_act(scene, seat)),)
        case "setup":
            return (do.Place(rng.choice(trial.instinct.places_to_start(scene))),)
        case "events":
            return (_event_to_add(trial, scene, seat),)
    return (_event_to_play(trial, scene, seat),)


def _lead(trial: Trial, plan: Plan) -> float:
    """A style counts in full, since the futures know nothing of it."""
    return trial.point * (INSTINCT * (plan.value - plan.leaning) + plan.leaning)


def _best_plan(trial: Trial, scene: Scene, style: Style, effort: float) -> Plan:
    field = shortlist(scene, options(scene, trial.instinct, style))
    return trial.winner(field, [_lead(trial, plan) for plan in field], Future.carry_out, effort)


def shortlist(scene: Scene, plans: list[Plan]) -> list[Plan]:
    """The best of some plans, leaving out any that is much like a better one."""
    distance = scene.setup.board.grid.distance
    field: list[Plan] = []
    for plan in plans:
        alike = [other for other in field if (other.finish, other.boards) == (plan.finish, plan.boards)]
        if plan.attack:
            fresh = len(alike) < 2
        else:
            fresh = all(distance(other.cell, plan.cell) > NEXT_DOOR for other in alike)
        if fresh and plan.value > plans[0].value - HOPELESS:
            field.append(plan)
    return field[:FIELD]


def _way_back(trial: Trial, scene: Scene, style: Style) -> int:
    """The move is chosen afresh afterwards, so only stops, which lie far apart, are worth a race."""
    figure = scene.active
    quarry = ground.quarry(scene, figure.seat)
    exits = ground.closest(scene.setup.board, quarry, movement.exits(scene, figure), MOST_EXITS)
    plans = {cell: options(emerged(scene, cell), trial.instinct, style) for cell in exits}
    exits.sort(key=lambda cell: [round(plan.value, 1) for plan in plans[cell][:FIELD]], reverse=True)
    if figure.where == "hidden":
        return exits[0]

    def start(future: Future, cell: int) -> None:
        future.come_back(cell)
        future.carry_out(plans[cell][0])

    field = [cell for cell in exits[:FIELD] if plans[cell][0].value > plans[exits[0]][0].value - HOPELESS]
    return trial.winner(field, [_lead(trial, plans[cell][0]) for cell in field], start, LESSER)


def _first_to_act(scene: Scene, seat: int) -> int:
    """Those with few targets pick first, while those in contact give support and the idle wait."""
    board, enemy = scene.setup.board, scene.sides(seat)[1]
    contact = board.grid.touching(enemy, board.walls)

    def place(who: int) -> tuple[bool, bool, int]:
        figure = scene.figures[who]
        targets = (ground.charge(board, figure, figure.cell) & enemy).bit_count()
        return not targets, figure.where == "street" and holds(contact, figure.cell), targets

    return min(scene.queue, key=place)


def _event_to_add(trial: Trial, scene: Scene, seat: int) -> do.Command:
    by_name = prospects.event_worths(scene, seat, trial.instinct)
    worths: dict[do.Command, float] = {do.AddEvent(name): worth for name, worth in by_name.items()}
    if len(scene.stash[seat]) <= scene.setup.turns - scene.turn:
        worths[do.Pass()] = 0.0
    ranked = sorted(worths.items(), key=itemgetter(1), reverse=True)
    field = [command for command, worth in ranked[:3] if worth > ranked[0][1] - CLOSE_CALL]
    return trial.winner(field, [trial.doubt * worths[command] for command in field], Future.answer, 1.0)


def _event_to_play(trial: Trial, scene: Scene, seat: int) -> do.Command:
    habit, card = timing.event_to_play(scene, seat), scene.held[seat]
    assert card
    # The rule of thumb knows little of what an activation is worth to a mission.
    if isinstance(habit, do.Pass) and not (scene.activation and scene.setup.has_objectives):
        return habit
    targets = list(event_cards.targets(scene, seat, card))
    if len(targets) > 1:
        targets.sort(key=lambda target: -timing.worth_of(scene, seat, card, target))
    uses: list[do.Command] = [habit, *map(do.PlayEvent, targets[:MOST_TARGETS])]
    field = list(dict.fromkeys(uses if card.immediate else [*uses, do.Pass()]))
    leads = [HABIT * trial.point if command == habit else 0.0 for command in field]
    return trial.winner(field, leads, Future.answer, LESSER)
