"""A player's place at a table: which seats they play, and whatever surrounds the game itself.

Local play, a table over SSH, a tutorial and a replay are each a mode, shown by the same screens.
"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from turfwar_rules.bots.rivals.talk import Quip, quip_at
from turfwar_rules.core.errors import FileError, Refusal
from turfwar_rules.core.game import Outcome, Viewer
from turfwar_rules.host.held_seat import check_may_see
from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.host.notices import BotMoveUnsaved, Notice, Told
from turfwar_rules.host.places import Person, Visitor
from turfwar_rules.storage.progress import DAILY
from turfwar_rules.storage.season_summaries import season_of_game
from turfwar_rules.table.record import Mover, Record
from turfwar_rules.table.table import Seat, Table
from turfwar_tui.drawing.lines import Line
from turfwar_tui.play.attempt_pages import return_from
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.dialogs import Option
from turfwar_tui.widgets.panel import Panel

if TYPE_CHECKING:
    from turfwar_tui.play.screen import AnyGameScreen


class PlayMode:
    hints = True
    live = True
    """Whether the game is being played, and so ends on its summary."""
    scripted = False
    """Whether it counts on which questions are asked, whatever the player's settings."""
    banner_rows = 0
    """The room that the table should leave for the banner."""
    again = "rematch"
    leads_on = False
    """Whether `again` is the way on to something else, and so is what Enter does at the end."""
    withheld: tuple[str, ...] = ()
    """The actions that are not on offer here."""
    waited_at: int | None = None
    """The number of a decision for which the game has waited while the player was away."""

    def __init__(self, table: Table, playing: Sequence[int]) -> None:
        self._table = table
        self.game = table.game
        self.players = table.header.players
        self.playing = tuple(playing)

    @property
    def finished(self) -> bool:
        return isinstance(self._table.pending, Outcome)

    @property
    def saved(self) -> bool:
        return self._table.journal is not None

    @property
    def on_leaving(self) -> str:
        """What the menu says of leaving the table."""
        return "The game is saved." if self.saved else ""

    def moved_by(self, mover: Mover) -> set[Viewer]:
        """The seats for which a stand-in, or a clock, has acted."""
        return {entry.seat for entry in self._table.timeline.entries if entry.by == mover}

    def may_concede(self, viewer: Viewer) -> bool:
        conceded = self._table.timeline.conceded
        return viewer in self.playing and viewer not in conceded and self.saved and not self.finished

    def seat(self, viewer: Viewer) -> Seat:
        check_may_see(self._table, viewer, self.playing)
        return self._table.seat(viewer)

    def record(self) -> Record:
        if not self.finished:
            raise Refusal("turn", "A record holds every secret, so it waits until the game is over.")
        return self._table.record()

    def attach(self, screen: "AnyGameScreen") -> None:
        """The screen has opened."""

    def detach(self) -> None:
        """The screen has closed."""

    def bars(self, command: Any) -> bool:
        """Whether a command is ruled out for good, whatever the rules say, and so should not be offered."""
        return False

    def objection(self, screen: "AnyGameScreen", commands: Sequence[Any]) -> Line | None:
        """Why a run of commands may not be played here, though the rules might allow it."""
        return None

    def banner(self, screen: "AnyGameScreen") -> list[Line]:
        """Lines to show above the prompt."""
        return []

    def clock(self, seat: int) -> Line:
        """A side's time, for the heading."""
        return []

    def star(self, screen: "AnyGameScreen") -> int | None:
        """A cell or a block to draw the player's eye to."""
        return None

    def trail(self) -> tuple[int, ...]:
        """The cells of a move, or the blocks of a turn, to draw over the game."""
        return ()

    def waiting(self, screen: "AnyGameScreen") -> Line | None:
        """The prompt while nothing is asked of the player, if not the usual one."""
        return None

    def controls(self, screen: "AnyGameScreen") -> list[Control]:
        """Controls that go before the game's own."""
        return []

    def menu(self, screen: "AnyGameScreen") -> list[Option]:
        """Further entries for the game's menu."""
        return []

    def talk_panel(self) -> Panel | None:
        """A new panel of what people say at the table, if there are others to talk to."""
        return None

    def talk_controls(self) -> list[Control]:
        return []

    def quip(self, step: int) -> Quip | None:
        """What a rival says at a step."""
        return None

    def rematch(self, app: PageApp) -> None:
        app.play(Table.open(self.game, self.game.rematch(self._table.timeline.state), self.players))


class HostedMode(PlayMode):
    """A game that a host runs: it saves the moves, plays the bots and says who holds each seat."""

    def __init__(self, hosted: LiveTable, visitor: Visitor, profile: Profile) -> None:
        super().__init__(hosted.table, hosted.seats_of(visitor))
        self.hosted = hosted
        self.visitor = visitor
        self.hints = hosted.terms.hints
        self._attempt = attempt = profile.progress.attempt_in(hosted.id)
        if attempt:
            self.again = "your result" if attempt.track == DAILY else "the ladder"
            self.withheld = ("hint",) if attempt.track == DAILY and attempt.counted else ()
        self._season = season_of_game(profile.store, hosted.id) if self.playing else None
        if self._season is not None:
            self.again, self.leads_on = "the campaign", True

    def seat(self, viewer: Viewer) -> Seat:
        return self.hosted.seat(self.visitor, viewer)

    def quip(self, step: int) -> Quip | None:
        return quip_at(self._table, step)

    def rematch(self, app: PageApp) -> None:
        """A plain rematch would count for nothing, so an attempt leads back to where another is begun."""
        if self._season is not None:
            app.open_campaign(self._season)
        elif self._attempt:
            return_from(app, self._attempt)
        else:
            self.play_again(app)

    def play_again(self, app: PageApp) -> None:
        super().rematch(app)


class LocalMode(HostedMode):
    """Every human seat is played at this keyboard, and the bots play while the screen is open."""

    def __init__(self, hosted: LiveTable, profile: Profile) -> None:
        super().__init__(hosted, Visitor(Person(profile.owner, profile.name), "", self._hear), profile)
        self.hints = len(self.playing) < 2
        self._screen: AnyGameScreen | None = None

    def menu(self, screen: "AnyGameScreen") -> list[Option]:
        if len(self.playing) < 2:
            return []
        return [("Turn hints off" if self.hints else "Allow hints, if you all agree", self._toggle_hints)]

    def _toggle_hints(self) -> None:
        self.hints = not self.hints

    def attach(self, screen: "AnyGameScreen") -> None:
        self._screen = screen
        self.hosted.admit(self.visitor)

    def detach(self) -> None:
        self._screen = None
        if self.visitor.place:
            self.hosted.release(self.visitor, dropped=False)

    def _hear(self, notice: Notice) -> None:
        if not (self._screen and self.visitor.place):
            return
        match notice:
            case Told(title, text):
                self._screen.call_later(lambda screen: screen.app.tell(title, text), self._screen)
            case BotMoveUnsaved(cause):
                self._screen.call_later(self._screen.report_unsaved, FileError("", "", cause))
