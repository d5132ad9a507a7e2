"""The ladder: the rivals on the left, from the top down, and the one under the cursor on the right."""

from collections.abc import Iterable
from functools import partial
from random import Random, getrandbits
from typing import Any

from textual.containers import Horizontal
from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.bots.rivals.gangs import gang_of
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import counted, find_named
from turfwar_rules.host.ladder import Rung, last_game, plan_fight, rungs
from turfwar_rules.host.plan import TablePlan
from turfwar_rules.storage.progress import LADDER
from turfwar_themes import stylesheet
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.attempts import introduction, take_up
from turfwar_tui.screens.gang_preview import gang_preview
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu, stepped
from turfwar_tui.widgets.panel import Panel

_HOW = (
    "Each game has its own ladder. Win outright to climb a rung. "
    "Every fight is on a new street, and a loss costs nothing."
)
_OTHER_ROWS = 7
"""Of the window, beside those of the rungs."""


class LadderPage(Page):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("ladder")

    def __init__(self) -> None:
        super().__init__()
        self.menu = Menu(self._items, id="choices")
        self._progress = self.app.profile.progress
        self._rungs: list[Rung] = []
        self._tall = False
        self._choose_game(last_game(self._progress))
        self._point_at_next()

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(self.menu, Panel(self._draw_about, id="about"))

    def heading(self) -> tuple[Line, Line]:
        beaten = sum(rung.wins > 0 for rung in self._rungs)
        tally = Span(f"{beaten} of {len(self._rungs)} beaten", "dim")
        on_top = Span(f"{self.look.marks['star']} The city is yours", "bold warn")
        return [Span("The ladder", "bold accent")], [on_top if self._rungs[-1].wins else tally]

    def controls(self) -> list[Control]:
        rung = self._rung
        verb = "" if not (rung and rung.open) else "continue" if rung.unfinished else "fight"
        return [
            *self.menu.controls(verb),
            Control("left", "", partial(self._step_game, -1)),
            Control("right", "another game", partial(self._step_game, 1)),
            *super().controls(),
        ]

    def on_screen_resume(self) -> None:
        before = self._next
        try:
            self._rungs = rungs(self._progress, self._plan.game.id)
        except FileError:
            # It is reported if the player tries to start a fight.
            return
        if self._next.rival != before.rival:
            self._point_at_next()

    def on_resize(self) -> None:
        item = self.menu.current
        self._tall = self.app.size.height >= _OTHER_ROWS + 2 * len(self._rungs)
        if item:
            self.menu.index = [each.about for each in self._items()].index(item.about)

    # Choices.

    @property
    def _rung(self) -> Rung | None:
        item = self.menu.current
        return item.about if item and isinstance(item.about, Rung) else None

    @property
    def _next(self) -> Rung:
        return [rung for rung in self._rungs if rung.open][-1]

    def _point_at_next(self) -> None:
        self.menu.index = [item.about for item in self._items()].index(self._next)

    def _choose_game(self, game: str) -> None:
        self._rungs, remembered = rungs(self._progress, game), self._progress.marks(LADDER, str).get(game, "")
        self._plan = TablePlan(self.app.profile.library, game)
        self._gangs = self.app.profile.library.gangs(self._plan.game)
        self._gang: Any = find_named(remembered, self._gangs) or next(iter(self._gangs), None)

    def _step_game(self, by: int) -> None:
        self._choose_game(stepped(catalog.GAMES, self._plan.listing, by).id)
        if self._rung:
            self._point_at_next()

    def _step_gang(self, by: int) -> None:
        self._gang = stepped(self._gangs, self._gang, by)

    def _challenge(self, rung: Rung) -> None:
        if not rung.open:
            self.remark_on_input(f"Beat {self._next.rival.name} first.")
            return
        # Another copy of the app may have begun or finished a fight.
        self._rungs = rungs(self._progress, rung.game)
        (rung,) = (each for each in self._rungs if each.rival == rung.rival)
        take_up(self.app, rung.unfinished, partial(self._begin, rung))

    def _begin(self, rung: Rung) -> None:
        profile = self.app.profile
        plan = plan_fight(profile.library, rung.game, rung.rival, self._gang, Random(getrandbits(64)))
        table = plan.open(profile.name)
        if self._gang:
            self._progress.mark(LADDER, rung.game, str, lambda _: self._gang.name)
        self.app.play_attempt(table, LADDER, rung.item)

    # Drawing.

    def _items(self) -> list[Item]:
        gang = Item("")
        if self._gang:
            gang = Item("Your gang", step=self._step_gang, value=self._gang.name, about=self._gang)
        numbered = [*enumerate(self._rungs, 1)]
        return [
            Item("Game", step=self._step_game, value=self._plan.listing.title, about=_HOW),
            gang,
            Item(""),
            *(row for number, rung in reversed(numbered) for row in self._rows(number, rung)),
        ]

    def _rows(self, number: int, rung: Rung) -> list[Item]:
        """A rung and, in a tall window, the rails below it."""
        if rung.unfinished:
            state = Span("under way", "warn")
        elif rung.wins:
            state = Span(f"{self.look.marks['star']} beaten", "good")
        else:
            state = Span("next" if rung.rival == self._next.rival else "", "bold accent")
        rail, bar = self.look.marks["divider"], self.look.marks["rule"]
        tone = "good" if rung.wins else "accent" if rung.open else "dim"
        step = Span(f"{rail}{number:{bar}>3}{bar}{rail} ", tone)
        name = Span(f"{rung.rival.name:<13}", "" if rung.open else "dim")
        label = [step, name, Span(f"{rung.rival.level:<7}", "dim"), state]
        below = [Item([Span(f"{rail}    {rail}", tone)])] if self._tall else []
        return [Item(label, partial(self._challenge, rung), about=rung), *below]

    def _draw_about(self, width: int, height: int) -> list[Line]:
        item, width = self.menu.current, width - 2
        about = item.about if item else ""
        if isinstance(about, Rung):
            lines = self._rival(about, width)
        elif isinstance(about, str):
            lines = [*paragraphs([about], width)]
        else:
            lines = gang_preview(self.app, self._plan, about, width)
        return [[" ", *line] for line in lines]

    def _rival(self, rung: Rung, width: int) -> list[Line]:
        rival, plan = rung.rival, self._plan
        talk = rival.talk
        lines = talk.lost if rung.wins else talk.won if rung.fights else talk.greeting
        text: list[Line] = [
            *introduction(rival, with_gang=bool(plan.game.skirmish)),
            "",
            rival.about,
            "",
        ]
        if not rung.open:
            text += [[Span(f"Beat {self._next.rival.name} first.", "warn")], ""]
        elif self.app.settings.talk:
            text += [[Span(f'"{lines[rung.fights % len(lines)]}"', "italic")], ""]
        if rung.fights:
            text += [[Span(f"You have won {rung.wins} of {counted(rung.fights, 'fight')}.", "dim")], ""]
        if not plan.game.skirmish:
            return [*paragraphs(text, width)]
        gang = gang_of(rival, plan.game.id, int(plan.options["points"]), plan.kit)
        own = ["", "", *gang_preview(self.app, plan, self._gang, width)] if self._tall else []
        return [*paragraphs(text, width), *self.app.roster(gang, plan.kit, width), *own]
