"""A server's shared campaigns: gathering their members, starting them, and waking each when it is due."""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.season import Season
from turfwar_rules.campaign.setup import GANGS, Setup
from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.streets import skirmish_of
from turfwar_rules.core.errors import BadRequest, FileError, TurfwarError
from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.host.club_season import CAMPAIGN, ClubSeason, SeasonLobby
from turfwar_rules.host.deadlines import PRECISION
from turfwar_rules.host.inbox import Need
from turfwar_rules.host.membership import Membership
from turfwar_rules.host.moderation import Moderation
from turfwar_rules.host.notices import Needed
from turfwar_rules.host.season_invitations import Invitations
from turfwar_rules.host.stored_season import reporting_misfits
from turfwar_rules.storage import seasons
from turfwar_rules.storage.ownership import NOBODY
from turfwar_rules.storage.results import Result
from turfwar_rules.storage.season_summaries import games_of_season, season_of_game
from turfwar_rules.storage.shared_seasons import Listing, SeasonPlan, SharedSeasonStore
from turfwar_rules.storage.terms import DAY, MINUTE

BREATHER = 3 * MINUTE
"""The least that is left of a deadline after a fight, in which to get to the next."""

_RETRY = 15 * MINUTE
_MOST_LISTED = 50
_READY = "Your campaign has enough members to start"

log = logging.getLogger("turfwar")


class SeasonsLobby(SeasonLobby, Protocol):
    moderation: Moderation


class Listings(NamedTuple):
    sound: list[Listing]
    damaged: dict[int, FileError]


