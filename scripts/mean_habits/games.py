"""Games in which every choice is drawn by the softmax of its scores, and what is kept of them."""

from collections.abc import Iterator, Sequence
from itertools import islice
from math import exp
from random import Random
from typing import NamedTuple

import numpy as np

from benchmarks.skirmishes import GENERATED, STREETS, Trial
from scripts.mean_habits.tables import Array
from turfwar_rules.bots.judgement import shares
from turfwar_rules.bots.mean.expert import prospects
from turfwar_rules.bots.mean.expert.futures import Future, futures
from turfwar_rules.bots.mean.expert.habits import Choice, Circumstances, Habits, Topic
from turfwar_rules.bots.mean.expert.instinct import Instinct, Story
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.worth import gain, stakes_of
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.control import ACTIONS
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.state import Scene, View

GAMES_A_SETUP = 6
SETUPS = 81
"""In a round. The missions share a few streets, which spares most of the path-finding."""


class Pick(NamedTuple):
    """A choice that was made."""

    topic: Topic
    circumstances: Circumstances
    slope: Array
    """The features of what was chosen, less those expected."""
    surprise: float
    """The same for its score."""


class Phase(NamedTuple):
    seat: int
    prospects: list[prospects.Prospect]
    picks: list[Pick]
    luck: list[float]
    """Seat 0's, in attacks and in command dice."""


class Played(NamedTuple):
    mission: str
    phases: list[Phase]
    won: float
    """By seat 0."""


def set_up(mission: str, seed: int, number: int, rng: Random) -> Scene:
    """With the gangs placed by `normal`, and nothing of the first turn rolled."""
    step = GAME.start(Trial("mean", mission, 2, GENERATED, seed).setup(number), RandomDice(rng))
    while True:
        scene = step.state
        assert isinstance(scene.pending, Decision)
        step = GAME.decide(scene, normal(View(scene, scene.pending.seat), rng), RandomDice(rng))
        if step.state.turn:
            return GAME.evolve(scene, step.events[0])


def play(start: Scene, future: Future, habits: Habits, rng: Random) -> Played:
    phases: list[Phase] = []

    def choose(choice: Choice) -> int:
        scores = habits.scores(choice)
        best = max(scores)
        odds = [exp(score - best) for score in scores]
        [chosen] = rng.choices(range(len(odds)), odds)
        if (total := sum(odds)) > 1.01 or scores[chosen] < best:
            likely = [index for index, each in enumerate(odds) if each > 0.002 or index == chosen]
            rows = np.array([choice.rows[index] for index in likely], dtype=float)
            chances = np.array([odds[index] for index in likely])
            slope = rows[likely.index(chosen)] - chances @ rows / chances.sum()
            surprise = (
                scores[chosen] - sum([each * score for each, score in zip(odds, scores, strict=True)]) / total
            )
            phases[-1].picks.append(Pick(choice.topic, choice.circumstances, slope, surprise))
        return chosen

    story, told = Story(start, future), 0
    for scene in Instinct(choose).phases(story):
        if phases:
            phases[-1].luck.extend(luck_of(start, story.events[told:]))
        assert scene.seat is not None
        phases.append(Phase(scene.seat, [each for each in prospects.prospects(scene) if each], [], []))
        start, told = scene, len(story.events)
    phases[-1].luck.extend(luck_of(start, story.events[told:]))
    assert isinstance(story.state.pending, Outcome)
    return Played(start.setup.mission, phases, shares(story.state.pending)[0])


def luck_of(scene: Scene, events: Sequence[ev.Event]) -> list[float]:
    """Seat 0's in a phase. Whatever is chosen its mean is 0, so taking it off only removes noise."""
    blows = dice = 0.0
    sign = 1 if scene.seat == 0 else -1
    for event in events:
        if isinstance(event, ev.PoolRolled):
            dice += sign * sum(
                [ACTIONS[die] - sum(ACTIONS.values()) / len(ACTIONS) for die in event.pool.dice]
            )
        elif isinstance(event, ev.AttackRolled) and event.attack.kind != "follow-up":
            attack, dealt = event.attack, 0.0
            if event.loser is not None:
                winner = attack.attacker if event.loser == attack.defender else attack.defender
                stakes = stakes_of(scene, scene.figures[event.loser], scene.figures[winner].seat)
                dealt = getattr(
                    stakes, "mauled" if event.result == "doubled" and attack.risky else event.result
                )
            blows += sign * ((dealt if event.loser == attack.defender else -dealt) - gain(scene, attack))
    return [blows, dice]


def round_of(habits: Habits, missions: Sequence[str], seed: int) -> Iterator[Played]:
    rng = Random(f"habits/{seed}")
    for number in range(SETUPS // len(missions)):
        for mission in missions:
            # The street goes by the number's remainder, and the gangs by the whole of it.
            start = set_up(mission, seed, 2 * (number // 3 + STREETS * rng.randrange(1000)), rng)
            yield from (play(start, each, habits, rng) for each in islice(futures(rng), GAMES_A_SETUP))
