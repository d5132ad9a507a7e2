"""The club's leagues: the player's own, those to join, and the rest."""

from functools import partial

from turfwar_rules.host.leagues import words
from turfwar_rules.storage.leagues import Listing, Stage
from turfwar_tui.club.leagues.league import open_league
from turfwar_tui.club.leagues.new_league import NewLeague
from turfwar_tui.club.list_page import About, ListPage, game_name, section
from turfwar_tui.drawing.lines import Line, Span, fit
from turfwar_tui.widgets.menu import Item

_SECTIONS: dict[Stage, str] = {"open": "Open to join", "running": "Under way", "finished": "Finished"}
_ABOUT = "A round robin or a knockout. The server makes the fixtures, and keeps the deadlines and the table."


class LeaguesPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Leagues")

    def list_rows(self) -> list[Item]:
        leagues = self.lobby.leagues
        own = leagues.of(self.owner)
        rows = [section("Yours"), *map(self._row, own), Item("")] if own else []
        new = About("new", "choose its terms", _ABOUT)
        rows.append(
            Item([Span("Open a league", "bold good")], lambda: self.app.push_screen(NewLeague()), about=new)
        )
        longest = 0
        for stage, title in _SECTIONS.items():
            found = leagues.latest(stage, self.wanted + 1, self.owner)
            longest = max(longest, len(found))
            if others := [each for each in found[: self.wanted] if not each.entry_of(self.owner)]:
                rows += [Item(""), section(title), *map(self._row, others)]
        return rows + self.more(longest)

    def _row(self, listing: Listing) -> Item:
        terms = listing.terms
        value: Line = [
            *fit([game_name(terms.game)], 11),
            *fit([Span(words.FORMATS[terms.format], "dim")], 13),
            Span(words.progress(listing), "good" if listing.stage == "open" else ""),
        ]
        about = About(listing.id, "open", f"{listing.organiser.name}'s {words.summary(listing)}.")
        return Item(terms.name, partial(open_league, self.app, listing.id), value=value, about=about)
