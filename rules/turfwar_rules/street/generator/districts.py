"""What makes one part of town differ from another, and what each game asks of the generator."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Literal, NamedTuple

from msgspec import Struct

from turfwar_rules.core.errors import BadRequest, suggestion
from turfwar_rules.core.files import load_data
from turfwar_rules.core.text import fold
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.parts import Site
from turfwar_rules.street.terrain import Terrain

LotKind = Literal[
    "shop", "pavilion", "block", "car-park", "garden", "court", "freight", "dock", "market", "scrap"
]
Paving = Literal["road", "canal", "paths", "tracks", "none"]
Fitting = Literal["ladders", "tag-walls", "stops", "hideouts"]


class Prop(Struct, frozen=True, forbid_unknown_fields=True):
    """Something strewn over the middle of a map. A space in its rows leaves the ground as it is."""

    shapes: tuple[tuple[str, ...], ...]
    on: str
    one_in: int
    """One is tried for so many cells."""
    margin: int = 1


class District(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    title: str
    blurb: str
    ground: str
    lane: str
    """The ground of the ways in."""
    paving: Paving
    depth: float
    """How far the buildings reach into a map for two, as a share of its height."""
    side_streets: tuple[int, ...]
    """Widths to choose from, for the street that crosses a map for two."""
    lots: tuple[LotKind, ...]
    props: tuple[Prop, ...]
    names: tuple[str, ...]
    endings: tuple[str, ...]
    shop_signs: tuple[str, ...]
    block_signs: tuple[str, ...]


class Style(NamedTuple):
    """One game's scale and vocabulary. Sizes are in cells."""

    game: str
    duel: tuple[int, int]
    """From the middle of a map for two to its edges, across and down."""
    radii: Mapping[int, int]
    """From the middle to each way in, by the number of gangs."""
    depth: int
    """Of the buildings round a larger map."""
    frontages: tuple[int, ...]
    island: tuple[int, int] | None
    """From the middle of a pavilion to its walls, in a game that needs rooms between the gangs."""
    figures_a_gang: int
    zones: bool
    """Whether sides are drawn in the plan."""
    substitutes: Mapping[str, str]
    """For the symbols that this game lacks. A space is the ground nearby."""
    fittings: tuple[Fitting, ...]
    sites: tuple[Site, ...]
    """What every map must have, evenly placed."""
    terrain: Callable[[StreetMap], Terrain]
    check_map: Callable[[StreetMap], None]


@cache
def districts() -> tuple[District, ...]:
    return load_data("turfwar_rules.street", "districts.toml", dict[str, tuple[District, ...]])["districts"]


def district_of(seed: int) -> District:
    return districts()[seed % len(districts())]


def find_district(name: str) -> District:
    """By its id or its title."""
    for district in districts():
        if fold(name) in (district.id, fold(district.title)):
            return district
    ids = [district.id for district in districts()]
    raise BadRequest(
        f'There is no district "{name}". The districts are: {", ".join(ids)}.{suggestion(name, ids)}'
    )
