"""What the lobby leads to. A feature adds a row for its page, and an opener for its needs and news."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from turfwar_rules.host.board import BOARD
from turfwar_rules.host.club_season import CAMPAIGN
from turfwar_rules.host.club_table import GAME
from turfwar_rules.host.leagues.referee import LEAGUE
from turfwar_rules.host.season_invitations import INVITATION
from turfwar_rules.host.waiting_table import OFFER
from turfwar_tui.club.account import AccountPage
from turfwar_tui.club.app import ClubApp
from turfwar_tui.club.archive import ArchivePage
from turfwar_tui.club.board import BoardPage
from turfwar_tui.club.game_lists import OpenTablesPage, WatchPage, YourGamesPage
from turfwar_tui.club.leagues.league import open_league
from turfwar_tui.club.leagues.listing import LeaguesPage
from turfwar_tui.club.members import MembersPage, to_challenge
from turfwar_tui.club.new_table import leave_an_offer, open_a_table
from turfwar_tui.club.standings import DailyBoardPage, StandingsPage
from turfwar_tui.screens.app import Route
from turfwar_tui.screens.dialogs import AskText
from turfwar_tui.screens.page import Page


class Row(NamedTuple):
    label: str
    about: str
    open: Callable[[ClubApp], object]
    news: Callable[[ClubApp], str] = lambda app: ""
    """A word beside it. It is asked at each change in the lobby, so it must be cheap."""


def page(make: Callable[[], Page]) -> Callable[[ClubApp], object]:
    return lambda app: app.push_screen(make())


def _ask_for_code(app: ClubApp) -> None:
    app.push_screen(AskText("The table's code", partial(app.lobby.join_by_code, app.visitor)))


def _choose_whom_to_challenge(app: ClubApp) -> None:
    app.push_screen(MembersPage(to_challenge(app)))


def _open_campaigns(app: ClubApp, season: str = "") -> None:
    if season:
        app.open_campaign(int(season))
    else:
        app.open(Route.SHARED_CAMPAIGNS)


def _games_on(app: ClubApp) -> str:
    games = sum(not live.seats_of(app.visitor) for live in app.lobby.games_to_watch)
    return f"{games} on" if games else ""


def _leagues_to_join(app: ClubApp) -> str:
    owner = app.visitor.person.owner
    latest = app.lobby.leagues.latest("open", app.lobby.limits.leagues + 1, owner)
    return "to join" if any(not each.entry_of(owner) for each in latest) else ""


def _campaigns_to_join(app: ClubApp) -> str:
    latest = app.lobby.seasons.open_to(app.visitor.person.owner, app.lobby.limits.campaigns + 1)
    return "open" if latest else ""


ROWS: Mapping[str, tuple[Row, ...]] = {
    "Find a game": (
        Row("Open a table", "Choose a game and its terms, and wait there for others.", open_a_table),
        Row(
            "Challenge a member",
            "Anyone, whether or not they are here.",
            _choose_whom_to_challenge,
        ),
        Row("Leave an offer", "A table that anyone can take up while you are away.", leave_an_offer),
        Row("Join with a code", "Sit down at a friend's table, or watch its game.", _ask_for_code),
        Row(
            "Leagues",
            "Round robins and knockouts, to join, open or follow.",
            page(LeaguesPage),
            _leagues_to_join,
        ),
    ),
    "Games": (
        Row("Your games", "Those under way, and your offers and challenges.", page(YourGamesPage)),
        Row("All open tables", "Every table and offer that has a seat free.", page(OpenTablesPage)),
        Row("Watch a game", "The public games that are under way.", page(WatchPage), _games_on),
        Row("Finished games", "Every public game that has ended, to replay.", page(ArchivePage)),
        Row(
            "Shared campaigns",
            "One city for several members, a night at a time.",
            _open_campaigns,
            _campaigns_to_join,
        ),
    ),
    "The club": (
        Row("Members", "Who plays here, and when each was last seen.", page(MembersPage)),
        Row("Standings", "The ratings in each game.", page(StandingsPage)),
        Row("Daily board", "How everyone did in the daily fight.", page(DailyBoardPage)),
        Row("Noticeboard", "A few lines from the members and the host.", page(BoardPage)),
        Row("Your account", "Your nickname, your keys and whom you have muted.", page(AccountPage)),
    ),
}
"""By column. Five rows to a column leave room at 80x24 for what needs the player."""

OPENERS: Mapping[str, Callable[[ClubApp, str], object]] = {
    GAME: lambda app, game: app.resume(int(game)),
    OFFER: lambda app, code: app.lobby.sit_down(app.visitor, code),
    CAMPAIGN: _open_campaigns,
    INVITATION: lambda app, _: _open_campaigns(app),
    LEAGUE: lambda app, key: open_league(app, int(key.partition("/")[0])),
    BOARD: lambda app, _: app.push_screen(BoardPage()),
}
"""By topic, each given a key. News whose topic has none is only read."""
