"""Who is at a table or in the lobby, and what can be done about them."""

from collections.abc import Iterable
from functools import partial

from textual.widget import Widget

from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.storage.moderation import EVERYONE, Sanction
from turfwar_themes import stylesheet
from turfwar_tui.club.app import ClubApp
from turfwar_tui.drawing.lines import Line, Span, joined, paragraphs
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.screens.page import Page
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_VERBS: dict[Sanction, tuple[str, str]] = {
    "silenced": ("Silence at this table", "Allow to talk again"),
    "removed": ("Remove from this table", "Allow to watch again"),
}
"""To impose each, and to lift it."""


def mute_option(app: ClubApp, owner: str) -> Option:
    muted = owner in app.lobby.moderation.ignored_by(app.visitor.person.owner)
    label = "Unmute" if muted else "Mute, for you alone"
    return label, partial(app.lobby.moderation.mute, app.visitor, owner, muted=not muted)


class CompanyPage(Page):
    """It also lists those who have spoken and gone, and those who are kept away."""

    DEFAULT_CSS = stylesheet("list_page")
    app: ClubApp

    def __init__(self) -> None:
        super().__init__()
        self._visitor, self._moderation = self.app.visitor, self.app.lobby.moderation
        self._place = self._visitor.place
        self._live = self._place if isinstance(self._place, LiveTable) else None
        self._rows = self._list_rows()
        self.menu = Menu(lambda: self._rows, id="list")

    def catch_up(self) -> None:
        before, self._rows = self.menu.current, self._list_rows()
        owners = [row.about for row in self._rows]
        if before and before.about in owners:
            self.menu.index = owners.index(before.about)
        self.redraw()

    def on_screen_resume(self) -> None:
        self.catch_up()

    def widgets(self) -> Iterable[Widget]:
        yield self.menu
        yield Panel(self._draw_about, id="prompt", ground="panel/accent/14")

    def heading(self) -> tuple[Line, Line]:
        code = self._live.terms.code if self._live else ""
        return [Span("Who is here", "bold accent")], f"Table {code}" if code else ""

    def controls(self) -> list[Control]:
        return [*self.menu.controls(), *super().controls()]

    @property
    def _in_charge(self) -> bool:
        return bool(self._live and self._live.terms.code and self._live.seats_of(self._visitor))

    def _list_rows(self) -> list[Item]:
        live, company = self._live, self._place or self.app.lobby
        sanctions = self._moderation.sanctions(live) if live else set()
        players = set(live.people.values()) if live else set()
        here = {visitor.person.owner for visitor in company.present}
        known = here | players | {remark.owner for remark in company.chat.remarks}
        known |= {owner for owner, _ in sanctions if self._in_charge}
        names = {
            owner: name
            for owner in known - {self._visitor.person.owner}
            if (name := self.app.lobby.store.name_of(owner))
        }
        muted = self._moderation.ignored_by(self._visitor.person.owner)

        def row(owner: str, name: str, *facts: Span) -> Item:
            imposed = [kind for kind in _VERBS if (owner, kind) in sanctions]
            marks = [Span(word, "warn") for word in (*(["muted"] if owner in muted else []), *imposed)]
            options = [] if owner == EVERYONE else [mute_option(self.app, owner)]
            if live and self._in_charge and owner not in players:
                options += [self._sanction_option(live, owner, kind, kind in imposed) for kind in _VERBS]
            value = joined(([each] for each in (*facts, *marks)), "  ")
            return Item(name, lambda: self.app.push_screen(Choice(name, options)), value=value, about=owner)

        def doing(owner: str) -> Span:
            if owner not in here:
                return Span("away" if owner in players else "gone", "dim")
            return Span("playing" if owner in players else "watching" if live else "here", "good")

        order = sorted(names, key=lambda owner: (owner not in players, names[owner].casefold(), owner))
        rows = [row(owner, names[owner], doing(owner)) for owner in order]
        rows = rows or [Item([Span("Nobody else.", "dim")])]
        return [*rows, Item(""), row(EVERYONE, "All spectators")] if self._in_charge else rows

    def _sanction_option(self, live: LiveTable, owner: str, kind: Sanction, imposed: bool) -> Option:
        impose, lift = _VERBS[kind]
        change = partial(self._moderation.sanction, self._visitor, live, owner, kind, imposed=not imposed)
        return lift if imposed else impose, change

    def _draw_about(self, width: int, height: int) -> list[Line]:
        lines = ["Muting hides what somebody says from you, everywhere. They are not told."]
        if (live := self._live) and live.terms.code:
            entry = "Anyone can watch from the lobby" if live.terms.public else "It takes the code to watch"
            lines.append(f"{entry}. This is game number {live.id}.")
        return [[" ", *row] for row in paragraphs(lines, width - 2)]
