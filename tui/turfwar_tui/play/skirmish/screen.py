"""What the screens of the two skirmish games share: a strip, the battlefield, a sidebar and a cursor."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Generic, Protocol, TypeVar

from textual.containers import Container
from textual.widget import Widget

from turfwar_rules.core.game import CommandT, EventT, ViewT
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.sight import between
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, fit, spans
from turfwar_tui.drawing.look import side
from turfwar_tui.play.mode import PlayMode
from turfwar_tui.play.screen import GameScreen
from turfwar_tui.play.skirmish.order import Order
from turfwar_tui.player.keymap import Control
from turfwar_tui.widgets.battlefield import Battlefield, Canvas
from turfwar_tui.widgets.figures import GoTo
from turfwar_tui.widgets.minimap import Minimap
from turfwar_tui.widgets.panel import Panel

_SIDEBAR = (24, 46)
"""Its least and greatest width."""
_OTHER_ROWS = 6
"""The heading, three lines of log, the prompt and the key bar."""
_TALL_STRIP = 5
_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZ"
"""Without I and O, which would read as digits beside a figure's mark."""


class Pointed(Protocol):
    """A plan: something that the player can point at."""

    @property
    def spot(self) -> int | None: ...
    @property
    def path(self) -> tuple[int, ...]: ...


PlanT = TypeVar("PlanT", bound=Pointed)


def side_letters(gangs: Sequence[str]) -> list[str]:
    """A different capital for each gang: its initial, unless that is taken."""
    letters: list[str] = []
    for name in gangs:
        words = name.upper().removeprefix("THE ").split()
        offers = [*(word[0] for word in words), *"".join(words), *_LETTERS]
        letters.append(next(letter for letter in offers if letter in _LETTERS and letter not in letters))
    return letters


