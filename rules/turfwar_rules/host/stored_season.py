"""A saved campaign, and its fights as saved games.

A result is never handed in. It is read from the one saved game that is linked to the fight, whenever that
is found to be over, so a kill loses none, and neither a replay nor a second window can add one.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from turfwar_rules.campaign import odds, skirmishes
from turfwar_rules.campaign.commands import Report
from turfwar_rules.campaign.fights import Fight
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.state import Scene, View
from turfwar_rules.core.game import Viewer
from turfwar_rules.storage.games import Store, StoreError
from turfwar_rules.storage.season_summaries import source_of
from turfwar_rules.storage.seasons import SeasonJournal
from turfwar_rules.table.record import Record
from turfwar_rules.table.table import Table
from turfwar_rules.table.timeline import MISFITS


@contextmanager
def reporting_misfits(season: int) -> Iterator[None]:
    """For opening a season, whose stored parts may each be sound and yet not go together."""
    try:
        yield
    except MISFITS as error:
        raise StoreError(source_of(season), "", "its parts do not fit each other") from error


class StoredSeason:
    def __init__(self, store: Store, season: Season, journal: SeasonJournal) -> None:
        self.id = journal.id
        self._store = store
        self._season = season
        self._journal = journal

    @property
    def scene(self) -> Scene:
        return self._season.scene

    def view(self, viewer: Viewer) -> View:
        return self._season.view(viewer)

    def game_of(self, fight: Fight) -> int | None:
        """The number of its saved game, once it has been begun."""
        return self._journal.game_of(fight)

    def record_of(self, fight: Fight) -> Record | None:
        table = self._table_of(fight)
        return table.record() if table else None

    def chances(self, fight: Fight) -> tuple[float, ...]:
        """By side."""
        table = self._table_of(fight)
        return odds.chances_in_play(self.scene, fight, table) if table else odds.chances(self.scene, fight)

    def _table_of(self, fight: Fight) -> Table | None:
        game = self.game_of(fight)
        return None if game is None else self._store.resume(game)

    def _report(self, fight: Fight, finished: Table) -> Report:
        result = skirmishes.result_of(self.scene.setup.rules, fight, finished)
        return Report(fight.night, fight.number, result)
