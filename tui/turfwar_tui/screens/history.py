"""Every game that a player has had, and their record by game, gang and opponent."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Outcome
from turfwar_rules.core.text import counted
from turfwar_rules.storage.games import SavedGame
from turfwar_rules.table.record import HUMAN, Record
from turfwar_tui.drawing.lines import Line, Span, bar, fit, percent
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.records import export_record
from turfwar_tui.screens.page import Page
from turfwar_tui.screens.reader import Reader
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_TONES = {"won": "good", "shared": "warn", "lost": "bad"}


def own_seat(game: SavedGame, owner: str) -> int | None:
    """None unless exactly one human seat is theirs: a game at one keyboard is nobody's win or loss."""
    seats = [
        seat
        for seat, player in enumerate(game.players)
        if player.kind == HUMAN and game.owners[seat] == owner
    ]
    return seats[0] if len(seats) == 1 else None


def result(game: SavedGame, seat: int | None) -> str:
    if not isinstance(game.pending, Outcome):
        return "unfinished"
    if seat is None:
        return "finished"
    winners = game.pending.winners
    return "lost" if seat not in winners else "won" if len(winners) == 1 else "shared"


def _opponents(game: SavedGame, seat: int | None) -> list[str]:
    others = [player for index, player in enumerate(game.players) if index != seat]
    return [player.name if player.kind == HUMAN else f"{player.kind} bot" for player in others]


def tallies(games: Sequence[SavedGame], owner: str) -> dict[str, dict[str, Counter[str]]]:
    """Results by game, by the player's gang and by opponent."""
    tables: dict[str, dict[str, Counter[str]]] = {
        by: defaultdict(Counter) for by in ("Game", "Gang", "Opponent")
    }
    for game in games:
        seat = own_seat(game, owner)
        if seat is None or not isinstance(game.pending, Outcome):
            continue
        keys = ([catalog.listing(game.game).title], [game.gangs[seat]], _opponents(game, seat))
        for table, names in zip(tables.values(), keys, strict=True):
            for name in filter(None, dict.fromkeys(names)):
                table[name][result(game, seat)] += 1
    return tables


class History(Page):
    def __init__(self) -> None:
        super().__init__()
        self._games: list[SavedGame] = []
        self._rows: list[Item] = []
        self._load()
        self.menu = Menu(lambda: self._rows)

    def _load(self) -> None:
        profile = self.app.profile
        self._games = profile.store.games(profile.owner)
        empty = Item([Span("No games yet. Each one that you play is kept here.", "dim")])
        self._rows = [*map(self._item, self._games)] or [empty]

    def _item(self, game: SavedGame) -> Item:
        seat = own_seat(game, self.app.profile.owner)
        verdict, pending = result(game, seat), game.pending
        scores = ""
        if isinstance(pending, Outcome):
            order = sorted(range(len(pending.scores)), key=lambda other: other != seat)
            scores = "-".join(str(pending.scores[other]) for other in order)
        label: Line = [
            Span(time.strftime("%Y-%m-%d ", time.localtime(game.updated)), "dim"),
            *fit(catalog.listing(game.game).title.removeprefix("Experience: "), 20),
            *fit([Span(verdict, _TONES.get(verdict, "dim")), f" {scores}"], 20),
            " " + ", ".join(_opponents(game, seat)),
            Span("" if seat is None or not game.gangs[seat] else f", with {game.gangs[seat]}", "dim"),
        ]
        run: Callable[[SavedGame], object] = (
            self._watch if scores else lambda saved: self.app.resume(saved.id)
        )
        return Item(label, partial(run, game), about=game)

    def widgets(self) -> Iterable[Widget]:
        header = f"   {'Played':<11}{'Game':<20}{'Result':<21}Against"
        top = Panel(lambda width, height: [[Span(header, "dim")]])
        top.styles.height = 1
        return top, self.menu

    def heading(self) -> tuple[Line, Line]:
        return [Span("History", "bold accent")], counted(len(self._games), "game")

    def controls(self) -> list[Control]:
        item = self.menu.current
        finished = item is not None and isinstance(item.about.pending, Outcome)
        controls = self.menu.controls("replay" if finished else "continue")
        controls.append(Control("pass", "your record", self._open_record))
        if item and finished:
            controls.append(Control("export_record", "export", partial(self._export, item.about)))
        return [*controls, *super().controls()]

    def _record(self, game: SavedGame) -> Record:
        table = self.app.profile.store.resume(game.id)
        if not isinstance(table.pending, Outcome):
            raise Refusal("turn", "A record holds every secret, so it waits until the game is over.")
        return table.record()

    def _watch(self, game: SavedGame) -> None:
        self.app.replay(self._record(game))

    def _export(self, game: SavedGame) -> None:
        profile = self.app.profile
        if profile.remote:
            self.app.tell(
                "Fetch it over SSH", f"Add this to the command that you connect with:\n\nrecord {game.id}"
            )
        else:
            path = export_record(self._record(game), profile.folder)
            self.app.tell("Exported", f"{path}\n\nAnyone can watch it with: turfwar replay FILE")

    def _open_record(self) -> None:
        self.app.push_screen(Reader("Your record", self._record_lines))

    def _record_lines(self, width: int) -> list[Line]:
        lines: list[Line] = []
        for title, table in tallies(self._games, self.app.profile.owner).items():
            if table:
                lines += ["", [Span(f"{title:<34}", "bold accent"), Span("  Won Shared   Lost", "dim")]]
            for name, counts in sorted(table.items(), key=lambda row: -row[1].total()):
                share = counts["won"] / counts.total()
                figures = [Span(f"{counts[verdict]:>5}  ", tone) for verdict, tone in _TONES.items()]
                lines.append(
                    [*fit(name, 34), *figures, *bar(share, 14, "good", self.look.marks), f" {percent(share)}"]
                )
        return lines or ["", "Finish a game of your own, and your record starts here."]
