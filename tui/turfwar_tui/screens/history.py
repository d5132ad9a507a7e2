"""Every game that a player has had, and their record by game, gang and opponent."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import partial

from textual.widget import Widget

from turfwar_rules import catalog
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Outcome
from turfwar_rules.core.text import counted
from turfwar_rules.storage.games import SavedGame
from turfwar_rules.table.record import HUMAN, Player, Record
from turfwar_tui.drawing.lines import Line, Span, bar, fit, joined, paragraphs, percent
from turfwar_tui.drawing.look import side
from turfwar_tui.player.keymap import Control
from turfwar_tui.player.records import export_record
from turfwar_tui.screens.app import PageApp
from turfwar_tui.screens.page import Page
from turfwar_tui.screens.reader import Reader
from turfwar_tui.widgets.menu import Item, Menu
from turfwar_tui.widgets.panel import Panel

_TONES = {"won": "good", "shared": "warn", "lost": "bad"}
_GAME_COLUMN = 21
_RESULT_COLUMN = 17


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
    if seat in game.stood_in:
        return "stand-in"
    return "lost" if seat not in winners else "won" if len(winners) == 1 else "shared"


def _who(player: Player) -> str:
    return player.name if player.kind == HUMAN else f"{player.kind} bot"


def _opponents(game: SavedGame, seat: int | None) -> list[str]:
    return [_who(player) for other, player in enumerate(game.players) if other != seat]


def _result_in_brief(game: SavedGame, seat: int | None, order: Sequence[int]) -> Line:
    verdict = result(game, seat)
    word = Span(verdict, _TONES.get(verdict, "dim"))
    if not isinstance(game.pending, Outcome):
        return [word]
    if seat in game.conceded:
        return [Span("lost on time" if seat in game.timed_out else "conceded", "bad")]
    if seat in game.stood_in:
        return [word]
    if len(game.conceded) + 1 == len(game.players):
        return (
            [Span("conceded", "dim")]
            if seat is None
            else [word, " on time" if game.timed_out else " by concession"]
        )
    return [word, " " + "-".join(str(game.pending.scores[each]) for each in order)]


def _side_in_full(game: SavedGame, seat: int) -> Line:
    player, gang = game.players[seat], game.gangs[seat]
    level = "" if player.kind == HUMAN else f" ({player.kind})"
    ending = ", who ran out of time" if seat in game.timed_out else ", who conceded"
    conceded = ending if seat in game.conceded else ", with a stand-in" if seat in game.stood_in else ""
    return [Span(player.name, f"bold {side(seat)}"), level, f" with {gang}" if gang else "", conceded]


def tallies(games: Sequence[SavedGame], owner: str) -> dict[str, dict[str, Counter[str]]]:
    """Results by game, by the player's gang and by opponent. A stand-in's are not the player's."""
    tables: dict[str, dict[str, Counter[str]]] = {
        by: defaultdict(Counter) for by in ("Game", "Gang", "Opponent")
    }
    for game in games:
        seat = own_seat(game, owner)
        if seat is None or seat in game.stood_in or not isinstance(game.pending, Outcome):
            continue
        keys = ([catalog.listing(game.game).title], [game.gangs[seat]], _opponents(game, seat))
        for table, names in zip(tables.values(), keys, strict=True):
            for name in filter(None, dict.fromkeys(names)):
                table[name][result(game, seat)] += 1
    return tables


def tell_how_to_fetch(app: PageApp, game: int) -> None:
    app.tell("Fetch it over SSH", f"Add this to the command that you connect with:\n\nrecord {game}")


class History(Page):
    def __init__(self) -> None:
        super().__init__()
        profile = self.app.profile
        self._games, damaged = profile.store.survey(profile.owner, unplayed=False)
        rows = [*map(self._item, self._games), *(Item([Span(str(error), "dim")]) for error in damaged)]
        empty = Item([Span("No games yet. Each one that you play is kept here.", "dim")])
        self.menu = Menu(lambda: rows or [empty])

    def _mission(self, game: SavedGame) -> str:
        """Its title, or its id if it has gone with its pack."""
        if not game.mission:
            return ""
        missions = self.app.profile.library.kit(catalog.load(game.game)).missions
        return next((each.title for each in missions if each.id == game.mission), game.mission.capitalize())

    def _item(self, game: SavedGame) -> Item:
        seat = own_seat(game, self.app.profile.owner)
        order = sorted(range(len(game.players)), key=lambda other: other != seat)
        sides = [game.gangs[each] or _who(game.players[each]) for each in order]
        label: Line = [
            Span(time.strftime("%m-%d ", time.localtime(game.updated)), "dim"),
            *fit(f"{game.game.title()} {self._mission(game)}", _GAME_COLUMN),
            " ",
            *fit(_result_in_brief(game, seat, order), _RESULT_COLUMN),
            " ",
            *joined(sides, Span(" v ", "dim")),
        ]
        finished = isinstance(game.pending, Outcome)
        run = partial(self._watch, game) if finished else partial(self.app.resume, game.id)
        return Item(label, run, about=game)

    def widgets(self) -> Iterable[Widget]:
        header = f"   {'Date':<6}{'Game':<{_GAME_COLUMN}} {'Result':<{_RESULT_COLUMN}} Sides"
        top = Panel(lambda width, height: [[Span(header, "dim")]])
        about = Panel(self._draw_about, ground="panel/accent/14")
        top.styles.height, about.styles.height = 1, 3
        return top, self.menu, about

    def _draw_about(self, width: int, height: int) -> list[Line]:
        if not (item := self.menu.current):
            return []
        game: SavedGame = item.about
        day = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.updated))
        facts = filter(None, (catalog.listing(game.game).title, self._mission(game), day))
        ending = f" {game.pending.reason}." if isinstance(game.pending, Outcome) else ""
        sides = joined((_side_in_full(game, seat) for seat in range(len(game.players))), Span(" v ", "dim"))
        return [[" ", *row] for row in paragraphs([f"{', '.join(facts)}.{ending}", sides], width - 2)]

    def heading(self) -> tuple[Line, Line]:
        return [Span("History", "bold accent")], counted(len(self._games), "game")

    def controls(self) -> list[Control]:
        item = self.menu.current
        finished = item is not None and isinstance(item.about.pending, Outcome)
        controls = self.menu.controls("replay" if finished else "continue")
        controls.append(Control("pass", "your record", self._open_record))
        if item and finished:
            controls.append(Control("coach_game", "coach", partial(self._coach, item.about)))
            controls.append(Control("export_record", "export", partial(self._export, item.about)))
        return [*controls, *super().controls()]

    def _record(self, game: SavedGame) -> Record:
        table = self.app.profile.store.resume(game.id)
        if not isinstance(table.pending, Outcome):
            raise Refusal("turn", "A record holds every secret, so it waits until the game is over.")
        return table.record()

    def _watch(self, game: SavedGame) -> None:
        self.app.replay(self._record(game))

    def _coach(self, game: SavedGame) -> None:
        self.app.coach(self._record(game), own_seat(game, self.app.profile.owner))

    def _export(self, game: SavedGame) -> None:
        profile = self.app.profile
        if profile.remote:
            tell_how_to_fetch(self.app, game.id)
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
