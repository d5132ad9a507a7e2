"""What a server's screens know of the app around them."""

from typing import Protocol

from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.places import Visitor
from turfwar_tui.screens.app import PageApp


class ClubApp(PageApp, Protocol):
    lobby: Lobby
    visitor: Visitor

    def talk(self) -> None:
        """Asks for something to say to the visitor's table, or to the lobby."""

    def ring(self) -> None:
        """Rings the bell, if the player wants it."""
