"""`expert`: races a wide field of choices to the end of the turn, by the chance of winning."""

from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild import ground, timing
from turfwar_rules.bots.wild.futures import Future
from turfwar_rules.bots.wild.glance import glance, standing, worth_of_a_point
from turfwar_rules.bots.wild.luck import Luck, lucks
from turfwar_rules.bots.wild.options import options
from turfwar_rules.bots.wild.plans import Plan, Planner
from turfwar_rules.bots.wild.policy import MOST_EXITS, emerged, next_step, normal
from turfwar_rules.bots.wild.race import Result, Terms, race
from turfwar_rules.bots.wild.reflexes import Reflexes
from turfwar_rules.core.game import Decision
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import event_cards, movement
from turfwar_rules.wild.state import Scene, View

T = TypeVar("T")

BUDGET = 900
"""The imagined activations that a move may take. Lesser decisions get a share."""
JUDGING = 3
"""What one call of the judgement costs, in those."""
LAP, DOUBT, TRIFLE = 4, 1.3, 0.002
FIELD = 6
"""The most choices in a race."""
INSTINCT = 0.3
"""How much a plan's rough value counts beside its futures."""
GLANCE = 0.3
"""The same for the judgement's first word on it, which has no noise, but sees no reply."""
HABIT = 2.0
"""By how many points the futures must favour another use of an event than the rule of thumb's."""
SHORT_TURN = 4
"""With no more activations than this to come, the futures take in the next turn too..."""
NEXT_TURN = 0.4
"""...and its end counts for this share."""


class _Entry(NamedTuple):
    """A way to spend an activation, from the scene in which the figure is on the street."""

    scene: Scene
    plan: Plan


def expert(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    question = scene.pending.question
    if question in ("moving", "attacking"):
        entries = [_Entry(scene, plan) for plan in options(Planner(scene, style))]
        return next_step(scene, _best_entry(view, rng, entries, 1 if question == "moving" else 0.3).plan)
    if question in ("hiding", "transit"):
        return do.Emerge(_best_entry(view, rng, _ways_back(scene, style), 0.5).scene.active.cell)
    habit = normal(view, rng, style)
    commands = list(dict.fromkeys([habit, *_uses_of_events(scene, scene.pending, habit)]))
    if len(commands) == 1:
        return habit
    head_starts = [HABIT * worth_of_a_point(scene, scene.pending.seat)] + [0.0] * (len(commands) - 1)
    return _winner(view, rng, commands, head_starts, Future.answer, 1 if question == "events" else 0.4)


def _ways_back(scene: Scene, style: Style) -> list[_Entry]:
    """The two best plans from each place where the figure can come back to the street."""
    figure = scene.active
    quarry = ground.quarry(scene, figure.seat)
    exits = ground.closest(scene.setup.board, quarry, movement.exits(scene, figure), MOST_EXITS)
    entries: dict[tuple[int, do.Command], _Entry] = {}
    for cell in exits:
        there = emerged(scene, cell)
        plans = sorted(Planner(there, style).shortlist(FIELD), key=lambda plan: -plan.value)
        for plan in plans[:2]:
            known = entries.get(key := (plan.cell, plan.finish))
            if not known or plan.value > known.plan.value:
                entries[key] = _Entry(there, plan)
    return list(entries.values())


def _uses_of_events(scene: Scene, asked: Decision, habit: do.Command) -> Sequence[do.Command]:
    """What is worth trying besides the habit. On the dice the odds are exact, and need no futures."""
    seat = asked.seat
    if asked.question == "events":
        to_spare = len(scene.stash[seat]) > scene.setup.turns - scene.turn
        keen = to_spare or isinstance(habit, do.AddEvent)
        return [do.AddEvent(card.name) for card in scene.stash[seat] if keen][: 2 * FIELD]
    card = scene.held[seat]
    if asked.question not in ("windows", "immediate") or not card or scene.attack:
        return []
    # The rule of thumb knows little of what an activation is worth to a mission.
    if isinstance(habit, do.Pass) and not (scene.activation and scene.setup.has_objectives):
        return []
    targets = list(event_cards.targets(scene, seat, card))
    if len(targets) > 1:
        targets.sort(key=lambda target: -timing.worth_of(scene, seat, card, target))
    plays: list[do.Command] = [do.PlayEvent(target) for target in targets[: FIELD - 1]]
    return plays if card.immediate else [*plays, do.Pass()]


def _best_entry(view: View, rng: Random, entries: Sequence[_Entry], share: float) -> _Entry:
    if len(entries) == 1:
        return entries[0]
    point = worth_of_a_point(view.scene, view.scene.active.seat)
    head_starts = {}
    for index, (scene, plan) in enumerate(entries):
        # A style counts in full, since the futures know nothing of it.
        points = INSTINCT * (plan.value - plan.leaning) + plan.leaning
        head_starts[index] = point * points + GLANCE * glance(scene, plan)
    field = sorted(head_starts, key=lambda index: -head_starts[index])[:FIELD]

    def start(future: Future, entry: _Entry) -> None:
        if entry.scene is not view.scene:
            future.come_back(entry.scene.active.cell)
        future.carry_out(entry.plan)

    return _winner(view, rng, [entries[i] for i in field], [head_starts[i] for i in field], start, share)


def _winner(
    view: View,
    rng: Random,
    choices: Sequence[T],
    head_starts: Sequence[float],
    start: Callable[[Future, T], None],
    share: float,
) -> T:
    scene, seat = view.scene, view.viewer
    assert seat is not None
    reflexes = Reflexes(scene, dutiful=True)
    to_come = len(scene.queue) + sum(len(scene.survivors(unit)) for unit in scene.deck)
    ends = [(scene.turn, 1.0)]
    if to_come <= SHORT_TURN and scene.turn < scene.setup.turns:
        ends = [(scene.turn, 1 - NEXT_TURN), (scene.turn + 1, NEXT_TURN)]

    def run(runner: int, luck: Luck) -> Result:
        future, value, fortune = Future(luck, reflexes), 0.0, 0.0
        start(future, choices[runner])
        for turn, weight in ends:
            future.play_to(turn)
            value += weight * standing(future.scene, seat)
            blows = [blow for blow in future.blows if blow.turn <= turn]
            fortune += weight * sum([blow.stake * (blow.hit - blow.chance) for blow in blows])
        return Result(value, fortune, future.work + JUDGING * len(ends))

    terms = Terms(round(share * BUDGET), LAP, DOUBT, TRIFLE)
    return choices[race(head_starts, run, lucks(view, rng), terms)]
