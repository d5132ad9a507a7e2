"""What needs each member: things to do, which features work out when asked, and news, which is kept."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from math import inf
from typing import NamedTuple

from turfwar_rules.core.errors import FileError
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.notices import Changed, Needed
from turfwar_rules.host.places import Person, Visitor
from turfwar_rules.storage.inbox import InboxStore, News
from turfwar_rules.storage.server import ServerStore

GONE = "gone"
"""The topic of news about something that is no more, and so leads nowhere."""


class Need(NamedTuple):
    topic: str
    """With `key`, it says what a client should open."""
    key: str
    text: str
    """A few words, for a row of a list."""
    about: str = ""
    left: float | None = None
    """The seconds until its deadline."""
    news: bool = False
    """It goes once it has been read. Any other stays until the thing is done."""


class Inbox:
    def __init__(self, store: ServerStore, limits: Limits, present: Sequence[Visitor]) -> None:
        self._store = store
        self._kept = InboxStore(store)
        self._limits = limits
        self._present = present
        self._sources: list[Callable[[str], Iterable[Need]]] = []
        self._counts: dict[str, int] = {}

    def add_source(self, source: Callable[[str], Iterable[Need]]) -> None:
        """`source` gives an owner's things to do. Its feature calls `changed` when they change."""
        self._sources.append(source)

    def needs(self, owner: str) -> list[Need]:
        """Things to do, the most pressing first, and then the news.

        Where two sources name one thing, the later speaks for it.
        """
        with self._store.transaction():
            things = {(need.topic, need.key): need for source in self._sources for need in source(owner)}
            needs = sorted(things.values(), key=lambda need: inf if need.left is None else need.left)
            needs += [Need(topic, key, text, news=True) for topic, key, text, _ in self._kept.news(owner)]
        self._counts[owner] = len(needs)
        return needs

    def count(self, owner: str) -> int:
        """Cheap enough to ask at every key. It is 0 if the store cannot be read, which others report."""
        try:
            return self._counts[owner] if owner in self._counts else len(self.needs(owner))
        except FileError:
            return 0

    def tell(self, owner: str, topic: str, key: str, text: str, naming: Iterable[Person] = ()) -> None:
        """Keeps news for an owner, in place of any with that topic and key.

        `naming` is everyone whom it may name, by the name that it would use.
        """
        people = [(person.owner, person.name) for person in naming]
        self._kept.add(owner, News(topic, key, text, self._store.clock()), people, self._limits.news)
        self.changed(owner, Needed(text))

    def rename(self, owner: str, name: str) -> None:
        """In all the news that names them. It joins the caller's transaction, if there is one."""
        self._kept.rename(owner, name)

    def dismiss(self, owner: str, topic: str, key: str) -> None:
        self._kept.remove(owner, topic, key)
        self.changed(owner)

    def dismiss_all(self, owner: str) -> None:
        self._kept.clear(owner)
        self.changed(owner)

    def changed(self, owner: str, alert: Needed | None = None) -> None:
        """Only an `alert` reaches somebody who is in a game."""
        self._store.after_commit(partial(self._pass_on, owner, alert))

    def forget(self, owner: str | None = None) -> None:
        """Drops what is remembered of one owner's needs, or of everyone's."""
        if owner is None:
            self._counts.clear()
        else:
            self._counts.pop(owner, None)

    def _pass_on(self, owner: str, alert: Needed | None) -> None:
        self.forget(owner)
        for visitor in self._present:
            if visitor.person.owner == owner:
                if not isinstance(visitor.place, LiveTable):
                    visitor.notify(Changed())
                if alert:
                    visitor.notify(alert)
