"""The cards, gangs and maps in the box, and what a map must be like."""

from collections import Counter

import pytest

from turfwar_rules.street.maps import StreetMap
from turfwar_rules.wild.board import board_of, check_map
from turfwar_rules.wild.cards import Character, EventCard, Personality
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import FREE_EVENT_COST, judge, muster

KIT = GAME.kit()
CARDS = {card.name: card for card in KIT.cards}
EVENTS = [card for card in KIT.cards if isinstance(card, EventCard)]
FACTIONS = ("skinhead", "goth", "punk", "metalhead")


def test_each_of_four_factions_has_three_personalities_and_three_characters():
    kinds = Counter((card.faction, type(card)) for card in KIT.cards if card not in EVENTS)
    assert kinds == {(faction, kind): 3 for faction in FACTIONS for kind in (Personality, Character)}
    assert len(CARDS) == len(KIT.cards)


@pytest.mark.parametrize(
    ("kind", "faction", "names"),
    [
        (Personality, "skinhead", ["Don", "Maggie"]),
        (Character, "skinhead", ["Skinheads", "Fresh Cuts"]),
        (Personality, "goth", ["Dave"]),
        (Character, "goth", ["Goths", "Death Rockers"]),
        (Character, "punk", ["Drunk Punks"]),
    ],
)
def test_the_cards_that_the_rulebook_names_are_there(kind, faction, names):
    assert {(type(CARDS[name]), CARDS[name].faction) for name in names} == {(kind, faction)}


def test_there_are_sixteen_events_or_more_of_several_costs_effects_and_timings():
    assert len(EVENTS) >= 16
    assert len({type(card.effect) for card in EVENTS}) >= 8
    assert len({card.cost for card in EVENTS} - {FREE_EVENT_COST}) >= 2
    assert {card.immediate for card in EVENTS} == {True, False}


def test_each_faction_has_a_legal_ready_gang():
    crews = [muster(gang, KIT.cards) for gang in KIT.gangs]
    assert tuple(crew.faction for crew in crews) == FACTIONS
    assert not [problem for crew in crews for problem in judge(crew, 100).problems]


@pytest.mark.parametrize("street", KIT.maps, ids=lambda street: street.name)
def test_each_map_has_hiding_places_stops_and_room_for_its_gangs(street):
    check_map(street)
    board = board_of(street)
    assert board.hideouts.bit_count() >= 4
    assert board.subways.bit_count() == board.buses.bit_count() == max(2, street.gangs // 2)
    assert street.figures >= street.gangs * max(muster(gang, KIT.cards).figures for gang in KIT.gangs)


def test_of_three_maps_one_is_a_yard_square_for_six_gangs():
    assert len(KIT.maps) == 3
    assert (36, 36, 6) in [(street.grid.width, street.grid.height, street.gangs) for street in KIT.maps]


@pytest.mark.parametrize(
    ("game", "plan", "error"),
    [
        ("mean", "....", 'is for "mean"'),
        ("wild", "....\n..?.", r'plan row 2, column 3: "\?" is none of'),
        ("wild", "#.#", "claims to hold 2 figures, but has 1 open"),
        ("wild", "..S.BB", "plan row 1, column 3: a lone subway station"),
        ("wild", "SS..B", "plan row 1, column 5: a lone bus stop"),
        ("wild", ".#...", "plan row 1, column 1: this cell is cut off"),
        ("wild", "..#\n##.", "plan row 2, column 3: this cell is cut off"),
    ],
)
def test_an_unplayable_map_is_refused_with_the_place(game, plan, error):
    with pytest.raises(ValueError, match=error):
        check_map(StreetMap(game, "Bad", 2, 2, plan))
