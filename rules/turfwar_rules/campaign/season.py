"""One season in progress: it decides, stores, and only then moves on."""

import secrets
from collections.abc import Mapping, Sequence
from contextlib import suppress
from hashlib import blake2b
from random import Random
from typing import Protocol, get_args

from turfwar_rules.campaign import crews, referee, rivals
from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.commands import Command
from turfwar_rules.campaign.evolve import evolve
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.record import Entry
from turfwar_rules.campaign.setup import Setup
from turfwar_rules.campaign.state import Phase, Scene, View, initial
from turfwar_rules.core.dice import Dice, SeededDice
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Viewer
from turfwar_rules.table.table import Overtaken
from turfwar_rules.table.timeline import MISFITS

_PHASES = get_args(Phase)


class Journal(Protocol):
    """Where a season's entries are kept."""

    id: int

    def append(self, entry: Entry, scene: Scene) -> None:
        """Keeps an entry for good, or raises: Overtaken if another writer has used its number."""

    def since(self, seq: int) -> Sequence[Entry]: ...


class Season:
    def __init__(self, setup: Setup, seed: int, entries: Sequence[Entry], source: str = "") -> None:
        self.seed = seed
        self.journal: Journal | None = None
        self.entries: list[Entry] = []
        self.state = initial(setup)
        self._source = source
        self._fold(entries)

    @classmethod
    def open(cls, setup: Setup, seed: int | None = None) -> "Season":
        """A new season, kept in memory until a store adopts it."""
        seed = secrets.randbits(128) if seed is None else seed
        return cls(
            setup, seed, [Entry(0, None, None, tuple(referee.start(setup, SeededDice(seed, 0)).events))]
        )

    @property
    def scene(self) -> Scene:
        return self.state.scene

    def view(self, viewer: Viewer) -> View:
        return referee.view(self.state, viewer)

    def submit(self, seat: int | None, command: Command) -> None:
        step = referee.decide(self.state, seat, command, self._dice())
        entry = Entry(len(self.entries), seat, command, tuple(step.events))
        if self.journal:
            try:
                self.journal.append(entry, step.state.scene)
            except Overtaken:
                self.catch_up()
                raise
        self.entries.append(entry)
        self.state = step.state

    def catch_up(self) -> None:
        """Takes in what another copy of the app has stored."""
        if self.journal:
            self._fold(self.journal.since(len(self.entries)))

    def let_bots_act(self, strategies: Mapping[int, rivals.Strategy] | None = None) -> None:
        """Until only humans are waited for. A seat with a strategy is played by that, whoever's it is."""
        strategies, bosses = strategies or {}, self.scene.setup.bosses
        while seats := [
            seat for seat in self.scene.waiting if seat in strategies or not bosses[seat].is_human
        ]:
            seat = seats[0]
            rng = Random(self._derived("rival", self.scene.tonight.number, seat))
            with suppress(Overtaken):
                self.submit(seat, strategies.get(seat, rivals.decide)(self.view(seat), rng))

    def seed_of(self, fight: Fight) -> int:
        """For its dice, whoever plays it and however often it is opened."""
        return self._derived("fight", fight.night, fight.number)

    def _derived(self, *labels: object) -> int:
        """A seed that says nothing of the season's own."""
        return int.from_bytes(blake2b(repr((self.seed, *labels)).encode(), digest_size=16).digest())

    def _dice(self) -> Dice:
        """Only the end of a phase rolls, so neither spending nor the order of fights shifts a die."""
        return SeededDice(self.seed, len(_PHASES) * len(self.scene.nights) + _PHASES.index(self.scene.phase))

    def _fold(self, entries: Sequence[Entry]) -> None:
        """All of them, or none."""
        state = self.state
        for entry in entries:
            try:
                for event in entry.events:
                    state = evolve(state, event)
                if entry is entries[-1]:
                    _check_sense(state.scene)
            except MISFITS as error:
                cause = "its events do not fit the campaign so far"
                raise FileError(self._source, f"entry {entry.seq}", cause) from error
        self.entries += entries
        self.state = state


def _check_sense(scene: Scene) -> None:
    """Raises one of the MISFITS for a scene that no screen could show."""
    if not scene.nights:
        raise ValueError("it is in no night")
    if any(turf.holder not in (LOCALS, *scene.seats) for turf in scene.turf):
        raise ValueError("a block is held by no gang")
    for gang in scene.gangs:
        if all(fighter.id != gang.leader for fighter in gang.members):
            raise ValueError("a gang has no leader")
        crews.cost(scene.setup.rules, (*gang.fighters, *gang.recruits))
