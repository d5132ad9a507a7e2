"""The screen on which a gang is built: what is on offer on the left, and the list on the right."""

import secrets
from abc import abstractmethod
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from random import Random
from typing import Any, NamedTuple

from msgspec.structs import replace
from textual import events
from textual.containers import Horizontal, Vertical
from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.fill import fill
from turfwar_rules.content.gangs.lists import faces_of
from turfwar_rules.content.gangs.saved import SavedGang
from turfwar_rules.content.parts.face import Face
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.street.options import POINTS
from turfwar_tui.builder import drawing
from turfwar_tui.builder.draft import Draft
from turfwar_tui.builder.sharing import GangPage, renamed
from turfwar_tui.drawing.lines import Line, Span, joined, paragraphs, spread, styled
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import AskText, Choice, Dialog
from turfwar_tui.screens.reader import Reader
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel


class Row(NamedTuple):
    """What a row of either side stands for."""

    face: Face
    place: int | None = None
    """Its index among the list's entries, if it is one."""


class Side(Menu):
    """One of the two menus. The mouse makes it the active one."""

    def __init__(self, items: Callable[[int], Sequence[Item]], activate: Callable[["Side"], None]) -> None:
        """`items` is given the width of a row."""
        super().__init__(lambda: items(max(20, self.size.width - 5)))
        self._activate = activate

    def _hover(self, tap: Any) -> None:
        self._activate(self)
        super()._hover(tap)

    def _pick(self, index: int, step: int) -> None:
        self._activate(self)
        super()._pick(index, step)

    @property
    def row(self) -> Row | None:
        item = self.current
        return item.about if item else None

    def scroll_to_cursor(self) -> None:
        """Brings the cursor's row to the top, under its heading."""
        self._top = self.index

    def go_to(self, wanted: Callable[[Row], bool]) -> None:
        rows = enumerate(self.items())
        self.index = next((index for index, item in rows if item.about and wanted(item.about)), self.index)


