"""Runs one league from its start to its end: rounds, games, forfeits and news."""

import logging
from math import inf
from typing import Literal, Protocol, get_args

from msgspec.structs import replace

from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import FileError, TurfwarError
from turfwar_rules.host.club_games import ClubGames
from turfwar_rules.host.deadlines import Deadlines
from turfwar_rules.host.inbox import Inbox
from turfwar_rules.host.leagues import draw, words
from turfwar_rules.host.leagues.state import Fixture, evolve, load
from turfwar_rules.host.leagues.table import champion, goes_through, table
from turfwar_rules.host.notices import Needed
from turfwar_rules.host.places import Person
from turfwar_rules.host.ratings import NEWCOMER, Ratings
from turfwar_rules.host.results import Results
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.database import StoreError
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
from turfwar_rules.storage.leagues import LeagueStore, Listing
from turfwar_rules.storage.results import Result
from turfwar_rules.storage.server import ServerStore

LEAGUE = "league"
"""The topic of its news and deadlines, and the origin of its games. A key starts with the league's number."""

Subject = Literal["round", "forfeit"]
SUBJECTS: tuple[Subject, ...] = get_args(Subject)

log = logging.getLogger("turfwar")


class RefereeLobby(Protocol):
    store: ServerStore
    deadlines: Deadlines
    games: ClubGames
    inbox: Inbox
    ratings: Ratings
    results: Results

    def changed(self) -> None: ...


def deadline_key(number: int, round_number: int) -> str:
    """One a round, so that one which rings twice cannot cut the next short. Round 0 is for entry."""
    return f"{number}/{round_number}"


def news_key(number: int, subject: Subject) -> str:
    """News replaces any earlier of its subject."""
    return f"{number}/{subject}"


def plan_of(kept: LeagueStore, listing: Listing) -> SharedPlan:
    return SharedPlan.decode(kept.plan(listing.id), Library(), listing.organiser.name, listing.terms.game)


