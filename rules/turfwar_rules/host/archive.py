"""A server's finished games: the public ones for any member, and the others for those who played them."""

from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.game import Outcome
from turfwar_rules.host.daily_board import DailyBoard
from turfwar_rules.storage.results import Result, ResultStore
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.storage.summaries import saved_game
from turfwar_rules.storage.terms import Terms
from turfwar_rules.table.record import Record


class Archive:
    def __init__(self, store: ServerStore, daily: DailyBoard) -> None:
        self._store = store
        self._results = ResultStore(store)
        self._daily = daily

    def public(self, limit: int, *, skip: int = 0, owner: str | None = None) -> list[Result]:
        """Everyone's or one owner's, the latest first. A damaged game is passed over."""
        found = []
        with self._store.transaction():
            for game in self._results.public(limit, skip, owner):
                try:
                    result = self._results.of(game)
                except FileError:
                    continue
                found += [result] if result else []
        return found

    def terms(self, game: int) -> Terms:
        """Those of a solo game if they are damaged, which keeps the game private."""
        try:
            return self._store.terms(game) or Terms()
        except FileError:
            return Terms()

    def record(self, game: int, owner: str) -> Record:
        """A private game is refused in the same words as one that does not exist."""
        if owner not in self._store.owners(game) and not self.terms(game).public:
            raise no_such_game(str(game))
        with self._store.transaction() as db:
            saved = saved_game(db, game)
        if not isinstance(saved.pending, Outcome):
            raise BadRequest("A record holds every secret, so it waits until the game is over.")
        if self._daily.holds_todays_dice(saved):
            raise BadRequest("A record of today's daily fight shows its dice, so it waits until 00:00 UTC.")
        return self._store.resume(game).record()


def no_such_game(number: str) -> BadRequest:
    return BadRequest(f'You have no game numbered "{number}", nor is it public. `games` shows yours.')
