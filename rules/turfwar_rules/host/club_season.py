"""A campaign that members share, once it has started. It goes on whether or not anybody is connected.

Every step is worked out from the season's log and its fights' games, so after a kill `advance` finds
whatever was left undone.
"""

import asyncio
from collections.abc import Collection, Coroutine, Iterator
from math import inf
from typing import Any, Protocol

from msgspec.structs import replace

from turfwar_rules.campaign import absences, skirmishes
from turfwar_rules.campaign.commands import Command, HandOver, Miss, NextNight
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.game import Outcome
from turfwar_rules.host import season_news
from turfwar_rules.host.club_games import ClubGames, GamesLobby
from turfwar_rules.host.deadlines import PRECISION
from turfwar_rules.host.notices import Needed
from turfwar_rules.host.stored_season import StoredSeason
from turfwar_rules.host.workers import Workers, WorkerShare
from turfwar_rules.storage import seasons
from turfwar_rules.storage.ownership import NOBODY
from turfwar_rules.storage.seating import SeatingStore
from turfwar_rules.storage.shared_seasons import Listing, SharedSeasonStore
from turfwar_rules.storage.terms import Terms
from turfwar_rules.table.record import decode_record
from turfwar_rules.table.table import Table

CAMPAIGN = "campaign"
"""The topic of deadlines, keyed by a shared campaign's number, and of needs and news, by its season's."""


class SeasonLobby(GamesLobby, Protocol):
    """What a shared campaign needs of its lobby."""

    games: ClubGames
    workers: Workers

    def spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]: ...


