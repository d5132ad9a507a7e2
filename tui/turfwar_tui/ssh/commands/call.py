"""What a command is given, and what it gives back."""

import json
from collections.abc import Awaitable, Callable
from concurrent.futures import Executor
from typing import NamedTuple

import msgspec

from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.places import Person
from turfwar_tui.ssh.login import Login


class Reply(NamedTuple):
    output: str = ""
    complaint: str = ""
    status: int = 0


class Misuse(TurfwarError):
    """The words fit none of a command's forms. The caller is shown what does."""


class Call(NamedTuple):
    words: list[str]
    """Those after the command's name. The client has joined them with spaces, so a name needs no quotes."""
    login: Login
    accounts: Accounts
    workers: Executor
    read_input: Callable[[], Awaitable[bytes]]

    @property
    def lobby(self) -> Lobby:
        return self.accounts.lobby

    def flag(self, name: str) -> bool:
        """Whether it was given. It is taken out of `words`."""
        given = name in self.words
        self.words[:] = [word for word in self.words if word != name]
        return given

    def expect(self, count: int) -> list[str]:
        if len(self.words) != count:
            raise Misuse
        return self.words


class Command(NamedTuple):
    name: str
    forms: tuple[str, ...]
    """What may follow the name, for the help."""
    run: Callable[[Call], Awaitable[Reply]]


def as_json(value: object) -> str:
    # The standard encoder escapes everything outside ASCII, so the output survives any locale.
    return json.dumps(msgspec.to_builtins(value)) + "\n"


def way_back(person: Person) -> str:
    if not person.code:
        return ""
    return f"You are a guest. To come back to your gangs and games, connect as the user {person.code}"