class Editor(GangPage):
    """Each game's editor gives the rows of both sides, and the keys that act on a row."""

    def __init__(self, draft: Draft, closed: Callable[[SavedGang | None], object]) -> None:
        super().__init__()
        self._on_closed = closed
        self.draft = draft
        self.rng = Random(secrets.randbits(64))
        self.faces = faces_of(draft.gang, draft.cards)
        self.offers = Side(self.offer_items, self.activate)
        self.roster = Side(self.roster_items, self.activate)
        self.activate(self.offers)

    @abstractmethod
    def offer_items(self, width: int) -> Sequence[Item]: ...

    @abstractmethod
    def roster_items(self, width: int) -> Sequence[Item]: ...

    @abstractmethod
    def draw_offers_head(self, width: int, height: int) -> list[Line]: ...

    @abstractmethod
    def row_controls(self) -> list[Control]: ...

    def other_controls(self) -> list[Control]:
        return []

    def confirm_label(self) -> str:
        return "add" if self.side is self.offers else "change"

    def widgets(self) -> Iterable[Widget]:
        yield Horizontal(
            Vertical(Panel(self.draw_offers_head, id="offers-head"), self.offers, id="offers"),
            Vertical(Panel(self._draw_roster_head, id="roster-head"), self.roster, id="roster"),
            Panel(self._draw_cards, id="cards"),
            id="sides",
        )
        yield Panel(self._draw_caption, id="caption")
        yield Panel(self._draw_findings, id="findings")

    def heading(self) -> tuple[Line, Line]:
        draft = self.draft
        saved = Span("saved" if draft.kept else "saved once you change it", "dim")
        title: Line = [Span("Gang builder", "bold accent"), f"  {catalog.listing(draft.gang.game).title}"]
        return title, [Span("NOT SAVED", "bold bad") if draft.unsaved else saved]

    def activate(self, side: Side) -> None:
        self.side = side = side if self.faces else self.offers
        self.offers.active, self.roster.active = side is self.offers, side is self.roster

    def _switch_side(self) -> None:
        self.activate(self.roster if self.side is self.offers else self.offers)

    def switch_hint(self) -> Line:
        there = " your list" if self.side is self.offers else " back here"
        return styled([Span(self.app.keymap.label("next"), "bold accent"), there], tap=self._switch_side)

    def controls(self) -> list[Control]:
        draft = self.draft
        controls = [
            Control("next", "", self._switch_side),
            Control("previous", "", self._switch_side),
            Control("left", "", partial(self.activate, self.offers)),
            Control("right", "", partial(self.activate, self.roster)),
            *self.side.controls(self.confirm_label()),
            *self.row_controls(),
            Control("fill", "fill", self._fill),
            *self.uses(draft.report),
        ]
        if draft.past:
            controls.append(Control("undo", "undo", partial(self._apply, draft.undo)))
        if draft.future:
            controls.append(Control("redo", "redo", partial(self._apply, draft.redo)))
        controls += [
            Control("rename", "rename", self._ask_name),
            Control("limit", "limit", self._ask_limit),
            *self.other_controls(),
        ]
        if draft.report.verdict.problems or draft.report.changes:
            controls.append(Control("problems", "problems", self._show_findings))
        return self.with_help(controls, draft.gang.game)

    def edit(self, gang: AnyGang) -> None:
        self._apply(partial(self.draft.edit, gang))

    def refresh_cards(self) -> None:
        self._apply(self.draft.recheck)

    def _apply(self, change: Callable[[], None]) -> None:
        draft = self.draft
        change()
        self.faces = faces_of(draft.gang, draft.cards)
        self.activate(self.side)
        if draft.conflict:
            self.app.push_screen(Dialog("This gang was open twice", [draft.conflict]))
            draft.conflict = ""

    def close(self) -> None:
        if self.draft.unsaved:
            self._apply(self.draft.save)
        if not self.draft.unsaved:
            self._leave()
            return
        choices = [("Stay, to export it or to try again", lambda: None), ("Leave it unsaved", self._leave)]
        self.app.push_screen(Choice("This gang is not saved", choices, [self.draft.unsaved]))

    def on_paste(self, event: events.Paste) -> None:
        """A pasted list is another gang, which the screen beneath takes in."""
        event.stop()
        if "\n" in event.text.strip().replace("\r", "\n"):
            self.app.act(self.close, self)
            if self not in self.app.screen_stack:
                self.app.screen.post_message(events.Paste(event.text))

    def _leave(self) -> None:
        super().close()
        self._on_closed(self.draft.kept)

    def _fill(self) -> None:
        full = fill(self.draft.gang, self.draft.cards, self.rng)
        if full == self.draft.gang:
            raise BadRequest("Nothing more fits in this list.")
        self.edit(full)

    def _ask_name(self) -> None:
        gang = self.draft.gang
        self.app.push_screen(AskText("Name the gang", lambda name: self.edit(renamed(gang, name)), gang.name))

    def _ask_limit(self) -> None:
        def take(text: str) -> None:
            self.edit(replace(self.draft.gang, points=int(POINTS.read(text))))

        self.app.push_screen(AskText("The points limit", take, str(self.draft.gang.points)))

    def _draw_roster_head(self, width: int, height: int) -> list[Line]:
        report = self.draft.report
        name = spread([Span(report.name, "bold", self._ask_name)], [drawing.state(report)], width - 2)
        points = styled(drawing.points_bar(report, self.look.marks, width - 2), tap=self._ask_limit)
        return drawing.inset([name, points])

    def _draw_caption(self, width: int, height: int) -> list[Line]:
        if (row := self.side.row) is None:
            return []
        # The catalogue's own row shows a card's stats, which leaves room here for what its traits do.
        face = row.face._replace(stats=()) if self.side is self.offers and row.face.traits else row.face
        return drawing.inset(drawing.caption(face, width - 2, height))

    def _draw_cards(self, width: int, height: int) -> list[Line]:
        marks, row = self.look.marks, self.side.row
        lines: list[Line] = drawing.card(row.face, marks, lit=True, height=9) if row else [""] * 11
        if self.faces:
            lines += [[Span(" In the list", "dim")]]
            lines += drawing.card_grid(self.faces, marks, width, height - len(lines))
        return lines

    def _draw_findings(self, width: int, height: int) -> list[Line]:
        draft, key = self.draft, self.app.keymap.label
        lines: list[Line] = [[Span(f"! Not saved: {draft.unsaved}", "bad")]] if draft.unsaved else []
        lines = [*paragraphs(lines, width - 2, 2), *drawing.findings(draft.report, width - 2)]
        if not lines:
            steps = {"fill": "fill the points left", "test": "test it by bots", "play": "play it"}
            controls = [control for control in self.controls() if control.action in steps]
            offers = (
                styled([Span(key(c.action), "accent"), f" {steps[c.action]}"], "dim", c) for c in controls
            )
            lines = [joined([[Span("This list is legal.", "good")], *offers], "  ")]
        if len(lines) > height:
            more = f"  and {len(lines) - height + 1} more lines: {key('problems')} shows them all"
            lines[height - 1 :] = [[Span(more, "accent", self._show_findings)]]
        return drawing.inset(lines)

    def _show_findings(self) -> None:
        self.app.push_screen(Reader("Problems and changes", partial(drawing.findings, self.draft.report)))
