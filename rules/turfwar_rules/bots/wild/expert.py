"""`expert`: races a wide field of choices to the end of the turn, by the chance of winning."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from operator import itemgetter
from random import Random
from typing import NamedTuple, TypeVar

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild import ground, timing
from turfwar_rules.bots.wild.futures import Future, horizon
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

TERMS = Terms(budget=1000, lap=4, doubt=1.3, trifle=0.002)
"""In imagined activations, and in the chance of winning."""
SHARES = {"moving": 1.0, "events": 1.0, "hiding": 0.5, "transit": 0.5}
LESSER = 0.35
"""How much of the budget each kind of decision gets, and how much any other does."""
JUDGING = 3
"""What one call of the judgement costs, in activations."""
FIELD = 6
"""The most choices in a race."""
INSTINCT = 0.2
"""How much a plan's rough value counts beside its futures."""
GLANCE = 0.4
"""The same for the judgement's first word on it, which has no noise, but sees no reply."""
HABIT = 2.0
"""By how many points the futures must favour another use of an event than the rule of thumb's."""
NEXT_TURN = 0.6
"""Where futures take in the next turn, the share that its end counts for."""
EXCHANGE = 0.35
"""How much the odds of this turn's attacks count as well. They are steadier than the judgement."""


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
        return next_step(scene, _best_entry(view, rng, entries).plan)
    if question in ("hiding", "transit"):
        return do.Emerge(_best_entry(view, rng, _ways_back(scene, style)).scene.active.cell)
    habit = normal(view, rng, style)
    commands = list(dict.fromkeys([habit, *_uses_of_events(scene, scene.pending, habit)]))
    if len(commands) == 1:
        return habit
    trial = _Trial(view, rng)
    return trial.winner(commands, [HABIT * trial.point] + [0.0] * (len(commands) - 1), Future.answer)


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


def _best_entry(view: View, rng: Random, entries: Sequence[_Entry]) -> _Entry:
    if len(entries) == 1:
        return entries[0]
    trial = _Trial(view, rng)

    def head_start(scene: Scene, plan: Plan) -> float:
        # A style counts in full, since the futures know nothing of it.
        points = INSTINCT * (plan.value - plan.leaning) + plan.leaning
        return trial.point * points + GLANCE * glance(scene, plan)

    def start(future: Future, entry: _Entry) -> None:
        if entry.scene is not view.scene:
            future.come_back(entry.scene.active.cell)
        future.carry_out(entry.plan)

    field = nlargest(FIELD, [(head_start(*entry), entry) for entry in entries], key=itemgetter(0))
    return trial.winner([entry for _, entry in field], [lead for lead, _ in field], start)


class _Trial:
    """One decision. Its values are in the chance of winning."""

    def __init__(self, view: View, rng: Random) -> None:
        scene = view.scene
        assert isinstance(scene.pending, Decision)
        self._seat, self._lucks = scene.pending.seat, lucks(view, rng)
        self._terms = TERMS._replace(budget=round(SHARES.get(scene.pending.question, LESSER) * TERMS.budget))
        self._reflexes = Reflexes(scene, dutiful=True)
        self._turn, last_turn = scene.turn, horizon(scene)
        self._ends = {scene.turn: 1.0}
        if last_turn > scene.turn:
            self._ends = {scene.turn: 1 - NEXT_TURN, last_turn: NEXT_TURN}
        self.point = worth_of_a_point(scene, self._seat)

    def winner(
        self, choices: Sequence[T], head_starts: Sequence[float], start: Callable[[Future, T], None]
    ) -> T:
        def run(runner: int, luck: Luck) -> Result:
            future = Future(luck, self._reflexes)
            start(future, choices[runner])
            return self._result(future)

        return choices[race(head_starts, run, self._lucks, self._terms)]

    def _result(self, future: Future) -> Result:
        value = fortune = 0.0
        for turn, weight in self._ends.items():
            future.play_to(turn)
            value += weight * standing(future.scene, self._seat)
            blows = [blow for blow in future.blows if blow.turn <= turn]
            fortune += weight * sum([blow.stake * (blow.hit - blow.chance) for blow in blows])
        exchange = sum([blow.stake * blow.chance for blow in future.blows if blow.turn == self._turn])
        work = future.work + JUDGING * len(self._ends)
        return Result(value + EXCHANGE * self.point * exchange, fortune, work)
