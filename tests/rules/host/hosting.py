"""A lobby with no screen, no socket and no worker process, and a clock that moves only by hand."""

import asyncio
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from random import Random

import msgspec

from turfwar_rules import bots
from turfwar_rules.content.library import Library
from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.notices import Changed, Notice
from turfwar_rules.host.places import Visitor
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.terms import UNTIMED
from turfwar_rules.table.record import HUMAN

EPOCH = 1_800_000_000
"""Where a fake clock starts: 2027-01-15, at 08:00 UTC."""


@dataclass
class _Timer:
    due: float
    run: object
    clock: "FakeClock"

    def cancel(self):
        self.clock.timers = [timer for timer in self.clock.timers if timer is not self]


class FakeClock:
    def __init__(self):
        self.elapsed = 0.0
        self.timers = []

    def now(self):
        return EPOCH + self.elapsed

    def monotonic(self):
        return self.elapsed

    def later(self, seconds, run):
        self.timers.append(_Timer(self.elapsed + seconds, run, self))
        return self.timers[-1]

    def advance(self, seconds):
        end = self.elapsed + seconds
        while due := [timer for timer in self.timers if timer.due <= end]:
            timer = min(due, key=lambda timer: timer.due)
            timer.cancel()
            self.elapsed = timer.due
            timer.run()
        self.elapsed = end


class InlinePool:
    """Thinks on the spot, and says that each job took `cost` seconds."""

    cost = 0.0

    async def run(self, work):
        return work(), self.cost

    def close(self):
        pass


class InlineExecutor(Executor):
    def submit(self, work, *arguments):
        done = Future()
        done.set_result(work(*arguments))
        return done


async def settle():
    """Lets a bot make a move or two."""
    for _ in range(40):
        await asyncio.sleep(0)


async def until(condition):
    for _ in range(50_000):
        if condition():
            return
        await asyncio.sleep(0)
    raise AssertionError("It never happened.")


class Client(Visitor):
    """Gets every notice as a client on another machine would: encoded, and decoded again."""

    def __init__(self, person, address):
        super().__init__(person, address, self._hear)
        self.notices = []

    def _hear(self, notice):
        self.notices.append(msgspec.json.decode(msgspec.json.encode(notice), type=Notice))

    @property
    def news(self):
        return [notice for notice in self.notices if notice != Changed()]

    @property
    def seat(self):
        return self.place.seat(self, self.place.seat_of(self))

    def move(self, level="random"):
        update = self.seat.update()
        command = bots.bot(self.place.table.game.id, level)(update.view, Random(update.seq))
        self.seat.submit(command, update.seq)


class Club:
    killed = False

    def __init__(self, folder, limits, elapsed=0.0):
        self.clock, self.crashes, self.pool = FakeClock(), [], InlinePool()
        self.clock.elapsed = elapsed
        self.lobby = Lobby(folder, limits, self.clock, self._report_crash)
        workers = self.lobby.workers
        workers.moves = workers.searches = workers.errands = self.pool
        self.lobby.open()

    def _report_crash(self, error):
        self.crashes.append(error)
        return "Sorry."

    def arrive(self, name, address="192.0.2.1"):
        client = Client(self.person(name), address)
        self.lobby.arrive(client)
        return client

    def drop(self, client):
        self.lobby.depart(client, dropped=True)

    def person(self, name):
        """A member who need not be here."""
        return self.lobby.members.key_holder(name.encode(), name)

    def plan(self, opener, game="streetwar", kinds=(HUMAN, HUMAN), timing=UNTIMED, rated=False, **options):
        plan = SharedPlan(Library(), opener.name, game)
        plan.choose_seats(len(kinds))
        plan.kinds = list(kinds)
        plan.options |= options
        plan.timing = timing
        plan.rate(rated)
        return plan

    def open_table(self, opener, *plan, **options):
        return self.lobby.offers.open(opener, self.plan(opener.person, *plan, **options))

    def challenge(self, sender, name, *plan, **options):
        """Neither need be here. Returns the table's code."""
        challenge = self.plan(self.person(sender), *plan, **options)
        challenge.invited[1] = self.person(name)
        return self.lobby.offers.post(self.person(sender), challenge)

    def accept(self, name):
        """They connect, and agree to the first thing that needs them."""
        client = self.arrive(name)
        self.lobby.sit_down(client, self.lobby.inbox.needs(client.person.owner)[0].key)
        client.place.agree(client, True)
        return client

    def needs(self, name):
        return [need.text for need in self.lobby.inbox.needs(self.person(name).owner)]

    def start_game(self, *plan, **options):
        """Returns the table in play, and its two players by seat."""
        players = ana, bo = self.arrive("ana"), self.arrive("bo")
        waiting = self.open_table(ana, *plan, **options)
        self.lobby.join_by_code(bo, waiting.code)
        for player in players:
            waiting.agree(player, True)
        return ana.place, list(players)

    async def kill(self):
        """Nothing more is stored, and nobody says goodbye. A club opened next finds what a kill leaves."""
        lobby, self.killed = self.lobby, True
        self.clock.timers.clear()
        for task in lobby._tasks:
            task.cancel()
        await settle()
        lobby.store.close()

    async def close(self):
        if self.killed:
            return
        for client in list(self.lobby.present):
            self.drop(client)
        await self.lobby.close()


def said(place):
    return [remark.text for remark in place.chat.remarks]
