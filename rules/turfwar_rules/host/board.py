"""The noticeboard: a few lines from members and from the host, kept for a while."""

from collections.abc import Iterator
from typing import Protocol

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import counted, tidy
from turfwar_rules.host.clock import Clock
from turfwar_rules.host.inbox import Inbox, Need
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.moderation import Moderation
from turfwar_rules.storage.board import BoardStore, Post
from turfwar_rules.storage.ownership import NOBODY
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.storage.terms import DAY

BOARD = "board"


class BoardLobby(Protocol):
    """What the board needs of its lobby."""

    store: ServerStore
    clock: Clock
    limits: Limits
    inbox: Inbox
    moderation: Moderation

    def changed(self) -> None: ...


class Board:
    def __init__(self, lobby: BoardLobby) -> None:
        self._lobby = lobby
        self._kept = BoardStore(lobby.store)
        lobby.inbox.add_source(self._needs)

    def posts(self, reader: str = NOBODY) -> list[Post]:
        """The host's first, then the latest, less those of anyone whom `reader` has muted."""
        posts = self._kept.posts(self._oldest_kept)
        muted = self._lobby.moderation.muted_by(reader) if posts else {}
        return [post for post in posts if post.owner not in muted]

    def unread(self, owner: str) -> list[Post]:
        read = self._kept.last_read(owner)
        return [post for post in self.posts(owner) if post.id > read and post.owner != owner]

    def mark_read(self, owner: str) -> None:
        if unread := self.unread(owner):
            self._kept.mark_read(owner, max(post.id for post in unread))
            self._lobby.inbox.changed(owner)

    def post(self, owner: str, typed: str) -> None:
        limits, posts = self._lobby.limits, self.posts()
        if sum(post.owner == owner for post in posts) >= limits.posts:
            raise BadRequest(f"You can have {counted(limits.posts, 'notice')} up. Take one down first.")
        if sum(not post.by_the_host for post in posts) >= limits.board:
            full = f"The board is full, at {counted(limits.board, 'notice')}."
            raise BadRequest(f"{full} Each comes down after {counted(limits.post_days, 'day')}.")
        text = tidy(typed)
        if not 0 < len(text) <= limits.chat_length:
            raise BadRequest(f"A notice has from 1 to {counted(limits.chat_length, 'character')}.")
        self._add(owner, text)

    def pin(self, typed: str) -> None:
        """The host's notice. It has as many places as a member has, and the oldest makes way."""
        with self._lobby.store.transaction(write=True):
            self._add(NOBODY, tidy(typed))
            for old in [post for post in self.posts() if post.by_the_host][self._lobby.limits.posts :]:
                self._kept.remove(old.id)

    def take_down(self, owner: str, number: int) -> None:
        """One of an owner's own. Does nothing if it has gone already."""
        for post in self.posts():
            if post.id == number:
                if post.owner != owner:
                    raise BadRequest(f"Only {post.name} can take that down. You can mute them.")
                self._kept.remove(number)
                self._tell_everyone()

    @property
    def _oldest_kept(self) -> float:
        return self._lobby.clock.now() - self._lobby.limits.post_days * DAY

    def _add(self, owner: str, text: str) -> None:
        with self._lobby.store.transaction(write=True):
            self._kept.remove_until(self._oldest_kept)
            self._kept.add(owner, text, self._lobby.clock.now())
            self._lobby.store.after_commit(self._tell_everyone)

    def _tell_everyone(self) -> None:
        self._lobby.inbox.forget()
        self._lobby.changed()

    def _needs(self, owner: str) -> Iterator[Need]:
        if unread := self.unread(owner):
            first = unread[0]
            yield Need(
                BOARD, "", f"{counted(len(unread), 'new notice')} on the board", f"{first.name}: {first.text}"
            )
