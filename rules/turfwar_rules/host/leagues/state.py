"""A league as it stands: the fold of its log."""

from collections.abc import Iterator
from functools import reduce
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import with_item
from turfwar_rules.storage.league_log import (
    Arranged,
    Came,
    Drawn,
    Finished,
    LeagueEvent,
    Opened,
    Settled,
    Started,
    Verdict,
    Withdrew,
)
from turfwar_rules.storage.leagues import DamagedLeague, LeagueStore, Listing


class Fixture(Struct, frozen=True):
    sides: tuple[int, ...]
    """Entrants by seat. A bye has one."""
    game: int | None = None
    came: frozenset[int] = frozenset()
    verdict: Verdict | None = None

    @property
    def kept_game(self) -> int | None:
        """Its game, unless that was called off."""
        return None if self.verdict and self.verdict.how in ("forfeit", "unplayed") else self.game

    def opponent_of(self, entrant: int) -> int:
        return self.sides[1 - self.sides.index(entrant)]


class State(Struct, frozen=True):
    seeds: tuple[int, ...] = ()
    rounds: tuple[tuple[Fixture, ...], ...] = ()
    """All that are known."""
    round: int = 0
    """How many have begun."""
    withdrawn: frozenset[int] = frozenset()
    ending: Finished | None = None

    @property
    def fixtures(self) -> tuple[Fixture, ...]:
        """Those of the present round."""
        return self.rounds[self.round - 1] if self.round else ()

    def in_play(self) -> Iterator[tuple[int, Fixture, int]]:
        """Each fixture that waits on a game, between its place in the round and that game's number."""
        for place, fixture in enumerate(self.fixtures):
            if fixture.verdict is None and fixture.game is not None:
                yield place, fixture, fixture.game


def evolve(state: State, event: LeagueEvent) -> State:
    match event:
        case Started(seeds):
            return replace(state, seeds=seeds)
        case Drawn(pairs):
            fixtures = tuple(Fixture((home,) if away is None else (home, away)) for home, away in pairs)
            return replace(state, rounds=(*state.rounds, fixtures))
        case Opened():
            return replace(state, round=state.round + 1)
        case Arranged(place, game):
            return _amended(state, place, game=game)
        case Came(place, entrant):
            return _amended(state, place, came=state.fixtures[place].came | {entrant})
        case Settled(place, verdict):
            return _amended(state, place, verdict=verdict)
        case Withdrew(entrant):
            return replace(state, withdrawn=state.withdrawn | {entrant})
        case Finished():
            return replace(state, ending=event)


def _amended(state: State, place: int, **changes: Any) -> State:
    fixtures = with_item(state.fixtures, place, replace(state.fixtures[place], **changes))
    return replace(state, rounds=with_item(state.rounds, state.round - 1, fixtures))


class League(NamedTuple):
    listing: Listing
    state: State


def listing_of(kept: LeagueStore, number: int) -> Listing:
    listing = kept.listing(number)
    if listing is None:
        raise BadRequest(f"There is no league {number}. It may have closed.")
    if all(game.id != listing.terms.game for game in catalog.GAMES):
        raise DamagedLeague(number, "terms")
    return listing


def load(kept: LeagueStore, number: int) -> League:
    listing = listing_of(kept, number)
    try:
        state = reduce(evolve, kept.events(number), State())
    except IndexError as error:
        raise DamagedLeague(number, "log") from error
    drawn = {entrant for fixtures in state.rounds for fixture in fixtures for entrant in fixture.sides}
    if not drawn <= set(state.seeds) <= listing.entrants.keys() or state.round > len(state.rounds):
        raise DamagedLeague(number, "log")
    return League(listing, state)
