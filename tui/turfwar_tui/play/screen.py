"""What the screens of all three games share: the table's updates, the log, the prompt and the menu."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import Any, Generic

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError, Refusal
from turfwar_rules.core.game import CommandT, Decision, EventT, Outcome, Viewer, ViewT
from turfwar_rules.table.record import HUMAN
from turfwar_rules.table.table import Overtaken
from turfwar_rules.table.timeline import Update
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Draw, Line, Span, joined, paragraphs, width_of, wrap
from turfwar_tui.drawing.look import side
from turfwar_tui.drawing.memo import Memo
from turfwar_tui.play import game_menu
from turfwar_tui.play.assistant import Assistant
from turfwar_tui.play.follower import Follower
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.past import Past
from turfwar_tui.play.review import Review
from turfwar_tui.play.talk_places import TalkPlaces
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.panel import Panel


class GameScreen(Page, Generic[ViewT, EventT, CommandT]):
    """Draws from `now`, the latest update shown. A game fills in the methods of the first section."""

    DEFAULT_CSS = stylesheet("game")
    ROUND = "turn"
    """What the game calls one go round the table."""
    BANNER_BESIDE = False
    """Set by a table with no rows to spare, which then finds its own place for `draw_banner`."""
    PROMPT_ROWS = 1
    """Kept free for the prompt, so that the table above stays put while its length changes."""

    def __init__(self, mode: PlayMode) -> None:
        super().__init__()
        self.mode = mode
        self._follower: Follower[ViewT, EventT] = Follower(self)
        self.notice: Line = ""
        """Stands in for the prompt until the next key."""
        self.story, self.playback = self._follower.story, self._follower.playback
        self.talk = TalkPlaces(mode)
        self.assistant = Assistant(self)
        self.memo = Memo()
        self._warned_at: int | None = None

    # What each game supplies.

    @abstractmethod
    def table_widgets(self) -> Iterable[Widget]:
        """Everything above the prompt, with the log and `talk.beside` wherever they belong."""

    @abstractmethod
    def progress(self) -> str:
        """Such as "Turn 2 of 8"."""

    @abstractmethod
    def enter(self) -> None:
        """`now` has changed: works out the choices on offer, and puts the cursor on one."""

    @abstractmethod
    def prompt(self) -> Line:
        """What is being asked, while `question` is set."""

    @abstractmethod
    def table_controls(self) -> list[Control]:
        """The answers to `question`, if it is set."""

    def reading_controls(self) -> list[Control]:
        """The ways to look around that matter most, and so come before the hint in the key bar."""
        return []

    def looking_controls(self) -> list[Control]:
        """The ways to look around, which change nothing."""
        return []

    @abstractmethod
    def narrate(self, before: ViewT, update: Update[ViewT, EventT]) -> Sequence[Line]: ...

    @abstractmethod
    def review(self, updates: Sequence[Update[ViewT, EventT]]) -> Review: ...

    def act_out(self, update: Update[ViewT, EventT]) -> Iterator[float]:
        """Animates an update over the one before: sets up each frame, and yields its length in beats."""
        return iter(())

    def redraw_frame(self) -> None:
        """Draws whatever `act_out` changes."""
        self.redraw()

    def caught_up(self) -> None:
        """Every update has been shown, and the screen has turned to whoever must decide."""

    def point_at(self, command: CommandT) -> None:
        """Puts the cursor on a hinted command."""

    def play_hint(self, plan: Sequence[CommandT]) -> None:
        """Plays as much of a hinted plan as the hint spoke of."""
        self.submit(plan[0])

    def look_at(self, cell: int, *others: int) -> None:
        """Puts the cursor on a cell, and brings some others into view."""

    def guards(self, decision: Decision) -> bool:
        """Whether others at this keyboard must look away during a decision."""
        return False

    def secret(self, view: ViewT) -> Line:
        """What only this view's seat knows, for a replay that shows everything."""
        return ""

    def legend(self) -> list[Line]:
        """What the marks on the screen mean, for the help."""
        return []

    def side_names(self, seat: int) -> tuple[str, ...]:
        """Ways to name a side, the longest first."""
        name = self.mode.players[seat].name
        return name, name[:8], name[:3]

    def side_style(self, seat: int) -> str:
        """Of its name in the heading."""
        return side(seat)

    def score(self, seat: int) -> Line:
        return [Span(f" {self.now.standing.scores[seat]}", "bold")]

    # What each game uses.

    @property
    def viewer(self) -> Viewer:
        return self._follower.viewer

    @property
    def now(self) -> Update[ViewT, EventT]:
        return self._follower.now

    @property
    def past(self) -> Past[ViewT, EventT]:
        return self._follower.past

    @property
    def view(self) -> ViewT:
        return self.now.view

    @property
    def question(self) -> str | None:
        """The id of the rule behind the decision that the player faces, if they face one."""
        pending, viewer = self._follower.now.pending, self._follower.viewer
        if isinstance(pending, Decision) and pending.seat == viewer in self.mode.playing:
            return pending.question
        return None

    @property
    def hot_seat(self) -> bool:
        return len(self.mode.playing) > 1

    def player(self, seat: int) -> Span:
        return Span(self.mode.players[seat].name, f"bold {side(seat)}")

    def full_name(self, seat: int) -> list[Span]:
        """The player, and their gang if they have one."""
        player, gang = self.player(seat), self.side_names(seat)[0]
        return [player] if gang == player.text else [player, Span(f" ({gang})", side(seat))]

    def submit(self, command: CommandT) -> bool:
        """Plays a command and shows what it led to, or else says why not."""
        seat = self.mode.seat(self.viewer)
        return self.allowed([command]) and self.attempt(partial(seat.submit, command, self.now.seq))

    def allowed(self, commands: Sequence[CommandT]) -> bool:
        """Whether the mode lets a run of commands begin. If not, the player is told."""
        objection = self.mode.objection(self, commands)
        self.notice = objection or self.notice
        return not objection

    def first_time(self) -> bool:
        """True once for each decision: for a warning that a second press overrides."""
        first, self._warned_at = self._warned_at != self.now.seq, self.now.seq
        return first

    def attempt(self, change: Callable[[], object]) -> bool:
        self.notice = ""
        try:
            change()
        except Refusal as refusal:
            self.notice = [Span(str(refusal), "bad"), game_menu.cite(self, refusal.rule)]
        except Overtaken as error:
            self.notice = [Span(str(error), "warn")]
        except FileError as error:
            self.report_unsaved(error)
        else:
            self.play_on()
            return True
        return False

    def delegate(self) -> None:
        """Has a bot do the present chore, such as setting up."""
        assert isinstance(self.now.pending, Decision)
        self.assistant.take_on(self.now.pending)

    def report_unsaved(self, error: FileError) -> None:
        self.notice = [Span(f"That move was not played, because it could not be saved. {error}", "bad")]
        self.redraw()

    # Following the table.

    def on_mount(self) -> None:
        self._follower.start()

    def on_unmount(self) -> None:
        self._follower.stop()

    def on_screen_resume(self) -> None:
        self.story.forget()
        self.play_on()

    def watch_as(self, viewer: Viewer, step: int = -1) -> None:
        """Shows the game through another seat's eyes, as it stands or at an earlier step."""
        self._follower.watch_as(viewer, step)

    def play_on(self) -> None:
        self._follower.play_on()

    def skip_ahead(self) -> None:
        self._follower.skip_ahead()

    # Keys.

    def press(self, key: str) -> None:
        """Any key skips what is playing. One meant only for that must not answer an unseen question."""
        self.notice = ""
        if self.playback.busy:
            general = self.app.keymap.find(key, self._general_controls())
            self.skip_ahead()
            if self.app.screen is not self or (self.mode.live and not general):
                return
        super().press(key)

    def controls(self) -> list[Control]:
        controls = [*self.mode.controls(self), *self.table_controls(), *self._general_controls()]
        return [control for control in controls if control.action not in self.mode.withheld]

    def _general_controls(self) -> list[Control]:
        controls = []
        if self.mode.playing and isinstance(self.now.pending, Decision):
            controls.append(Control("undo", "undo" if self.now.can_undo else "", self.undo))
        controls += self.reading_controls()
        if self.question:
            controls.append(self.assistant.hint_control())
        if self._follower.summarised:
            controls.append(Control("confirm", "summary", self._follower.summarise))
        return [
            *controls,
            *self.looking_controls(),
            *self._standing_controls,
        ]

    @cached_property
    def _standing_controls(self) -> list[Control]:
        return [
            Control("log", "log", partial(game_menu.open_log, self)),
            *self.mode.talk_controls(),
            Control("help", "help", partial(game_menu.open_help, self)),
            Control("back", "menu", partial(game_menu.open_menu, self)),
            Control("quit", "", self.close),
        ]

    def undo(self) -> None:
        # At one keyboard the turn may have passed to a friend, who will not mind.
        seat = self.now.actor if self.now.actor in self.mode.playing else self.viewer
        self.assistant.stand_down()
        self.attempt(partial(self.mode.seat(seat).undo, self.now.seq))

    # Drawing.

    def widgets(self) -> Iterable[Widget]:
        yield from self.table_widgets()
        yield from self.talk.across
        yield Panel(self._draw_prompt, id="prompt", ground="panel/accent/14")

    def heading(self) -> tuple[Line, Line]:
        title = Span(catalog.listing(self.mode.game.id).title, "bold accent")
        left: Line = [title, "  ", self.progress()]
        sides = self.memo.of("sides", lambda *_: self._sides(), self.now, self.mode.players, self.look)
        clocks = [self.mode.clock(seat) for seat in range(len(sides))]
        for length in range(3):
            scores = joined(
                [[*ways[length], *clock] for ways, clock in zip(sides, clocks, strict=True)], "  "
            )
            if width_of(left) + width_of(scores) + 4 <= self.outer_size.width:
                return left, scores
        return [self.progress()], scores

    def _sides(self) -> list[list[Line]]:
        """Each with its score, under each of its names."""
        seats = range(len(self.now.standing.scores))
        sides = [(self.side_names(seat), self.side_style(seat), self.score(seat)) for seat in seats]
        return [[[Span(name, style), *score] for name in names] for names, style, score in sides]

    def log_panel(self, draw: Draw, id: str) -> Panel:
        """One that shows the end of the log, so that a turn of the wheel opens the rest."""
        return Panel(draw, id=id, on_wheel=lambda by: game_menu.open_log(self))

    def draw_log(self, width: int, height: int) -> list[Line]:
        return [[" ", *row] for row in self.draw_story(width - 2, height)]

    def draw_story(self, width: int, height: int) -> list[list[Span]]:
        return self.story.tail(self.now.step, width, height)

    def prompt_line(self) -> Line:
        showing = self.playback.showing
        # While the player's own move is played out, the prompt still says what it is.
        asking = self.question and (showing.actor == self.viewer if showing else not self.playback.busy)
        return self.notice or (self.prompt() if asking else self.mode.waiting(self) or self._waiting())

    def _draw_prompt(self, width: int, height: int) -> list[Line]:
        banner = [] if self.BANNER_BESIDE else self.draw_banner(width - 2)
        rows: list[Line] = [[" ", *row] for row in (*banner, *wrap(self.prompt_line(), width - 2))]
        return [*[[Span(" " * width, "on background")]] * (self.PROMPT_ROWS - len(rows)), *rows]

    def draw_banner(self, width: int) -> list[list[Span]]:
        rows = paragraphs(self.mode.banner(self), width)
        return rows + [[]] * (self.mode.banner_rows - len(rows))

    def _waiting(self) -> Line:
        pending = self.now.pending
        if isinstance(pending, Outcome):
            return [Span("The game is over. ", "bold"), f"{pending.reason}."]
        thinking = "" if self.mode.players[pending.seat].kind == HUMAN else ", who is thinking..."
        note = Span("  Any key skips ahead." if self.playback.busy else thinking, "dim")
        return [Span("Now playing: ", "dim"), self.player(pending.seat), note]


AnyGameScreen = GameScreen[Any, Any, Any]
