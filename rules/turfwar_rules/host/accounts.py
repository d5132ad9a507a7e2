"""Changes to whole accounts: linking keys, removing them, bans and deletion. Each holds at once."""

import logging
import shutil
from collections.abc import Callable, Iterable
from contextlib import suppress
from math import ceil
from pathlib import Path
from typing import NamedTuple

from turfwar_rules.core.errors import BadRequest, TurfwarError
from turfwar_rules.core.files import exists, write_atomically
from turfwar_rules.core.text import counted
from turfwar_rules.host.allowance import Allowances
from turfwar_rules.host.limits import duration
from turfwar_rules.host.link_codes import LinkCode, LinkCodes
from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.members import BANNED, FORMER_MEMBER
from turfwar_rules.host.notices import SignedOut, Told
from turfwar_rules.host.places import Person, Visitor
from turfwar_rules.storage.accounts import AccountStore, Credential
from turfwar_rules.storage.terms import DAY

_IDLE_GUEST_DAYS = 30

log = logging.getLogger("turfwar")


class FolderMerge(NamedTuple):
    """What to write in one player's folder, so that it has all that another's has."""

    files: dict[Path, bytes]
    notes: list[str]
    """Of whatever has had to change its name."""

    def write(self) -> None:
        for path, data in self.files.items():
            write_atomically(path, data)


