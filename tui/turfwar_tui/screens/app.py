"""All that a screen knows of the app around it, and the ways to the screens that it may not import."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Protocol, TypeVar

from textual.geometry import Size
from textual.screen import Screen

from turfwar_rules.core.game import AnyKit
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.table.record import Record
from turfwar_rules.table.table import Table
from turfwar_themes.palette import Palette
from turfwar_tui.drawing.lines import Line
from turfwar_tui.player.display import Display
from turfwar_tui.player.keymap import Keymap
from turfwar_tui.player.profile import Profile
from turfwar_tui.player.settings import Settings
from turfwar_tui.widgets.app import WidgetApp
from turfwar_tui.widgets.menu import Item
from turfwar_tui.widgets.scenery import Tile

if TYPE_CHECKING:
    from turfwar_rules.host.host import Host

T = TypeVar("T")


class Route(Enum):
    """A screen that any other can open. It is not loaded until then."""

    NEW_GAME = auto()
    CAMPAIGN = auto()
    SHARED_CAMPAIGNS = auto()
    LADDER = auto()
    DAILY = auto()
    DAILY_BOARD = auto()
    PUZZLES = auto()
    GANGS = auto()
    LESSONS = auto()
    HISTORY = auto()
    RULES = auto()
    SETTINGS = auto()


class PageApp(WidgetApp, Protocol):
    profile: Profile
    terminal: Display
    settings: Settings
    keymap: Keymap
    palettes: dict[str, Palette]
    executor: Executor | None

    # From Textual.

    @property
    def screen(self) -> Screen[object]: ...
    @property
    def screen_stack(self) -> list[Screen[Any]]: ...
    @property
    def size(self) -> Size: ...
    def push_screen(self, screen: Screen[Any]) -> object: ...
    def pop_screen(self) -> object: ...
    def copy_to_clipboard(self, text: str) -> None: ...
    def exit(self) -> None: ...

    # Services.

    @property
    def host(self) -> "Host": ...

    def apply(self, settings: Settings) -> None:
        """Puts settings into effect at once, without saving them."""

    def tell(self, title: str, message: str) -> None: ...

    def after(self, seconds: float, job: Callable[[], object]) -> Callable[[], object]:
        """For a job that a key may overtake, such as a frame of animation. Returns a way to call it off."""

    async def offload(self, work: Callable[..., T], *arguments: Any) -> T:
        """Runs something slow off the event loop. It and its arguments must survive pickling."""

    def home_items(self) -> list[Item]:
        """Rows for the top of the home screen, beyond those that every player has."""

    def roster(self, gang: Any, kit: AnyKit, width: int) -> Sequence[Line]:
        """A gang list at a glance, as its game draws it."""

    def tiles(self, street: StreetMap) -> dict[int, Tile]:
        """A map's cells, as its game draws them."""

    # Going places.

    def open(self, route: Route) -> None: ...

    @property
    def page_under_games(self) -> Screen[Any]:
        """The topmost page with `STAYS_UNDER_GAMES`."""

    def leave_game(self) -> None:
        """Closes every screen over `page_under_games`."""

    def play(self, table: Table) -> None:
        """Saves a new game, and sits down at it."""

    def play_attempt(self, table: Table, track: str, item: str, *, only_first_counts: bool = False) -> None:
        """As `play`, for a game whose result goes towards the player's progress."""

    def resume(self, game_id: int) -> None: ...

    def open_campaign(self, season_id: int) -> None:
        """Goes to a campaign's next decision, in a fight if one is half played."""

    def replay(self, record: Record, step: int = 0) -> None: ...

    def coach(self, record: Record, seat: int | None) -> None:
        """Goes over a finished game. `seat` is the player's own, if they had one."""

    def teach(self, game: str) -> None:
        """Starts a game's tutorial."""
