"""The home screen: Enter continues a game, or starts a quick fight."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError
from turfwar_rules.storage.games import SavedGame
from turfwar_rules.storage.season_summaries import SavedSeason
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.dialogs import confirm
from turfwar_tui.screens.home_news import News, news_of, to_continue
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.column_menu import Column, ColumnMenu
from turfwar_tui.widgets.menu import Item
from turfwar_tui.widgets.panel import Panel
from turfwar_tui.widgets.skyline import skyline


class Home(Page):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("home")

    def __init__(self) -> None:
        super().__init__()
        self.menu = ColumnMenu(self._top_rows, self._columns, id="menu")
        self._news = News()
        self._unfinished: list[SavedGame | SavedSeason] = []
        self._trouble = ""

    def widgets(self) -> Iterable[Widget]:
        yield Panel(lambda width, height: skyline(self.look, width, height), id="skyline")
        yield self.menu
        yield Panel(self._draw_about, id="about")

    def heading(self) -> tuple[Line, Line]:
        profile = self.app.profile
        nickname = profile.name if profile.remote else ""
        return [Span("Three street-gang games for the terminal", "dim")], nickname

    def controls(self) -> list[Control]:
        return [
            *self.menu.controls(),
            Control("campaign", "campaign", partial(self.app.open, Route.CAMPAIGN)),
            Control("help", "rules", partial(self.app.open, Route.RULES)),
            Control("quit", "quit", self.app.exit),
        ]

    def on_mount(self) -> None:
        self._look_for_games()

    def on_screen_resume(self) -> None:
        self._look_for_games()

    def _look_for_games(self) -> None:
        profile, before = self.app.profile, self._unfinished
        try:
            games, damaged = profile.store.survey(profile.owner, finished=False, limit=1, unplayed=False)
            self._unfinished = to_continue(profile, games)
            self._trouble = f"A damaged game was skipped ({damaged[0]})." if damaged else ""
            self._news = news_of(profile)
        except FileError as error:
            self._unfinished, self._trouble = [], str(error)
        if self._unfinished != before:
            self.menu.index = 0

    def _top_rows(self) -> list[Item]:
        return [*self._rescue(), *map(self._continuation, self._unfinished), *self.app.home_items()]

    def _columns(self) -> list[Column]:
        def item(label: str, route: Route, about: str, news: str = "") -> Item:
            return Item(
                label, partial(self.app.open, route), value=news and [Span(news, "good")], about=about
            )

        quick = [
            Item(
                [Span(entry.title, f"neon{number}")],
                partial(self._quick_fight, entry.id),
                about=f"{entry.blurb}. By {entry.author}.",
            )
            for number, entry in enumerate(catalog.GAMES, 1)
        ]
        own = item("New game", Route.NEW_GAME, "Choose the game, seats, gangs, map and options.")
        challenges = [
            item("Campaign", Route.CAMPAIGN, "Take the city, one night at a time.", self._news.campaign),
            item("Ladder", Route.LADDER, "Beat the city's rivals, one after another.", self._news.ladder),
            item("Daily fight", Route.DAILY, "The same fight and dice for everyone today.", self._news.daily),
            item("Puzzles", Route.PUZZLES, "One turn, one best line. Can you find it?", self._news.puzzles),
        ]
        rest = [
            item("Learn to play", Route.LESSONS, "A guided first game of each, in a few minutes."),
            item("Gang builder", Route.GANGS, "Build, test and share gangs and cards."),
            item("History", Route.HISTORY, "Your games: continue them, replay them, see your record."),
            item("Rules", Route.RULES, "Every rule as it is played here, with a search."),
            item("Settings", Route.SETTINGS, "Theme, glyphs, pace, talk, bell, mouse and keys."),
        ]
        return [
            Column("Quick fight", [*quick, own], 27),
            Column("Make your name", challenges, 27),
            Column("Back room", rest, 18),
        ]

    def _continuation(self, saved: SavedGame | SavedSeason) -> Item:
        if isinstance(saved, SavedSeason):
            return Item(
                "Continue",
                partial(self.app.open_campaign, saved.id),
                value=[Span(f"Campaign, night {saved.night}", "good")],
                about=f"The season of {saved.gangs[0]}, from where you left off.",
            )
        first, *others = (player.name for player in saved.players)
        names = f"{first} against {', '.join(others)}"
        return Item(
            "Continue",
            partial(self.app.resume, saved.id),
            value=[Span(catalog.listing(saved.game).title, "good")],
            about=f"{names}, from where you left off.",
        )

    def _rescue(self) -> list[Item]:
        profile = self.app.profile
        if not profile.store.corrupt or profile.remote:
            return []
        body = [
            "The file of saved games is damaged, so they cannot all be read or saved.",
            "",
            "It will be renamed, not deleted. Your gangs, packs and settings stay as they are.",
        ]

        def ask() -> None:
            self.app.push_screen(
                confirm("Set the saved games aside?", "Set them aside", self._set_aside, body)
            )

        value = [Span("damaged", "bad")]
        return [
            Item("Saved games", ask, value=value, about="Set the damaged file aside, and start a new one.")
        ]

    def _set_aside(self) -> None:
        aside = self.app.profile.store.set_aside()
        self._look_for_games()
        if aside:
            self.app.tell("Set aside", f"The damaged file is now:\n\n{aside}")

    def _quick_fight(self, game: str) -> None:
        from turfwar_tui.screens.table_form import quick_fight

        self.app.play(quick_fight(self.app.profile, game))

    def _draw_about(self, width: int, height: int) -> list[Line]:
        item = self.menu.current
        troubled = self._trouble and self.menu.index == 0 and not self._rescue()
        text = Span(self._trouble, "bad") if troubled else Span((item and item.about) or "", "dim")
        return [fit(line, width, "centre") for line in paragraphs([[text]], width - 4)]
