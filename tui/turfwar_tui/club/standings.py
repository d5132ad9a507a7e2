"""The ratings in each game, and the board of each day's fight."""

from datetime import timedelta
from functools import partial

from turfwar_rules import catalog
from turfwar_rules.core.text import counted
from turfwar_rules.host.members import LONGEST_NAME
from turfwar_rules.host.places import Person
from turfwar_rules.storage.daily_board import Finish, Placed
from turfwar_rules.storage.ratings import ESTABLISHED, Ranked
from turfwar_tui.club.archive import ArchivePage
from turfwar_tui.club.list_page import PAGE, About, ListPage, game_name, remark
from turfwar_tui.drawing.lines import Line, Span, fit, joined
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.daily import DailyPage
from turfwar_tui.widgets.menu import Item, stepped

_TONES = {Finish.WON: "good", Finish.DREW: "warn", Finish.LOST: "bad", Finish.CONCEDED: "dim"}
_DAILY_RULE = (
    "A first attempt counts, if it ends on its own day. Wins come first, and then the widest margins. "
    "The day turns at 00:00 UTC."
)


def place_and_name(place: int, name: str, *, own: bool) -> list[Span]:
    return [Span(f"{place:>3}  ", "dim"), *fit([Span(name, "bold accent" if own else "")], LONGEST_NAME + 1)]


class StandingsPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Standings")
        own = self.lobby.ratings.of([self.owner])

        def interest(game: str) -> tuple[int, bool]:
            rating = own.get((self.owner, game))
            return rating.games if rating else 0, bool(self.lobby.ratings.standings(game, 1, self.owner))

        self._games = [game.id for game in catalog.GAMES]
        self._game = max(self._games, key=interest)

    def page_controls(self) -> list[Control]:
        return [
            Control("left", "", partial(self._step, -1)),
            Control("right", "another game", partial(self._step, 1)),
        ]

    def _step(self, by: int) -> None:
        self._show(stepped(self._games, self._game, by))

    def _show(self, game: str) -> None:
        self._game, self.wanted, self.rows, self.menu.index = game, PAGE, [], 0
        self.catch_up()

    def heading(self) -> tuple[Line, Line]:
        left, right = super().heading()
        tabs = (
            [game_name(game)] if game == self._game else [Span(game.title(), "dim")] for game in self._games
        )
        return [*left, "   ", *joined(tabs, "  ")], right

    def list_rows(self) -> list[Item]:
        ranked = self.lobby.ratings.standings(self._game, self.wanted + 1, self.owner)
        title = Item([Span(catalog.listing(self._game).title, "bold")])
        if not ranked:
            return [title, Item(""), remark("Nobody has a rating yet. Play at a rated table to get one.")]
        own = [each for each in ranked[self.wanted :] if each.owner == self.owner]
        return [
            title,
            remark(f"{'':{LONGEST_NAME + 6}}Rating  Games    Won  Drawn   Lost"),
            *map(self._row, [*ranked[: self.wanted], *own]),
            *self.more(len(ranked)),
        ]

    def _row(self, ranked: Ranked) -> Item:
        place, owner, name, rating = ranked
        record = "".join(f"{count:>7}" for count in (rating.games, rating.won, rating.drawn, rating.lost))
        label: Line = [
            *place_and_name(place, name, own=owner == self.owner),
            Span(f" {rating!s:<5}", "bold"),
            record,
        ]
        about = f"From {counted(rating.games, 'rated game')}."
        if rating.provisional:
            about += f" Until there are {ESTABLISHED}, a rating has a ? and comes after those without."
        games = partial(ArchivePage, Person(owner, name))
        return Item(label, lambda: self.app.push_screen(games()), about=About(owner, "their games", about))


class DailyBoardPage(ListPage):
    def __init__(self) -> None:
        super().__init__("Daily board")
        self._day = self.lobby.daily.today

    def heading(self) -> tuple[Line, Line]:
        left, right = super().heading()
        is_today = self._day == self.lobby.daily.today
        return [*left, f"  {self._day}", Span("  today" if is_today else "", "dim")], right

    def page_controls(self) -> list[Control]:
        controls = [Control("left", "day before", partial(self._step, -1))]
        if self._day < self.lobby.daily.today:
            controls.append(Control("right", "day after", partial(self._step, 1)))
        return controls

    def _step(self, by: int) -> None:
        self._day += timedelta(days=by)
        self.wanted, self.rows, self.menu.index = PAGE, [], 0
        self.catch_up()

    def list_rows(self) -> list[Item]:
        placed = self.lobby.daily.standings(self._day, self.wanted + 1, self.owner)
        own = [each for each in placed[self.wanted :] if each.owner == self.owner]
        rows = [*map(self._row, [*placed[: self.wanted], *own]), *self.more(len(placed))]
        if self._day != self.lobby.daily.today:
            return rows or [remark("Nobody finished that day's fight.")]
        fight = Item(
            [Span("Today's fight", "bold good")], self._fight, about=About("fight", "go there", _DAILY_RULE)
        )
        return [fight, Item(""), *(rows or [remark("Nobody has finished it yet.")])]

    def _fight(self) -> None:
        self.close()
        if not isinstance(self.app.screen, DailyPage):
            self.app.open(Route.DAILY)

    def _row(self, placed: Placed) -> Item:
        place, owner, name, score = placed
        label = [
            *place_and_name(place, name, own=owner == self.owner),
            Span(f" {score}", _TONES[score.finish]),
        ]
        return Item(label, lambda: None, about=About(owner, "", _DAILY_RULE))
