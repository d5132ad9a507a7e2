"""How much a server's database holds, in all and for one account."""

from turfwar_rules.storage.database import column
from turfwar_rules.storage.ownership import NOBODY
from turfwar_rules.storage.server import ServerStore

_CAMPAIGNS = """SELECT (SELECT count(*) FROM seasons WHERE owner = ?1)
    + (SELECT count(DISTINCT campaign) FROM shared_season_seats WHERE owner = ?1)"""
_BYTES = """SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size"""
_SPARE_GAMES = """SELECT DISTINCT game FROM seats AS own WHERE owner = ?1 AND over = 1
    AND NOT EXISTS (SELECT 1 FROM seats WHERE game = own.game AND owner NOT IN (?1, ?2))
    AND NOT EXISTS (SELECT 1 FROM attempts WHERE game = own.game)
    AND NOT EXISTS (SELECT 1 FROM season_fights WHERE game = own.game)
    AND NOT EXISTS (SELECT 1 FROM league_games WHERE game = own.game)
    ORDER BY game LIMIT ?3"""


class UsageStore:
    def __init__(self, store: ServerStore) -> None:
        self._store = store

    def _count(self, query: str, *values: object) -> int:
        return int(self._store.rows(query, *values)[0][0])

    def bytes_in_use(self) -> int:
        """The file never shrinks, but what is deleted from it is used again."""
        return self._count(_BYTES)

    def games(self, owner: str) -> int:
        return self._count("SELECT count(DISTINCT game) FROM seats WHERE owner = ?", owner)

    def games_started(self, owner: str, since: float) -> int:
        query = """SELECT count(DISTINCT seats.game) FROM seats JOIN games ON id = seats.game
            WHERE owner = ? AND started > ?"""
        return self._count(query, owner, since)

    def campaigns(self, owner: str) -> int:
        return self._count(_CAMPAIGNS, owner)

    def leagues(self, owner: str) -> int:
        return self._count("SELECT count(DISTINCT league) FROM league_entrants WHERE owner = ?", owner)

    def spare_games(self, owner: str, most: int) -> tuple[int, ...]:
        """The oldest finished games on which no other member, progress, campaign or league depends."""
        with self._store.transaction() as db:
            return column(db, _SPARE_GAMES, owner, NOBODY, most)
