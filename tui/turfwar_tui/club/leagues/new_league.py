"""Opening a league: its format and deadlines, and the table at which every fixture is played."""

from turfwar_rules.core.text import counted
from turfwar_rules.host import wording
from turfwar_rules.host.leagues import words
from turfwar_rules.host.leagues.club import LONGEST_NAME
from turfwar_rules.host.leagues.draw import rounds_needed
from turfwar_rules.host.shared_plan import OPENER
from turfwar_rules.storage.league_log import Format
from turfwar_rules.storage.terms import DAY, HOUR, MINUTE, days_a_move
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.leagues.league import open_league
from turfwar_tui.club.shared_form import TIMINGS, SharedForm
from turfwar_tui.drawing.lines import Line, Span, plain
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.dialogs import AskText
from turfwar_tui.screens.new_game import NewGame
from turfwar_tui.widgets.menu import Item, stepped

_PLACES = (2, 3, 4, 5, 6, 8, 10, 12, 16, 24, 32, 64)
_ROUNDS = {
    "live": (15 * MINUTE, HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY),
    "slow": (7 * DAY, 14 * DAY, 28 * DAY, 56 * DAY),
}
_SETTLED = ("Players", "Entry", "if it ends", "Hints", "Cards", "defender")
"""The rows of a table's form that are the same in every league."""


class LeagueForm(SharedForm):
    def __init__(self, profile: Profile, most_places: int) -> None:
        super().__init__(profile)
        self.plan.timing = days_a_move(1)
        self.plan.rate(True)
        self._places_on_offer = [places for places in _PLACES if places < most_places] + [most_places]
        self.format: Format = "round-robin"
        self.places = min(8, most_places)
        self.round_seconds = 28 * DAY

    def items(self) -> list[Item]:
        game, time, *options = (
            each for each in self.option_items() if plain(each.label).strip() not in _SETTLED
        )
        rounds = rounds_needed(self.format, self.places)
        places = (
            f"It starts when it is full, or sooner if you say. If full, it has {counted(rounds, 'round')}."
        )
        deadline = f"A round ends sooner if all its games do. {words.deadline_rule(self.plan.timing)}"
        gangs = [each._replace(label="Your gang") for each in self.seat_items(OPENER)[1:]]
        return [
            game,
            Item(
                "Format",
                step=self._step_format,
                value=words.FORMATS[self.format],
                about=words.SCORING[self.format],
            ),
            Item("Places", step=self._step_places, value=str(self.places), about=places),
            time,
            Item(
                "A round has", step=self._step_round, value=wording.span(self.round_seconds), about=deadline
            ),
            *options,
            *gangs,
        ]

    def _step_format(self, by: int) -> None:
        self.format = stepped([*words.FORMATS], self.format, by)

    def _step_places(self, by: int) -> None:
        self.places = stepped(self._places_on_offer, self.places, by)

    def _step_round(self, by: int) -> None:
        self.round_seconds = stepped(_ROUNDS[self.plan.timing.pace], self.round_seconds, by)

    def _step_timing(self, by: int) -> None:
        """Never untimed, or one game could hold up the league for ever."""
        self.plan.timing = stepped(TIMINGS[1:], self.plan.timing, by)
        on_offer = _ROUNDS[self.plan.timing.pace]
        self.round_seconds = min(on_offer, key=lambda seconds: abs(seconds - self.round_seconds))


class NewLeague(NewGame):
    app: ClubApp  # type: ignore[assignment]
    form: LeagueForm

    def __init__(self) -> None:
        super().__init__(LeagueForm(self.app.profile, self.app.lobby.limits.league_places))

    def heading(self) -> tuple[Line, Line]:
        return [Span("New league", "bold accent")], ""

    def controls(self) -> list[Control]:
        return [Control("confirm", "name it and open it", self.start), *super().controls()]

    def start(self) -> None:
        self.app.push_screen(AskText("The league's name", self._open, limit=LONGEST_NAME))

    def _open(self, name: str) -> None:
        app, form = self.app, self.form
        owner = app.visitor.person.owner
        number = app.lobby.leagues.open(owner, name, form.format, form.places, form.round_seconds, form.plan)
        self.close()
        open_league(app, number)

    def _items(self) -> list[Item]:
        about = "You take the first place, and any member can take another."
        return [
            *self.form.items(),
            Item(""),
            Item([Span("Open the league", "bold good")], self.start, about=about),
        ]
