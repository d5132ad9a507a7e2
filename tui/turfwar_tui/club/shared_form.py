"""The menu rows that show and change the plan of a table for several people."""

from turfwar_rules.host.plan import OPENER, SharedPlan
from turfwar_rules.table.record import HUMAN
from turfwar_tui.drawing.lines import spans
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.table_form import TableForm, shown
from turfwar_tui.widgets.menu import Item


class SharedForm(TableForm):
    plan: SharedPlan

    def __init__(self, profile: Profile, plan: SharedPlan | None = None) -> None:
        super().__init__(profile, plan or SharedPlan(profile.library, profile.name))

    def option_items(self) -> list[Item]:
        entry = (
            "The lobby lists this table, and anyone here can sit down or watch."
            if self.plan.public
            else "Only those who are given this table's code can sit down or watch."
        )
        hints = "Whether the players may ask a bot what it would do."
        terms = [
            Item(
                "Entry",
                step=self._step_public,
                value="public" if self.plan.public else "by code",
                about=entry,
            ),
            Item("Hints", step=self._step_hints, value=shown(self.plan.hints), about=hints),
        ]
        if edited := self.plan.edited_cards:
            whose = f"{self.plan.opener}'s" if self.plan.uses_own_cards else "built in"
            about = f"{self.plan.opener} has changed or added these cards: {', '.join(edited)}."
            terms.append(Item("Cards", step=self._step_cards, value=whose, about=about))
        items = super().option_items()
        return [*items[:2], *terms, *items[2:]]

    def seat_items(self, seat: int) -> list[Item]:
        sitter, *gang = super().seat_items(seat)
        if seat == OPENER:
            return [fixed(sitter._replace(value=self.plan.opener, about="Your seat.")), *gang]
        if self.plan.kinds[seat] == HUMAN:
            return [
                sitter._replace(value="open", about="For another person, who brings a gang of their own.")
            ]
        return [sitter, *gang]

    def _step_cards(self, by: int) -> None:
        self.plan.use_own_cards(not self.plan.uses_own_cards)

    def _step_public(self, by: int) -> None:
        self.plan.public = not self.plan.public

    def _step_hints(self, by: int) -> None:
        self.plan.hints = not self.plan.hints


def fixed(item: Item) -> Item:
    """A row that can be looked at but not changed."""
    return Item(item.label, lambda: None, None, ["  ", *spans(item.value)], item.about)
