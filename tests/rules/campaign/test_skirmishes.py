"""A season's fight as a game: what goes into its setup, and what is read from its record."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.campaign.stage import give, ids, order, send_all, set_fighter, set_gang, staged
from turfwar_rules import bots
from turfwar_rules.campaign.commands import HandOver, Order
from turfwar_rules.campaign.skirmishes import Job, open_table, play, result_of
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import modifiers
from turfwar_rules.table.record import decode_record
from turfwar_rules.table.table import Table
from turfwar_rules.wild import combat
from turfwar_rules.wild.state import Modifier


def attack(season, kind="take"):
    give(season, 1, 2)
    order(season, a=Order(kind, 2))
    return send_all(season)[0]


def begun(season, fight, until):
    """Played by bots until something is so."""
    table, rng = open_table(season.scene, fight, 1), Random(1)
    normal = bots.bot(table.game.id, "normal")
    while isinstance(pending := table.pending, Decision) and not until(table):
        table.submit(pending.seat, normal(table.seat(pending.seat).update().view, rng), table.seq)
    return table


def in_turn(number):
    return lambda table: table.game.standing(table.timeline.state).round >= number


def named(figures, name):
    return next(figure for figure in figures if figure.name == name)


def test_a_mean_fight_has_the_figures_as_they_stand():
    season = staged("mean")
    villain = season.scene.gangs[1].fighters[1]
    set_fighter(season, 0, health="out")
    set_fighter(season, 2, traits=("Charger", "Pitcher", "Brawler"), scars=("Flinch",), grudge=villain.id)
    set_gang(season, 1, rep=20)
    table = begun(season, attack(season), in_turn(1))
    scene = table.timeline.state
    hook, minnow, foe = (named(scene.figures, name) for name in ("Hook", "Minnow", villain.name))
    assert scene.setup.map.name == "Block 2"
    assert (hook.rank.name, hook.rank.combat_rating, hook.rank.command_in_sight) == ("Boss", 4, 8)
    assert minnow.missile

    def terms(roll):
        return {modifier.name: modifier.amount for modifier in roll.modifiers}

    blow = modifiers.melee(scene, minnow, foe)
    assert terms(blow.attack).items() >= {"Flinch": -1, "Hungry": 1, "grudge": 2}.items()
    assert terms(blow.defence)["Dug In"] == 3
    assert terms(modifiers.missile(scene, minnow, foe).attack)["grudge"] == 2
    assert "grudge" not in terms(modifiers.melee(scene, hook, foe).attack)


def test_a_wild_fight_has_the_figures_as_they_stand():
    season = staged("wild")
    don, maggie, skin, promoted, absent, *_ = season.scene.gangs[0].fighters
    villain = season.scene.gangs[1].fighters[0]
    for each in (don, maggie, absent):
        set_fighter(season, each.id, health="out")
    set_fighter(season, skin.id, traits=("Shove",), scars=("Short Fuse",), grudge=villain.id, experience=9)
    set_fighter(season, promoted.id, promotions=1)
    scene = begun(season, attack(season), in_turn(2)).timeline.state.scene
    crew, veteran, foe = (
        scene.setup.crews[0],
        named(scene.figures, skin.name),
        named(scene.figures, villain.name),
    )
    assert (crew.leader, crew.cards[0].wounds, crew.cards[0].fight) == (promoted.name, 2, 3)
    assert (veteran.card.name, veteran.card.figures, veteran.card.cost) == ("Skinheads", 1, 7 + 1)
    assert [event.name for event in crew.events] == ["Cheap Shot", "Bin Lid"]
    assert "Shove" in [trait.name for trait in veteran.traits]
    blow = combat.throw(scene, veteran, 0, "stay", foe)
    assert Modifier("grudge", 3) in blow.attack.modifiers
    assert Modifier("Dug In", 2) in blow.dodge.modifiers
    assert Modifier("Short Fuse", 2) in veteran.modifiers("fight")


def test_a_wild_ally_comes_without_the_cards_that_vouched_for_it():
    season = staged("wild")
    for number in ids(season, 0)[2:]:
        set_fighter(season, number, card="Goths")
    crew = open_table(season.scene, attack(season), 1).header.setup.crews[0]
    assert [card.figures for card in crew.cards] == [1, 1, 3, 3, 2]


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_a_result_names_each_take_out_with_its_place_in_the_replay(game):
    season = staged(game)
    give(season, 1, 2)
    city = list(season.scene.setup.city)
    city[2] = replace(city[2], missions=("rumble", "rumble"))
    season.state = replace(
        season.state, scene=replace(season.scene, setup=replace(season.scene.setup, city=tuple(city)))
    )
    attack(season)
    for seat in (0, 1):
        season.submit(seat, HandOver(0))
    (fight,) = season.scene.tonight.fights
    record = decode_record(play(Job(season.scene, fight, 1)), "test")
    assert {entry.by for entry in record.entries[1:]} == {"stand-in"}
    table = Table(record, 1)
    result = result_of(season.scene.setup.rules, fight, table)
    assert (result.winners, result.scores) == (table.pending.winners, table.pending.scores)
    assert result.blows
    for blow in result.blows:
        entry, state = table.timeline.frames[blow.step]
        figures = getattr(state, "scene", state).figures
        felled = [event for event in entry.events if type(event).__name__ == "TakenOut"]
        assert fight.find(blow.victim)[1].name in [figures[event.figure].name for event in felled]
        assert blow.by is None or fight.find(blow.by)[1].name in [figures[event.by].name for event in felled]
        assert blow.chance is None or 0 < blow.chance <= 1


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_a_concession_catches_those_who_are_in_contact(game):
    season = staged(game)
    rules, fight = season.scene.setup.rules, attack(season, "raid")
    table = begun(season, fight, lambda table: rules.engaged(table.timeline.state, 0))
    engaged = [fight.sides[0].crew[figure].id for figure in rules.engaged(table.timeline.state, 0)]
    table.concede(0)
    result = result_of(rules, fight, table)
    assert (result.winners, result.conceded, list(result.caught)) == ((1,), (0,), engaged)
    assert 0 < len(engaged) < len(fight.sides[0].crew)


def test_a_sit_down_is_a_short_game_of_streetwar_with_the_seasons_deck():
    season = staged()
    header = open_table(season.scene, attack(season, "sit-down"), 1).header
    assert (header.game, header.setup.target, header.setup.cards) == (
        "streetwar",
        50,
        season.scene.setup.deck,
    )
