"""Setting up a table: the choices on the left, and a look at the present one on the right."""

from collections.abc import Iterable

from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules.content.streets import street_at
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.gang_preview import gang_preview
from turfwar_tui.screens.page import Page
from turfwar_tui.screens.street_preview import StreetPreview
from turfwar_tui.screens.table_form import TableForm, Topic
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel


class NewGame(Page):
    DEFAULT_CSS = stylesheet("new_game")

    def __init__(self, form: TableForm | None = None) -> None:
        super().__init__()
        self.form = form or TableForm(self.app.profile)
        self.menu = Menu(self._items, id="choices")
        self._fetching = False

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_about, id="about"))

    def heading(self) -> tuple[Line, Line]:
        return [Span("New game", "bold accent")], ""

    def controls(self) -> list[Control]:
        return [Control("confirm", "start", self.start), *self.menu.controls(), *super().controls()]

    def start(self) -> None:
        self.app.play(self.form.plan.open(self.app.profile.name))

    def _items(self) -> list[Item]:
        start = Item([Span("Start", "bold good")], self.start, about="Sit down and play.")
        return [*self.form.items(), Item(""), start]

    def _draw_about(self, width: int, height: int) -> list[Line]:
        self._fetch_street()
        item = self.menu.current
        about, width = item.about if item else "", width - 2
        if isinstance(about, str):
            lines: list[Line] = [*paragraphs([about], width)]
        elif isinstance(about, Topic):
            preview = StreetPreview(self.form.plan, self.look, self.app.tiles)
            lines = (preview.mission if about is Topic.MISSION else preview.street)(width, height)
        else:
            lines = gang_preview(self.app, self.form.plan, about, width)
        return [[" ", *line] for line in lines]

    def _fetch_street(self) -> None:
        """A large map takes too long to draw between two keys, and on a server others would wait too."""
        plan = self.form.plan
        if len(plan.kinds) == 2:
            plan.map()
        elif plan.address and plan.street is None and not self._fetching:
            self._fetching = True
            self.run_worker(self._draw_streets())

    async def _draw_streets(self) -> None:
        plan = self.form.plan
        while plan.street is None and (address := plan.address):
            street = await self.app.offload(street_at, address)
            if plan.address == address:
                plan.street = street
        self._fetching = False
        self.redraw()
