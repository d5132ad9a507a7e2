"""`hard`: races the sensible plans against each other through the same imagined futures."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from typing import NamedTuple

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild.brawl import Brawl
from turfwar_rules.bots.wild.plans import Plan, Planner
from turfwar_rules.bots.wild.policy import next_step, normal
from turfwar_rules.core.game import Decision
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.secrecy import sample
from turfwar_rules.wild.state import Scene, View

BUDGET = 10_000
"""The imagined activations after which a race is called, however close it is."""
LAP = 8
"""How many futures every plan goes through before the stragglers are dropped."""
FIELD = 8
"""The most plans in a race."""
DOUBT = 1.5
"""A plan is dropped once it trails by this many standard errors..."""
TRIFLE = 0.15
"""...or could not lead by more than this many points."""
INSTINCT = 0.15
"""How much a plan's rough value counts beside its futures. It keeps two wary gangs from waiting for ever."""
URGENCY = 0.04
"""How much more that counts against waiting, for each point a turn that the gang has to make up."""
NEXT_TURN = 0.7
"""How much the next turn counts beside this one, since the model drifts from the truth."""


class Beat(NamedTuple):
    """A figure that acts, or an event that a seat plays, with its luck."""

    who: int
    card: EventCard | None
    die: float


class Future(NamedTuple):
    die: float
    """The luck of the attack that is being planned."""
    this_turn: list[Beat]
    next_turn: list[Beat]


def hard(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    if scene.pending.question in ("moving", "attacking"):
        return next_step(scene, best_plan(view, rng, style))
    return normal(view, rng, style)


def best_plan(view: View, rng: Random, style: Style = PLAIN) -> Plan:
    scene, spent = view.scene, 0
    results: dict[Plan, list[float]] = {plan: [] for plan in Planner(scene, style).shortlist(FIELD)}
    leader, haste = next(iter(results)), URGENCY * _arrears(scene)
    bias = {plan: _bias(plan, haste) for plan in results}
    while len(results) > 1 and spent < BUDGET:
        for lap in range(LAP):
            # Each lap gives the planned attack an even spread of luck.
            future = imagine(view, rng, (lap + rng.random()) / LAP)
            for plan, values in results.items():
                values.append(play_through(scene, plan, future, rng) + bias[plan])
            spent += len(results) * (1 + len(future.this_turn) + len(future.next_turn))
        leader = max(results, key=lambda plan: sum(results[plan]))
        results = {
            plan: values
            for plan, values in results.items()
            if plan is leader or _could_overtake(values, results[leader])
        }
    return leader


def _bias(plan: Plan, haste: float) -> float:
    """What is added to each of a plan's futures. A style counts in full, since they know nothing of it."""
    return INSTINCT * plan.value + (1 - INSTINCT) * plan.leaning + haste * min(0, plan.value)


def _arrears(scene: Scene) -> float:
    """How many points a turn the active seat needs to catch the leader."""
    return (max(scene.scores) - scene.scores[scene.active.seat]) / (scene.setup.turns - scene.turn + 1)


def _could_overtake(values: list[float], leading: list[float]) -> bool:
    gaps = [value - lead for value, lead in zip(values, leading, strict=True)]
    mean = sum(gaps) / len(gaps)
    error = sqrt(sum((gap - mean) ** 2 for gap in gaps) / (len(gaps) - 1) / len(gaps))
    return mean + DOUBT * error > TRIFLE


def imagine(view: View, rng: Random, die: float) -> Future:
    """The hidden events, the order of the cards and the dice, to the end of the next turn."""
    scene, secrets = view.scene, sample(view, rng).secrets
    units: dict[int, list[int]] = {}
    for figure in scene.figures:
        if figure.where != "out":
            units.setdefault(figure.unit, []).append(figure.id)

    def acting(figures: Sequence[int]) -> list[Beat]:
        return [Beat(figure, None, rng.random()) for figure in figures]

    def shuffled(cards: list[list[Beat]]) -> list[Beat]:
        rng.shuffle(cards)
        return [beat for card in cards for beat in card]

    held = [Beat(seat, card, rng.random()) for seat, card in enumerate(scene.held) if card]
    deck = [acting(units[unit]) for unit in scene.deck]
    deck += [
        [Beat(seat, scene.setup.event(seat, name), rng.random())] for seat, name in enumerate(secrets) if name
    ]
    next_deck = [acting(figures) for figures in units.values()] if scene.turn < scene.setup.turns else []
    return Future(die, held + acting(scene.queue) + shuffled(deck), shuffled(next_deck))


def play_through(scene: Scene, plan: Plan, future: Future, rng: Random) -> float:
    """The points that a plan gains over the enemy in one future."""
    brawl = Brawl(scene, scene.active.seat, rng)
    brawl.carry_out(plan, future.die)
    for beats in (future.this_turn, future.next_turn):
        for who, card, die in beats:
            if card:
                brawl.play(who, card)
            else:
                brawl.act(who, die)
        brawl.end_turn()
        brawl.weight = NEXT_TURN
    return brawl.balance
