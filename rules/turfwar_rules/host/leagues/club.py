"""A server's leagues: listing, opening, joining and leaving them, and calling the referee when it is due."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, Protocol

from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.text import counted, fold, tidy
from turfwar_rules.host import wording
from turfwar_rules.host.club_table import GAME
from turfwar_rules.host.game_clock import CLOCK, GameClock
from turfwar_rules.host.inbox import GONE, Need
from turfwar_rules.host.leagues import words
from turfwar_rules.host.leagues.referee import (
    LEAGUE,
    SUBJECTS,
    Referee,
    RefereeLobby,
    deadline_key,
    news_key,
    plan_of,
)
from turfwar_rules.host.leagues.state import League, listing_of, load
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.members import FORMER_MEMBER
from turfwar_rules.host.moderation import Moderation
from turfwar_rules.host.quotas import Quotas
from turfwar_rules.host.shared_plan import OPENER, SharedPlan
from turfwar_rules.storage.league_log import Format, LeagueTerms
from turfwar_rules.storage.leagues import DamagedLeague, LeagueStore, Listing, Stage
from turfwar_rules.storage.results import Result
from turfwar_rules.storage.terms import DAY, MINUTE
from turfwar_rules.table.record import HUMAN

LONGEST_NAME = 24
FEWEST = 2
_SHORTEST_ROUND, _LONGEST_ROUND = 5 * MINUTE, 90 * DAY
_WARNING = 3 * DAY

log = logging.getLogger("turfwar")


class LeaguesLobby(RefereeLobby, Protocol):
    limits: Limits
    moderation: Moderation
    quotas: Quotas


@contextmanager
def _passing_over_damage() -> Iterator[None]:
    """One damaged league must hold up no other."""
    try:
        yield
    except DamagedLeague as error:
        log.error("%s", error)


class Leagues:
    def __init__(self, lobby: LeaguesLobby) -> None:
        self._lobby = lobby
        self._store = lobby.store
        self._kept = LeagueStore(lobby.store, FORMER_MEMBER)
        lobby.deadlines.on(LEAGUE, self._ring)
        lobby.inbox.add_source(self._needs)
        lobby.results.follow(LEAGUE, self._hear_result)

    @contextmanager
    def _referee(self, number: int) -> Iterator[Referee]:
        with self._store.transaction(write=True):
            yield Referee(self._lobby, self._kept, number)

    # Looking.

    def league(self, number: int) -> League:
        with self._store.transaction():
            return load(self._kept, number)

    def plan(self, listing: Listing) -> SharedPlan:
        return plan_of(self._kept, listing)

    def of(self, owner: str) -> list[Listing]:
        """Those that an owner has entered, and is still in."""
        return self._listed(self._kept.of(owner))

    def latest(self, stage: Stage, limit: int, owner: str) -> list[Listing]:
        """Less those of organisers whom the owner has muted."""
        ignored = self._lobby.moderation.ignored_by(owner)
        return [
            each
            for each in self._listed(self._kept.latest(stage, limit))
            if each.organiser.owner not in ignored
        ]

    def _listed(self, numbers: Iterable[int]) -> list[Listing]:
        listings = []
        with self._store.transaction():
            for number in numbers:
                with suppress(DamagedLeague):
                    listings.append(listing_of(self._kept, number))
        return listings

    def time_left(self, listing: Listing) -> float | None:
        """For entry, or for the present round."""
        return self._lobby.deadlines.left(LEAGUE, deadline_key(listing.id, listing.round))

    def has_begun(self, game: int) -> bool:
        """Of an unfinished game: whether its clock has started."""
        return self._lobby.deadlines.left(CLOCK, str(game)) is not None

    def slower_seat(self, listing: Listing, game: int) -> int:
        """Whose moves have taken longer. Of equals, it is the one who is to move."""
        clock = GameClock(self._store, self._lobby.deadlines, game, listing.terms.timing, seats=2)
        spent = clock.spent()
        return max(range(2), key=lambda seat: (spent[seat], seat == clock.seat))

    def with_game(self, game: int) -> int | None:
        return self._kept.with_game(game)

    def dismiss_news(self, owner: str, number: int) -> None:
        for subject in SUBJECTS:
            self._lobby.inbox.dismiss(owner, LEAGUE, news_key(number, subject))

    def _needs(self, owner: str) -> Iterator[Need]:
        """The round's deadline, wherever a game's own clock would give no warning of it."""
        for listing in self.of(owner):
            entry, left = listing.entry_of(owner), self.time_left(listing)
            is_slow = listing.terms.timing.pace == "slow"
            if not entry or listing.stage != "running" or left is None or (is_slow and left > _WARNING):
                continue
            with suppress(DamagedLeague):
                for _, fixture, game in self.league(listing.id).state.in_play():
                    if entry.id not in fixture.sides:
                        continue
                    text = f"Your league game v {listing.name_of(fixture.opponent_of(entry.id))}"
                    if is_slow:
                        about = words.deadline_rule(listing.terms.timing)
                        yield Need(LEAGUE, str(listing.id), f"{text} must end soon", about, left)
                    elif not self.has_begun(game):
                        about = f"{listing.terms.name}. Meet at the table in time, or risk a forfeit."
                        yield Need(GAME, str(game), text, about, left)

    # Entry.

    def open(
        self, owner: str, name: str, format: Format, places: int, round_seconds: int, plan: SharedPlan
    ) -> int:
        """`plan` is that of every fixture. Its opener enters, with the gang of its first seat."""
        terms = LeagueTerms(tidy(name), plan.game.id, format, places, round_seconds, plan.timing, plan.rated)
        _check_terms(terms, plan, self._lobby.limits)
        plan.map()
        with self._store.transaction(write=True):
            number = self._kept.add(terms, plan.encode())
            self._lobby.deadlines.set(LEAGUE, deadline_key(number, 0), self._lobby.limits.offer_days * DAY)
            self._enter(owner, number, plan, plan.gangs[OPENER] if plan.gangs else None)
        return number

    def join(self, owner: str, number: int, gang: Any = None) -> None:
        """With the gang for all their games, in a game that has gangs. The last place starts the league."""
        with self._store.transaction(write=True):
            listing = listing_of(self._kept, number)
            organiser = listing.organiser.owner
            if listing.entry_of(owner):
                raise BadRequest("You are in that league already.")
            if listing.stage != "open":
                raise BadRequest("That league has started without you.")
            if self._lobby.moderation.keeps_apart(owner, organiser):
                raise BadRequest("You cannot join that league.")
            self._enter(owner, number, self.plan(listing), gang)
            entrants = len(listing.entrants) + 1
            if entrants >= listing.terms.places:
                self._start(number)
            else:
                news = f"{listing.terms.name} has {entrants} players. Start it when you like."
                self._lobby.inbox.tell(organiser, LEAGUE, news_key(number, "round"), news)

    def _enter(self, owner: str, number: int, plan: SharedPlan, gang: Any) -> None:
        limits, now = self._lobby.limits, self._store.clock()
        if len(self.of(owner)) >= limits.leagues:
            leagues = counted(limits.leagues, "league")
            raise BadRequest(
                f"You are in {leagues}, which is this server's limit. Finish or leave one first."
            )
        self._lobby.quotas.enter_league(owner)
        if plan.gangs:
            if gang is None or gang.game != plan.game.id:
                raise BadRequest(f"That league needs a gang for {plan.listing.title}.")
            plan.gangs[:2] = gang, gang
            plan.check_gangs(OPENER)
        # Whatever would stop a fixture is better found now.
        plan.open_for({0: "One", 1: "Two"}, self._store.clock)
        self._kept.enter(number, owner, gang if plan.gangs else None, now)
        self._store.after_commit(self._lobby.changed)

    def start(self, owner: str, number: int) -> None:
        listing = listing_of(self._kept, number)
        if listing.stage != "open":
            raise BadRequest("That league has started already.")
        if listing.organiser.owner != owner:
            raise BadRequest(f"Only {listing.organiser.name} can start it before it is full.")
        if len(listing.entrants) < FEWEST:
            raise BadRequest("A league needs a second player.")
        self._start(number)

    def _start(self, number: int) -> None:
        with self._referee(number) as referee:
            referee.start()

    def leave(self, owner: str, number: int) -> None:
        """Once it has started, their results stand and they forfeit the rest."""
        try:
            self._withdraw(owner, number)
        except DamagedLeague as error:
            log.error("%s", error)
            self._kept.retire(number, owner)

    def _withdraw(self, owner: str, number: int) -> None:
        with self._referee(number) as referee:
            listing = referee.listing
            if not (entry := listing.entry_of(owner)):
                raise BadRequest("You are not in that league.")
            self.dismiss_news(owner, number)
            if listing.stage != "open":
                referee.withdraw(entry.id)
            elif len(listing.entrants) > 1:
                self._kept.strike_off(entry.id)
                self._store.after_commit(self._lobby.changed)
            else:
                self._close(number)
        self._concede(referee.concessions_due())

    def leave_all(self, owner: str) -> None:
        for number in self._kept.of(owner):
            self.leave(owner, number)

    def leave_unstarted(self, owner: str) -> None:
        """For a ban. One that they opened closes, since its name may be what they were banned for."""
        for listing in (each for each in self.of(owner) if each.stage == "open"):
            if listing.organiser.owner == owner:
                self._call_off(listing, "A league has closed: whoever opened it has left the club.")
            else:
                self.leave(owner, listing.id)

    def _call_off(self, listing: Listing, news: str) -> None:
        with self._store.transaction(write=True):
            for entrant in listing.entrants.values():
                self.dismiss_news(entrant.owner, listing.id)
                self._lobby.inbox.tell(entrant.owner, GONE, f"{LEAGUE} {listing.id}", news)
            self._close(listing.id)

    def _close(self, number: int) -> None:
        self._kept.remove(number)
        self._lobby.deadlines.cancel(LEAGUE, deadline_key(number, 0))
        self._store.after_commit(self._lobby.changed)

    # Under way.

    def take_up(self) -> None:
        """The server has started. A kill may have come between a withdrawal and its concession."""
        for number in self._kept.running():
            with _passing_over_damage():
                with self._referee(number) as referee:
                    is_overdue = self.time_left(referee.listing) is None
                self._concede(referee.concessions_due())
                if is_overdue:
                    self._call_time(number, referee.state.round)

    def note_arrival(self, owner: str, game: int) -> None:
        if (number := self.with_game(game)) is not None and not self.has_begun(game):
            with _passing_over_damage(), self._referee(number) as referee:
                referee.note_arrival(owner, game)

    def _hear_result(self, result: Result) -> None:
        if result.terms.origin == LEAGUE and (number := self._kept.with_game(result.game.id)) is not None:
            with _passing_over_damage(), self._referee(number) as referee:
                referee.hear_result(result)

    def _concede(self, seats: Iterable[tuple[int, int]]) -> None:
        for game, seat in seats:
            # The deadline settles a game that is damaged.
            with suppress(FileError):
                self._lobby.games.forfeit(game, seat, "player")

    def _ring(self, key: str) -> None:
        number, round_number = map(int, key.split("/"))
        with _passing_over_damage():
            if not (listing := self._kept.listing(number)):
                return
            if round_number:
                self._call_time(number, round_number)
            elif listing.stage == "open":
                self._end_entry(listing)

    def _end_entry(self, listing: Listing) -> None:
        if len(listing.entrants) >= FEWEST:
            self._start(listing.id)
        else:
            self._call_off(listing, f"{listing.terms.name} has closed: nobody joined it.")

    def _call_time(self, number: int, round_number: int) -> None:
        with self._referee(number) as referee:
            if referee.state.round == round_number:
                referee.call_time()
        if referee.state.round == round_number and referee.listing.terms.timing.pace == "slow":
            for _, _, game in referee.state.in_play():
                self._lobby.games.forfeit(game, self.slower_seat(referee.listing, game))


def _check_terms(terms: LeagueTerms, plan: SharedPlan, limits: Limits) -> None:
    timing = terms.timing
    if not fold(terms.name) or len(terms.name) > LONGEST_NAME:
        raise BadRequest(f"A league needs a name, of up to {LONGEST_NAME} characters.")
    if terms.format not in words.FORMATS:
        raise BadRequest("A league is a round robin or a knockout.")
    if not FEWEST <= terms.places <= limits.league_places:
        raise BadRequest(f"A league on this server has from {FEWEST} to {limits.league_places} places.")
    if plan.kinds != [HUMAN, HUMAN] or not plan.public:
        raise BadRequest("A league's games are public, and between two people.")
    if timing.pace == "untimed" or timing.timeout != "lose":
        raise BadRequest("A league's games need a clock, and have no stand-ins.")
    if plan.hints or plan.uses_own_cards:
        raise BadRequest("A league's games have no hints, and only the built-in cards.")
    shortest = max(_SHORTEST_ROUND, timing.seconds) if timing.pace == "slow" else _SHORTEST_ROUND
    if not shortest <= terms.round_seconds <= _LONGEST_ROUND:
        raise BadRequest(f"A round can last from {wording.span(shortest)} to {wording.span(_LONGEST_ROUND)}.")
