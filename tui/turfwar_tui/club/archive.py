"""The finished public games, to replay or fetch."""

from functools import partial

from turfwar_rules.host import wording
from turfwar_rules.host.game_news import who_won
from turfwar_rules.host.places import Person
from turfwar_rules.storage.results import Result
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.list_page import About, ListPage, game_name, remark
from turfwar_tui.commands.accounts import day
from turfwar_tui.drawing.lines import Line, Span, fit
from turfwar_tui.player.keymap import Control
from turfwar_tui.screens.history import tell_how_to_fetch
from turfwar_tui.widgets.menu import Item


def replay(app: ClubApp, game: int) -> None:
    app.replay(app.lobby.archive.record(game, app.visitor.person.owner))


class ArchivePage(ListPage):
    def __init__(self, member: Person | None = None) -> None:
        """Everyone's, unless a member is given."""
        super().__init__(f"{member.name}'s finished games" if member else "Finished games")
        self._whose = member.owner if member else None

    def on_resize(self) -> None:
        self.catch_up()

    def page_controls(self) -> list[Control]:
        row = self.menu.current
        if row is None or not isinstance(row.about.key, int):
            return []
        return [Control("export_record", "fetch", partial(tell_how_to_fetch, self.app, row.about.key))]

    def list_rows(self) -> list[Item]:
        results = self.lobby.archive.public(self.wanted + 1, owner=self._whose)
        rows = [*map(self._row, results[: self.wanted]), *self.more(len(results))]
        return rows or [remark("None yet. Each public game is kept here when it ends.")]

    def _row(self, result: Result) -> Item:
        game, outcome = result.game, result.outcome
        sides = " v ".join(player.name for player in game.players)
        score = "-".join(map(str, sorted(outcome.scores, reverse=True)))
        label: Line = [
            Span(f"{day(game.updated, '')[5:]}  ", "dim"),
            *fit([game_name(game.game)], 11),
            *fit(sides, min(36, self.app.size.width // 3)),
            f" {who_won(game, outcome)}",
            Span("" if game.conceded else f" {score}", "dim"),
        ]
        changes = self.lobby.ratings.changes(game.id) if result.terms.rated else {}
        rated = ", ".join(f"{game.players[seat].name} {change}" for seat, change in changes.items())
        about = f"Game {game.id}: {wording.summary(result.terms)}. {rated or sides}."
        return Item(label, partial(replay, self.app, game.id), about=About(game.id, "replay", about))
