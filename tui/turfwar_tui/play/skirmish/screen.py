"""What the screens of the two skirmish games share: the battlefield, a cursor, and the parts round them."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, cached_property, partial
from typing import Any, Generic, Protocol, TypeVar, cast

from textual.containers import Container
from textual.widget import Widget

from turfwar_rules.core.game import CommandT, EventT, Viewer, ViewT
from turfwar_rules.table.timeline import Update
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, spread, width_of
from turfwar_tui.drawing.look import side
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.screen import GameScreen
from turfwar_tui.play.skirmish import objective
from turfwar_tui.play.skirmish.animation import Animation
from turfwar_tui.play.skirmish.backdrop import Backdrop
from turfwar_tui.play.skirmish.finder import Finder, next_after
from turfwar_tui.play.skirmish.layout import lay_out
from turfwar_tui.play.skirmish.order import Order
from turfwar_tui.play.skirmish.orders import Orders
from turfwar_tui.play.skirmish.painter import paint
from turfwar_tui.play.skirmish.position import Position
from turfwar_tui.play.skirmish.reading import Reading
from turfwar_tui.play.skirmish.side_panel import SidePanel
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.battlefield import Battlefield
from turfwar_tui.widgets.canvas import Canvas
from turfwar_tui.widgets.figures import GoTo
from turfwar_tui.widgets.panel import Panel

STRIDE = 3
_DIRECTIONS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
_STEPS = {
    **_DIRECTIONS,
    **{f"stride_{name}": (STRIDE * dx, STRIDE * dy) for name, (dx, dy) in _DIRECTIONS.items()},
    "page_up": (0, -8),
    "page_down": (0, 8),
}
_POINTING = ("next", "previous", "next_figure")


class Pointed(Protocol):
    """A plan: something that the player can point at."""

    @property
    def spot(self) -> int | None: ...
    @property
    def path(self) -> tuple[int, ...]: ...


PositionT = TypeVar("PositionT", bound=Position[Any])
PlanT = TypeVar("PlanT", bound=Pointed)


class SkirmishScreen(GameScreen[ViewT, EventT, CommandT], Generic[ViewT, EventT, CommandT, PositionT, PlanT]):
    DEFAULT_CSS = stylesheet("skirmish")
    MOVES: tuple[str, ...] = ()
    """The questions whose answer is a move, and so ends the recap."""

    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode)
        self.home = mode.playing[0] if mode.playing else 0
        """The seat whose figures have capital letters."""
        self.tap_to: GoTo = cache(lambda cell: partial(self.go_to, cell))
        self._reading: Reading[ViewT, EventT] | None = None
        start = self.position
        self.field = Battlefield(
            start.street, start.kind_of, partial(paint, self), on_tap=self._click, on_hover=self._hover
        )
        self.plans: list[PlanT] = []
        """Those that Tab visits."""
        self.plan: PlanT | None = None
        self.animation = Animation(self.field)
        self.orders = Orders(self, self._obvious, self.upsets, self._offer_afresh)
        self._offered_to: Viewer = None
        """Whose choices the plans are."""
        self._outdated = False
        """Whether they are those from before the plan that is being played."""
        self.finder: Finder | None = None
        self.quarry: int | None = None
        """A figure to ring on the map."""
        self.pointing = False
        """Whether the player, and not a plan, put the cursor where it is."""
        self.backdrop = Backdrop(self.paint_ground)
        self._tap_key = cache(lambda action: partial(self._run, action))
        self._goal = Panel(self._draw_goal, id="goal", subject=lambda: self.reading)
        self._strip = Panel(self.draw_cards, id="strip", subject=lambda: self.reading)
        self._sidebar = SidePanel(self)
        self._side = Container(self._sidebar, *self.talk.beside)
        self._table = Container(self.field, self._side, id="table")

    # What each skirmish game supplies.

    @abstractmethod
    def position_of(self, view: ViewT) -> PositionT: ...

    @abstractmethod
    def offer_choices(self) -> None:
        """Works out the plans for the present question, if there is one, and puts the cursor on the first."""

    @property
    @abstractmethod
    def mover(self) -> int | None:
        """The figure that is in hand, acting or being placed."""

    @abstractmethod
    def paint_ground(self, canvas: Canvas) -> None:
        """What has changed of the street, then reach and ranges. Kept until the game or `mover` changes."""

    @abstractmethod
    def paint_plan(self, canvas: Canvas) -> None:
        """Whatever the plan in hand needs besides its path."""

    @abstractmethod
    def draw_order_briefly(self, width: int) -> Line:
        """The order of play, to share a line with the objective. It may give up if it has too little room."""

    @abstractmethod
    def draw_cards(self, width: int, height: int) -> list[Line]:
        """The order of play in a tall window."""

    @abstractmethod
    def draw_order(self, width: int) -> list[Line]:
        """The order of play in full."""

    @abstractmethod
    def draw_focus(self, width: int, *, tight: bool) -> Sequence[Sequence[Line]]:
        """The top of the side panel, in blocks: the choice in hand, or whatever is under the cursor."""

    @abstractmethod
    def cursor_moved(self) -> None: ...

    @abstractmethod
    def choose(self) -> None:
        """Does whatever is offered at the cursor."""

    @abstractmethod
    def obvious_answer(self) -> CommandT | None:
        """To the present question, if the player need not be asked it."""

    @abstractmethod
    def upsets(self, event: EventT) -> bool:
        """Whether the rest of a plan is dropped after this."""

    def destination(self) -> int | None:
        """Where the plan in hand would leave `mover` open to attack."""
        return self.plan.path[-1] if self.plan and self.plan.path else None

    def found(self, cell: int) -> None:
        """The player has jumped to a cell."""
        self.go_to(cell)

    # What they use.

    @property
    def reading(self) -> Reading[ViewT, EventT]:
        """All that is worked out from the present update."""
        reading, now, look = self._reading, self.now, self.look
        if reading is None or reading.update is not now or reading.look is not look:
            reading = Reading(now, look, self.past, self.viewer, self.position_at, self.MOVES, self.memo)
            self._reading = reading
        return reading

    def position_at(self, view: ViewT) -> PositionT:
        """An update is told and then drawn, both from one position."""
        return self.memo.of("position", lambda view, look: self.position_of(view), view, self.look)

    @property
    def position(self) -> PositionT:
        return cast(PositionT, self.reading.position)

    @property
    def cursor(self) -> int:
        return self.field.cursor

    @property
    def in_passing(self) -> bool:
        """Whether the next move has been made already, or is the next part of the player's plan."""
        return bool(self.playback.inbox) or self._outdated

    @property
    def asks_everything(self) -> bool:
        return self.app.settings.ask_everything and not self.mode.scripted

    def side_names(self, seat: int) -> tuple[str, ...]:
        naming = self.position.naming
        gang = naming.gang(seat).text
        return gang, gang.removeprefix("The ").partition(" ")[0][:8], naming.letters[seat]

    def side_style(self, seat: int) -> str:
        return f"{side(seat)} {self.position.naming.face(seat)}".rstrip()

    def score(self, seat: int) -> Line:
        income = self.position.summary.income[seat]
        return [*super().score(seat), Span(f" ({income:+})" if income else "", "objective")]

    def enter(self) -> None:
        self.animation.reset()
        self.finder = None
        asked = self.viewer if self.question else None
        # Half way through a plan there is nothing to choose, so the plan itself stays on show.
        self._outdated = self.orders.under_way and asked is not None and asked == self._offered_to
        self._offered_to = asked
        if not self._outdated:
            self.offer_choices()

    def _offer_afresh(self) -> None:
        if self._outdated:
            self._outdated = False
            self.offer_choices()

    def place_cursor(self, cell: int, *others: int) -> None:
        """Moves the cursor without telling the game, and brings it and some other cells into view."""
        self.field.cursor, self.pointing = cell, False
        self.field.reveal(*others, cell)

    def look_at(self, cell: int, *others: int) -> None:
        if cell >= 0:
            self.place_cursor(cell, *others)

    def go_to(self, cell: int) -> None:
        self.place_cursor(cell)
        self.pointing = True
        self.cursor_moved()

    def offer(self, plan: PlanT) -> None:
        self.plan = plan
        if plan.spot is not None:
            self.place_cursor(plan.spot, *plan.path[:1])

    def cycle(self, by: int, among: Sequence[PlanT] = ()) -> None:
        plans = among or self.plans
        start = plans.index(self.plan) if self.plan in plans else -1 if by > 0 else 0
        self.offer(plans[(start + by) % len(plans)])

    def key_label(self, control: Control) -> Line:
        """For a key that the side panel names, to leave room in the key bar."""
        tap = self._tap_key(control.action)
        key = Span(self.app.keymap.label(control.action), "bold accent", tap)
        return [key, Span(f" {control.label}", "", tap)]

    def _run(self, action: str) -> None:
        self.notice = ""
        self.run_control(action)

    # Playing.

    def _obvious(self) -> CommandT | None:
        return None if self.asks_everything else self.obvious_answer()

    def play_hint(self, plan: Sequence[CommandT]) -> None:
        self.orders.give(plan)

    def caught_up(self) -> None:
        self.orders.attend()

    def undo(self) -> None:
        self.orders.undo(super().undo)

    def act_out(self, update: Update[ViewT, EventT]) -> Iterator[float]:
        return self.animation.frames(self.position.cues(update.events), self.position.pieces)

    def redraw_frame(self) -> None:
        self.field.redraw()

    # Keys and the mouse.

    def press(self, key: str) -> None:
        if self.playback.busy and self._only_points(key):
            self.skip_ahead()
            if self.app.screen is not self:
                return
        finder, self.finder = self.finder, None
        if finder is None and (cell := self._own_figure(key)) is not None:
            self.notice = ""
            self.found(cell)
        elif finder is None:
            super().press(key)
        elif (cell := finder.find(key)) is not None:
            self.found(cell)
        elif len(key) == 1:
            self.remark_on_input(f"Nothing is labelled {key}.")

    def _only_points(self, key: str) -> bool:
        """Whether a key picks a plan or a figure but plays nothing, and so may be typed ahead."""
        if not self.mode.live:
            return False
        if key.isupper() and not self.app.keymap.find(key, self.controls()):
            return any(piece.token.letter == key for piece in self.position.pieces.values())
        return any(key in self.app.keymap.keys[action] for action in _POINTING)

    def _own_figure(self, key: str) -> int | None:
        """The cell of the figure whose capital a key is, or of the next one that shares it."""
        if not key.isupper() or self.playback.busy or self.app.keymap.find(key, self.controls()):
            return None
        cells = [piece.cell for piece in self.position.pieces.values() if piece.token.letter == key]
        mover = self.reading.piece(self.mover)
        return next_after(cells, self.cursor if self.cursor in cells or not mover else mover.cell)

    def cycling_controls(self) -> list[Control]:
        if not self.plans:
            return []
        more = len(self.plans) > 1 or self.plan not in self.plans
        return [
            Control("next", "next" if more else "", partial(self.cycle, 1)),
            Control("previous", "", partial(self.cycle, -1)),
        ]

    def reading_controls(self) -> list[Control]:
        return [self.backdrop.danger_control(), Control("find", "find", self._start_finding)]

    def looking_controls(self) -> list[Control]:
        order = Control("order", "order", self._open_order)
        return [*self._steps, order, self.backdrop.sight_control(), *self._sidebar.minimap_controls()]

    @cached_property
    def _steps(self) -> list[Control]:
        return [Control(action, "", partial(self._step, *step)) for action, step in _STEPS.items()]

    def _open_order(self) -> None:
        self.app.push_screen(Order(self.heading(), self.draw_order))

    def _step(self, dx: int, dy: int) -> None:
        grid = self.field.grid
        x, y = grid.xy(self.cursor)
        self.go_to(grid.cell(max(0, min(x + dx, grid.width - 1)), max(0, min(y + dy, grid.height - 1))))

    def _start_finding(self) -> None:
        pieces, places = self.position.pieces, [marker.spot for marker in self.position.summary.markers]
        start = pieces[self.mover].cell if self.mover in pieces else self.cursor
        self.finder = Finder(self.field.grid, start, list(pieces.values()), places)

    def _hover(self, cell: int) -> None:
        if cell != self.cursor and not self.playback.busy:
            self.field.cursor, self.pointing = cell, True
            self.cursor_moved()

    def _click(self, cell: int) -> None:
        """Where the terminal reports no hovering, the first click looks and the second chooses."""
        self.notice, self.finder = "", None
        if self.playback.busy:
            self.skip_ahead()
        elif cell == self.cursor and self.question:
            self.field.reveal(cell)
            self.choose()
        else:
            self.go_to(cell)

    # Drawing.

    def table_widgets(self) -> Iterable[Widget]:
        return self._goal, self._strip, self._table, self.log_panel(self.draw_log, "story")

    def on_resize(self) -> None:
        talk_rows = self.talk.arrange(self.app.size.height, row_to_spare=True)
        layout = lay_out(*self.app.size, self.field.grid, self.mode.banner_rows + talk_rows)
        self.field.zoom = layout.zoom
        self._strip.display = bool(layout.cards)
        self._strip.styles.height = layout.cards
        self._table.styles.height = layout.table
        self._side.styles.width = layout.sidebar

    def prompt_line(self) -> Line:
        return self.finder.prompt() if self.finder else super().prompt_line()

    def draw_story(self, width: int, height: int) -> list[list[Span]]:
        if self.playback.busy:
            return super().draw_story(width, height)
        recap = partial(self.reading.recap_rows, width, self.app.keymap.label("log"))
        return self.story.tail_or_recap(self.reading.recap.first, self.now.step, width, height, recap)

    def _draw_goal(self, width: int, height: int) -> list[Line]:
        summary, room = self.position.summary, width - 2
        goal = objective.goal_line(summary, room)
        order = "" if self._strip.display else self.draw_order_briefly(room - width_of(goal) - 2)
        return [[" ", *spread(goal, order, room)]]


AnySkirmishScreen = SkirmishScreen[Any, Any, Any, Any, Any]
