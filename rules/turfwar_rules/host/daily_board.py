"""A server's own daily fight: the secret that it is made from, and each day's board."""

from datetime import date
from functools import cached_property

from turfwar_rules.core.game import Outcome
from turfwar_rules.host.results import Results
from turfwar_rules.storage.daily_board import DailyBoardStore, Finish, Placed, Score
from turfwar_rules.storage.progress import DAILY, SEAT, Attempt, Progress
from turfwar_rules.storage.results import Result
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.storage.streaks import day_at
from turfwar_rules.storage.summaries import SavedGame


class DailyBoard:
    def __init__(self, store: ServerStore, results: Results) -> None:
        self._store = store
        self._kept = DailyBoardStore(store)
        results.follow("daily", self._enter)

    @cached_property
    def secret(self) -> str:
        return self._kept.secret()

    @property
    def today(self) -> date:
        return day_at(self._store.clock())

    def standings(self, day: date, limit: int, owner: str) -> list[Placed]:
        """The best so many, and after them the owner, if they are further down."""
        with self._store.transaction():
            best = self._kept.best(day, limit)
            own = None if any(each.owner == owner for each in best) else self._kept.placed(owner, day)
        return [*best, own] if own else best

    def holds_todays_dice(self, game: SavedGame) -> bool:
        attempt = self._attempt(game)
        return attempt is not None and attempt.item >= self.today.isoformat()

    def _attempt(self, game: SavedGame) -> Attempt | None:
        attempt = Progress(self._store, game.owners[SEAT]).attempt_in(game.id)
        return attempt if attempt and attempt.track == DAILY else None

    def _enter(self, result: Result) -> None:
        """Only a fight that ended on its own day, since the others' records can be had after that."""
        game = result.game
        attempt, day = self._attempt(game), day_at(game.updated)
        if not (attempt and attempt.counted and attempt.item == day.isoformat() and SEAT in result.credited):
            return
        owner = game.owners[SEAT]
        # A second window or a linked account can leave an earlier attempt, with the same dice.
        same_day = (
            each for each in Progress(self._store, owner).attempts(DAILY) if each.item == attempt.item
        )
        if not any(each.game < game.id and not each.unplayed for each in same_day):
            self._kept.add(owner, day, game.id, _score(result.outcome, conceded=attempt.conceded))


def _score(outcome: Outcome, *, conceded: bool) -> Score:
    if conceded:
        return Score(Finish.CONCEDED, 0, 0)
    own, rival = outcome.scores
    if SEAT not in outcome.winners:
        return Score(Finish.LOST, own - rival, own)
    return Score(Finish.WON if len(outcome.winners) == 1 else Finish.DREW, own - rival, own)
