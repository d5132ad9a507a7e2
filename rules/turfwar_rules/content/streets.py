"""Generated maps, by the values that name one."""

from functools import lru_cache
from typing import NamedTuple

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Skirmish
from turfwar_rules.street.maps import StreetMap


class Address(NamedTuple):
    """The same address always gives the same map. Without a district, the seed picks one."""

    game: str
    seed: int
    district: str | None = None
    gangs: int = 2


def skirmish_of(game: str, things: str) -> Skirmish:
    """Refuses a game that is played without such `things` as maps."""
    skirmish = catalog.load(game).skirmish
    if skirmish is None:
        raise BadRequest(f"{catalog.listing(game).title} is played without {things}.")
    return skirmish


@lru_cache(maxsize=64)
def street_at(address: Address) -> StreetMap:
    from turfwar_rules.street.generator.generate import generate

    return generate(
        skirmish_of(address.game, "maps").map_style, address.seed, address.district, address.gangs
    )
