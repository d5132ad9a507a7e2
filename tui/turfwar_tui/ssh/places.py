"""A visitor, and what all the places that they can be in have in common."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from textual.message import Message

from turfwar_tui.ssh.identity import Person
from turfwar_tui.ssh.notices import Changed

_REMARKS_KEPT = 100


@dataclass(eq=False)
class Visitor:
    """One running app, as the others know it. A person with two connections is two visitors."""

    person: Person
    address: str
    post: Callable[[Message], object]
    place: "Place | None" = None
    """The table that they are at, if any."""


class Remark(NamedTuple):
    number: int
    speaker: str
    """Empty for the server's own news."""
    text: str
    seat: int | None


class Place:
    """Some visitors, and their talk."""

    def __init__(self) -> None:
        self.present: list[Visitor] = []
        self.remarks: deque[Remark] = deque(maxlen=_REMARKS_KEPT)

    def seat_of(self, visitor: Visitor) -> int | None:
        return None

    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        """A visitor has gone: by choice, unless they were `dropped`."""
        raise NotImplementedError

    def changed(self) -> None:
        for visitor in self.present:
            visitor.post(Changed())

    def announce(self, text: str, by: Visitor | None = None) -> None:
        number = self.remarks[-1].number + 1 if self.remarks else 1
        self.remarks.append(
            Remark(number, by.person.name if by else "", text, self.seat_of(by) if by else None)
        )
        self.changed()

    def _admit(self, visitor: Visitor) -> None:
        if visitor.place:
            visitor.place.release(visitor, dropped=False)
        visitor.place = self
        self.present.append(visitor)

    def _dismiss(self, visitor: Visitor, why: Message | None = None) -> None:
        visitor.place = None
        self.present.remove(visitor)
        visitor.post(why or Changed())
