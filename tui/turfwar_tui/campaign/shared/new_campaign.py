"""Opening a campaign for other members to join."""

from typing import Literal

from msgspec.structs import replace

from turfwar_rules.campaign.state import Scene
from turfwar_rules.host import wording
from turfwar_rules.storage.shared_seasons import SeasonPlan
from turfwar_rules.storage.terms import DAY, MINUTE, days_a_move, live_clock
from turfwar_tui.campaign.new_campaign import NewCampaign
from turfwar_tui.campaign.shared.server import server_of
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.widgets.menu import Item, stepped

_DEADLINES = (5 * MINUTE, 15 * MINUTE, DAY, 3 * DAY)
_CLOCKS = tuple(
    replace(timing, timeout="stand-in") for timing in (live_clock(15, 10), days_a_move(1), days_a_move(3))
)


class NewSharedCampaign(NewCampaign):
    VERB = "open it"
    ABOUT_STARTING = "You can then invite members. It starts when it is full, or when you say."

    _deadline, _clock = DAY, _CLOCKS[0]
    _public = True

    def heading(self) -> tuple[Line, Line]:
        return [Span("New shared campaign", "bold accent"), "  One city for the club"], ""

    def start(self) -> None:
        game: Literal["wild", "mean"] = "wild" if self._game == "wild" else "mean"
        plan = SeasonPlan(
            game, self._seed, self._nights, self._gangs, self._level, self._deadline, self._clock
        )
        server_of(self.app).lobby.seasons.open(
            self.app.profile.owner, plan, self._lists[0], public=self._public
        )
        self.close()

    def _about_length(self) -> str:
        return "A night ends as soon as everyone has played, or their time is up."

    def _company(self) -> list[Item]:
        to_order = "For each order and crew. A missed order is Lie low, and a bot plays a missed fight."
        to_fight = (
            "A live fight is played at one sitting: its players must meet at the table by the deadline."
            if self._clock.pace == "live"
            else "Each fight goes on over days. A bot finishes it for whoever misses a move."
        )
        entry, who = (
            ("anyone", "Any member can take a seat that you have not kept for somebody.")
            if self._public
            else ("by invitation", "Only those whom you invite can join. Anyone can watch its fights.")
        )
        return [
            Item("Entry", step=self._step_entry, value=entry, about=who),
            Item("Deadline", step=self._step_deadline, value=wording.span(self._deadline), about=to_order),
            Item("Fights", step=self._step_clock, value=wording.pace(self._clock), about=to_fight),
        ]

    def _step_entry(self, by: int) -> None:
        self._public = not self._public

    def _step_deadline(self, by: int) -> None:
        self._deadline = stepped(_DEADLINES, self._deadline, by)

    def _step_clock(self, by: int) -> None:
        self._clock = stepped(_CLOCKS, self._clock, by)

    def _bosses(self, scene: Scene, width: int, *, is_tall: bool) -> list[Line]:
        return [*paragraphs([[Span("Rivals take the seats that no member does.", "dim")]], width)]
