"""What these screens know of the server that they run on."""

from collections.abc import Callable
from typing import Protocol, runtime_checkable

from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.places import Person, Visitor
from turfwar_tui.screens.app import PageApp


@runtime_checkable
class Server(Protocol):
    lobby: Lobby
    visitor: Visitor

    def talk(self) -> None: ...

    def choose_member(self, verb: str, noun: str, run: Callable[[Person], object]) -> None:
        """Opens the list of members, where choosing one does `verb` to them, and they hear of `noun`."""


def server_of(app: PageApp) -> Server:
    """For an app whose profile is remote."""
    assert isinstance(app, Server)
    return app
