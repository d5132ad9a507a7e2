"""What these screens know of the server that they run on."""

from typing import Protocol, runtime_checkable

from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.places import Visitor
from turfwar_tui.screens.app import PageApp


@runtime_checkable
class Server(Protocol):
    lobby: Lobby
    visitor: Visitor


def server_of(app: PageApp) -> Server:
    """For an app whose profile is remote."""
    assert isinstance(app, Server)
    return app
