"""A rating for each game, from the results of rated tables."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Protocol

from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.results import Results
from turfwar_rules.storage.ratings import Change, Ranked, Rating, RatingStore
from turfwar_rules.storage.results import Result
from turfwar_rules.storage.server import ServerStore

NEWCOMER = Rating(1500, 350)
"""On the scale that chess players know."""

_LUCK = 175
"""The spread of one player's performance from game to game."""
_DRIFT = 10
"""The doubt that is added before each game, so that a veteran's rating can still move."""


class RatingsLobby(Protocol):
    store: ServerStore
    results: Results
    live_tables: dict[int, LiveTable]


class Ratings:
    def __init__(self, lobby: RatingsLobby) -> None:
        self._lobby = lobby
        self._kept = RatingStore(lobby.store)
        lobby.results.follow("ratings", self.count)

    def of(self, owners: Sequence[str]) -> dict[tuple[str, str], Rating]:
        """By owner and game, for those who have one."""
        return self._kept.of(owners)

    def changes(self, game: int) -> dict[int, Change]:
        return self._kept.changes(game)

    def standings(self, game: str, limit: int, owner: str) -> list[Ranked]:
        """The best so many, and after them the owner, if they are further down."""
        with self._lobby.store.transaction():
            best = self._kept.best(game, limit)
            own = None if any(each.owner == owner for each in best) else self._kept.ranked(owner, game)
        return [*best, own] if own else best

    def count(self, result: Result) -> None:
        """Leaves out anyone who has since been deleted, or who has come to own two of the seats."""
        if not result.terms.rated:
            return
        game, seats_held = result.game, Counter(result.game.owners)
        owners = {seat: owner for seat, owner in result.credited.items() if seats_held[owner] == 1}
        if len(owners) < 2 or self._kept.changes(game.id):
            return
        known = self._kept.of([*owners.values()])
        before = {seat: known.get((owner, game.game), NEWCOMER) for seat, owner in owners.items()}
        said = []
        for seat, after in rated(before, result).items():
            change = Change(round(before[seat].mu), round(after.mu))
            self._kept.put(owners[seat], game.game, after)
            self._kept.note_change(game.id, seat, change)
            said.append(f"{game.players[seat].name} {change}")
        if live := self._lobby.live_tables.get(game.id):
            self._lobby.store.after_commit(partial(live.announce, f"New ratings: {', '.join(said)}."))


def rated(before: dict[int, Rating], result: Result) -> dict[int, Rating]:
    """The ratings after a game, by seat. Losers are ranked by score, with those who conceded last."""
    # Late, so that a server starts without it.
    from openskill.models import BradleyTerryFull

    winners, scores = result.outcome.winners, result.outcome.scores

    def merit(seat: int) -> tuple[int, int]:
        return (2, 0) if seat in winners else (0, 0) if seat in result.game.conceded else (1, scores[seat])

    # It compares the sides in pairs. The library's default model can put a shared first place below third.
    model = BradleyTerryFull(NEWCOMER.mu, NEWCOMER.sigma, beta=_LUCK, tau=_DRIFT)
    sides = [[model.rating(rating.mu, rating.sigma)] for rating in before.values()]
    ranks = [float(sum(merit(other) > merit(seat) for other in before)) for seat in before]
    after = {}
    for (seat, old), (new,) in zip(before.items(), model.rate(sides, ranks), strict=True):
        rating = old._replace(mu=new.mu, sigma=new.sigma)
        if seat not in winners:
            after[seat] = rating._replace(lost=old.lost + 1)
        elif len(winners) > 1:
            after[seat] = rating._replace(drawn=old.drawn + 1)
        else:
            after[seat] = rating._replace(won=old.won + 1)
    return after
