"""Making a table: to wait at, to leave as a standing offer, or to send as a challenge."""

from functools import partial

from turfwar_rules.core.text import counted
from turfwar_rules.host.places import Person
from turfwar_rules.host.shared_plan import USUAL_CLOCK
from turfwar_rules.storage.terms import days_a_move
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.shared_form import SharedForm
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.screens.new_game import NewGame
from turfwar_tui.screens.table_form import quick_fight
from turfwar_tui.widgets.menu import Item

BOT_MEANWHILE = "Play a bot while you wait"


def open_a_table(app: ClubApp) -> None:
    app.push_screen(NewTable(SharedForm(app.profile)))


def leave_an_offer(app: ClubApp) -> None:
    form = SharedForm(app.profile)
    form.plan.timing = days_a_move(3)
    app.push_screen(NewOffer(form, "New offer", "Leave the offer"))


def challenge(app: ClubApp, person: Person) -> None:
    """The clock starts out as one that suits where they are."""
    form = SharedForm(app.profile)
    here = person.owner in app.lobby.directory.here()
    form.plan.invited[1], form.plan.timing = person, USUAL_CLOCK if here else days_a_move(3)
    app.push_screen(NewOffer(form, f"Challenge {person.name}", "Send the challenge"))


def play_a_bot(app: ClubApp, game: str) -> None:
    app.play(quick_fight(app.profile, game))


class NewTable(NewGame):
    app: ClubApp  # type: ignore[assignment]
    form: SharedForm

    def __init__(self, form: SharedForm, title: str = "New table", verb: str = "Open the table") -> None:
        super().__init__(form)
        self._caption, self._verb = title, verb

    def heading(self) -> tuple[Line, Line]:
        return [Span(self._caption, "bold accent")], ""

    def controls(self) -> list[Control]:
        return [Control("confirm", self._verb.casefold(), self.start), *super().controls()]

    def start(self) -> None:
        self.app.lobby.offers.open(self.app.visitor, self.form.plan)

    def _items(self) -> list[Item]:
        about = "The game starts when every seat is filled and everyone has agreed."
        return [*self.form.items(), Item(""), Item([Span(self._verb, "bold good")], self.start, about=about)]


class NewOffer(NewTable):
    """Its opener agrees by sending it, and does not sit down."""

    def start(self) -> None:
        app, plan = self.app, self.form.plan
        challenged = " and ".join(person.name for person in plan.invited.values())
        code = app.lobby.offers.post(app.visitor.person, plan)
        app.leave_game()
        days = counted(app.lobby.limits.offer_days, "day")
        body = [f"It stands for {days}, under the code {code}, and you will be told when the game starts."]
        choices: list[Option] = [
            ("Back to the lobby", lambda: None),
            (BOT_MEANWHILE, partial(play_a_bot, app, plan.game.id)),
        ]
        app.push_screen(
            Choice(f"You have challenged {challenged}" if challenged else "Your offer is up", choices, body)
        )
