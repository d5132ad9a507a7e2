"""The lists of tables: those to sit down at, the player's own, and those to watch."""

from collections.abc import Sequence
from functools import partial

from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.host.game_news import UnderWay, rivals
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.storage.offers import Offer
from turfwar_rules.storage.terms import Terms
from turfwar_rules.table.record import Player
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.list_page import About, ListPage, game_title, remark, section
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.widgets.menu import Item


def _terms_line(game: str, summary: str) -> Line:
    return [game_title(game), Span(f"  {summary}", "dim")]


def open_table_row(app: ClubApp, offer: Offer) -> Item:
    opener, code = offer.opener, offer.terms.code
    where = (
        "is at the table" if opener.seated else "has left this offer" if opener.agreed else "has stepped away"
    )
    about = f"{opener.name} {where}. {wording.timeout(offer.terms.timing)}"
    value = [*_terms_line(offer.game, wording.summary(offer.terms)), Span(f"  {offer.free} free", "good")]
    sit_down = partial(app.lobby.sit_down, app.visitor, code)
    return Item(opener.name, sit_down, value=value, about=About(code, "sit down", about))


def _watch_row(app: ClubApp, number: int, game: str, players: Sequence[Player], terms: Terms) -> Item:
    sides = " v ".join(player.name for player in players)
    about = About(number, "watch", f"{sides}. Spectators see no secrets.")
    watch = partial(app.lobby.watch, app.visitor, number)
    return Item(sides, watch, value=_terms_line(game, wording.summary(terms)), about=about)


def watch_row(app: ClubApp, live: LiveTable) -> Item:
    return _watch_row(app, live.id, live.table.game.id, live.table.header.players, live.terms)


class OpenTablesPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Open tables")

    def list_rows(self) -> list[Item]:
        offers = self.lobby.offers.open_to(self.owner, self.wanted + 1)
        rows = [open_table_row(self.app, offer) for offer in offers[: self.wanted]] + self.more(len(offers))
        return rows or [remark("None. Open one, and others can join.")]


class YourGamesPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Your games")

    def list_rows(self) -> list[Item]:
        games = sorted(self.lobby.games.of(self.owner), key=lambda each: not each.waits_for(self.owner))
        offers = self.lobby.offers.of(self.owner)
        return [
            section("Under way"),
            *([*map(self._game_row, games)] or [remark("None. History has those that are over.")]),
            *([Item(""), section("Yet to start"), *map(self._offer_row, offers)] if offers else []),
        ]

    def _game_row(self, under_way: UnderWay) -> Item:
        game, terms, left, _ = under_way
        others = rivals(game, self.owner)
        state = (
            Span("  your move", "bold warn") if under_way.waits_for(self.owner) else Span("  waiting", "dim")
        )
        clock = "" if left is None else f", {wording.roughly(left)} left"
        value = [game_title(game.game), state, Span(clock, "dim")]
        moved = wording.ago(self.lobby.clock.now() - game.updated)
        asked = game.players[under_way.asked].name
        about = f"{asked} to play. The last move was {moved}. Terms: {wording.summary(terms)}."
        label = f"v {others}" if others else " v ".join(player.name for player in game.players)
        return Item(
            label, partial(self.app.resume, game.id), value=value, about=About(game.id, "continue", about)
        )

    def _offer_row(self, offer: Offer) -> Item:
        others = [chair.name for chair in offer.chairs.values() if chair.owner != self.owner]
        awaited = [
            "you" if chair.owner == self.owner else chair.name
            for chair in offer.chairs.values()
            if not chair.agreed
        ]
        if offer.free:
            awaited.append(counted(offer.free, "more player"))
        code = offer.terms.code
        about = About(code, "go to the table", f"Waiting for {' and '.join(awaited)}. Its code is {code}.")
        return Item(
            f"v {wording.versus(others)}" if others else "Your offer",
            partial(self.lobby.sit_down, self.visitor, code),
            value=_terms_line(offer.game, wording.summary(offer.terms)),
            about=about,
        )


class WatchPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Games to watch")

    def list_rows(self) -> list[Item]:
        now = [live for live in self.lobby.games_to_watch if self.owner not in live.owners]
        public = self.lobby.games.public(self.wanted + 1)
        others = [
            _watch_row(self.app, game.id, game.game, game.players, terms)
            for game, terms, *_ in public[: self.wanted]
            if self.owner not in game.owners and all(live.id != game.id for live in now)
        ]
        return [
            section("On now"),
            *([watch_row(self.app, live) for live in now] or [remark("None just now.")]),
            *([Item(""), section("Between moves"), *others] if others else []),
            *self.more(len(public)),
        ]
