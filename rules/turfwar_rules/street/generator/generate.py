"""A map from a seed: drafts are drawn until one is valid, hosts every mission and is even."""

from collections.abc import Iterator
from itertools import count
from random import Random

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.street.generator.districts import District, Style, district_of, find_district
from turfwar_rules.street.generator.draft import Draft
from turfwar_rules.street.generator.fittings import FITTERS, draw_zones
from turfwar_rules.street.generator.frontage import build_frontage
from turfwar_rules.street.generator.signs import signs_for
from turfwar_rules.street.generator.square import lay_square
from turfwar_rules.street.grid import INCH
from turfwar_rules.street.maps import MAX_GANGS, StreetMap
from turfwar_rules.street.missions.sides import distances, sides_of, unevenness
from turfwar_rules.street.missions.staging import find

EVEN = 3 * INCH
"""A draft is taken at once if no gang is nearer than another, by more than this, to any kind of place."""
DRAFTS = 4
"""Otherwise the most even of so many is."""
MOST_TRIES = 200


def generate(style: Style, seed: int, district: str | None = None, gangs: int = 2) -> StreetMap:
    """The same arguments give the same map. Without a district, the seed picks one."""
    if not 2 <= gangs <= MAX_GANGS:
        raise BadRequest(f"A map is for 2 to {MAX_GANGS} gangs, not {gangs}.")
    chosen = district_of(seed) if district is None else find_district(district)
    drafts: list[tuple[float, StreetMap]] = []
    for street in _valid_drafts(style, chosen, gangs, seed):
        drafts.append((bias(style, street), street))
        if drafts[-1][0] <= EVEN or len(drafts) == DRAFTS:
            break
    return min(drafts, key=lambda draft: draft[0])[1]


def bias(style: Style, street: StreetMap) -> float:
    """The most, in half-inches, by which one side is nearer than another to a kind of place or its rivals."""
    terrain = style.terrain(street)
    sides = sides_of(terrain, street.gangs)
    kinds = [[found.cells for found in find(terrain, street.gangs, site)] for site in style.sites]
    spreads = [unevenness([distances(terrain, sides, cells) for cells in places]) for places in kinds]
    # A gang that is the nearer rival of both its neighbours is set upon by both.
    rivals = [sorted(distances(terrain, sides, side))[1:3] for side in sides]
    return max(*spreads, *(max(rank) - min(rank) for rank in zip(*rivals, strict=True)))


def _valid_drafts(style: Style, district: District, gangs: int, seed: int) -> Iterator[StreetMap]:
    naming = Random(f"name/{style.game}/{district.id}/{seed}")
    name = f"{naming.choice(district.names)} {naming.choice(district.endings)}"
    for attempt in count():
        assert attempt < MOST_TRIES, f"no map of {district.id} could be drawn"
        draft = Draft(style, district, gangs, Random(f"{style.game}/{district.id}/{gangs}/{seed}/{attempt}"))
        build_frontage(draft)
        lay_square(draft)
        if style.zones:
            draw_zones(draft)
        for fitting in style.fittings:
            FITTERS[fitting](draft)
        street = draft.as_map(name, tuple(signs_for(draft)))
        if _is_valid(style, street):
            yield street


def _is_valid(style: Style, street: StreetMap) -> bool:
    try:
        style.check_map(street)
    except ValueError:
        return False
    return all(find(style.terrain(street), street.gangs, site) for site in style.sites)
