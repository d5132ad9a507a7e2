"""Opening a table, and waiting at it until everyone has agreed to play."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.text import counted
from turfwar_rules.host.places import Person
from turfwar_rules.host.plan import OPENER
from turfwar_rules.host.waiting_table import Chair, WaitingTable
from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.shared_form import SharedForm, fixed
from turfwar_tui.club.talk import talk_panel
from turfwar_tui.drawing.lines import Line, Span, plain
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.dialogs import confirm
from turfwar_tui.screens.new_game import NewGame
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, stepped
from turfwar_tui.widgets.panel import Panel

_SETTLED_ROWS = 2
"""The game and the number of players, which head the form and cannot change once the table is open."""


class NewTable(NewGame):
    app: ClubApp  # type: ignore[assignment]
    form: SharedForm

    def heading(self) -> tuple[Line, Line]:
        return [Span("New table", "bold accent")], ""

    def controls(self) -> list[Control]:
        return [Control("confirm", "open the table", self.start), *super().controls()]

    def start(self) -> None:
        if reason := self.form.plan.obstacle():
            raise BadRequest(reason)
        self.app.lobby.open_table(self.app.visitor, self.form.plan)

    def _items(self) -> list[Item]:
        about = "The game starts when every seat is filled and everyone has agreed."
        return [
            *self.form.items(),
            Item(""),
            Item([Span("Open the table", "bold good")], self.start, about=about),
        ]


class WaitingPage(NewGame):
    """Everyone sees the opener's form, and changes only their own gang."""

    DEFAULT_CSS = stylesheet("talk")
    app: ClubApp  # type: ignore[assignment]
    form: SharedForm

    def __init__(self, profile: Profile, table: WaitingTable) -> None:
        super().__init__(SharedForm(profile, table.plan))
        self.table = table
        self._seat = table.seat_of(self.app.visitor) or OPENER
        self._company = len(table.chairs)
        steps = [item.step for item in self._items()]
        self.menu.index = steps.index(self._step_gang) if self._step_gang in steps else 0

    def catch_up(self) -> None:
        if len(self.table.chairs) > self._company:
            self.app.ring()
        self._company = len(self.table.chairs)
        self.redraw()

    def widgets(self) -> Iterable[Widget]:
        yield from super().widgets()
        yield talk_panel(self.table.chat)
        yield Panel(self._draw_prompt, id="prompt", ground="panel/accent/14")

    def heading(self) -> tuple[Line, Line]:
        title = Span(f"{self.form.plan.opener}'s table", "bold accent")
        return [title], [Span("Code ", "dim"), Span(self.table.code, "bold warn")]

    @property
    def _agreed(self) -> bool:
        chair = self.table.chairs.get(self._seat)
        return bool(chair and chair.agreed)

    def controls(self) -> list[Control]:
        return [
            Control("confirm", "not yet" if self._agreed else "agree", self.start),
            *self.menu.controls(),
            Control("chat", "talk", self.app.talk),
            Control("back", "leave", self._offer_to_leave),
            Control("quit", "", self._offer_to_leave),
        ]

    def start(self) -> None:
        self.table.agree(self.app.visitor, not self._agreed)

    def _offer_to_leave(self) -> None:
        question = "Close the table?" if self._seat == OPENER else "Leave the table?"
        self.app.push_screen(confirm(question, "Yes", partial(Page.close, self)))

    def _items(self) -> list[Item]:
        options = self.form.option_items()
        items = [
            *map(fixed, options[:_SETTLED_ROWS]),
            *map(self._for_opener, options[_SETTLED_ROWS:]),
            Item(""),
        ]
        for seat in range(len(self.form.plan.kinds)):
            chair, rows = self.table.chairs.get(seat), self.form.seat_items(seat)
            items += self._chair_items(seat, chair, rows[0]) if chair else map(self._for_opener, rows)
        return items

    def _for_opener(self, item: Item) -> Item:
        """A row that only the opener can change."""
        if self._seat != OPENER or not item.step:
            return fixed(item)
        return item._replace(step=partial(self._amend, plain(item.label).strip().casefold(), item.step))

    def _amend(self, what: str, step: Callable[[int], object], by: int) -> None:
        self.table.amend(self.app.visitor, what, partial(step, by))

    def _chair_items(self, seat: int, chair: Chair, row: Item) -> list[Item]:
        state = Span("agreed", "good") if chair.agreed else Span("deciding", "dim")
        name, mine = chair.person.name, seat == self._seat
        value: Line = [Span(name, "bold"), " ", state if chair.visitor else Span("away", "warn")]
        sitter = fixed(Item(row.label, value=value, about="Your seat." if mine else f"{name} sits here."))
        if self._seat == OPENER and not mine:
            about = f"{name} sits here. Change this row to send them away."
            sitter = Item(row.label, None, lambda by: self._offer_to_remove(chair.person), value, about)
        if not self.form.plan.gangs:
            return [sitter]
        gang = self.form.plan.gangs[seat]
        brought = Item("  gang", step=self._step_gang, value=gang.name, about=gang)
        return [sitter, brought if mine else fixed(brought)]

    def _step_gang(self, by: int) -> None:
        self.table.bring(self.app.visitor, stepped(self.form.on_offer, self.form.plan.gangs[self._seat], by))

    def _offer_to_remove(self, person: Person) -> None:
        remove = partial(self.table.send_away, self.app.visitor, person)
        self.app.push_screen(confirm(f"Send {person.name} away?", "Yes", remove))

    def _draw_prompt(self, width: int, height: int) -> list[Line]:
        table = self.table
        waits = [
            chair.person.name
            for seat, chair in table.chairs.items()
            if not chair.agreed and seat != self._seat
        ]
        if table.free:
            waits.append(counted(len(table.free), "more player"))
        waiting = f"Waiting for {' and '.join(waits)}." if waits else ""
        if self._agreed:
            return [[" ", Span("You have agreed. ", "good"), waiting]]
        ask = (
            "Choose your gang, and agree to these options."
            if self.form.plan.gangs
            else "Do you agree to these options?"
        )
        return [[" ", ask, " ", Span(waiting, "dim")]]
