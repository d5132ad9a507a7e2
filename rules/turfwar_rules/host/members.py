"""Who a visitor is: the holder of one of an account's keys, or a guest who knows a code."""

from collections.abc import Callable, Iterable
from itertools import count

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import fold, tidy
from turfwar_rules.host import codes
from turfwar_rules.host.places import Person
from turfwar_rules.storage.accounts import AccountStore, Credential
from turfwar_rules.storage.server import ServerStore

LONGEST_NAME = 16

BANNED = "The host has banned you from this server."

FORMER_MEMBER = "Former member"
"""What other people's games call a player whose account has been deleted."""

_RESERVED = {fold(FORMER_MEMBER), "the host"}


def _nickname(typed: str) -> str:
    return tidy(typed)[:LONGEST_NAME].rstrip()


class Members:
    """Everyone who has played here. A key holder keeps a nickname for good; a guest, while they stay.

    Whatever gives a `Person` raises BadRequest for one who is banned.
    """

    def __init__(
        self, store: ServerStore, attempts: codes.CodeAttempts, here: Callable[[], Iterable[Person]]
    ) -> None:
        self._store = store
        self._accounts = AccountStore(store)
        self._attempts = attempts
        self._here = here

    def key_holder(self, public_key: bytes, user_name: str) -> Person:
        key = Credential.of_key(public_key)
        if owner := self._accounts.owner_of(key.id):
            return self._log_in(owner, key)
        name = self._free_name("" if codes.means_a_guest_code(user_name) else user_name)
        return Person(self._accounts.create(key, name, fold(name)), name, credential=key.id)

    def new_guest(self, user_name: str) -> Person:
        code, name = codes.new_guest_code(), self._free_name(user_name)
        credential = Credential.of_guest(code)
        return Person(self._accounts.create(credential, name, None), name, code, credential.id)

    def returning_guest(self, typed: str, address: str) -> Person:
        code = codes.guest_code(typed)
        credential = Credential.of_guest(code)
        owner = self._attempts.attempt(
            address, lambda: self._accounts.owner_of(credential.id), "No guest has that code."
        )
        return self._log_in(owner, credential, code)

    def again(self, person: Person) -> Person:
        """Who somebody who logged in earlier is now. They may have been renamed, or linked to another."""
        owner = self._accounts.owner_of(person.credential)
        if owner is None:
            raise BadRequest("What you logged in with no longer opens an account here. Connect again.")
        return self._person(owner, person.credential, person.code)

    def _log_in(self, owner: str, credential: Credential, code: str = "") -> Person:
        person = self._person(owner, credential.id, code)
        self._accounts.note_use(credential)
        return person._replace(name=self.keep_name(owner, person.name)) if person.code else person

    def _person(self, owner: str, credential: str, code: str) -> Person:
        if self._accounts.is_banned(owner):
            raise BadRequest(BANNED)
        name = self._store.name_of(owner) or ""
        return Person(owner, name, code if code and self.is_guest(owner) else "", credential)

    def is_guest(self, owner: str) -> bool:
        return not any(credential.is_key for credential in self._accounts.credentials(owner))

    def rename(self, owner: str, typed: str) -> str:
        name = _nickname(typed)
        if not fold(name):
            raise BadRequest("A nickname needs at least one letter.")
        if self._taken(name, owner):
            raise BadRequest(f'Somebody else is called "{name}".')
        return self.keep_name(owner, name)

    def keep_name(self, owner: str, wanted: str) -> str:
        """Stores that name if it is free, and otherwise that name with a number."""
        name = self._free_name(wanted, owner)
        self._store.name(owner, name, None if self.is_guest(owner) else fold(name))
        return name

    def _free_name(self, typed: str, owner: str = "") -> str:
        wanted = _nickname(typed) or "Player"
        numbered = (f"{wanted[: LONGEST_NAME - len(f' {n}')]} {n}" if n > 1 else wanted for n in count(1))
        return next(name for name in numbered if not self._taken(name, owner))

    def _taken(self, name: str, owner: str) -> bool:
        claim = fold(name)
        in_use = any(other.owner != owner and fold(other.name) == claim for other in self._here())
        return claim in _RESERVED or in_use or self._store.claimed_by_another(claim, owner)
