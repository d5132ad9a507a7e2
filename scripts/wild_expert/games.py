"""Quick games in which every figure plays by instinct, with a survey of each turn as it begins."""

from random import Random
from typing import NamedTuple

import numpy as np

from turfwar_rules.bots.judgement import shares
from turfwar_rules.bots.wild.expert.instinct import Instinct
from turfwar_rules.bots.wild.expert.profiles import Profiles
from turfwar_rules.bots.wild.expert.survey import survey
from turfwar_rules.bots.wild.futures import Future
from turfwar_rules.bots.wild.luck import lucks
from turfwar_rules.content.library import make_setup
from turfwar_rules.content.streets import Address, street_at
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.game import Outcome
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.state import built_in_missions

LINEUPS, DEALS = 8, 9
"""How many line-ups each mission has on a street, and how many deals of the dice each of those."""
WHIM, THRIFT = 0.6, 0.15
"""How often the event for a turn is picked at random, so that all are tried, and how often that is none."""


class Turn(NamedTuple):
    left: int
    """How many turns are to be played, with this one."""
    surveys: np.ndarray
    cards: list
    """By seat, the event that it added or None."""


class Played(NamedTuple):
    mission: str
    turns: list[Turn]
    wins: tuple[float, ...]
    scores: tuple[int, ...]
    fortune: float
    """How far the dice favoured seat 0 over seat 1."""


class _Whimsical(Instinct):
    def __init__(self, luck, weights, profiles):
        super().__init__(luck.state.scene, weights, profiles)
        self._luck, self.turns = luck, []

    def event_to_add(self, scene, seat):
        rng = Random(hash((self._luck.numbers[self._luck.start], scene.turn, seat)))
        command = super().event_to_add(scene, seat)
        if rng.random() < WHIM:
            command = do.Pass() if rng.random() < THRIFT else do.AddEvent(rng.choice(scene.stash[seat]).name)
        if isinstance(command, do.AddEvent):
            self.turns[-1].cards[seat] = scene.setup.event(seat, command.card)
        return command


def play(luck, profiles, weights):
    start, instinct = luck.state.scene, _Whimsical(luck, weights, profiles)
    future = Future(luck, instinct)
    future.play_to(0)
    while not isinstance((scene := future.scene).pending, Outcome):
        surveys = np.array(survey(scene, instinct.agenda(scene, 0), profiles), np.float32)
        instinct.turns.append(Turn(scene.setup.turns - scene.turn + 1, surveys, [None] * len(weights)))
        future.play_to(scene.turn)
    fortune = sum(blow.stake * (blow.hit - blow.chance) for blow in future.blows)
    side = {0: 1, 1: -1}.get(start.pending.seat, 0)
    return Played(start.setup.mission, instinct.turns, shares(scene.pending), scene.scores, side * fortune)


def deals(rng):
    """Games of every mission on one new street, since a street is dear to draw and to learn."""
    number = rng.randrange(10**6)
    for mission in built_in_missions():
        seats = mission.seats[0]
        street, options = street_at(Address(GAME.id, number, gangs=seats)), {"mission": mission.id}
        for _ in range(LINEUPS if seats == 2 else LINEUPS // 3):
            gangs, shift = rng.sample(GAME.kit().gangs, seats), rng.randrange(seats)
            setup = make_setup(GAME, seats, gangs=gangs, street=street, options=options, shift=shift)
            start = GAME.start(setup, SeededDice(rng.getrandbits(32), 0)).state
            futures, profiles = lucks(GAME.view(start, None), rng), Profiles(setup.board)
            for _ in range(DEALS):
                yield next(futures), profiles
