"""A campaign while somebody has it open: its bots, its fights as saved games, and their results.

A result is never handed in. It is read from the one saved game that is linked to the fight, whenever that
is found to be over, so a kill loses none, and neither a replay nor a second window can add one.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress

from turfwar_rules import bots
from turfwar_rules.campaign import odds, skirmishes
from turfwar_rules.campaign.commands import Command, HandOver, Report
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.setup import Setup
from turfwar_rules.campaign.state import Scene, View
from turfwar_rules.core.errors import BadRequest, Refusal
from turfwar_rules.core.game import Outcome, Viewer
from turfwar_rules.host.host import Host, solo_owners
from turfwar_rules.storage import seasons
from turfwar_rules.storage.games import Store, StoreError
from turfwar_rules.storage.season_summaries import source_of, survey_seasons
from turfwar_rules.table.record import Record, decode_record, encode_record
from turfwar_rules.table.table import Overtaken, Table
from turfwar_rules.table.timeline import MISFITS


class LiveSeason:
    def __init__(self, store: Store, season: Season, journal: seasons.SeasonJournal, owner: str) -> None:
        self.id = journal.id
        self._store = store
        self._season = season
        self._journal = journal
        self._owner = owner
        self.refresh()

    @classmethod
    def start(cls, host: Host, setup: Setup, owner: str, seed: int | None = None) -> "LiveSeason":
        if (most := host.most_seasons) is not None:
            under_way = sum(not saved.finished for saved in survey_seasons(host.store, owner).seasons)
            if under_way >= most:
                raise BadRequest(f"You have {under_way} campaigns under way, which is this server's limit.")
        season = Season.open(setup, seed)
        return cls(host.store, season, seasons.adopt(host.store, season, owner), owner)

    @classmethod
    def resume(cls, host: Host, number: int, owner: str) -> "LiveSeason":
        try:
            return cls(host.store, *seasons.resume(host.store, number, owner), owner)
        except MISFITS as error:
            raise StoreError(source_of(number), "", "its parts do not fit each other") from error

    @property
    def scene(self) -> Scene:
        return self._season.scene

    def view(self, viewer: Viewer) -> View:
        return self._season.view(viewer)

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
            result = skirmishes.result_of(self.scene.setup.rules, fight, table)
            return None, Report(fight.night, fight.number, result)
        # Whoever concedes a fight of three or more need not come back to watch the others finish it.
        left = (
            seat for seat in self.scene.players_of(fight) if fight.place_of(seat) in table.timeline.conceded
        )
        return next(((seat, HandOver(fight.number)) for seat in left), None)

    # A fight's game.

    def game_of(self, fight: Fight) -> int | None:
        """The number of its saved game, once it has been begun."""
        return self._journal.game_of(fight)

    def _table_of(self, fight: Fight) -> Table | None:
        game = self.game_of(fight)
        return None if game is None else self._store.resume(game)

    def record_of(self, fight: Fight) -> Record | None:
        table = self._table_of(fight)
        return table.record() if table else None

    def chances(self, fight: Fight) -> tuple[float, ...]:
        """By side: from the position, once the gangs are on the street."""
        table = self._table_of(fight)
        if table is None or not table.game.standing(table.timeline.state).round:
            return odds.chances(self.scene, fight)
        return bots.bots_of(table.game.id).judgement.chances(table.game.view(table.timeline.state, None))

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
