"""Who a visitor is: the holder of a key, or a guest who knows a code."""

from collections.abc import Callable, Iterable
from hashlib import sha256
from itertools import count

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import fold, tidy
from turfwar_rules.host import codes
from turfwar_rules.host.places import Person
from turfwar_rules.storage.server import ServerStore

LONGEST_NAME = 16


def _owner(kind: str, proof: bytes) -> str:
    return f"{kind}-{sha256(proof).hexdigest()[:32]}"


def _nickname(typed: str) -> str:
    return tidy(typed)[:LONGEST_NAME].rstrip()


class Members:
    """Everyone who has played here. A key holder keeps a nickname for good; a guest, while they stay."""

    def __init__(
        self, store: ServerStore, attempts: codes.CodeAttempts, here: Callable[[], Iterable[Person]]
    ) -> None:
        self._store = store
        self._attempts = attempts
        self._here = here

    def key_holder(self, public_key: bytes, user_name: str) -> Person:
        owner = _owner("key", public_key)
        if name := self._store.name_of(owner):
            return Person(owner, name)
        return self._enrol(Person(owner, "" if codes.means_a_guest_code(user_name) else user_name))

    def new_guest(self, user_name: str) -> Person:
        code = codes.new_guest_code()
        return self._enrol(Person(_owner("guest", code.encode()), user_name, code))

    def returning_guest(self, typed: str, address: str) -> Person:
        code = codes.guest_code(typed)
        owner = _owner("guest", code.encode())
        name = self._attempts.attempt(address, lambda: self._store.name_of(owner), "No guest has that code.")
        return self._enrol(Person(owner, name, code))

    def rename(self, person: Person, typed: str) -> Person:
        name = _nickname(typed)
        if not fold(name):
            raise BadRequest("A nickname needs at least one letter.")
        if self._taken(name, person.owner):
            raise BadRequest(f'Somebody else is called "{name}".')
        return self._enrol(person._replace(name=name))

    def _enrol(self, person: Person) -> Person:
        """Under their name if it is free, or else with a number after it."""
        wanted = _nickname(person.name) or "Player"
        numbered = (f"{wanted[: LONGEST_NAME - len(f' {n}')]} {n}" if n > 1 else wanted for n in count(1))
        name = next(name for name in numbered if not self._taken(name, person.owner))
        self._store.name(person.owner, name, None if person.code else fold(name))
        return person._replace(name=name)

    def _taken(self, name: str, owner: str) -> bool:
        claim = fold(name)
        in_use = any(other.owner != owner and fold(other.name) == claim for other in self._here())
        return in_use or self._store.claimed_by_another(claim, owner)