class Accounts:
    def __init__(self, lobby: Lobby, plan_merge: Callable[[Path, Path], FolderMerge]) -> None:
        """`plan_merge` is given the folder that goes and the one that is kept. It may raise BadRequest."""
        self.lobby = lobby
        self.store = AccountStore(lobby.store)
        self._plan_merge = plan_merge
        self._link_codes = LinkCodes(lobby.clock, lobby.limits)
        per_hour = lobby.limits.newcomers_per_hour
        self._newcomers = Allowances(lobby.clock, per_hour / 60, per_hour)

    def make_room(self, address: str | None) -> None:
        """For one more account. With no address, only their number counts."""
        limits = self.lobby.limits
        if self.store.count() >= limits.members and not self._forget_an_idle_guest():
            raise BadRequest(f"This server has {counted(limits.members, 'account')}, and takes no more.")
        if address is not None:
            allowance = self._newcomers.of(address)
            if wait := allowance.wait():
                rate = counted(limits.newcomers_per_hour, "new account")
                raise BadRequest(f"One address can open {rate} an hour. Try in {duration(ceil(wait))}.")
            allowance.spend()

    def _forget_an_idle_guest(self) -> bool:
        """Every visit without a key makes a guest, and most leave nothing behind."""
        for owner in self.store.idle_guests(self.lobby.clock.now() - _IDLE_GUEST_DAYS * DAY):
            if not (exists(self._folder(owner)) or self._visitors(owner)):
                self.delete(owner, "")
                return True
        return False

    def name_of(self, owner: str) -> str:
        return self.lobby.store.name_of(owner) or FORMER_MEMBER

    def _folder(self, owner: str) -> Path:
        return self.lobby.folder_of(Person(owner, ""))

    # Keys.

    def link_code(self, person: Person) -> LinkCode:
        return self._link_codes.issue(person.owner)

    def giver_of(self, typed: str, address: str) -> str:
        """The owner who asked for a link code."""
        return self._link_codes.owner_of(typed, address)

    def redeem(self, typed: str, address: str, credential: Credential) -> list[str]:
        """As `link`, to the account that asked for the code."""
        return self.link(self.giver_of(typed, address), credential)

    def link(self, owner: str, credential: Credential) -> list[str]:
        """Adds a credential to an account, with any account that it opens. Returns what to say of it."""
        self.store.note_fingerprint(credential)
        other = self.store.owner_of(credential.id)
        if other == owner:
            raise BadRequest("That key opens this account already. Link from the key that you want to add.")
        if other and self.store.is_banned(other):
            raise BadRequest("That key belongs to a banned account, so it cannot be linked.")
        joining = self.store.credentials(other) if other else [credential]
        self._check_room_for_keys([*self.store.credentials(owner), *joining])
        name, notes = self.name_of(owner), []
        if other:
            if self.lobby.members.is_guest(owner) and not self.lobby.members.is_guest(other):
                # A guest's name is only borrowed.
                name = self.name_of(other)
            notes = [f'All that "{self.name_of(other)}" had has come with it.']
            notes += self._merge(other, owner, name)
        else:
            with self.lobby.store.transaction(write=True):
                self.store.add(owner, credential)
                self.lobby.members.keep_name(owner, name)
        self._link_codes.cancel(owner)
        name = self.name_of(owner)
        labels = ", ".join(each.label for each in joining)
        log.info('%s now opens the account of "%s"', labels, name)
        news = [f'Linked to "{name}": {labels}.', *notes]
        self._refresh(owner, Told("A key has been linked", "\n".join(news)))
        return news

    def _check_room_for_keys(self, credentials: list[Credential]) -> None:
        if len(credentials) > (most := self.lobby.limits.keys):
            raise BadRequest(f"An account can have {counted(most, 'key')}. Remove one first.")

    def _merge(self, gone: str, kept: str, name: str) -> list[str]:
        merge = self._plan_merge(self._folder(gone), self._folder(kept))
        self.store.check_merge(gone, kept)
        self._sign_out(self._visitors(gone), SignedOut("Your account has been linked.", linked=True))
        with self.lobby.reloading(gone), self.lobby.store.transaction(write=True):
            self.store.merge(gone, kept, merge.write)
            self.lobby.members.keep_name(kept, name)
        self._link_codes.cancel(gone)
        self.lobby.moderation.forget()
        self.sweep()
        return merge.notes

    def check_removable(self, person: Person, credential: Credential) -> None:
        """Never the one in use, so that nobody locks themselves out."""
        own = self.store.credentials(person.owner)
        if credential.id not in (each.id for each in own):
            raise BadRequest("That key is not one of yours.")
        if credential.id == person.credential:
            raise BadRequest("You are connected with that one. Remove it from another of your keys.")
        if credential.is_key and sum(each.is_key for each in own) == 1:
            raise BadRequest("That is your only key. Link another first.")

    def remove_key(self, person: Person, credential: Credential) -> None:
        self.check_removable(person, credential)
        self.revoke(person.owner, credential)

    def revoke(self, owner: str, credential: Credential) -> None:
        self.store.remove(credential.id)
        # Whoever had the key may have asked for a code with it.
        self._link_codes.cancel(owner)
        log.info('%s no longer opens the account of "%s"', credential.label, self.name_of(owner))
        using = (each for each in self._visitors(owner) if each.person.credential == credential.id)
        self._sign_out(using, SignedOut("What you logged in with has been removed from its account."))

    # Names and bans.

    def rename(self, owner: str, typed: str) -> str:
        """Unlike a player's own change of name, it reaches their past games, and the news of them."""
        name = self.lobby.members.rename(owner, typed)
        self._refresh(owner, Told("A new nickname", f'The host has changed your nickname to "{name}".'))
        with self.lobby.reloading(owner), self.lobby.store.transaction(write=True):
            self.lobby.inbox.rename(owner, name)
            self.store.rename_seats(owner, name)
        return name

    def ban(self, owner: str) -> None:
        self.store.ban(owner)
        self._link_codes.cancel(owner)
        self._sign_out(self._visitors(owner), SignedOut(BANNED))
        self.lobby.offers.leave_all(owner)
        self.lobby.seasons.leave_unstarted(owner)
        self.lobby.leagues.leave_unstarted(owner)
        self.lobby.inbox.forget()
        self.lobby.strike_out(owner)

    # Deletion.

    def delete(self, owner: str, farewell: str) -> None:
        """Their games with other people are conceded, and stay for those people. All else goes."""
        name = self.name_of(owner)
        self._link_codes.cancel(owner)
        self._sign_out(self._visitors(owner), SignedOut(farewell))
        self.lobby.offers.leave_all(owner)
        self.lobby.seasons.leave_all(owner)
        self.lobby.leagues.leave_all(owner)
        self._concede_shared_games(owner)
        self.lobby.strike_out(owner)
        with self.lobby.reloading(owner), self.lobby.store.transaction(write=True):
            self.lobby.inbox.rename(owner, FORMER_MEMBER)
            self.store.delete(owner, FORMER_MEMBER)
        self.lobby.moderation.forget()
        self.sweep()
        log.info('The account of "%s" has been deleted', name)

    def _concede_shared_games(self, owner: str) -> None:
        for saved in self.lobby.store.games(owner, finished=False):
            if set(saved.owners) <= {owner, ""}:
                continue
            # Nobody can play on in a damaged game, so nobody is left waiting.
            with suppress(TurfwarError):
                self.lobby.games.walk_out(saved.id, owner)

    def sweep(self) -> None:
        """Deletes the folders of accounts that have gone. One that resists is tried again next time."""
        for owner in self.store.stale_folders():
            try:
                if exists(folder := self._folder(owner)):
                    shutil.rmtree(folder)
            except (OSError, TurfwarError) as error:
                log.error("A former player's folder cannot be deleted: %s", error)
            else:
                self.store.forget_folder(owner)

    # Those who are here meanwhile.

    def _visitors(self, owner: str) -> list[Visitor]:
        return [visitor for visitor in self.lobby.present if visitor.person.owner == owner]

    def _sign_out(self, visitors: Iterable[Visitor], notice: SignedOut) -> None:
        for visitor in visitors:
            self.lobby.depart(visitor, dropped=notice.linked)
            visitor.notify(notice)

    def _refresh(self, owner: str, news: Told) -> None:
        for visitor in self._visitors(owner):
            visitor.person = self.lobby.members.again(visitor.person)
            visitor.notify(news)
        self.lobby.changed()
