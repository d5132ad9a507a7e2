"""Lists of a server's games, as the commands print them: in columns, as JSON and for a spreadsheet."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TextIO

from msgspec import Struct

from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Outcome
from turfwar_rules.core.text import printable
from turfwar_rules.host import game_news
from turfwar_rules.storage.results import ResultStore
from turfwar_rules.storage.server import ServerStore
from turfwar_rules.storage.summaries import SavedGame
from turfwar_rules.storage.terms import Terms
from turfwar_tui.commands.accounts import timestamp
from turfwar_tui.commands.columns import in_columns

_MONTH = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    "|nov(ember)?|dec(ember)?)"
)
_NOT_TAKEN_AS_TEXT = re.compile(rf"\s*([-+=@#']|\W*\d|(true|false)$|{_MONTH}\W*\d)", re.IGNORECASE)
"""How a formula, an error, a number, a truth value or a date starts."""


class ListedGame(Struct, frozen=True):
    number: int
    game: str
    state: str
    date: str
    """Of the last move."""
    players: list[str]
    kinds: list[str]
    """By seat: "human", a bot's level, or "stand-in" if a bot made any of a person's moves."""
    winner: str | None
    """A name, if one player won, and by their own moves."""
    winners: list[int]
    scores: list[int] | None
    result: str
    turn: str | None
    your_turn: bool
    rated: bool
    public: bool
    title: str


def listed(game: SavedGame, terms: Terms, *, your_turn: bool = False) -> ListedGame:
    pending = game.pending
    names = [printable(player.name) for player in game.players]
    kinds = ["stand-in" if seat in game.stood_in else player.kind for seat, player in enumerate(game.players)]
    if isinstance(pending, Outcome):
        winners, scores, turn = [*pending.winners], [*pending.scores], None
        result = printable(game_news.who_won(game, pending))
    else:
        winners, scores, turn = [], None, names[pending.seat]
        result = "your turn" if your_turn else f"{turn}'s turn"
    return ListedGame(
        number=game.id,
        game=game.game,
        state="unfinished" if scores is None else "finished",
        date=timestamp(game.updated),
        players=names,
        kinds=kinds,
        winner=names[winners[0]] if len(winners) == 1 and winners[0] not in game.stood_in else None,
        winners=winners,
        scores=scores,
        result=result,
        turn=turn,
        your_turn=your_turn,
        rated=terms.rated,
        public=terms.public,
        title=printable(terms.title),
    )


def all_results(store: ServerStore) -> tuple[list[ListedGame], list[FileError]]:
    """Every finished game in the order in which they ended, and the damage that kept any out."""
    kept, games, damaged = ResultStore(store), [], []
    with store.transaction():
        for number in kept.games():
            try:
                if result := kept.of(number):
                    games.append(listed(result.game, result.terms))
            except FileError as error:
                damaged.append(error)
    return games, damaged


def games_text(games: Iterable[ListedGame]) -> str:
    """Scripts read the first four columns, so new ones go at the end."""
    rows = [
        (
            f"{game.number:>6}",
            game.game,
            game.state,
            ", ".join(game.players),
            game.date[:10],
            "-".join(map(str, game.scores or ())),
            game.result,
        )
        for game in games
    ]
    titles = ("Number", f"{'Game':<9}", f"{'State':<10}", "Players", "Date", "Score", "Result")
    return in_columns([titles, *rows])


def as_text(cell: str) -> str:
    """An apostrophe keeps a spreadsheet from running or converting a cell. Take one off to get it back."""
    return f"'{cell}" if _NOT_TAKEN_AS_TEXT.match(unicodedata.normalize("NFKC", cell)) else cell


def write_csv(games: Sequence[ListedGame], to: TextIO) -> None:
    """A row a game. It always has the same columns, so a seat that a game lacks is empty."""
    seats = max(game.seats[-1] for game in catalog.GAMES)
    by_seat = [f"{part}_{seat + 1}" for seat in range(seats) for part in ("player", "kind", "score")]
    fields = ["number", "date", "game", "title", "rated", "public", "winner", "result", *by_seat]
    sheet = csv.writer(to, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    to.write(",".join(fields) + "\n")
    for game in games:
        row: list[object] = [game.number, game.date, game.game, as_text(game.title)]
        row += [int(game.rated), int(game.public), as_text(game.winner or ""), as_text(game.result)]
        for name, kind, score in zip(game.players, game.kinds, game.scores or (), strict=True):
            row += [as_text(name), kind, score]
        sheet.writerow(row + [""] * (len(fields) - len(row)))
