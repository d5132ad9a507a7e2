"""Ratings, league tables and the daily board, as `standings` prints them."""

from contextlib import suppress

from msgspec import Struct

from turfwar_rules import catalog
from turfwar_rules.core.errors import FileError
from turfwar_rules.host.leagues import words
from turfwar_rules.host.leagues.state import Fixture, League
from turfwar_rules.host.leagues.table import Row, table
from turfwar_rules.host.lobby import Lobby
from turfwar_rules.storage.leagues import Listing
from turfwar_rules.storage.ratings import Ranked
from turfwar_tui.commands.accounts import timestamp
from turfwar_tui.commands.columns import in_columns

BEST, LATEST_LEAGUES = 50, 5
"""What is shown unless all is asked for, so that the cost does not grow with the club."""
_ALL, _MOST_LEAGUES = -1, 100


class ListedRating(Struct, frozen=True):
    place: int
    name: str
    rating: int
    provisional: bool
    games: int
    won: int
    drawn: int
    lost: int


class ListedRow(Struct, frozen=True):
    place: int
    name: str
    played: int
    won: int
    drawn: int
    lost: int
    forfeits: int
    margin: int
    points: int
    withdrawn: bool


class ListedFixture(Struct, frozen=True):
    round: int
    players: list[str]
    game: int | None
    result: str | None


class ListedLeague(Struct, frozen=True):
    number: int
    name: str
    game: str
    format: str
    rated: bool
    state: str
    progress: str
    round: int
    deadline: str | None
    winner: str | None
    table: list[ListedRow]
    fixtures: list[ListedFixture]


class ListedScore(Struct, frozen=True):
    place: int
    name: str
    result: str


class Standings(Struct, frozen=True):
    ratings: dict[str, list[ListedRating]]
    leagues: list[ListedLeague]
    daily: list[ListedScore]


def standings(lobby: Lobby, owner: str, *, everything: bool = False) -> Standings:
    """The owner's own places and leagues are always in it."""
    most, most_leagues = (_ALL, _MOST_LEAGUES) if everything else (BEST, LATEST_LEAGUES)
    with lobby.store.transaction():
        ratings = {
            game.id: [*map(_rating, lobby.ratings.standings(game.id, most, owner))] for game in catalog.GAMES
        }
        listings = [
            *lobby.leagues.of(owner),
            *lobby.leagues.latest("running", most_leagues, owner),
            *lobby.leagues.latest("open", most_leagues, owner),
            *lobby.leagues.latest("finished", most_leagues, owner),
        ]
        leagues = []
        for number in dict.fromkeys(each.id for each in listings):
            # Asked for by its number, a damaged one says what is wrong.
            with suppress(FileError):
                leagues.append(listed_league(lobby, number))
        scores = lobby.daily.standings(lobby.daily.today, most, owner)
    return Standings(
        ratings, leagues, [ListedScore(each.place, each.name, str(each.score)) for each in scores]
    )


def _rating(ranked: Ranked) -> ListedRating:
    rating = ranked.rating
    record = rating.games, rating.won, rating.drawn, rating.lost
    return ListedRating(ranked.place, ranked.name, round(rating.mu), rating.provisional, *record)


def listed_league(lobby: Lobby, number: int) -> ListedLeague:
    league = listing, state = lobby.leagues.league(number)
    terms, left = listing.terms, lobby.leagues.time_left(listing)
    rows = table(state, terms.format) or [*map(Row, listing.entrants)]
    return ListedLeague(
        number=number,
        name=terms.name,
        game=terms.game,
        format=terms.format,
        rated=terms.rated,
        state=listing.stage,
        progress=words.progress(listing),
        round=state.round,
        deadline=None if left is None else timestamp(lobby.clock.now() + left),
        winner=None if listing.champion is None else listing.name_of(listing.champion),
        table=[_row(league, place, row) for place, row in enumerate(rows, 1)],
        fixtures=[
            _fixture(listing, round_number, fixture)
            for round_number, fixtures in enumerate(state.rounds, 1)
            for fixture in fixtures
        ],
    )


def _row(league: League, place: int, row: Row) -> ListedRow:
    figures = row.played, row.won, row.drawn, row.lost, row.forfeits, row.margin, row.points
    return ListedRow(
        place, league.listing.name_of(row.entrant), *figures, row.entrant in league.state.withdrawn
    )


def _fixture(listing: Listing, round_number: int, fixture: Fixture) -> ListedFixture:
    names = [*map(listing.name_of, fixture.sides)]
    return ListedFixture(round_number, names, fixture.kept_game, words.outcome(listing, fixture) or None)


def standings_text(shown: Standings) -> str:
    parts = [_ratings_text(game, ratings) for game, ratings in shown.ratings.items() if ratings]
    parts = parts or ["Nobody has a rating yet.\n"]
    parts += map(_table_text, shown.leagues)
    if shown.daily:
        rows = [(f"{each.place:>3}", each.name, each.result) for each in shown.daily]
        parts.append(f"Today's daily fight\n{in_columns(rows)}")
    return "\n".join(parts)


def league_text(league: ListedLeague) -> str:
    rows = [
        (f"{each.round:>5}", " v ".join(each.players), str(each.game or ""), each.result or "")
        for each in league.fixtures
    ]
    fixtures = in_columns([("Round", "Players", "Game", "Result"), *rows])
    return f"{_table_text(league)}\n{fixtures}" if rows else _table_text(league)


def _numbers(titles: tuple[str, ...], *values: object) -> list[str]:
    return [f"{value:>{len(title)}}" for title, value in zip(titles, values, strict=True)]


def _ratings_text(game: str, ratings: list[ListedRating]) -> str:
    titles = ("Games", "Won", "Drawn", "Lost")
    rows = [
        [
            f"{each.place:>3}",
            each.name,
            f"{each.rating}{'?' if each.provisional else ''}",
            *_numbers(titles, each.games, each.won, each.drawn, each.lost),
        ]
        for each in ratings
    ]
    return f"{catalog.listing(game).title}\n{in_columns([('', 'Name', 'Rating', *titles), *rows])}"


def _table_text(league: ListedLeague) -> str:
    titles = ("Played", "Won", "Drawn", "Lost", "Forfeits", "Margin", "Points")
    rows = [
        [
            f"{row.place:>3}",
            f"{row.name} (left)" if row.withdrawn else row.name,
            *_numbers(titles, row.played, row.won, row.drawn, row.lost, row.forfeits, row.margin, row.points),
        ]
        for row in league.table
    ]
    due = f", until {league.deadline}" if league.deadline else ""
    facts = f"{league.game}, {league.format}, {league.progress}{due}"
    return f'League {league.number}, "{league.name}": {facts}\n{in_columns([("", "Name", *titles), *rows])}'
