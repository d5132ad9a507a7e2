"""What must hold for every game. Each game subclasses `Contract` in tests/rules/contract/test_<game>.py."""

import pickle
from abc import ABC, abstractmethod
from collections import deque
from random import Random
from typing import NamedTuple

import msgspec
import pytest

from scripts import rules_pages
from turfwar_rules import bots, catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.core.reference import reference
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import Player, decode_record, encode_record
from turfwar_rules.table.table import Table
from turfwar_rules.table.timeline import Timeline

MOST_DECISIONS = 20_000


class Case(NamedTuple):
    seats: int
    options: dict
    map: str | None = None

    def __str__(self):
        return "-".join(
            [str(self.seats), *(f"{k}={v}" for k, v in self.options.items()), self.map or "default"]
        )


class Contract(ABC):
    """Subclasses set `game_id` and `cases`, and fill in the three hooks."""

    game_id: str
    cases: tuple[Case, ...]

    @abstractmethod
    def check_conserved(self, state):
        """Asserts that no card or figure has appeared, vanished or doubled."""

    @abstractmethod
    def secrets_of(self, state, seat):
        """What only that seat may know, or None if there is nothing."""

    @abstractmethod
    def leaks(self, event, viewer):
        """Whether an event, as received by this viewer, gives away another seat's secret."""

    @pytest.fixture
    def game(self):
        return catalog.load(self.game_id)

    def open(self, game, case, seed):
        street = next(street for street in game.kit().maps if street.name == case.map) if case.map else None
        setup = make_setup(game, case.seats, options=case.options, street=street)
        return Table.open(game, setup, [Player(f"P{seat}", "random") for seat in range(case.seats)], seed)

    def decisions(self, table, rng):
        """Yields before each command. Seat 0 is `normal`, so that games reach what aimless play would not."""
        while isinstance(pending := table.pending, Decision):
            assert table.seq < MOST_DECISIONS, "the game does not end"
            yield pending
            if isinstance(pending := table.pending, Decision):
                seat = table.seat(pending.seat)
                bot = bots.bot(self.game_id, "normal" if pending.seat == 0 else "random")
                seat.submit(bot(table.game.view(table.timeline.state, pending.seat), rng), table.seq)

    def test_a_whole_game_keeps_the_contract(self, game, case):
        rng = Random(str(case))
        table = self.open(game, case, rng.getrandbits(32))
        rules = {rule.id for rule in reference(game.id)}
        earlier = deque(maxlen=40)
        for pending in self.decisions(table, rng):
            state = table.timeline.state
            assert pending.question in rules
            self.check_conserved(state)
            commands = game.legal(game.view(state, pending.seat))
            assert len(commands) > 1, "a decision with one option was asked"
            picks = [commands[index] for index in rng.sample(range(len(commands)), min(3, len(commands)))]
            for command in picks:
                game.decide(state, command, RandomDice(rng))
            if rng.random() < 0.15:
                self.check_unlisted_are_refused(table, pending, set(commands), earlier, rules)
                self.check_secrets(game, state, case.seats, pending, rng)
            earlier.extend(picks)
        self.check_conserved(table.timeline.state)
        self.check_record(game, table, case.seats)

    def check_unlisted_are_refused(self, table, pending, listed, earlier, rules):
        before = table.seq, table.timeline.state
        for command in earlier:
            if command not in listed:
                with pytest.raises(Refusal) as refusal:
                    table.seat(pending.seat).submit(command, table.seq)
                assert refusal.value.rule in rules
        assert (table.seq, table.timeline.state) == before

    def check_secrets(self, game, state, seats, pending, rng):
        for viewer in (None, *range(seats)):
            view = game.view(state, viewer)
            imagined = game.sample(view, rng)
            self.check_conserved(imagined)
            assert game.view(imagined, viewer) == view, "changing another's secret changed this view"
            if viewer is not None:
                assert self.secrets_of(imagined, viewer) == self.secrets_of(state, viewer)
            if viewer != pending.seat:
                assert not game.legal(view)

    def check_record(self, game, table, seats):
        outcome = table.pending
        assert isinstance(outcome, Outcome)
        assert outcome.winners
        assert len(outcome.scores) == seats
        record = decode_record(encode_record(table.record()), "record")
        assert record == table.record()
        assert Timeline.of(game, record, "record").state == table.timeline.state
        assert audit(record, "record").pending == outcome
        for entry in record.entries:
            for event in entry.events:
                assert not any(
                    self.leaks(game.redact(event, viewer), viewer) for viewer in (None, *range(seats))
                )

    def test_views_can_cross_to_another_process(self, game):
        table = self.open(game, self.cases[0], 1)
        for pending in self.decisions(table, Random(1)):
            if table.seq % 10 == 0:
                view = table.seat(pending.seat).update().view
                assert pickle.loads(pickle.dumps(view)) == view
                assert msgspec.json.decode(msgspec.json.encode(view), type=game.view_type) == view

    def test_the_same_seed_gives_the_same_game(self, game):
        first, second, other = (self.open(game, self.cases[0], seed) for seed in (5, 5, 6))
        for table in (first, second, other):
            deque(self.decisions(table, Random(5)), maxlen=0)
        assert first.record() == second.record() != other.record()

    @pytest.mark.parametrize("seed", range(8))
    def test_a_seat_can_concede_at_any_moment_and_never_wins(self, game, seed):
        rng = Random(seed)
        seats = 2 + seed % 2
        table = self.open(game, Case(seats, {}), seed)
        moment, quitter = 1 + seed * 5, rng.randrange(seats)
        for pending in self.decisions(table, rng):
            if table.seq == moment:
                table.seat(quitter).concede()
                self.check_conserved(table.timeline.state)
            elif table.seq > moment:
                assert pending.seat != quitter
        assert table.timeline.entries[moment].kind == "concede"
        assert quitter not in table.pending.winners
        self.check_record(game, table, seats)

    def test_the_manual_has_the_rules_of_the_in_game_reference(self):
        written = (rules_pages.FOLDER / f"{self.game_id}.md").read_text(encoding="utf-8")
        assert written == rules_pages.page(self.game_id), "run scripts/rules_pages.py"
