"""What a server's screens know of the app around them."""

from typing import Protocol, runtime_checkable

from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.places import Visitor
from turfwar_tui.screens.app import PageApp


@runtime_checkable
class LivePage(Protocol):
    def catch_up(self) -> None:
        """Something has changed in the lobby or at the visitor's table, while this page is in view."""


class ClubApp(PageApp, Protocol):
    lobby: Lobby
    accounts: Accounts
    visitor: Visitor

    def talk(self) -> None:
        """Asks for something to say to the visitor's table, or to the lobby."""

    def link(self, code: str) -> None:
        """Joins the account that gave a link code, and starts again as that."""

    def ring(self) -> None:
        """Rings the bell, if the player wants it."""
