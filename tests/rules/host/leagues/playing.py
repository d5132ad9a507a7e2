"""Leagues between members who are known by name, and need not be here."""

from turfwar_rules.host.leagues import words
from turfwar_rules.host.leagues.table import table
from turfwar_rules.storage.terms import DAY, days_a_move, live_clock

SLOW, LIVE = days_a_move(3), live_clock(10, 5)
ROUND = 4 * DAY


def owner(club, name):
    return club.person(name).owner


def open_league(club, names, format="round-robin", timing=SLOW, places=None, game="streetwar", name="Spring"):
    """The first opens it, and the others join. Unless it has spare places, that starts it."""
    first, *others = names
    plan = club.plan(club.person(first), game, rated=True)
    plan.timing = timing
    leagues = club.lobby.leagues
    number = leagues.open(owner(club, first), name, format, places or len(names), ROUND, plan)
    for seat, other in enumerate(others, 1):
        leagues.join(owner(club, other), number, plan.gangs[seat] if plan.gangs else None)
    return number


def games(club, number=1):
    """Those in play, by their players' names in the order of their seats."""
    listing, state = club.lobby.leagues.league(number)
    return {tuple(map(listing.name_of, fixture.sides)): game for _, fixture, game in state.in_play()}


def game_of(club, name, number=1):
    return next((game, names.index(name)) for names, game in games(club, number).items() if name in names)


def concede(club, name, number=1):
    club.lobby.games.forfeit(*game_of(club, name, number), "player")


def sit(club, name, number=1):
    client = club.arrive(name)
    club.lobby.resume(game_of(club, name, number)[0], client.person.owner).admit(client)
    return client


def outcomes(club, number=1):
    listing, state = club.lobby.leagues.league(number)
    return [[words.outcome(listing, fixture) for fixture in fixtures] for fixtures in state.rounds]


def points(club, number=1):
    listing, state = club.lobby.leagues.league(number)
    return [(listing.name_of(row.entrant), row.points) for row in table(state, listing.terms.format)]


def progress(club, number=1):
    return words.progress(club.lobby.leagues.league(number).listing)
