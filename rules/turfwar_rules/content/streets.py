"""Generated maps, by the values that name one."""

import json
from functools import lru_cache
from typing import NamedTuple

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Skirmish
from turfwar_rules.street.generator.districts import District, district_of, find_district
from turfwar_rules.street.maps import StreetMap

STREETS = 10_000
"""Streets picked at random have seeds below this, which are easy to pass on."""


class Address(NamedTuple):
    """The same address always gives the same map. Without a district, the seed picks one."""

    game: str
    seed: int
    district: str | None = None
    gangs: int = 2

    @property
    def part_of_town(self) -> District:
        return district_of(self.seed) if self.district is None else find_district(self.district)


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


def map_file(address: Address) -> str:
    """The map as TOML, headed by the command that makes it again."""
    street, district = street_at(address), address.part_of_town.id
    lines = [
        f"# turfwar map new {street.game} --seed {address.seed} --district {district} --gangs {street.gangs}",
        f'game = "{street.game}"',
        f"name = {json.dumps(street.name)}",
        f"gangs = {street.gangs}",
        f"figures = {street.figures}",
    ]
    if street.sides:
        lines.append(f"sides = [{', '.join(f'{{ x = {side.x}, y = {side.y} }}' for side in street.sides)}]")
    signs = [
        f"    {{ x = {sign.x}, y = {sign.y}, text = {json.dumps(sign.text)} }}," for sign in street.signs
    ]
    return "\n".join([*lines, "signs = [", *signs, "]", "plan = '''", *street.rows, "'''", ""])
