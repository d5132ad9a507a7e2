"""What can be done with a whole gang, both from the list of gangs and from its editor."""

import random
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.bots.trial import matchup
from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest, Refusal
from turfwar_rules.core.text import MAX_NAME
from turfwar_rules.host.plan import TablePlan
from turfwar_themes import stylesheet
from turfwar_tui.builder.export import ExportScreen
from turfwar_tui.builder.trial import TrialScreen
from turfwar_tui.commands.gangs import Report
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.player.keymap import ACTIONS, Control
from turfwar_tui.screens.dialogs import Choice, Option
from turfwar_tui.screens.new_game import NewGame
from turfwar_tui.screens.page import Page
from turfwar_tui.screens.table_form import TableForm


def checked_name(name: str) -> str:
    if not 0 < len(name) <= MAX_NAME:
        raise BadRequest(f"A name has 1 to {MAX_NAME} characters.")
    return name


def renamed(gang: AnyGang, name: str) -> AnyGang:
    return replace(gang, name=checked_name(name))


class GangPage(Page):
    STAYS_UNDER_GAMES = True
    DEFAULT_CSS = stylesheet("builder")
    HORIZONTAL_BREAKPOINTS = [(0, "-narrow"), (120, "-wide")]  # noqa: RUF012

    @property
    def library(self) -> Library:
        return self.app.profile.library

    def uses(self, report: Report) -> list[Control]:
        return [
            Control("test", "test", partial(self._if_legal, report, self._test)),
            Control("play", "play", partial(self._if_legal, report, self._play)),
            Control("export", "export", partial(self._export, report.gang)),
        ]

    def with_help(self, controls: Sequence[Control], game: str) -> list[Control]:
        """These controls and the way out. The key bar may not hold them all, so help is a menu of them."""
        offered = [each for each in controls if each.label and each.action not in ("confirm", "right")]
        return [*controls, Control("help", "more", partial(self._menu, offered, game)), *Page.controls(self)]

    def _menu(self, controls: Sequence[Control], game: str) -> None:
        def row(control: Control) -> Line:
            key = self.app.keymap.label(control.action)
            return [Span(f"{key:<3} ", "bold accent"), ACTIONS[control.action].title]

        def rules() -> None:
            from turfwar_tui.screens.help import Help

            self.app.push_screen(Help(game, "gang"))

        choices: list[Option] = [(row(control), control.run) for control in controls]
        choices.append(("    The rules for gangs", rules))
        self.app.push_screen(Choice("What you can do here", choices))

    def _if_legal(self, report: Report, use: Callable[[AnyGang], None]) -> None:
        if problems := report.verdict.problems:
            messages = "\n".join(problem.message for problem in problems)
            raise Refusal(problems[0].rule, f"{report.name} is not legal yet.\n{messages}")
        use(report.gang)

    def _export(self, gang: AnyGang) -> None:
        self.app.push_screen(ExportScreen(gang, self.library.cards))

    def _test(self, gang: AnyGang) -> None:
        self.app.push_screen(TrialScreen(gang, self.library.kit(catalog.load(gang.game))))

    def _play(self, gang: AnyGang) -> None:
        """Offers a table with this gang seated, against a ready one drawn at random."""
        plan = TablePlan(self.app.profile.library, gang.game)
        rival = random.choice([ready for ready in plan.kit.gangs if ready != gang])
        series = matchup(gang, rival, plan.kit)
        plan.gangs[:2], plan.street = (gang, rival), series.street
        plan.options |= series.options
        screen = NewGame(TableForm(self.app.profile, plan))
        # Not on the first row, where a step would change the game and unseat the gang.
        rows = enumerate(screen.menu.items())
        screen.menu.index = next((index for index, item in rows if item.label == "Mission"), 0)
        self.app.push_screen(screen)