class ClubSeasons:
    def __init__(self, lobby: SeasonsLobby) -> None:
        self._lobby = lobby
        self._store = lobby.store
        self._kept = SharedSeasonStore(lobby.store)
        self.invitations = Invitations(lobby)
        self._loaded = WeakValueDictionary[int, ClubSeason]()
        """Each stays for as long as a member has it open, or its fights are being begun."""
        lobby.deadlines.on(CAMPAIGN, self._ring)
        lobby.inbox.add_source(self._needs)
        lobby.results.follow(CAMPAIGN, self._hear_result)

    # Lists.

    def of(self, owner: str) -> Listings:
        return self._listed(self._kept.of(owner))

    def open_to(self, owner: str, among: int = _MOST_LISTED) -> list[Listing]:
        """Those that an owner could join uninvited, among the latest so many."""
        listings = self._listed(self._kept.gathering(among)).sound
        return [
            each
            for each in listings
            if owner not in each.invited and each.has_seat_for(owner) and not self._is_muted(each, owner)
        ]

    def _listed(self, numbers: Iterable[int]) -> Listings:
        listings = Listings([], {})
        with self._store.transaction():
            for number in numbers:
                try:
                    listings.sound.append(self._listing(number))
                except FileError as error:
                    listings.damaged[number] = error
        return listings

    def _listing(self, number: int) -> Listing:
        if listing := self._kept.listing(number):
            return listing
        raise BadRequest("That campaign has closed.")

    def _is_muted(self, listing: Listing, owner: str) -> bool:
        return self._lobby.moderation.keeps_apart(owner, listing.members[0].owner)

    def time_left(self, number: int) -> float | None:
        return self._lobby.deadlines.left(CAMPAIGN, str(number))

    def _needs(self, owner: str) -> Iterator[Need]:
        for number, season, owes in self._kept.owing(owner):
            others = [each.name for each in self._kept.members(number) if each.owner != owner]
            about = f"With {wording.versus(others)}." if others else ""
            if season is not None:
                about = f"{about} If time runs out, you lie low or a bot fights for you.".lstrip()
            yield Need(CAMPAIGN, "" if season is None else str(season), owes, about, self.time_left(number))

    # Gathering.

    def open(self, owner: str, plan: SeasonPlan, gang: AnyGang, *, public: bool = True) -> int:
        with self._store.transaction(write=True):
            number = self._kept.add(plan, public=public)
            self._lobby.deadlines.set(CAMPAIGN, str(number), self._lobby.limits.offer_days * DAY)
            self.join(owner, number, gang)
        return number

    def join(self, owner: str, number: int, gang: AnyGang) -> None:
        """Whoever takes the last seat starts it."""
        most = self._lobby.limits.campaigns
        with self._store.transaction(write=True):
            listing = self._listing(number)
            if listing.season is not None:
                raise BadRequest("That campaign has started without you.")
            if listing.seats_of(owner) or (listing.members and self._is_muted(listing, owner)):
                raise BadRequest("You cannot join that campaign.")
            if listing.members and not listing.has_seat_for(owner):
                raise BadRequest(
                    f"That campaign's seats are kept for those whom {listing.members[0].name} invites."
                )
            if self._kept.unfinished_of(owner) >= most:
                campaigns = counted(most, "shared campaign")
                raise BadRequest(f"You are in {campaigns}, which is this server's limit. Leave one first.")
            self._lobby.quotas.enter_campaign(owner)
            _founded(listing.plan, [gang])
            self._kept.seat(number, owner, gang)
            self.invitations.drop(number, owner)
            if len(listing.members) + 1 == listing.plan.gangs:
                self._start(number)
            else:
                self._regroup(number)

    def _regroup(self, number: int) -> None:
        """Tells whoever is in charge whether they could start."""
        first, *others = self._kept.members(number)
        is_new = self._kept.note_owing(number, first.owner, _READY if others else "")
        self._lobby.inbox.changed(first.owner, Needed(f"{_READY}.") if is_new and others else None)
        self._store.after_commit(self._lobby.changed)

    def start(self, owner: str, number: int) -> None:
        """Rivals take the seats that are left."""
        listing = self._listing(number)
        if listing.season is not None:
            return
        if listing.members[0].owner != owner:
            raise BadRequest(f"Only {listing.members[0].name} can start it before it is full.")
        if len(listing.members) < GANGS[0]:
            raise BadRequest("A shared campaign needs a second member.")
        self._start(number)

    def _start(self, number: int) -> None:
        plan = self._listing(number).plan
        gangs = self._kept.lists(number, skirmish_of(plan.game, "gangs").gang_type)
        with self._store.transaction(write=True):
            self.invitations.drop_all(number)
            self._kept.start(
                number, seasons.adopt(self._store, Season.open(_founded(plan, gangs)), NOBODY).id
            )
            self._lobby.deadlines.set(CAMPAIGN, str(number), plan.deadline)
            self._store.after_commit(partial(self._wake, number))
            self._store.after_commit(self._lobby.changed)

    # Leaving.

    def leave(self, owner: str, number: int) -> None:
        """A bot takes over the gang. The campaign goes with its last member, even if it is damaged."""
        with self._store.transaction(write=True):
            if number not in self._kept.of(owner):
                return
            season = self._kept.season_of(number)
            self._kept.unseat(number, owner)
            self._lobby.inbox.dismiss(owner, CAMPAIGN, str(season))
            if all(member.owner == NOBODY for member in self._kept.members(number)):
                self._close(number)
            elif season is None:
                self._regroup(number)
            else:
                self._store.after_commit(partial(self._wake, number))

    def leave_all(self, owner: str) -> None:
        for number in self._kept.of(owner):
            self.leave(owner, number)

    def leave_unstarted(self, owner: str) -> None:
        for number in self._kept.inviting(owner):
            self.invitations.drop(number, owner)
        for number in self._kept.of(owner):
            if self._kept.season_of(number) is None:
                self.leave(owner, number)

    def _close(self, number: int) -> None:
        with self._store.transaction(write=True):
            if (season := self._kept.season_of(number)) is not None:
                for game in games_of_season(self._store, season):
                    self._lobby.games.call_off(game, "Everyone has left its campaign.")
                seasons.discard(self._store, season, NOBODY)
            self.invitations.drop_all(number)
            self._kept.remove(number)
            self._lobby.deadlines.cancel(CAMPAIGN, str(number))
            if loaded := self._loaded.pop(number, None):
                self._store.after_commit(loaded.stop)
            self._store.after_commit(self._lobby.changed)

    # Under way.

    def shares(self, season: int) -> bool:
        return self._kept.with_season(season) is not None

    def enter(self, owner: str, season: int) -> Membership:
        number = self._kept.with_season(season)
        if number is None or number not in self._kept.of(owner):
            raise BadRequest("You are not in that campaign.")
        self.dismiss_news(owner, season)
        return Membership(self._season(number), owner)

    def dismiss_news(self, owner: str, season: int) -> None:
        self._lobby.inbox.dismiss(owner, CAMPAIGN, str(season))

    def _season(self, number: int) -> ClubSeason:
        if (season := self._loaded.get(number)) is None:
            listing = self._listing(number)
            with reporting_misfits(listing.season or 0):
                season = self._loaded[number] = ClubSeason(self._lobby, listing)
        return season

    def take_up(self) -> None:
        """The server has started."""
        for number in self._kept.under_way():
            self._wake(number)

    def note_arrival(self, owner: str, game: int) -> None:
        """At a live fight that waits for other members, who are called to it."""
        live = self._lobby.games.table(game)
        if live.terms.origin == CAMPAIGN and live.clock and live.clock.held_for == inf:
            call = Needed(f"{self._store.name_of(owner)} is at the table for your fight.")
            for seat in live.away:
                self._lobby.inbox.changed(live.people[seat], call)

    def refresh_names(self) -> None:
        """Somebody has been renamed, linked or deleted."""
        for season in list(self._loaded.values()):
            with self._trying_again_later(season.number):
                season.refresh_names()

    def stop(self) -> None:
        for season in list(self._loaded.values()):
            season.stop()

    def _wake(self, number: int) -> None:
        with self._trying_again_later(number):
            self._season(number).advance()

    def _ring(self, key: str) -> None:
        with self._trying_again_later(int(key)):
            listing = self._kept.listing(int(key))
            if listing and listing.season is not None:
                self._season(listing.id).call_time()
            elif listing:
                self._stop_gathering(listing)

    @contextmanager
    def _trying_again_later(self, number: int) -> Iterator[None]:
        """A full disk must not stall a campaign for good, nor a damaged one hold up any other."""
        try:
            with reporting_misfits(self._kept.season_of(number) or 0):
                yield
        except FileError as error:
            log.error("%s", error)
            if (self.time_left(number) or 0) <= PRECISION:
                self._lobby.deadlines.set(CAMPAIGN, str(number), _RETRY)

    def _stop_gathering(self, listing: Listing) -> None:
        why = "nobody joined it"
        try:
            if len(listing.members) >= GANGS[0]:
                self._start(listing.id)
                return
        except TurfwarError as error:
            why = f"it could not start. {error}"
        with self._store.transaction(write=True):
            for member in listing.members:
                self._lobby.inbox.tell(member.owner, CAMPAIGN, "", f"Your campaign has closed: {why}")
            self._close(listing.id)

    def _hear_result(self, result: Result) -> None:
        season = season_of_game(self._store, result.game.id) if result.terms.origin == CAMPAIGN else None
        if season is not None and (number := self._kept.with_season(season)) is not None:
            if (left := self.time_left(number)) is not None and left < BREATHER:
                self._lobby.deadlines.set(CAMPAIGN, str(number), BREATHER)
            self._store.after_commit(partial(self._wake, number))


def _founded(plan: SeasonPlan, gangs: list[Any]) -> Setup:
    """With the built-in cards. The members' names are not kept in it, since they can change."""
    people = [Entrant("human", gang=gang) for gang in gangs]
    rivals = [Entrant(plan.level)] * (plan.gangs - len(people))
    return found(plan.game, [*people, *rivals], plan.city, plan.nights)
