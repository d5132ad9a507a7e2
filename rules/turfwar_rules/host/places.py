"""A person, their visit, and what the tables that they can be at have in common."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from turfwar_rules.host.chat import Chat
from turfwar_rules.host.notices import Changed, Notice


class Person(NamedTuple):
    owner: str
    """Names their folder, and their seats in the store."""
    name: str
    code: str = ""
    """A guest's. Only its hash is stored."""
    credential: str = ""
    """The id of the key or code that they logged in with."""


@dataclass(eq=False)
class Visitor:
    """One client, as the host knows it. A person with two connections is two visitors."""

    person: Person
    address: str
    notify: Callable[[Notice], object]
    """Called in the middle of a change, so it must not call the host back before it returns."""
    place: "Place | None" = None
    """The table that they are at, if any."""


class Place(ABC):
    """A table, with the visitors at it and their talk. A visitor is at no more than one."""

    def __init__(self) -> None:
        self.present: list[Visitor] = []
        self.chat = Chat()

    @abstractmethod
    def seat_of(self, visitor: Visitor) -> int | None: ...

    @abstractmethod
    def admit(self, visitor: Visitor) -> None: ...

    @abstractmethod
    def release(self, visitor: Visitor, *, dropped: bool) -> None:
        """A visitor has gone: by choice, unless they were `dropped`."""

    def notify(self, notice: Notice) -> None:
        for visitor in self.present:
            visitor.notify(notice)

    def changed(self) -> None:
        self.notify(Changed())

    def announce(self, text: str) -> None:
        self.chat.add(text)
        self.changed()

    def say(self, visitor: Visitor, text: str) -> None:
        self.chat.add(text, visitor.person.name, self.seat_of(visitor), visitor.person.owner)
        self.changed()

    def _enter(self, visitor: Visitor) -> None:
        if visitor.place:
            visitor.place.release(visitor, dropped=False)
        visitor.place = self
        self.present.append(visitor)

    def _dismiss(self, visitor: Visitor, why: Notice | None = None) -> None:
        visitor.place = None
        self.present.remove(visitor)
        visitor.notify(why or Changed())
