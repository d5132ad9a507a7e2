"""The app: one player's profile, look and keys, and the way from one screen to the next."""

import asyncio
import os
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import nullcontext
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from textual import events
from textual.driver import Driver
from textual.filter import LineFilter
from textual.geometry import Offset
from textual.screen import Screen

from turfwar_rules.core.errors import BadRequest, FileError, TurfwarError
from turfwar_rules.core.game import AnyKit
from turfwar_themes.palette import DEFAULT, TERMINAL, built_in
from turfwar_tui.drawing.brush import Changes, brush_for
from turfwar_tui.drawing.lines import Line
from turfwar_tui.drawing.look import Look, find_palette, own_palettes
from turfwar_tui.drawing.theming import line_filters, textual_theme
from turfwar_tui.internals.app import QuietApp
from turfwar_tui.player.crash import report_crash
from turfwar_tui.player.display import Display
from turfwar_tui.player.keymap import Keymap
from turfwar_tui.player.profile import Profile
from turfwar_tui.player.settings import FILE, Settings, load_settings
from turfwar_tui.routes import screen_at
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.dispatch import dispatch_key, dispatch_paste
from turfwar_tui.screens.home import Home
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item
from turfwar_tui.widgets.panel import Panel

if TYPE_CHECKING:
    from turfwar_rules.host.host import Host
    from turfwar_rules.host.live_table import LiveTable
    from turfwar_rules.street.maps import StreetMap
    from turfwar_rules.table.record import Record
    from turfwar_rules.table.table import Table
    from turfwar_tui.play.mode import PlayMode
    from turfwar_tui.widgets.scenery import Tile

T = TypeVar("T")


