"""What the simulations of missions and of sides share: their arguments, and dealing a numbered game."""

import argparse
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple, TypeVar

from benchmarks.arguments import simulation
from turfwar_rules import catalog
from turfwar_rules.bots.workers import in_order
from turfwar_rules.content.library import Library, make_setup
from turfwar_rules.content.streets import Address, street_at
from turfwar_rules.core.errors import TurfwarError

T = TypeVar("T")

GENERATED = "generated"
STREETS = 12
"""Two of each district."""


class Trial(NamedTuple):
    game: str
    mission: str
    gangs: int
    street: str
    seed: int

    def setup(self, number: int) -> Any:
        """Seat `n` has side `n`. Each line-up of ready gangs is played once from every side."""
        game = catalog.load(self.game)
        lineup, turned = divmod(number, self.gangs)
        ready = game.kit().gangs
        gangs = Random(f"{self.seed}/{lineup}").sample(
            ready * (1 if self.gangs <= len(ready) else 2), self.gangs
        )
        if self.street == GENERATED:
            street = street_at(Address(self.game, self.seed * STREETS + lineup % STREETS, gangs=self.gangs))
        else:
            street = Library().find_map(game, self.street)
        gangs = gangs[turned:] + gangs[:turned]
        return make_setup(game, self.gangs, gangs=gangs, street=street, options={"mission": self.mission})

    def dice(self, number: int) -> int:
        return (self.seed << 32) + number


def read_trials(about: str | None, *, games: int) -> tuple[list[Trial], argparse.Namespace]:
    """One for each mission asked for, or for each that seats the gangs."""
    parser = argparse.ArgumentParser(description=about)
    parser.add_argument("--mission", action="append", help="one to play; all unless given")
    parser.add_argument("--gangs", type=int, default=2)
    parser.add_argument(
        "--map", default=GENERATED, help=f"a map's name or file; {GENERATED} ones unless given"
    )
    parser.add_argument("--jobs", type=int, default=1)
    asked = simulation(about, games=games, fewest=2, per="mission", choices=("wild", "mean"), parser=parser)
    missions = catalog.load(asked.game).kit().missions
    seated = [mission.id for mission in missions if mission.seats[0] <= asked.gangs <= mission.seats[1]]
    trials = [Trial(asked.game, each, asked.gangs, asked.map, asked.seed) for each in asked.mission or seated]
    try:
        for trial in trials:
            trial.setup(0)
    except TurfwarError as error:
        parser.error(str(error))
    return trials, asked


def run(work: Callable[[int], T], count: int, jobs: int) -> list[T]:
    return list(in_order(work, count, jobs) if jobs > 1 else map(work, range(count)))
