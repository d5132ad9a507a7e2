"""Whether an account has room for one more game, campaign or league.

Only beginning something is refused. What is under way goes on, and an account that a link has taken over a
limit keeps all that it has.
"""

from math import ceil
from typing import Literal

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.host.allowance import Allowances
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.limits import Limits
from turfwar_rules.storage.season_summaries import survey_seasons
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.storage.terms import DAY, MINUTE
from turfwar_rules.storage.usage import UsageStore

_MEGABYTE = 1_000_000
_ALL_IT_KEEPS = "which is all that this server keeps"

_Kind = Literal["campaign", "league"]


class Quotas:
    def __init__(self, store: ServerStore, limits: Limits, clock: Clock) -> None:
        self.usage = UsageStore(store)
        self._store = store
        self._limits = limits
        # In memory, since to open something and leave it again leaves no row to count.
        self._per_day: dict[_Kind, int] = {
            "campaign": limits.campaigns_per_day,
            "league": limits.leagues_per_day,
        }
        self._entries = {
            kind: Allowances(clock, most * MINUTE / DAY, most) for kind, most in self._per_day.items()
        }

    def make_room_for_game(self, owner: str, who: str = "You have") -> None:
        """Clears away games that an owner only looked at. Raises BadRequest if they still have too many."""
        limits = self._limits
        self._store.discard_unplayed(owner)
        self._check_games_kept(owner, who)
        if len(self._store.games(owner, finished=False, limit=limits.tables)) >= limits.tables:
            games = counted(limits.tables, "unfinished game")
            raise BadRequest(f"{who} {games}, {_ALL_IT_KEEPS}. Finish or concede one first.")
        if self.usage.games_started(owner, since=self._store.clock() - DAY) >= limits.games_per_day:
            games = counted(limits.games_per_day, "game")
            raise BadRequest(f"{who} started {games} within a day, which is all that this server allows.")

    def start_own_campaign(self, owner: str) -> None:
        under_way = sum(not saved.finished for saved in survey_seasons(self._store, owner).seasons)
        if under_way >= self._limits.tables:
            campaigns = counted(under_way, "campaign")
            raise BadRequest(f"You have {campaigns} under way, which is this server's limit.")
        self.enter_campaign(owner)

    def enter_campaign(self, owner: str) -> None:
        """Raises BadRequest, or else counts one if the caller's transaction stands."""
        if self.usage.campaigns(owner) >= (most := self._limits.kept_campaigns):
            raise BadRequest(f"You have {counted(most, 'campaign')}, {_ALL_IT_KEEPS}. Delete or leave one.")
        self._enter("campaign", owner)

    def enter_league(self, owner: str) -> None:
        """As `enter_campaign`."""
        if self.usage.leagues(owner) >= (most := self._limits.kept_leagues):
            leagues = counted(most, "league")
            raise BadRequest(f"You have been in {leagues}, {_ALL_IT_KEEPS}. The host can allow more.")
        self._enter("league", owner)

    def _enter(self, kind: _Kind, owner: str) -> None:
        """Its games are never refused, so there must be room for games now."""
        self._check_games_kept(owner, "You have")
        allowance = self._entries[kind].of(owner)
        if wait := allowance.wait():
            rate, later = counted(self._per_day[kind], kind), wording.span(ceil(wait))
            raise BadRequest(f"You can open or join {rate} a day. Try again in {later}.")
        self._store.after_commit(allowance.spend)

    def _check_games_kept(self, owner: str, who: str) -> None:
        limits = self._limits
        if self.usage.bytes_in_use() >= limits.megabytes * _MEGABYTE:
            full = f"This server is full, at {limits.megabytes} MB, so nothing new can start."
            raise BadRequest(f"{full} What is under way goes on. The host can allow more.")
        if self.usage.games(owner) >= limits.kept_games:
            way_out = "Old games against bots can be deleted in Your account, or the host can allow more."
            raise BadRequest(f"{who} {counted(limits.kept_games, 'game')}, {_ALL_IT_KEEPS}. {way_out}")

    def delete_spare_games(self, owner: str, most: int) -> None:
        with self._store.transaction(write=True) as db:
            for game in self.usage.spare_games(owner, most):
                self._store.delete_game(db, game)
