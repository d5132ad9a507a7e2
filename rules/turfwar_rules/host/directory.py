"""The list of members: who is here, and when the others last were."""

from collections.abc import Sequence

from turfwar_rules.core.text import fold
from turfwar_rules.host.places import Visitor
from turfwar_rules.storage.directory import DirectoryStore, Member
from turfwar_rules.storage.server import ServerStore


class Directory:
    def __init__(self, store: ServerStore, present: Sequence[Visitor]) -> None:
        self._store = store
        self._kept = DirectoryStore(store)
        self._present = present

    def note_seen(self, owner: str) -> None:
        self._kept.note_seen(owner, self._store.clock())

    def here(self) -> dict[str, Visitor]:
        """By owner, in the order of their names. Of several connections, one at a table speaks for them."""
        ordered = sorted(self._present, key=lambda each: (fold(each.person.name), each.place is not None))
        return {visitor.person.owner: visitor for visitor in ordered}

    def members(self, limit: int, containing: str = "") -> list[Member]:
        """Those who are here, and then those seen last, of all whose names have these letters."""
        here, now = self.here(), self._store.clock()
        people = (
            visitor.person for visitor in here.values() if fold(containing) in fold(visitor.person.name)
        )
        members = [Member(person.owner, person.name, bool(person.code), now) for person in people]
        members += [
            each for each in self._kept.latest(limit + len(here), containing) if each.owner not in here
        ]
        return members[:limit]
