"""Waiting at a table until everyone has agreed to play."""

from collections.abc import Callable, Iterable
from functools import partial

from textual.widget import Widget

from turfwar_rules.core.text import counted
from turfwar_rules.host.shared_plan import OPENER
from turfwar_rules.host.waiting_table import WaitingTable
from turfwar_rules.storage.offers import Chair
from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.list_page import game_title
from turfwar_tui.club.new_table import BOT_MEANWHILE, play_a_bot
from turfwar_tui.club.shared_form import SharedForm, fixed
from turfwar_tui.club.talk import TalkPanel
from turfwar_tui.drawing.lines import Line, Span, plain
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.dialogs import Choice, Option, confirm
from turfwar_tui.screens.new_game import NewGame
from turfwar_tui.widgets.menu import Item, stepped
from turfwar_tui.widgets.panel import Panel

_SETTLED_ROWS = 2
"""The game and the number of players, which head the form and cannot change once the table is open."""


class WaitingPage(NewGame):
    """Everyone sees the opener's form, and changes only their own gang."""

    DEFAULT_CSS = stylesheet("talk")
    app: ClubApp  # type: ignore[assignment]
    form: SharedForm

    def __init__(self, profile: Profile, table: WaitingTable) -> None:
        super().__init__(SharedForm(profile, table.plan))
        self.table = table
        self._seat = table.seat_of(self.app.visitor) or OPENER
        self._company = len(table.present)
        steps = [item.step for item in self._items()]
        self.menu.index = steps.index(self._step_gang) if self._step_gang in steps else 0

    def catch_up(self) -> None:
        if len(self.table.present) > self._company:
            self.app.ring()
        self._company = len(self.table.present)
        self.redraw()

    def widgets(self) -> Iterable[Widget]:
        yield from super().widgets()
        yield TalkPanel(self.table.chat)
        yield Panel(self._draw_prompt, id="prompt", ground="panel/accent/14")

    def heading(self) -> tuple[Line, Line]:
        title = Span(f"{self.form.plan.opener}'s {'challenge' if self._invited else 'table'}", "bold accent")
        # In a small window the form's first rows are scrolled out of sight.
        return [title, "  ", game_title(self.form.plan.game.id)], [
            Span("Code ", "dim"),
            Span(self.table.code, "bold warn"),
        ]

    @property
    def _agreed(self) -> bool:
        chair = self.table.chairs.get(self._seat)
        return bool(chair and chair.agreed)

    @property
    def _invited(self) -> bool:
        chair = self.table.chairs.get(self._seat)
        return bool(chair and chair.invited)

    def controls(self) -> list[Control]:
        return [
            Control("confirm", "not yet" if self._agreed else "agree", self.start),
            *self.menu.controls(),
            Control("chat", "talk", self.app.talk),
            Control("back", "decline or leave" if self._invited else "leave", self._offer_to_leave),
            Control("quit", "", self._offer_to_leave),
        ]

    def start(self) -> None:
        self.table.agree(self.app.visitor, not self._agreed)

    def _offer_to_leave(self) -> None:
        table, visitor, opener = self.table, self.app.visitor, self._seat == OPENER
        give_up = (
            "Close the table" if opener else "Decline the challenge" if self._invited else "Give up your seat"
        )
        choices: list[Option] = [("Stay", lambda: None), (give_up, partial(table.withdraw, visitor))]
        if self._invited and not self._agreed:
            choices.append(("Decide later", self.close))
        elif self._agreed or (opener and self._others_to_come):
            bot = partial(play_a_bot, self.app, table.plan.game.id)
            choices += [
                (
                    "Leave it as a standing offer" if opener else "Leave, and keep your seat",
                    partial(self._stand_by, self.close),
                ),
                (BOT_MEANWHILE, partial(self._stand_by, bot)),
            ]
        self.app.push_screen(Choice("Leave the table?", choices))

    @property
    def _others_to_come(self) -> bool:
        others = (chair for seat, chair in self.table.chairs.items() if seat != self._seat)
        return bool(self.table.free) or not all(chair.agreed for chair in others)

    def _stand_by(self, meanwhile: Callable[[], object]) -> None:
        """To leave an offer is to agree to it. That starts the game, if the others have just agreed too."""
        self.table.agree(self.app.visitor, True)
        if self.app.visitor.place is self.table:
            meanwhile()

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
        if not item.step:
            return item
        if self._seat != OPENER:
            return fixed(item)
        return item._replace(step=partial(self._amend, plain(item.label).strip().casefold(), item.step))

    def _amend(self, what: str, step: Callable[[int], object], by: int) -> None:
        self.table.amend(self.app.visitor, what, partial(step, by))

    def _chair_items(self, seat: int, chair: Chair, row: Item) -> list[Item]:
        state = Span("agreed", "good") if chair.agreed else Span("deciding", "dim")
        name, mine = chair.name, seat == self._seat
        away = Span("" if self.table.visitor_at(seat) else " (away)", "warn")
        value: Line = [Span(name, "bold"), " ", state, away]
        sitter = fixed(Item(row.label, value=value, about="Your seat." if mine else f"{name} sits here."))
        if self._seat == OPENER and not mine:
            about = f"{name} sits here. Change this row to send them away."
            sitter = Item(row.label, None, lambda by: self._offer_to_remove(chair), value, about)
        if not self.form.plan.gangs:
            return [sitter]
        gang = self.form.plan.gangs[seat]
        brought = Item("  gang", step=self._step_gang, value=gang.name, about=gang)
        return [sitter, brought if mine else fixed(brought)]

    def _step_gang(self, by: int) -> None:
        self.table.bring(self.app.visitor, stepped(self.form.on_offer, self.form.plan.gangs[self._seat], by))

    def _offer_to_remove(self, chair: Chair) -> None:
        remove = partial(self.table.send_away, self.app.visitor, chair.owner)
        self.app.push_screen(confirm(f"Send {chair.name} away?", "Yes", remove))

    def _draw_prompt(self, width: int, height: int) -> list[Line]:
        table = self.table
        waits = [
            chair.name for seat, chair in table.chairs.items() if not chair.agreed and seat != self._seat
        ]
        if table.free:
            waits.append(counted(len(table.free), "more player"))
        waiting = f"Waiting for {' and '.join(waits)}." if waits else ""
        if self._agreed:
            return [[" ", Span("You have agreed. ", "good"), waiting, Span(" You need not stay.", "dim")]]
        ask = (
            "Choose your gang, and agree to these options."
            if self.form.plan.gangs
            else "Do you agree to these options?"
        )
        return [[" ", ask, " ", Span(waiting, "dim")]]
