import os
import subprocess
import sys
from collections import Counter
from itertools import combinations, product
from pathlib import Path
from random import Random
from zlib import crc32

import pytest

from turfwar_rules import catalog
from turfwar_rules.content.streets import Address, map_file, street_at
from turfwar_rules.mean.terrain import terrain_of
from turfwar_rules.street.generator.districts import districts
from turfwar_rules.street.generator.draft import Draft
from turfwar_rules.street.generator.frontage import NARROWEST, build_frontage
from turfwar_rules.street.generator.generate import bias
from turfwar_rules.street.generator.lots import PAINTERS
from turfwar_rules.street.grid import INCH
from turfwar_rules.street.missions.sides import distances
from turfwar_rules.street.missions.staging import why_not

GAMES = ("wild", "mean")
DISTRICTS = [district.id for district in districts()]
ADDRESSES = [
    *(Address(game, seed, district) for game in GAMES for district in DISTRICTS for seed in (1, 2)),
    *(Address(game, gangs, gangs=gangs) for game in GAMES for gangs in range(3, 7)),
    Address("wild", 43994625, "docks"),  # Its shop is the narrowest that a lot can be.
]
MOST_BIAS = {2: 2 * INCH, 4: 4 * INCH}


def unhosted(game, street, seats):
    terrain = game.skirmish.terrain(street)
    seated = [mission for mission in game.kit().missions if mission.seats[0] <= seats <= mission.seats[1]]
    return [reason for mission in seated if (reason := why_not(mission, terrain, seats))]


@pytest.mark.parametrize("address", ADDRESSES, ids=str)
def test_a_generated_map_is_valid_even_and_hosts_every_mission(address):
    game, street = catalog.load(address.game), street_at(address)
    assert list(game.skirmish.map_faults(street)) == []
    assert (street.gangs, unhosted(game, street, address.gangs)) == (address.gangs, [])
    assert bias(game.skirmish.map_style, street) <= MOST_BIAS.get(address.gangs, 8 * INCH)
    assert len({sign.text for sign in street.signs}) == len(street.signs) >= 4


@pytest.mark.parametrize("game", map(catalog.load, GAMES), ids=GAMES)
def test_every_built_in_map_hosts_every_mission(game):
    for street in game.kit().maps:
        assert unhosted(game, street, 2) + unhosted(game, street, street.gangs) == []


@pytest.mark.parametrize("game", GAMES)
def test_each_district_has_most_of_something(game):
    counts = {district: Counter(street_at(Address(game, 1, district)).plan) for district in DISTRICTS}
    hallmarks = {"shops": ".", "docks": "~", "park": '"', "rail-yard": "+", "market": "s"}
    for district, symbol in hallmarks.items():
        assert max(DISTRICTS, key=lambda each: counts[each][symbol]) == district


@pytest.mark.parametrize("kind", PAINTERS)
def test_anything_can_be_built_on_any_lot(kind):
    for width, depth, seed in product(range(NARROWEST, 15), range(3, 9), range(4)):
        assert [len(row) for row in PAINTERS[kind](width, depth, Random(seed))] == [width] * depth


@pytest.mark.parametrize("game", GAMES)
def test_no_lot_is_narrower_than_that(game, monkeypatch):
    lots = []
    monkeypatch.setattr(Draft, "build", lambda draft, lot, kind: lots.append(lot))
    for district, gangs, seed in product(districts(), (2, 2, 2, 3, 4, 5, 6), range(3)):
        rng = Random(f"{len(lots)}/{seed}")
        build_frontage(Draft(catalog.load(game).skirmish.map_style, district, gangs, rng))
    assert min(lot.frontage for lot in lots) == NARROWEST
    assert min(lot.depth for lot in lots) >= 3


def test_a_map_for_two_is_the_same_from_both_ends():
    plan = "".join(street_at(Address("mean", 1, "docks")).rows).replace("2", "1")
    assert plan == plan[::-1]


def test_a_seed_gives_the_same_map_in_another_process(monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    script = (
        "from turfwar_rules.content.streets import *; print(map_file(Address('mean', 4, gangs=4)), end='')"
    )
    printed = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert printed.stdout == map_file(Address("mean", 4, gangs=4))


def test_a_seed_keeps_its_street():
    """A season stores only the seed of a block's street, and a daily fight is the same for everyone."""
    pinned = Path(__file__).with_name("streets.txt")
    found = "".join(
        f"{crc32(map_file(address).encode()):08x} {' '.join(map(str, address))}\n" for address in ADDRESSES
    )
    if os.environ.get("UPDATE_GOLDEN"):
        pinned.write_text(found)
    assert found == pinned.read_text()


@pytest.mark.parametrize("gangs", [5, 6])
def test_no_gang_has_a_much_shorter_walk_to_a_shop(gangs):
    terrain = terrain_of(street_at(Address("mean", gangs, gangs=gangs)))
    walks = distances(terrain, terrain.zones, terrain.indoors)
    assert max(walks) - min(walks) <= 2 * INCH


def test_of_three_gangs_none_stands_between_the_others():
    terrain = terrain_of(street_at(Address("mean", 3, gangs=3)))
    gaps = [distances(terrain, [one], other)[0] for one, other in combinations(terrain.zones, 2)]
    assert max(gaps) - min(gaps) <= 3 * INCH