class Referee:
    """Made for one change, inside the write transaction that holds all of it."""

    def __init__(self, lobby: RefereeLobby, kept: LeagueStore, number: int) -> None:
        self._lobby, self._kept, self._number = lobby, kept, number
        self.listing, self.state = load(kept, number)
        self._terms = self.listing.terms

    def _record(self, event: LeagueEvent) -> None:
        self._kept.append(self._number, event)
        self.state = evolve(self.state, event)

    def _tell(self, entrant: int, text: str, subject: Subject = "round") -> None:
        if entrant not in self.state.withdrawn:
            owner = self.listing.entrants[entrant].owner
            people = [Person(each.owner, each.name) for each in self.listing.entrants.values()]
            self._lobby.inbox.tell(owner, LEAGUE, news_key(self._number, subject), text, people)

    def _retire(self, entrant: int) -> None:
        if self.listing.entrants[entrant].active:
            self._kept.retire(self._number, self.listing.entrants[entrant].owner)

    @property
    def _title(self) -> str:
        return f"{self._terms.name}, {words.round_name(self.listing, self.state.round)}"

    # What happens to it.

    def start(self) -> None:
        """Seeds by rating, and equals by who joined first."""
        entrants = self.listing.entrants.values()
        ratings = self._lobby.ratings.of([each.owner for each in entrants])
        by_rating = sorted(
            entrants, key=lambda each: -ratings.get((each.owner, self._terms.game), NEWCOMER).mu
        )
        seeds = tuple(each.id for each in by_rating)
        self._record(Started(seeds))
        for pairs in [draw.bracket(seeds)] if self._terms.format == "knockout" else draw.round_robin(seeds):
            self._record(Drawn(pairs))
        self._advance()

    def hear_result(self, result: Result) -> None:
        for place, fixture, game in self.state.in_play():
            if game == result.game.id:
                self._settle(place, _verdict(fixture, result))
        self._advance()

    def note_arrival(self, owner: str, at_game: int) -> None:
        """At a live game that has not begun. The opponent is called to the table."""
        entry = self.listing.entry_of(owner)
        for place, fixture, game in self.state.in_play():
            if game == at_game and entry:
                if is_first := entry.id not in fixture.came:
                    self._record(Came(place, entry.id))
                opponent = self.listing.entrants[fixture.opponent_of(entry.id)]
                # Only the first call opens a box, or coming and going would be a way to pester.
                call = Needed(
                    f"{entry.name} is at the table for your league game.", game if is_first else None
                )
                self._lobby.inbox.changed(opponent.owner, call)

    def withdraw(self, entrant: int) -> None:
        """A game in which nobody has moved is called off. Any other is left for `concessions_due`."""
        self._record(Withdrew(entrant))
        self._retire(entrant)
        for place, fixture, game in self.state.in_play():
            if entrant in fixture.sides and not self._has_moves(game):
                self._call_off(place, game, Verdict("forfeit", (fixture.opponent_of(entrant),)))
        self._advance()

    def call_time(self) -> None:
        """Settles each live fixture that has not begun, and any whose game is damaged."""
        for place, fixture, game in self.state.in_play():
            try:
                live, result = self._lobby.games.table(game), self._lobby.results.of(game)
            except FileError as error:
                log.error("%s. Its fixture is drawn.", error)
                self._settle(place, Verdict("unplayed", fixture.sides))
                continue
            if result:
                self._settle(place, _verdict(fixture, result))
            elif live.clock and live.clock.held_for == inf:
                there = [side for seat, side in enumerate(fixture.sides) if seat not in live.away]
                winners = tuple(there or sorted(fixture.came))
                self._call_off(place, game, Verdict("unplayed" if len(winners) > 1 else "forfeit", winners))
        self._advance()

    def concessions_due(self) -> list[tuple[int, int]]:
        """The games and seats of those who have withdrawn. A move cannot be part of this transaction."""
        return [
            (game, seat)
            for _, fixture, game in self.state.in_play()
            for seat, side in enumerate(fixture.sides)
            if side in self.state.withdrawn
        ]

    # What follows.

    def _has_moves(self, game: int) -> bool:
        """A damaged game is left for the deadline."""
        try:
            return self._lobby.games.table(game).table.seq > 1
        except FileError:
            return True

    def _call_off(self, place: int, game: int, verdict: Verdict) -> None:
        self._settle(place, verdict)
        fixture = self.state.fixtures[place]
        news = f"{self._title}: {words.outcome(self.listing, fixture)}."
        self._lobby.games.call_off(game, news)
        for side in fixture.sides:
            self._tell(side, news, "forfeit")

    def _settle(self, place: int, verdict: Verdict) -> None:
        fixture = self.state.fixtures[place]
        if self._terms.format == "knockout":
            verdict = replace(verdict, through=goes_through(self.state, fixture, verdict))
            for side in fixture.sides:
                if side != verdict.through:
                    self._retire(side)
                    self._tell(side, f"{self._title}: you are out.")
        self._record(Settled(place, verdict))

    def _advance(self) -> None:
        """Byes and withdrawals can settle a whole round as it opens."""
        while not self.state.ending and all(fixture.verdict for fixture in self.state.fixtures):
            self._lobby.deadlines.cancel(LEAGUE, deadline_key(self._number, self.state.round))
            verdicts = (fixture.verdict for fixture in self.state.fixtures)
            through = [each.through for each in verdicts if each and each.through is not None]
            if len(through) > 1:
                self._record(Drawn(draw.next_in_bracket(through)))
            if self.state.round < len(self.state.rounds):
                self._open_round()
            else:
                self._finish()
        self._lobby.store.after_commit(self._lobby.changed)

    def _open_round(self) -> None:
        self._record(Opened())
        self._kept.note_progress(self._number, "running", self.state.round)
        self._lobby.deadlines.set(
            LEAGUE, deadline_key(self._number, self.state.round), self._terms.round_seconds
        )
        for place, fixture in enumerate(self.state.fixtures):
            staying = tuple(side for side in fixture.sides if side not in self.state.withdrawn)
            if len(fixture.sides) == 1:
                self._tell(fixture.sides[0], f"{self._title}: you have a bye.")
                self._settle(place, Verdict("bye", fixture.sides))
            elif len(staying) < len(fixture.sides):
                self._settle(place, Verdict("forfeit", staying))
                for side in staying:
                    self._tell(side, f"{self._title}: your opponent has withdrawn.")
            else:
                self._arrange(place, fixture)

    def _arrange(self, place: int, fixture: Fixture) -> None:
        """A fixture that cannot be set up, as after a change to the rules, must not hold up the rest."""
        entrants = [self.listing.entrants[side] for side in fixture.sides]
        try:
            plan = plan_of(self._kept, self.listing)
            if skirmish := plan.game.skirmish:
                plan.gangs[:2] = [
                    self._kept.gang(self._number, each.id, skirmish.gang_type) for each in entrants
                ]
            opened = plan.open_for(dict(enumerate(each.name for each in entrants)), self._lobby.store.clock)
        except StoreError:
            raise
        except TurfwarError as error:
            log.error("A fixture of league %d is drawn, as it cannot be set up: %s", self._number, error)
            for side in fixture.sides:
                self._tell(side, f"{self._title}: your game could not be set up, and is drawn.")
            self._settle(place, Verdict("unplayed", fixture.sides))
            return
        terms = plan.terms()._replace(origin=LEAGUE, title=self._title)
        game = self._lobby.games.arrange(opened, [each.owner for each in entrants], terms)
        self._kept.tie(game, self._number)
        self._record(Arranged(place, game))
        for side in fixture.sides:
            self._tell(side, f"{self._title}: you play {self.listing.name_of(fixture.opponent_of(side))}.")

    def _finish(self) -> None:
        order = tuple(row.entrant for row in table(self.state, self._terms.format))
        winner = champion(self.state, self._terms.format)
        self._record(Finished(order, winner))
        self._kept.note_progress(self._number, "finished", self.state.round, winner)
        who = "Nobody" if winner is None else self.listing.name_of(winner)
        for entrant in order:
            self._retire(entrant)
            self._tell(
                entrant, f"{'You have' if entrant == winner else f'{who} has'} won {self._terms.name}."
            )


def _verdict(fixture: Fixture, result: Result) -> Verdict:
    game, (first, second) = result.game, result.outcome.scores
    winners = tuple(fixture.sides[seat] for seat in result.outcome.winners)
    return Verdict(
        "time" if game.timed_out else "conceded" if game.conceded else "played", winners, (first, second)
    )
