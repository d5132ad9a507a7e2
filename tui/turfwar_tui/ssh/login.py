"""Who is at the other end of a connection that has logged in."""

import ipaddress
import logging

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.codes import means_a_guest_code
from turfwar_rules.host.places import Person
from turfwar_rules.storage.accounts import Credential

log = logging.getLogger("turfwar")


class Login:
    def __init__(
        self, accounts: Accounts, public_key: bytes | None, user: str, address: str, *, guests: bool
    ) -> None:
        """`guests` says whether a user name can be a guest's code."""
        self.address = address
        self._accounts = accounts
        self._members = accounts.lobby.members
        self._user = user
        self._by_code = guests and means_a_guest_code(user)
        self._key = None if self._by_code else public_key
        self._person: Person | None = None

    @property
    def label(self) -> str:
        """For the log: a key's fingerprint, or a guest's id."""
        if self._key:
            return Credential.of_key(self._key).label
        return self._person.owner if self._person else "A guest"

    def person(self) -> Person:
        """As they are now, since a connection can outlast a ban or a link. BadRequest refuses them."""
        if self._person:
            return self._members.again(self._person)
        try:
            self._person = self._first_time()
        except BadRequest as error:
            log.info("%s is refused: %s", self.label, error)
            raise
        log.info('%s is "%s"', self.label, self._person.name)
        return self._person

    def _first_time(self) -> Person:
        if self._by_code:
            return self._members.returning_guest(self._user, self.address)
        if not (self._key and self._accounts.store.owner_of(self.credential().id)):
            # Everyone who comes through a tunnel has this machine's own address.
            self._accounts.make_room(None if ipaddress.ip_address(self.address).is_loopback else self.address)
        if self._key:
            return self._members.key_holder(self._key, self._user)
        return self._members.new_guest(self._user)

    def credential(self) -> Credential:
        """What they have proved to be theirs. It opens no new account."""
        if self._key:
            return Credential.of_key(self._key)
        if not (self._by_code or self._person):
            raise BadRequest("You came with no key, so there is none to link. Make one with ssh-keygen.")
        return Credential(self.person().credential)