class SkirmishScreen(GameScreen[ViewT, EventT, CommandT], Generic[ViewT, EventT, CommandT, PlanT]):
    DEFAULT_CSS = stylesheet("skirmish")

    def __init__(self, mode: PlayMode) -> None:
        super().__init__(mode)
        self.gangs = self.gang_names()
        self.letters = side_letters(self.gangs)
        self.field = Battlefield(
            self.street, self.kind_of, self._paint, on_tap=self._click, on_hover=self._hover
        )
        self.plans: list[PlanT] = []
        """Those that Tab visits."""
        self.plan: PlanT | None = None
        self.tap_to: GoTo = cache(lambda cell: partial(self.go_to, cell))
        self._roster: tuple[object, object, list[Line]] = None, None, []
        self.walking: tuple[int, int] | None = None
        """During an animation: a figure, and the cell to draw it on."""
        self.spark: tuple[int, str] | None = None
        """During an animation: a cell, and the mark to flash on it."""
        self._strip = Panel(self.draw_strip, id="strip", subject=lambda: self.now)
        self._sidebar = Panel(self._draw_sidebar, id="sidebar")
        self._table = Container(self.field, self._sidebar, id="table")
        self._minimap = Minimap(self.field, self.buildings(), self.tap_to)
        self._minimap_wanted: bool | None = None
        self._sight_shown = False
        self._seen_from = lru_cache(maxsize=1)(lambda cell, step: self.seen_from(cell))

    # What each skirmish game supplies.

    @property
    @abstractmethod
    def street(self) -> StreetMap: ...

    @abstractmethod
    def gang_names(self) -> Sequence[str]: ...

    @abstractmethod
    def kind_of(self, cell: int) -> str:
        """The name of the glyph set's tile for a cell."""

    @abstractmethod
    def buildings(self) -> int:
        """The cells that the minimap draws solid."""

    @abstractmethod
    def seats_by_cell(self) -> dict[int, int]:
        """Whose figure stands on each cell that holds one."""

    @abstractmethod
    def seen_from(self, cell: int) -> int: ...

    @abstractmethod
    def paint_ground(self, canvas: Canvas) -> None:
        """Reach and ranges. They give way while sight is shown."""

    @abstractmethod
    def paint_figures(self, canvas: Canvas) -> None:
        """The path and the figures, with `walking` taken into account."""

    @abstractmethod
    def draw_strip(self, width: int, height: int) -> list[Line]:
        """The order of play: one line in a small terminal, and five in a tall one."""

    @abstractmethod
    def draw_order(self, width: int) -> list[Line]:
        """The order of play in full."""

    @abstractmethod
    def draw_sidebar(self, width: int, height: int) -> list[Line]: ...

    @abstractmethod
    def cursor_moved(self) -> None: ...

    @abstractmethod
    def choose(self) -> None:
        """Does whatever is offered at the cursor."""

    # What they use.

    @property
    def cursor(self) -> int:
        return self.field.cursor

    def side_names(self, seat: int) -> tuple[str, ...]:
        letter, gang = self.letters[seat], self.gangs[seat]
        return f"{letter} {gang}", f"{letter} {gang.partition(' ')[0][:8]}", letter

    def place_cursor(self, cell: int, *others: int) -> None:
        """Moves the cursor without telling the game, and brings it and some other cells into view."""
        self.field.cursor = cell
        self.field.reveal(*others, cell)

    def go_to(self, cell: int) -> None:
        self.place_cursor(cell)
        self.cursor_moved()

    def offer(self, plan: PlanT) -> None:
        self.plan = plan
        if plan.spot is not None:
            self.place_cursor(plan.spot, *plan.path[:1])

    def cycle(self, by: int, among: Sequence[PlanT] = ()) -> None:
        plans = among or self.plans
        start = plans.index(self.plan) if self.plan in plans else -1 if by > 0 else 0
        self.offer(plans[(start + by) % len(plans)])

    def cycling_controls(self) -> list[Control]:
        if not self.plans:
            return []
        more = len(self.plans) > 1 or self.plan not in self.plans
        return [
            Control("next", "next" * more, partial(self.cycle, 1)),
            Control("previous", "", partial(self.cycle, -1)),
        ]

    def paint_path(self, canvas: Canvas, plan: PlanT, label: str, seat: int) -> None:
        """Where the cursor is not at its end, a ghost of the figure is."""
        if len(plan.path) > 1:
            canvas.trace(plan.path[1:], "cursor", "path")
            if plan.spot != plan.path[-1]:
                canvas.put(plan.path[-1], label, f"bold italic {side(seat)}")

    def strike(self, start: int, end: int) -> Iterator[float]:
        """Frames for `act_out`."""
        yield from self.flash(between(self.field.grid, start, end), "missile", 1)
        yield from self.flash([end], "hit", 1)

    def walk(self, figure: int, path: Sequence[int]) -> Iterator[float]:
        """Frames for `act_out`."""
        self.field.reveal(path[0], path[-1])
        for cell in path:
            self.walking = figure, cell
            yield min(0.25, 2 / len(path))

    def flash(self, cells: Sequence[int], mark: str, beats: float) -> Iterator[float]:
        """Frames for `act_out`: a mark on each of the cells in turn, in so many beats altogether."""
        for cell in cells:
            self.field.reveal(cell)
            self.spark = cell, mark
            yield beats / len(cells)
        self.spark = None

    def looking_controls(self) -> list[Control]:
        steps = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
        steps |= {"page_up": (0, -8), "page_down": (0, 8)}
        controls = [Control(action, "", partial(self._step, *step)) for action, step in steps.items()]
        controls.append(Control("order", "order", self._open_order))
        controls.append(Control("sight", "hide sight" if self._sight_shown else "sight", self._toggle_sight))
        if self.field.scrolls:
            controls.append(Control("minimap", "map", self._toggle_minimap))
        return controls

    def _open_order(self) -> None:
        self.app.push_screen(Order(self.heading(), self.draw_order))

    def _step(self, dx: int, dy: int) -> None:
        grid = self.field.grid
        x, y = grid.xy(self.cursor)
        self.go_to(grid.cell(max(0, min(x + dx, grid.width - 1)), max(0, min(y + dy, grid.height - 1))))

    def _toggle_sight(self) -> None:
        self._sight_shown = not self._sight_shown

    def _toggle_minimap(self) -> None:
        self._minimap_wanted = not self._minimap_shown

    @property
    def _minimap_shown(self) -> bool:
        wanted = self._sidebar.size.height >= 26 if self._minimap_wanted is None else self._minimap_wanted
        return wanted and self.field.scrolls

    def _hover(self, cell: int) -> None:
        if cell != self.cursor and not self.playback.busy:
            self.field.cursor = cell
            self.cursor_moved()

    def _click(self, cell: int) -> None:
        """Where the terminal reports no hovering, the first click looks and the second chooses."""
        self.notice = ""
        if self.playback.busy:
            self.play_on(skip=True)
        elif cell == self.cursor and self.question:
            self.field.reveal(cell)
            self.choose()
        else:
            self.go_to(cell)

    def table_widgets(self) -> Iterable[Widget]:
        return self._strip, self._table, self.story_panel

    def on_resize(self) -> None:
        (width, height), grid = self.app.size, self.field.grid
        least, most = _SIDEBAR
        strip = _TALL_STRIP if height - _OTHER_ROWS - _TALL_STRIP >= min(max(grid.height + 3, 20), 28) else 1
        room = max(1, height - _OTHER_ROWS - strip - self.mode.banner_rows)
        zoom = self.field.zoom = 2 if 4 * grid.width + least <= width and 2 * grid.height <= room else 1
        self._strip.styles.height = strip
        self._table.styles.height = min(room, max(zoom * grid.height, 23))
        self._sidebar.styles.width = max(least, min(most, width - 2 * zoom * grid.width - 2))

    def _paint(self, canvas: Canvas) -> None:
        self.field.show_cursor = not self.playback.busy
        if self._sight_shown:
            canvas.shade(self._seen_from(self.cursor, self.now.step), "warn", "seen")
        else:
            self.paint_ground(canvas)
        self.paint_figures(canvas)
        if (star := self.mode.star(self)) is not None:
            canvas.put(star, self.look.marks["star"].ljust(2), "bold ink", "accent")
        if self.spark:
            canvas.put(self.spark[0], self.look.marks[self.spark[1]], "bold warn", "background/bad/45")

    def roster(self, draw: Callable[[int, GoTo], list[Line]], width: int, height: int) -> list[Line]:
        """The list of figures, which is costly and changes only when the game moves."""
        shape = self.look, width, height
        if self._roster[0] is not self.now or self._roster[1] != shape:
            self._roster = self.now, shape, draw(height, self.tap_to)
        return self._roster[2]

    def _draw_sidebar(self, width: int, height: int) -> list[Line]:
        inner = width - 3
        small: list[Line] = []
        if self._minimap_shown:
            seats = self.seats_by_cell().items()
            figures = {cell: Span(self.letters[seat], f"bold {side(seat)}") for cell, seat in seats}
            small = self._minimap.lines(figures, inner, 12)
        room = height - len(small)
        lines = self.draw_sidebar(inner, room)[:room]
        lines = [*(fit(line, inner) for line in lines), *[[Span(" " * inner)]] * (room - len(lines)), *small]
        edge = Span(f"{self.look.marks['divider']} ", "border")
        return [[edge, *spans(line)] for line in lines]