class TurfwarApp(QuietApp):
    """Screens know it as a `PageApp`, and widgets as a `WidgetApp`."""

    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False

    def __init__(
        self,
        profile: Profile,
        display: Display | None = None,
        opening: Callable[["TurfwarApp"], object] | None = None,
        *,
        executor: Executor | None = None,
        driver_class: type[Driver] | None = None,
    ) -> None:
        """`opening` runs over the home screen. Bots think in `executor`, or else in threads."""
        super().__init__(driver_class)
        self.profile = profile
        self.terminal = display or Display()
        self.executor = executor
        self._opening = opening
        self.palettes, problems = own_palettes(profile.folder)
        self.warnings = [f"{problem}. It was skipped." for problem in problems]
        # Most players have no packs, and need not wait for the cards to load.
        if os.path.isdir(profile.folder / "packs"):  # noqa: PTH112 (unlike Path.is_dir, it cannot raise)
            self.warnings += map(str, profile.library.packs.contents().problems)
        self.apply(self._stored_settings())

    def _stored_settings(self) -> Settings:
        try:
            settings = load_settings(self.profile.folder)
        except FileError as error:
            self.warnings.append(f"{error}. The default settings are in use.")
            return Settings()
        if not find_palette(settings.theme, self.palettes):
            self.warnings.append(f'{FILE}: theme: there is no theme "{settings.theme}".')
        return settings

    def apply(self, settings: Settings) -> None:
        terminal, self.settings = self.terminal, settings
        try:
            self.keymap = Keymap(settings.keys)
        except BadRequest as error:
            self.warnings.append(f"{FILE}: keys: {error} The default keys are in use.")
            self.keymap = Keymap()
        palette = find_palette(terminal.theme or settings.theme, self.palettes) or built_in(DEFAULT)
        if terminal.no_colour or (terminal.few_colours and not palette.ansi):
            palette = built_in(TERMINAL)
        glyphs = "ascii" if terminal.ascii_only else settings.glyphs
        self.look = Look(palette, glyphs, true_colour=terminal.true_colour, no_colour=terminal.no_colour)
        self._own_filters = line_filters(self.look, no_colour=terminal.no_colour)
        self._brush = brush_for(self.look, terminal.colours, no_colour=terminal.no_colour)
        theme = textual_theme(self.look)
        self.register_theme(theme)
        self.theme = theme.name
        self.use_mouse(self.wants_mouse)

    @property
    def wants_mouse(self) -> bool:
        return self.settings.mouse and not self.terminal.no_mouse

    def get_line_filters(self) -> Sequence[LineFilter]:
        return self._own_filters

    def get_default_screen(self) -> Screen[None]:
        return Home()

    def home_items(self) -> list[Item]:
        return []

    def on_mount(self) -> None:
        if self._opening:
            self.act(partial(self._opening, self), self.screen)
        if self.warnings:
            self.tell("Some of your files have problems", "\n".join(self.warnings))

    async def on_event(self, event: events.Event) -> None:
        """Input is dealt with here, an event at a time, so that a burst reaches each screen as it opens."""
        if isinstance(event, events.Key) and not event.is_forwarded:
            await dispatch_key(self, event)
        elif isinstance(event, events.Paste) and not event.is_forwarded:
            await dispatch_paste(self, event)
        else:
            if isinstance(event, events.Resize) and event.size != self.size:
                for page in self.screen_stack:
                    if isinstance(page, Page):
                        page.resizing = True
            await super().on_event(event)

    def on_paste(self) -> None:
        """Hears of a paste that nothing on the screen took."""
        if isinstance(page := self.screen, Page):
            self.act(partial(page.remark_on_input, "Pasted text does nothing here."), page)

    def cursor_place(self) -> Offset:
        page = self.screen
        # A text field keeps the cursor's position up to date itself.
        return page.selection_place() if isinstance(page, Page) and not page.focused else self.cursor_position

    def act(self, handler: Callable[[], object], source: Screen[Any]) -> None:
        if source is not self.screen:
            return
        try:
            with source.handling_input() if isinstance(source, Page) else nullcontext():
                handler()
        except TurfwarError as error:
            self.tell("That cannot be done", str(error))
        # The page that took the key may still show, behind a dialog.
        for page in self.screen_stack:
            if (page is source or page is self.screen) and isinstance(page, Page):
                page.redraw()

    def repaint(self, changed: Mapping[Panel, Changes]) -> None:
        page, drawings = self.screen, {}
        # The notice about a small window is the one thing that lies over other panels.
        direct = self.can_paint_directly and not (isinstance(page, Page) and page.cramped)
        for panel, changes in changed.items():
            if direct and (corner := panel.corner_on(page)):
                drawings[panel] = self._brush.paint(changes, *corner, panel.ground)
            else:
                panel.refresh()
        if drawings:
            self.paint_directly(drawings, "".join(drawings.values()))

    def redraw_later(self, screen: Screen[Any]) -> None:
        if isinstance(screen, Page):
            screen.call_later(screen.redraw)

    def tell(self, title: str, message: str) -> None:
        from turfwar_tui.screens.dialogs import Dialog

        self.push_screen(Dialog(title, message.split("\n")))

    async def offload(self, work: Callable[..., T], *arguments: Any) -> T:
        return await asyncio.get_running_loop().run_in_executor(self.executor, work, *arguments)

    def roster(self, gang: Any, kit: AnyKit, width: int) -> Sequence[Line]:
        from turfwar_tui.games.registry import client_of

        draw = client_of(gang.game).roster
        return draw(gang, kit, width) if draw else ()

    def tiles(self, street: "StreetMap") -> "dict[int, Tile]":
        from turfwar_tui.games.registry import tiles_of

        return tiles_of(self.look, street)

    def open(self, route: Route) -> None:
        self.push_screen(screen_at(route, self))

    @property
    def page_under_games(self) -> Screen[Any]:
        staying = (page for page in self.screen_stack if isinstance(page, Page) and page.STAYS_UNDER_GAMES)
        return [*staying][-1]

    def leave_game(self) -> None:
        while self.screen is not self.page_under_games:
            self.pop_screen()

    @cached_property
    def host(self) -> "Host":
        """Made when a game is first opened, so that the home screen does not wait for it."""
        from turfwar_rules.host.clock import SystemClock
        from turfwar_rules.host.host import Host

        report = partial(report_crash, folder=self.profile.folder)
        return Host(self.profile.store, SystemClock(), report, self.executor)

    def play(self, table: "Table") -> None:
        self.join(self.host.start_alone(table, self.profile.owner))

    def play_attempt(self, table: "Table", track: str, item: str, *, only_first_counts: bool = False) -> None:
        live = self.host.start_alone(table, self.profile.owner)
        self.profile.progress.begin(track, item, live.id, only_first_counts=only_first_counts)
        self.join(live)

    def resume(self, game_id: int) -> None:
        self.join(self.host.resume(game_id, self.profile.owner))

    def open_campaign(self, season_id: int) -> None:
        from turfwar_tui.campaign.opening import open_season

        open_season(self, season_id)

    def join(self, live: "LiveTable") -> None:
        from turfwar_tui.play.mode import LocalMode

        self.sit(LocalMode(live, self.profile))

    def replay(self, record: "Record", step: int = 0) -> None:
        from turfwar_tui.games.registry import screen_for
        from turfwar_tui.play.replay import Replay

        self.push_screen(screen_for(Replay(record, step)))

    def coach(self, record: "Record", seat: int | None) -> None:
        from turfwar_tui.games.registry import screen_for
        from turfwar_tui.play.coach.report import Report

        self.push_screen(Report(record, seat, lambda mode: self.push_screen(screen_for(mode))))

    def teach(self, game: str) -> None:
        from turfwar_tui.games.registry import client_of
        from turfwar_tui.play.tutorial import Tutorial

        self.sit(Tutorial(game, client_of(game).lesson(), self.profile.name))

    def sit(self, mode: "PlayMode") -> None:
        """Opens a game in place of whatever is over the page that stays under games."""
        from turfwar_tui.games.registry import screen_for

        self.leave_game()
        self.push_screen(screen_for(mode))

    def crashed(self, error: Exception) -> str:
        return report_crash(error, self.profile.folder)
