"""Keeping a seat in a shared campaign for one member, who need not be here."""

import secrets
from collections.abc import Iterator
from contextlib import suppress
from typing import Protocol

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.text import counted
from turfwar_rules.host import season_news
from turfwar_rules.host.club_season import CAMPAIGN
from turfwar_rules.host.deadlines import Deadlines
from turfwar_rules.host.inbox import GONE, Inbox, Need
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.moderation import Moderation
from turfwar_rules.host.notices import Needed
from turfwar_rules.host.places import Person
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.storage.shared_seasons import Listing, SharedSeasonStore

INVITATION = "invitation"
"""The topic of an invitation's need, whose key is a shared campaign's number."""


class InvitationsLobby(Protocol):
    store: ServerStore
    limits: Limits
    deadlines: Deadlines
    inbox: Inbox
    moderation: Moderation

    def changed(self) -> None: ...


class Invitations:
    def __init__(self, lobby: InvitationsLobby) -> None:
        self._lobby = lobby
        self._store = lobby.store
        self._kept = SharedSeasonStore(lobby.store)
        lobby.inbox.add_source(self._needs)

    def to(self, owner: str) -> list[Listing]:
        """The campaigns that an owner is invited to, less the damaged and those that a mute closes."""
        listings = []
        for number in self._kept.inviting(owner):
            with suppress(FileError):
                listing = self._kept.listing(number)
                if listing and not self._lobby.moderation.keeps_apart(owner, listing.members[0].owner):
                    listings.append(listing)
        return listings

    def send(self, by: str, number: int, whom: str) -> None:
        """Somebody who has muted the sender does not hear of it, and the sender is not told so."""
        lobby, listing, name = self._lobby, self._in_charge_of(by, number), self._store.name_of(whom)
        if name is None:
            raise BadRequest("That person no longer has an account here.")
        if listing.seats_of(whom) or whom in listing.invited:
            raise BadRequest(f"{name} has a seat in this campaign already.")
        if listing.free <= 0:
            raise BadRequest("Every seat is taken or kept. Withdraw an invitation first.")
        if whom in lobby.moderation.ignored_by(by):
            raise BadRequest(f"You have muted {name}, so they could not join.")
        if len(self.to(whom)) >= (most := lobby.limits.challenges):
            waiting = counted(most, "invitation")
            raise BadRequest(f"{name} has {waiting} to answer, which is all that this server keeps.")
        self._kept.invite(number, whom)
        if not lobby.moderation.keeps_apart(by, whom):
            lobby.inbox.changed(whom, Needed(f"{_invites(listing)}."))
        lobby.changed()

    def withdraw(self, by: str, number: int, whom: str) -> None:
        self._in_charge_of(by, number)
        self.drop(number, whom)

    def decline(self, owner: str, number: int) -> None:
        """Does nothing if the invitation has gone already."""
        listing = self._kept.listing(number)
        if listing and (name := listing.invited.get(owner)):
            news = f"{name} has declined to join your campaign."
            # No key holds an owner or a name, and one refusal must not replace another.
            key = f"{INVITATION} {number} {secrets.token_hex(4)}"
            with self._store.transaction(write=True):
                self.drop(number, owner)
                self._lobby.inbox.tell(listing.members[0].owner, GONE, key, news, [Person(owner, name)])

    def drop(self, number: int, owner: str) -> None:
        """It joins the caller's transaction, if there is one."""
        self._kept.uninvite(number, owner)
        self._lobby.inbox.changed(owner)
        self._store.after_commit(self._lobby.changed)

    def drop_all(self, number: int) -> None:
        for owner in self._kept.invited(number):
            self.drop(number, owner)

    def _in_charge_of(self, owner: str, number: int) -> Listing:
        listing = self._kept.listing(number)
        if listing is None or listing.season is not None:
            raise BadRequest("That campaign has started, or has closed.")
        if listing.members[0].owner != owner:
            raise BadRequest(f"Only {listing.members[0].name} can choose who is invited.")
        return listing

    def _needs(self, owner: str) -> Iterator[Need]:
        for listing in self.to(owner):
            about = f"{catalog.listing(listing.plan.game).title}: {season_news.terms(listing.plan)}"
            left = self._lobby.deadlines.left(CAMPAIGN, str(listing.id))
            yield Need(INVITATION, str(listing.id), _invites(listing), about, left)


def _invites(listing: Listing) -> str:
    return f"{listing.members[0].name} invites you to a campaign"
