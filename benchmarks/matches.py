"""One level against another, in pairs of games that cover every mission or deck."""

from collections.abc import Sequence
from random import Random
from time import process_time
from typing import Any, NamedTuple

from benchmarks.skirmishes import GENERATED, Trial
from turfwar_rules import catalog
from turfwar_rules.bots import Bot, bot
from turfwar_rules.bots.arena import mirrored, play_out
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import Outcome
from turfwar_rules.streetwar.decks import decks


class Played(NamedTuple):
    """A game, told as if the level under test sat in seat 0."""

    variant: str
    outcome: Outcome
    thinking: list[float]
    """The CPU seconds of each of its decisions."""
    rival_thinking: list[float]


def variants_of(game: str) -> list[str]:
    """The missions that seat two or, in Streetwar, the decks."""
    if not catalog.load(game).skirmish:
        return list(decks())
    return [mission.id for mission in catalog.load(game).kit().missions if mission.seats[0] == 2]


class Match(NamedTuple):
    """Games 2n and 2n + 1 have the same street, gangs and dice, and the levels change seats."""

    game: str
    level: str
    rival: str
    variants: Sequence[str]
    seed: int

    def variant(self, number: int) -> str:
        return self.variants[number // 2 % len(self.variants)]

    def setup(self, number: int) -> Any:
        game, variant = catalog.load(self.game), self.variant(number)
        if not game.skirmish:
            return make_setup(game, 2, options={"deck": variant})
        lap, place = divmod(number // 2, len(self.variants))
        # Each mission has its own seed, so that it meets other streets and gangs than the last.
        trial = Trial(self.game, variant, 2, GENERATED, self.seed * len(self.variants) + place)
        return trial.setup(2 * lap)

    def dice(self, number: int) -> int:
        return (self.seed << 32) + number // 2

    def play(self, number: int) -> Played:
        own: list[float] = []
        theirs: list[float] = []
        bots = [_timed(bot(self.game, self.level), own), _timed(bot(self.game, self.rival), theirs)]
        swapped = number % 2 == 1
        game = catalog.load(self.game)
        outcome, _ = play_out(game, self.setup(number), bots[::-1] if swapped else bots, self.dice(number))
        return Played(self.variant(number), mirrored(outcome) if swapped else outcome, own, theirs)


def _timed(player: Bot, seconds: list[float]) -> Bot:
    def timed(view: Any, rng: Random) -> Any:
        began = process_time()
        command = player(view, rng)
        seconds.append(process_time() - began)
        return command

    return timed
