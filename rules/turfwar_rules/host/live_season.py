"""One owner's campaign while they have it open: its bots, and the fights that it is waiting for."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress

from turfwar_rules.campaign import skirmishes
from turfwar_rules.campaign.commands import Command, HandOver
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.setup import Setup
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Outcome
from turfwar_rules.host.host import Host, solo_owners
from turfwar_rules.host.stored_season import StoredSeason, reporting_misfits
from turfwar_rules.storage import seasons
from turfwar_rules.storage.games import Store
from turfwar_rules.table.record import decode_record, encode_record
from turfwar_rules.table.table import Overtaken, Table


class LiveSeason(StoredSeason):
    def __init__(self, store: Store, season: Season, journal: seasons.SeasonJournal, owner: str) -> None:
        super().__init__(store, season, journal)
        self._owner = owner
        self.refresh()

    @classmethod
    def start(cls, host: Host, setup: Setup, owner: str, seed: int | None = None) -> "LiveSeason":
        host.make_room_for_campaign(owner)
        season = Season.open(setup, seed)
        return cls(host.store, season, seasons.adopt(host.store, season, owner), owner)

    @classmethod
    def resume(cls, host: Host, number: int, owner: str) -> "LiveSeason":
        with reporting_misfits(number):
            return cls(host.store, *seasons.resume(host.store, number, owner), owner)

    @property
    def seats(self) -> list[int]:
        """Every human is at this keyboard."""
        return [seat for seat, boss in enumerate(self.scene.setup.bosses) if boss.is_human]

    def submit(self, seat: int, command: Command) -> None:
        """The bots then answer."""
        try:
            self._season.submit(seat, command)
        except Overtaken:
            self.refresh()
            raise
        self._season.let_bots_act()

    def refresh(self) -> None:
        """Catches up with other windows, and takes the result of each fight whose game is over."""
        self._season.catch_up()
        self._season.let_bots_act()
        while due := next(filter(None, map(self._due, self.scene.tonight.fights)), None):
            with suppress(Overtaken):
                self._season.submit(*due)
        self._season.let_bots_act()

    def _due(self, fight: Fight) -> tuple[int | None, Command] | None:
        """What the season has yet to hear of a fight's game."""
        table = self._table_of(fight) if fight.ready else None
        if table is None:
            return None
        if isinstance(table.pending, Outcome):
            return None, self._report(fight, table)
        # Whoever concedes a fight of three or more need not come back to watch the others finish it.
        left = (
            seat for seat in self.scene.players_of(fight) if fight.place_of(seat) in table.timeline.conceded
        )
        return next(((seat, HandOver(fight.number)) for seat in left), None)

    def open_fight(self, fight: Fight) -> int:
        """The saved game in which a person plays one of tonight's fights. It is made only once."""
        if (game := self.game_of(fight)) is not None:
            return game
        self.refresh()
        tonight = self.scene.tonight
        fight = tonight.fights[fight.number] if fight.night == tonight.number else fight
        if fight not in tonight.fights or not fight.ready or not self.scene.players_of(fight):
            raise Refusal("fights", "That fight is not waiting for you to play it.")
        table = skirmishes.open_table(self.scene, fight, self._season.seed_of(fight))
        return self._journal.keep(fight, table, solo_owners(table, self._owner))

    # The fights that nobody plays.

    @property
    def unattended(self) -> list[Fight]:
        scene = self.scene
        return [fight for fight in scene.tonight.fights if fight.ready and not scene.players_of(fight)]

    async def resolve(
        self, progress: Callable[[int, int], object] | None = None, executor: Executor | None = None
    ) -> None:
        """Has bots play them, in `executor` or else in a thread, and stores each as it ends.

        `progress` is told how many are done, and of how many.
        """
        loop, done = asyncio.get_running_loop(), 0
        self.refresh()
        while waiting := self.unattended:
            if progress:
                progress(done, done + len(waiting))
            fight, begun = waiting[0], self._table_of(waiting[0])
            seed = self._season.seed_of(fight)
            job = skirmishes.Job(self.scene, fight, seed, encode_record(begun.record()) if begun else None)
            record = await loop.run_in_executor(executor, skirmishes.play, job)
            table = Table(decode_record(record, "the fight"), seed)
            if begun and begun.journal:
                self._journal.finish(begun.journal.id, table, begun.seq)
            else:
                # With no owner, it is in nobody's History.
                self._journal.keep(fight, table, [""] * len(fight.sides))
            self.refresh()
            done += 1
        if progress:
            progress(done, done)
