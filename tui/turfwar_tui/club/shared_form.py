"""The choices that make a table for several people."""

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.table.record import HUMAN
from turfwar_tui.drawing.lines import spans
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.table_form import TableForm, shown
from turfwar_tui.widgets.menu import Item

HOST = 0
"""The seat of whoever opens a table."""


class SharedForm(TableForm):
    """Here a human seat is one for somebody else to take, and they bring its gang."""

    def __init__(self, profile: Profile) -> None:
        super().__init__(profile)
        self.kinds = [HUMAN, HUMAN]
        self.public = True
        self.hints = False

    def choose_game(self, game: str) -> None:
        """A host can edit their own cards, so those are used only if the table says so."""
        super().choose_game(game)
        self._own_kit, self.kit = self.kit, self.game.kit()

    def option_items(self) -> list[Item]:
        entry = (
            "The lobby lists this table, and anyone here can sit down or watch."
            if self.public
            else "Only those who are given this table's code can sit down or watch."
        )
        hints = "Whether the players may ask a bot what it would do."
        terms = [
            Item("Entry", step=self._step_public, value="public" if self.public else "by code", about=entry),
            Item("Hints", step=self._step_hints, value=shown(self.hints), about=hints),
        ]
        if edited := [card.name for card in self._own_kit.cards if card not in self.game.kit().cards]:
            whose = f"{self.profile.name}'s" if self.kit is self._own_kit else "built in"
            about = f"{self.profile.name} has changed or added these cards: {', '.join(edited)}."
            terms.append(Item("Cards", step=self._step_cards, value=whose, about=about))
        items = super().option_items()
        return [*items[:2], *terms, *items[2:]]

    def seat_items(self, seat: int) -> list[Item]:
        sitter, *gang = super().seat_items(seat)
        if seat == HOST:
            return [fixed(sitter._replace(value=self.profile.name, about="Your seat.")), *gang]
        if self.kinds[seat] == HUMAN:
            return [
                sitter._replace(value="open", about="For another person, who brings a gang of their own.")
            ]
        return [sitter, *gang]

    def check_gangs(self, seat: int) -> None:
        """Raises BadRequest unless a seat's gang is legal here. The host answers for the bots' too."""
        if not self.game.skirmish:
            return
        bots = [other for other, kind in enumerate(self.kinds) if kind != HUMAN]
        for gang in (self.fielded(self.gangs[each]) for each in (seat, *bots * (seat == HOST))):
            if problems := self.game.skirmish.check_gang(
                gang, self.kit, int(self.options["points"])
            ).problems:
                raise BadRequest(
                    "\n".join([f"{gang.name} cannot play at this table.", *(p.message for p in problems)])
                )

    def _step_cards(self, by: int) -> None:
        self.kit = self.game.kit() if self.kit is self._own_kit else self._own_kit

    def _step_public(self, by: int) -> None:
        self.public = not self.public

    def _step_hints(self, by: int) -> None:
        self.hints = not self.hints


def fixed(item: Item) -> Item:
    """A row that can be looked at but not changed."""
    return Item(item.label, lambda: None, None, ["  ", *spans(item.value)], item.about)
