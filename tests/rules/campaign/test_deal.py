from collections import Counter
from random import Random

import pytest

from tests.rules.campaign.seasons import setup
from turfwar_rules import catalog
from turfwar_rules.campaign.city import DOWNTOWN, LOCALS, best_combo, held
from turfwar_rules.campaign.deal import deal
from turfwar_rules.campaign.founding import Entrant, found
from turfwar_rules.campaign.names import names
from turfwar_rules.core.errors import BadRequest, Refusal
from turfwar_rules.mean.gang import Gang, Member
from turfwar_rules.street.generator.districts import districts
from turfwar_rules.streetwar.city import beside, blocks_of

GAMES = ("wild", "mean")


def after_takes(city, own, count):
    """Every turf that so many Takes can lead to."""
    turfs = {own}
    for _ in range(count):
        turfs = {
            turf | 1 << block
            for turf in turfs
            for block in blocks_of(beside(turf) & ~turf)
            if city[block].kind == "block"
        }
    return turfs


@pytest.mark.parametrize("gangs", range(2, 7))
def test_every_gang_starts_level_with_a_combo_two_takes_away_and_a_rival_nearer(gangs):
    deck, rules = catalog.load("streetwar").kit().cards, setup().rules
    for seed in range(25):
        city, turf = deal(deck, rules, gangs, Random(seed))
        turfs = [held(turf, seat) for seat in range(gangs)]
        assert len({own.bit_count() for own in turfs}) == 1
        assert (city[DOWNTOWN].kind, turf[DOWNTOWN].holder) == ("downtown", LOCALS)
        assert len({block.name for block in city}) == 25
        dealt = Counter((block.colour, block.value) for block in city if block.colour)
        assert dealt <= Counter((card.colour, card.value) for card in deck)
        for own in turfs:
            assert [city[block].kind for block in blocks_of(own)].count("home") == 1
            assert best_combo(city, own) is None
            assert any(best_combo(city, grown) for grown in after_takes(city, own, 2))
            assert any(grown & (sum(turfs) - own) for grown in after_takes(city, own, 2))


@pytest.mark.parametrize("game", GAMES)
def test_a_seed_gives_one_season_and_another_seed_another(game):
    assert setup(game, seed=4) == setup(game, seed=4)
    assert setup(game, seed=4).city != setup(game, seed=5).city


@pytest.mark.parametrize("game", GAMES)
def test_the_tables_name_only_missions_and_districts_that_exist(game):
    rules = setup(game).rules
    tables = rules.tables
    for mission in (tables.raid, tables.downtown, tables.crowd):
        assert rules.mission(mission).seats == (2, 6)
    assert all(rules.mission(mission) for mission in tables.not_dealt)
    used = {district for places in names().blocks.values() for _, district in places}
    assert used == {district.id for district in districts()}


@pytest.mark.parametrize("game", GAMES)
def test_everyone_has_a_name_of_their_own_and_a_humans_figures_keep_theirs(game):
    gang = catalog.load(game).kit().gangs[0]
    made = found(game, [Entrant("normal", gang=gang), Entrant("human", "Ann", gang), Entrant("easy")], 1)
    everyone = [fighter for each in made.gangs for fighter in each.fighters]
    assert len({each.name for each in everyone}) == len({each.id for each in everyone}) == len(everyone)
    assert [each.name for each in made.gangs[:2]] == [f"{gang.name} 2", gang.name]
    assert made.gangs[1].fighters[0].name == {"wild": "Don", "mean": "Ace"}[game]
    assert made.gangs[2].fighters[0].name == made.bosses[2].name
    assert [bool(boss.rival) for boss in made.bosses] == [True, False, True]


def test_what_cannot_be_a_season_is_refused_with_the_reason():
    two, gang = [Entrant("normal")] * 2, catalog.load("mean").kit().gangs[0]
    leaderless = Gang(name="Sheep", figures=gang.figures[1:])
    with pytest.raises(BadRequest, match="played without campaigns"):
        found("streetwar", two, 1)
    with pytest.raises(BadRequest, match="2 to 6 gangs, not 7"):
        found("mean", [Entrant("easy")] * 7, 1)
    with pytest.raises(BadRequest, match="2 to 12 nights, not 1"):
        found("mean", two, 1, nights=1)
    with pytest.raises(BadRequest, match='is for "mean", not "wild"'):
        found("wild", [Entrant("human", gang=gang), *two], 1)
    with pytest.raises(Refusal, match="Sheep: A gang needs exactly 1 Boss"):
        found("mean", [Entrant("human", gang=leaderless), *two], 1)


def test_a_small_list_starts_with_the_difference_in_cash():
    small = Gang(name="Few", points=60, figures=(Member("Solo", "boss", "club"),))
    made = found("mean", [Entrant("human", gang=small), Entrant("easy")], 1)
    assert [each.cash for each in made.gangs] == [50, 10]
