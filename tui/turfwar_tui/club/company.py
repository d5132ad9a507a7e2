"""Who is at a table or in the lobby, and what can be done about them."""

from functools import partial

from turfwar_rules.host.live_table import LiveTable
from turfwar_rules.storage.moderation import EVERYONE, Sanction
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.list_page import About, ListPage, remark
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.widgets.menu import Item

_VERBS: dict[Sanction, tuple[str, str]] = {
    "silenced": ("Silence at this table", "Allow to talk again"),
    "removed": ("Remove from this table", "Allow to watch again"),
}
"""To impose each, and to lift it."""


def mute_option(app: ClubApp, owner: str) -> Option:
    muted = owner in app.lobby.moderation.ignored_by(app.visitor.person.owner)
    label = "Unmute" if muted else "Mute, for you alone"
    return label, partial(app.lobby.moderation.mute, app.visitor, owner, muted=not muted)


class CompanyPage(ListPage):
    """It also lists those who have spoken and gone, and those who are kept away."""

    def __init__(self) -> None:
        super().__init__("Who is here")
        self._moderation, self._place = self.lobby.moderation, self.visitor.place
        self._live = self._place if isinstance(self._place, LiveTable) else None

    def heading(self) -> tuple[Line, Line]:
        live = self._live
        table = f"Table {live.terms.code}, game {live.id}" if live and live.terms.code else ""
        return super().heading()[0], table

    @property
    def _in_charge(self) -> bool:
        return bool(self._live and self._live.terms.code and self._live.seats_of(self.visitor))

    def list_rows(self) -> list[Item]:
        live, company = self._live, self._place or self.lobby
        sanctions = self._moderation.sanctions(live) if live else set()
        players = set(live.people.values()) if live else set()
        here = {visitor.person.owner for visitor in company.present}
        known = here | players | {said.owner for said in company.chat.remarks}
        known |= {owner for owner, _ in sanctions if self._in_charge}
        names = {owner: name for owner in known - {self.owner} if (name := self.lobby.store.name_of(owner))}
        muted = self._moderation.ignored_by(self.owner)

        def row(owner: str, name: str, *facts: Span) -> Item:
            imposed = [kind for kind in _VERBS if (owner, kind) in sanctions]
            marks = [Span(word, "warn") for word in (*(["muted"] if owner in muted else []), *imposed)]
            options = [] if owner == EVERYONE else [mute_option(self.app, owner)]
            if live and self._in_charge and owner not in players:
                options += [self._sanction_option(live, owner, kind, kind in imposed) for kind in _VERBS]
            value = joined(([each] for each in (*facts, *marks)), "  ")
            return Item(
                name,
                lambda: self.app.push_screen(Choice(name, options)),
                value=value,
                about=self._about(owner),
            )

        def doing(owner: str) -> Span:
            if owner not in here:
                return Span("away" if owner in players else "gone", "dim")
            return Span("playing" if owner in players else "watching" if live else "here", "good")

        order = sorted(names, key=lambda owner: (owner not in players, names[owner].casefold(), owner))
        rows = [row(owner, names[owner], doing(owner)) for owner in order]
        rows = rows or [remark("Nobody else.")]
        return [*rows, Item(""), row(EVERYONE, "All spectators")] if self._in_charge else rows

    def _sanction_option(self, live: LiveTable, owner: str, kind: Sanction, imposed: bool) -> Option:
        impose, lift = _VERBS[kind]
        change = partial(self._moderation.sanction, self.visitor, live, owner, kind, imposed=not imposed)
        return lift if imposed else impose, change

    def _about(self, owner: str) -> About:
        if owner != EVERYONE:
            return About(
                owner, "choose", "Muting hides what somebody says from you alone. They are not told."
            )
        public = self._live and self._live.terms.public
        entry = "Anyone can watch from the lobby" if public else "It takes the table's code to watch"
        return About(owner, "choose", f"{entry}. What you choose here holds for those who come later too.")
