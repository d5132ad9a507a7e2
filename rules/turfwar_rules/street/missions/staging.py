"""Laying a mission out on a map, or saying why that cannot be done."""

from collections.abc import Sequence
from functools import lru_cache

from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.text import counted
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Hold, Mission, Site
from turfwar_rules.street.missions.sides import distances, even_order, sides_of
from turfwar_rules.street.missions.sites import SEARCHES, Found, Survey, place_of
from turfwar_rules.street.terrain import Terrain


@lru_cache(maxsize=512)
def find(terrain: Terrain, seats: int, site: Site) -> tuple[Found, ...]:
    sides = sides_of(terrain, seats)
    if len(sides) < seats or not all((*sides, *terrain.zones)):
        return ()
    return tuple(SEARCHES[site].find(Survey(terrain, seats)))


def seating(mission: Mission) -> str:
    fewest, most = mission.seats
    return f"{fewest} gangs" if fewest == most else f"{fewest} to {most} gangs"


def terms(mission: Mission, turns: int) -> str:
    """Such as "2 gangs, 6 turns, one defends"."""
    return ", ".join(
        [seating(mission), counted(turns, "turn"), *(["one defends"] if mission.has_roles else [])]
    )


def why_not_seated(mission: Mission, seats: int) -> str | None:
    if mission.seats[0] <= seats <= mission.seats[1]:
        return None
    return f"{mission.title} is for {seating(mission)}, not {seats}."


def shift_for(defender: int, seats: int) -> int:
    """The rotation of sides in which a given seat defends."""
    return seats - 1 - defender


def why_not(mission: Mission, terrain: Terrain, seats: int) -> str | None:
    """Why so many gangs cannot play a mission on a map, if they cannot."""
    if reason := why_not_seated(mission, seats):
        return reason
    if not mission.objectives and not mission.starts:
        return None
    if reasons := terrain.map.overcrowding(seats, 0):
        return reasons[0]
    lacks = dict.fromkeys(SEARCHES[site].lack for site in mission.sites if not find(terrain, seats, site))
    if lacks:
        return f"{terrain.map.name} cannot host {mission.title}: it has {' and '.join(lacks)}."
    return None


def _in_order(mission: Mission, terrain: Terrain, seats: int, site: Site) -> Sequence[Found]:
    """Where a prize moves from place to place, the order matters as much as the places do."""
    places = find(terrain, seats, site)
    for hold in mission.objectives:
        if isinstance(hold, Hold) and hold.moves_every and hold.at == (site,):
            turns = mission.turns or len(places)
            scoring = -hold.first_turn if hold.first_turn < 0 else turns + 1 - hold.first_turn
            prizes = [hold.points + hold.rise * turn for turn in range(0, scoring, hold.moves_every)]
            trips = [distances(terrain, sides_of(terrain, seats), place.cells) for place in places]
            return [places[index] for index in even_order(trips, prizes)]
    return places


def stage(mission: Mission, terrain: Terrain, seats: int, shift: int = 0) -> Layout:
    """Seat `n` gets side `n + shift`, and whoever gets the last side defends. Refuses as `why_not` does."""
    if reason := why_not(mission, terrain, seats):
        raise Refusal("missions", reason)
    places = [
        place_of(terrain, site, found, None if found.side is None else (found.side - shift) % seats)
        for site in mission.sites
        for found in _in_order(mission, terrain, seats, site)
    ]
    defender = (seats - 1 - shift) % seats if mission.has_roles else None
    return Layout(mission, tuple(places), shift % seats, defender)
