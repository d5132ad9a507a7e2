"""Whether logging in and the standings cost the same in a club ten times the size.

It times what the host and the screens ask of the store. The handshake and the drawing are left
out: they cost the same at any size, and would hide a query that does not.
"""

import asyncio
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from msgspec.structs import replace

from benchmarks.ratio import Figure
from turfwar_rules import catalog
from turfwar_rules.content.library import Library
from turfwar_rules.host.clock import SystemClock
from turfwar_rules.host.game_clock import CLOCK
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.lobby import Lobby
from turfwar_rules.host.places import Person, Visitor
from turfwar_rules.host.shared_plan import SharedPlan
from turfwar_rules.storage.daily_board import DailyBoardStore, Finish, Score
from turfwar_rules.storage.games import insert_game
from turfwar_rules.storage.results import ResultStore
from turfwar_rules.storage.terms import DAY, Terms, days_a_move
from turfwar_tui.club.list_page import PAGE
from turfwar_tui.commands.standings import standings, standings_text
from turfwar_tui.player.profile import Profile
from turfwar_tui.screens.home_news import news_of

SIZES = ((100, 2_000), (1_000, 20_000))
"""Members, and their games."""
_KEEN = 20
"""The first member has played one game in so many."""
_LEAGUE = 8
_ROUNDS, _SAMPLE = 9, 40


def _person(lobby: Lobby, number: int) -> Person:
    return lobby.members.key_holder(b"%d" % number, f"Member {number}")


def populate(lobby: Lobby, members: int, games: int) -> None:
    """Each member also has two games under way and some news, and one in ten has an offer up."""
    plan, rng, store = SharedPlan(Library(), "", "streetwar"), Random(0), lobby.store
    going, over = (plan.open_for({0: "One", 1: "Two"}, lobby.clock.now) for _ in range(2))
    over.concede(0)
    with store.transaction(write=True) as db:
        people = [_person(lobby, number) for number in range(members)]
        for number in range(games + members):
            if number < games:
                pair = [people[0] if number % _KEEN == 0 else rng.choice(people), rng.choice(people[1:])]
            else:
                pair = [people[number % members], people[(number + 1) % members]]
            game = insert_game(db, over if number < games else going, [each.owner for each in pair], number)
            store.keep_terms(game, Terms(str(game), True, False, True, days_a_move(3)))
            if number >= games:
                lobby.deadlines.set(CLOCK, str(game), DAY)
                lobby.inbox.tell(pair[0].owner, "game", "1", "You won.")
    for person in people[5::10]:
        lobby.offers.post(person, plan)


def add_standings(lobby: Lobby, members: int) -> None:
    """Rates every finished game, and gives each member a league and a score in today's daily fight."""
    plan, rng, store = SharedPlan(Library(), "", "streetwar"), Random(0), lobby.store
    plan.timing = days_a_move(3)
    owners = [_person(lobby, number).owner for number in range(members)]
    with store.transaction(write=True):
        for game in ResultStore(store).games():
            result = lobby.results.of(game)
            lobby.ratings.count(result._replace(game=replace(result.game, game=rng.choice(catalog.GAMES).id)))
        for owner in owners:
            score = Score(Finish.WON, margin := rng.randint(1, 20), margin + rng.randrange(10))
            DailyBoardStore(store).add(owner, lobby.daily.today, 0, score)
    for first in range(0, members - _LEAGUE + 1, _LEAGUE):
        league = lobby.leagues.open(owners[first], "League", "round-robin", _LEAGUE, 7 * DAY, plan)
        for owner in owners[first + 1 : first + _LEAGUE]:
            lobby.leagues.join(owner, league)


def _log_in(lobby: Lobby, number: int) -> None:
    person = _person(lobby, number)
    visitor = Visitor(person, "", lambda notice: None)
    lobby.arrive(visitor)
    lobby.store.survey(person.owner, finished=False, limit=1, unplayed=False)
    news_of(Profile(lobby.folder_of(person), lobby.store, person.owner, person.name, True))
    assert lobby.inbox.needs(person.owner)
    assert lobby.offers.open_to(person.owner, 7)
    lobby.depart(visitor, dropped=False)


def _standings_command(lobby: Lobby, number: int) -> None:
    shown = standings(lobby, _person(lobby, number).owner)
    assert all((*shown.ratings.values(), shown.leagues, shown.daily, standings_text(shown)))


def _standings_page(lobby: Lobby, number: int) -> None:
    assert len(lobby.ratings.standings("wild", PAGE + 1, _person(lobby, number).owner)) > PAGE


def _finished_games(lobby: Lobby, number: int) -> None:
    assert len(lobby.archive.public(PAGE + 1)) > PAGE


def _seconds(lobby: Lobby, work: Callable[[Lobby, int], None], numbers: list[int]) -> float:
    began = process_time()
    for number in numbers:
        work(lobby, number)
    return (process_time() - began) / len(numbers)


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        lobbies = [Lobby(Path(folder, str(size)), Limits(), SystemClock(), repr) for size, _ in SIZES]
        for lobby, size in zip(lobbies, SIZES, strict=True):
            populate(lobby, *size)
            add_standings(lobby, size[0])
        sample = [*range(1, _SAMPLE + 1)]
        for label, work, numbers in (
            ("Logging in to a club x10, as a member", _log_in, sample),
            ("Logging in to a club x10, as the keenest", _log_in, [0] * _SAMPLE),
            ("The standings command in a club x10", _standings_command, sample),
            ("The page of ratings in a club x10", _standings_page, sample),
            ("The page of finished games in a club x10", _finished_games, sample[:5]),
        ):
            rounds = [[_seconds(lobby, work, numbers) for lobby in lobbies] for _ in range(_ROUNDS)]
            small, large = map(median, zip(*rounds, strict=True))
            detail = f"{large * 1000:.2f} ms against {small * 1000:.2f}"
            yield Figure(label, large / small, "x", most=2, detail=detail)
        for lobby in lobbies:
            asyncio.run(lobby.close())