class ClubSeason(StoredSeason):
    def __init__(self, lobby: SeasonLobby, listing: Listing) -> None:
        assert listing.season is not None
        names = [member.name for member in listing.members]
        super().__init__(lobby.store, *seasons.resume(lobby.store, listing.season, NOBODY, names))
        self.number, self.plan = listing.id, listing.plan
        self._lobby = lobby
        self._kept = SharedSeasonStore(lobby.store)
        self._workers = WorkerShare(lobby.workers, lobby.clock, lambda warning: None)
        self._task: asyncio.Task[None] | None = None
        self._advancing = False

    @property
    def owners(self) -> dict[int, str]:
        """By seat, the members who are still in it."""
        members = enumerate(self._kept.members(self.number))
        return {seat: member.owner for seat, member in members if member.owner != NOBODY}

    @property
    def time_left(self) -> float | None:
        return self._lobby.deadlines.left(CAMPAIGN, str(self.number))

    def submit(self, seat: int, command: Command) -> None:
        self._season.submit(seat, command)
        self.advance()

    def refresh_names(self) -> None:
        names = [member.name for member in self._kept.members(self.number)]
        if names != [boss.name for boss in self.scene.setup.bosses[: len(names)]]:
            self._season, self._journal = seasons.resume(self._store, self.id, NOBODY, names)

    def stop(self) -> None:
        if self._task:
            self._task.cancel()

    # Going on.

    def advance(self) -> None:
        """Does all that needs neither a person nor a deadline, and then says what does."""
        if self._advancing:
            return
        self._advancing = True
        try:
            owners, bosses = self.owners, self.scene.setup.bosses
            gone = [seat for seat, boss in enumerate(bosses) if boss.is_human and seat not in owners]
            while True:
                self._season.let_bots_act(dict.fromkeys(gone, absences.stand_in))
                if (due := next(self._due(list(owners)), None)) is None:
                    break
                self._season.submit(*due)
            self._seat_bots()
            self._publish(owners)
        finally:
            self._advancing = False
        if self._unbegun() and self._lobby.is_open and (self._task is None or self._task.done()):
            self._task = self._lobby.spawn(self._begin_fights())

    def _due(self, people: list[int]) -> Iterator[tuple[int | None, Command]]:
        scene = self.scene
        if scene.phase == "dawn":
            # Each member reads the paper in their own time.
            yield 0, NextNight()
        if miss := absences.not_waited_for(scene, people):
            yield None, miss
        for fight in (fight for fight in scene.tonight.fights if fight.result is None):
            players = scene.players_of(fight)
            yield from ((seat, HandOver(fight.number)) for seat in players if seat not in people)
            if (game := self.game_of(fight)) is None:
                continue
            stand_ins = SeatingStore(self._lobby.store, game).stand_ins()
            if late := tuple(seat for seat in players if fight.place_of(seat) in stand_ins):
                yield None, Miss(late, fight.number)
            if self._lobby.results.of(game):
                yield None, self._report(fight, self._store.resume(game))

    def _under_way(self) -> list[tuple[Fight, int]]:
        games = ((fight, self.game_of(fight)) for fight in self.scene.tonight.fights if fight.ready)
        return [(fight, game) for fight, game in games if game is not None]

    def _seat_bots(self) -> None:
        """For the sides that were handed over after their game had been arranged."""
        for fight, game in self._under_way():
            stand_ins, owners = SeatingStore(self._lobby.store, game).stand_ins(), self._store.owners(game)
            for place, side in enumerate(fight.sides):
                if side.handed_over and owners[place] and place not in stand_ins:
                    willing = not self.scene.tonight.missed(side.seat, fight.number)
                    self._lobby.games.hand_to_bot(game, place, willing=willing)

    # Fights.

    def _unbegun(self) -> list[Fight]:
        """Those that people are waiting to play come first."""
        ready = (fight for fight in self.scene.tonight.fights if fight.ready and self.game_of(fight) is None)
        return sorted(ready, key=lambda fight: not self.scene.players_of(fight))

    async def _begin_fights(self) -> None:
        """After an error, the night's deadline tries again."""
        try:
            while fights := self._unbegun():
                await self._begin(fights[0])
                self.advance()
        except Exception as error:
            self._lobby.report_crash(error)

    async def _begin(self, fight: Fight) -> None:
        """A fight with people in it becomes one of the server's games. Any other is played in one job."""
        players, seed = self.scene.players_of(fight), self._season.seed_of(fight)
        work, job = (
            skirmishes.opening if players else skirmishes.play,
            skirmishes.Job(self._named_for(players), fight, seed),
        )
        record = await asyncio.get_running_loop().run_in_executor(self._workers, work, job)
        if fight not in self._unbegun():
            # Somebody has handed it over meanwhile.
            return
        table = Table(decode_record(record, "the fight"), seed)
        people = self.owners
        owners = [people[side.seat] if side.seat in players else NOBODY for side in fight.sides]
        if isinstance(table.pending, Outcome):
            self._journal.keep(fight, table, owners)
            return
        title = season_news.fight_title(self.scene, fight)
        terms = Terms(
            public=True, hints=len(players) == 1, timing=self.plan.fights, origin=CAMPAIGN, title=title
        )
        with self._store.transaction(write=True):
            self._journal.link(fight, self._lobby.games.arrange(table, owners, terms))

    def _named_for(self, players: Collection[int]) -> Scene:
        """A side that a bot plays for a member goes by its gang's name.

        The seat is nobody's, so their nickname on it would claim the bot's win, and outlast their account.
        """
        scene, bosses = self.scene, list(self.scene.setup.bosses)
        for seat, member in enumerate(self._kept.members(self.number)):
            bosses[seat] = replace(
                bosses[seat], name=member.name if seat in players else scene.gang_name(seat)
            )
        return replace(scene, setup=replace(scene.setup, bosses=tuple(bosses)))

    # Deadlines.

    def _moment(self) -> str:
        """It changes whenever somebody is newly asked for something, and so needs the whole of their time."""
        scene = self.scene
        if scene.phase == "over":
            return "over"
        calls = sum(fight.awaits_reply for fight in scene.tonight.fights)
        arranged = sum(
            bool(scene.players_of(fight)) and self.game_of(fight) is not None
            for fight in scene.tonight.fights
        )
        return f"{scene.tonight.number}/{scene.phase}/{calls}/{arranged}"

    def _publish(self, owners: dict[int, str]) -> None:
        """The deadline, what each member owes, and their news."""
        scene, lobby, moment = self.scene, self._lobby, self._moment()
        with self._store.transaction(write=True):
            if (before := self._kept.moment(self.number)) != moment:
                self._kept.note_moment(self.number, moment)
                self._restart_deadline()
                for seat, owner in owners.items() if before.split("/")[0] != moment.split("/")[0] else ():
                    if news := season_news.at_dawn(scene, seat):
                        lobby.inbox.tell(owner, CAMPAIGN, str(self.id), news)
            for owner in dict.fromkeys(owners.values()):
                owes = season_news.owed(scene, [seat for seat in owners if owners[seat] == owner])
                is_new = self._kept.note_owing(self.number, owner, owes)
                lobby.inbox.changed(owner, Needed(f"{owes}.") if is_new and owes else None)

    def _restart_deadline(self) -> None:
        if self.scene.phase == "over":
            self._lobby.deadlines.cancel(CAMPAIGN, str(self.number))
        else:
            self._lobby.deadlines.set(CAMPAIGN, str(self.number), self.plan.deadline)

    def call_time(self) -> None:
        """Its deadline has rung, perhaps for the second time."""
        self.advance()
        if (left := self.time_left) is None or left > PRECISION:
            return
        for miss in list(self._misses()):
            self._season.submit(None, miss)
        self._restart_deadline()
        self.advance()

    def _misses(self) -> Iterator[Miss]:
        """Nobody is late who is playing another of tonight's fights, or is kept waiting by one who is."""
        scene, owners = self.scene, self.owners
        tables = [(fight, self._lobby.games.table(game)) for fight, game in self._under_way()]
        held = [(fight, table) for fight, table in tables if table.clock and table.clock.held_for == inf]
        running = (table for fight, table in tables if (fight, table) not in held)
        is_live = self.plan.fights.pace == "live"
        busy = {
            owner
            for table in running
            for place, owner in table.people.items()
            if is_live and owner in table.holders and not table.stand_in(place)
        }
        if late := tuple(seat for seat in scene.waiting if owners[seat] not in busy):
            yield Miss(late)
        for fight, table in held:
            players = scene.players_of(fight)
            absent = tuple(seat for seat in players if owners[seat] not in table.holders)
            if absent and busy.isdisjoint(owners[seat] for seat in players):
                yield Miss(absent, fight.number)
