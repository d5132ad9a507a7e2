"""Starting a campaign: the choices on the left, and the city or the gang on the right."""

import secrets
from collections.abc import Iterable
from functools import partial
from typing import Any

from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.bots.rivals.roster import rival
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.setup import DIFFICULTIES, FULL_SEASON, GANGS, SHORT_SEASON, Level, Setup
from turfwar_rules.campaign.state import Scene, initial
from turfwar_rules.core.errors import TurfwarError
from turfwar_rules.host.live_season import LiveSeason
from turfwar_themes import stylesheet
from turfwar_tui.campaign.city_map import CityMap
from turfwar_tui.campaign.naming import badge, gang_name
from turfwar_tui.drawing.lines import Line, Span, fit, paragraphs, styled
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu, stepped
from turfwar_tui.widgets.panel import Panel

_GAMES = ("mean", "wild")
_CITIES = 10_000
_LENGTHS = {FULL_SEASON: "about two hours", SHORT_SEASON: "about an hour"}


class NewCampaign(Page):
    DEFAULT_CSS = stylesheet("campaign")
    VERB = "start"
    ABOUT_STARTING = "Night falls."

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._items, id="choices")
        self._nights, self._gangs, self._seed = FULL_SEASON, 4, secrets.randbelow(_CITIES)
        self._level: Level = "normal"
        self._lists: list[Any] = []
        """One for each human."""
        self._dealt: tuple[object, Setup | TurfwarError] | None = None
        self._choose_game(_GAMES[0])

    def _choose_game(self, game_id: str) -> None:
        game, library = catalog.load(game_id), self.app.profile.library
        self._game, self._kit, self._on_offer = game_id, library.kit(game), library.gangs(game)
        self._lists, people = [], max(1, len(self._lists))
        self._seat(people)

    def _seat(self, people: int) -> None:
        del self._lists[people:]
        while len(self._lists) < people:
            ready = self._kit.gangs or self._on_offer
            self._lists.append(
                next((gang for gang in ready if gang not in self._lists), next(iter(ready), None))
            )

    def _found(self) -> Setup:
        you = self.app.profile.name if len(self._lists) == 1 else ""
        people = [Entrant("human", you, gang) for gang in self._lists]
        rivals = [Entrant(self._level)] * (self._gangs - len(people))
        return found(self._game, [*people, *rivals], self._seed, self._nights, self._kit)

    def _preview(self) -> Setup | TurfwarError:
        choices = self._game, self._gangs, self._seed, tuple(self._lists)
        if not self._dealt or self._dealt[0] != choices:
            try:
                self._dealt = choices, self._found()
            except TurfwarError as error:
                self._dealt = choices, error
        return self._dealt[1]

    def start(self) -> None:
        app = self.app
        live = LiveSeason.start(app.host, self._found(), app.profile.owner)
        app.open_campaign(live.id)

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_about, id="about"))

    def heading(self) -> tuple[Line, Line]:
        return [Span("New campaign", "bold accent"), "  Take the city, one night at a time"], ""

    def controls(self) -> list[Control]:
        return [Control("confirm", self.VERB, self.start), *self.menu.controls(), *super().controls()]

    def _items(self) -> list[Item]:
        listing, people = catalog.listing(self._game), len(self._lists)
        items = [
            Item(
                "Game",
                step=self._step_game,
                value=listing.title,
                about=f"Every fight is a game of {listing.title}.",
            ),
            *(
                Item(
                    [Span("Your gang" if people == 1 else f"Player {seat + 1}", side(seat))],
                    step=partial(self._step_list, seat),
                    value=gang.name if gang else "none",
                    about=gang or "",
                )
                for seat, gang in enumerate(self._lists)
            ),
            Item(
                "Nights",
                step=self._step_nights,
                value=str(self._nights),
                about=self._about_length(),
            ),
            Item(
                "Gangs", step=self._step_gangs, value=str(self._gangs), about="How many gangs want the city."
            ),
            *self._company(),
        ]
        if people < self._gangs:
            items.append(
                Item(
                    "Rivals",
                    step=self._step_level,
                    value=self._level,
                    about="How well they play. The dice are the same.",
                )
            )
        return [
            *items,
            Item(
                "City",
                step=self._step_city,
                value=f"no. {self._seed}",
                about="Each number deals its own blocks and rivals.",
            ),
            Item(""),
            Item([Span(self.VERB.capitalize(), "bold good")], self.start, about=self.ABOUT_STARTING),
        ]

    def _about_length(self) -> str:
        return f"It takes {_LENGTHS[self._nights]}, and is saved as you go."

    def _company(self) -> list[Item]:
        """The choices that are about the other people in it."""
        about = "How many share this keyboard. Orders stay secret."
        return [Item("Humans", step=self._step_people, value=str(len(self._lists)), about=about)]

    def _step_game(self, by: int) -> None:
        self._choose_game(stepped(_GAMES, self._game, by))

    def _step_list(self, seat: int, by: int) -> None:
        self._lists[seat] = stepped(self._on_offer or [None], self._lists[seat], by)

    def _step_nights(self, by: int) -> None:
        self._nights = stepped(list(_LENGTHS), self._nights, by)

    def _step_gangs(self, by: int) -> None:
        self._gangs = stepped(GANGS, self._gangs, by)
        self._seat_keeping_cursor(min(len(self._lists), self._gangs))

    def _step_people(self, by: int) -> None:
        self._seat_keeping_cursor(stepped(range(1, self._gangs + 1), len(self._lists), by))

    def _seat_keeping_cursor(self, people: int) -> None:
        """Each human has a row above the cursor."""
        self.menu.index += people - len(self._lists)
        self._seat(people)

    def _step_level(self, by: int) -> None:
        self._level = stepped(DIFFICULTIES, self._level, by)

    def _step_city(self, by: int) -> None:
        self._seed = (self._seed + by) % _CITIES

    def _draw_about(self, width: int, height: int) -> list[Line]:
        item, setup, width = self.menu.current, self._preview(), width - 2
        about = item.about if item else ""
        if isinstance(setup, TurfwarError):
            lines: list[Line] = [
                *paragraphs(([Span(line, "bad")] for line in str(setup).splitlines()), width)
            ]
        elif isinstance(about, str):
            lines = [*paragraphs([about], width), "", *self._city(setup, width, is_tall=height > 28)]
        else:
            note = Span("The list itself is never changed.", "dim")
            lines = [[Span(about.name, "bold")], [note], "", *self.app.roster(about, self._kit, width)]
        return [[" ", *styled(line)] for line in lines]

    def _city(self, setup: Setup, width: int, *, is_tall: bool) -> list[Line]:
        scene = initial(setup).scene
        lines: list[Line] = [
            *(fit(line, min(width, 40), "centre") for line in CityMap(scene, scene.turf, self.look).small()),
            "",
        ]
        return [*lines, *self._bosses(scene, width, is_tall=is_tall)]

    def _bosses(self, scene: Scene, width: int, *, is_tall: bool) -> list[Line]:
        lines: list[Line] = []
        for seat, boss in enumerate(scene.setup.bosses):
            manner = f", {rival(boss.rival).manner}" if boss.rival else ""
            lines.append(
                fit(
                    [badge(scene, seat), " ", gang_name(scene, seat), Span(f"  {boss.name}{manner}", "dim")],
                    width,
                )
            )
            if is_tall and boss.rival:
                lines += (["  ", *row] for row in paragraphs([rival(boss.rival).about], width - 2))
        return lines
