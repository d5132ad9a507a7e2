"""The menu rows that show and change the plan of a table for several people."""

from msgspec.structs import replace

from turfwar_rules.host import wording
from turfwar_rules.host.shared_plan import OPENER, RATED_OPTIONS, SharedPlan
from turfwar_rules.storage.terms import UNTIMED, days_a_move, live_clock
from turfwar_rules.table.record import HUMAN
from turfwar_tui.drawing.lines import spans
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.table_form import TableForm, shown
from turfwar_tui.widgets.menu import Item, stepped

TIMINGS = (
    UNTIMED,
    *(live_clock(minutes, increment) for minutes, increment in ((5, 3), (10, 5), (20, 10), (40, 15))),
    *map(days_a_move, (1, 3, 7)),
)

_PACES = {
    "untimed": "No clock. Play together, or a move at a time whenever you connect.",
    "live": "Each player has this long for the game, and every decision adds the seconds. "
    "The clock starts when all are at the table.",
    "slow": "Each player has this long for every decision, and need not be here when the others are. "
    "No bot ever stands in.",
}
_RATED = (
    "A rated game counts towards the ratings. It is between people and on a clock, with no hints, undo, "
    "stand-ins or private cards. Streetwar is played with its head start."
)


class SharedForm(TableForm):
    plan: SharedPlan

    def __init__(self, profile: Profile, plan: SharedPlan | None = None) -> None:
        super().__init__(profile, plan or SharedPlan(profile.library, profile.name))

    def option_items(self) -> list[Item]:
        plan = self.plan
        settled = [option.label for option in plan.game.options if option.key in RATED_OPTIONS]
        game, seats, *options = super().option_items()
        options = [self._unless_rated(item) if item.label in settled else item for item in options]
        return [game, seats, *self._terms_items(), *options]

    def _terms_items(self) -> list[Item]:
        plan = self.plan
        entry = (
            "Anyone here can take a free seat, watch the game, and replay it afterwards."
            if plan.public
            else "Only those who are challenged or given this table's code can sit down or watch."
        )
        time = f"{_PACES[plan.timing.pace]} {'' if plan.timing == UNTIMED else wording.timeout(plan.timing)}"
        items = [
            Item("Entry", step=self._step_public, value="public" if plan.public else "by code", about=entry),
            Item("Time", step=self._step_timing, value=wording.pace(plan.timing), about=time),
        ]
        if plan.timing.pace == "live":
            result = "you lose" if plan.timing.timeout == "lose" else "a bot plays on"
            row = Item(
                "  if it ends", step=self._step_timeout, value=result, about=wording.timeout(plan.timing)
            )
            items.append(self._unless_rated(row))
        hints = "Whether the players may ask a bot what it would do."
        items += [
            Item("Rated", step=self._step_rated, value="yes" if plan.rated else "no", about=_RATED),
            self._unless_rated(Item("Hints", step=self._step_hints, value=shown(plan.hints), about=hints)),
        ]
        if edited := plan.edited_cards:
            whose = f"{plan.opener}'s" if plan.uses_own_cards else "built in"
            about = f"{plan.opener} has changed or added these cards: {', '.join(edited)}."
            items.append(self._unless_rated(Item("Cards", step=self._step_cards, value=whose, about=about)))
        return items

    def _unless_rated(self, item: Item) -> Item:
        return fixed(item._replace(about=_RATED)) if self.plan.rated else item

    def seat_items(self, seat: int) -> list[Item]:
        sitter, *gang = super().seat_items(seat)
        if seat == OPENER:
            return [fixed(sitter._replace(value=self.plan.opener, about="Your seat.")), *gang]
        if person := self.plan.invited.get(seat):
            return [fixed(sitter._replace(value=person.name, about="They choose a gang when they accept."))]
        if self.plan.kinds[seat] == HUMAN:
            return [
                sitter._replace(value="open", about="For another person, who brings a gang of their own.")
            ]
        return [sitter, *gang]

    def _step_timing(self, by: int) -> None:
        plan = self.plan
        on_offer = TIMINGS[1:] if plan.rated else TIMINGS
        timing = stepped(on_offer, replace(plan.timing, timeout="lose"), by)
        plan.timing = replace(timing, timeout=plan.timing.timeout) if timing.pace == "live" else timing

    def _step_timeout(self, by: int) -> None:
        timing = self.plan.timing
        self.plan.timing = replace(timing, timeout=stepped(("lose", "stand-in"), timing.timeout, by))

    def _step_rated(self, by: int) -> None:
        self.plan.rate(not self.plan.rated)

    def _step_cards(self, by: int) -> None:
        self.plan.use_own_cards(not self.plan.uses_own_cards)

    def _step_public(self, by: int) -> None:
        self.plan.public = not self.plan.public

    def _step_hints(self, by: int) -> None:
        self.plan.hints = not self.plan.hints


def fixed(item: Item) -> Item:
    """A row that can be looked at but not changed."""
    return Item(item.label, lambda: None, None, ["  ", *spans(item.value)], item.about)
