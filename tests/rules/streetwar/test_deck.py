from collections import Counter

import pytest
from msgspec.structs import replace

from tests.rules.streetwar.city import CARDS
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.errors import FileError, Refusal
from turfwar_rules.core.files import convert
from turfwar_rules.streetwar.cards import Card, check_deck
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.streetwar.state import Setup


def test_the_deck_is_six_colours_of_seven_and_six_exxta_each_with_its_own_name():
    cards = GAME.kit().cards
    check_deck(cards)
    assert Counter(card.effect for card in cards) == dict.fromkeys(
        ["burn", "hand", "swap", "anywhere", "draw", "revive"], 7
    ) | {"double": 6}
    assert len({card.name for card in cards}) == 48


@pytest.mark.parametrize(
    ("cards", "cause"),
    [
        (CARDS[:43], "44 to 120 cards, and this has 43"),
        (CARDS * 3, "this has 144"),
        ((replace(CARDS[0], effect="burn"), *CARDS[1:]), 'blue cards "b1" has burn and "b2" has draw'),
        (tuple(replace(card, value=int(card.value > 5)) for card in CARDS), "no combo could score"),
    ],
)
def test_a_bad_deck_is_refused_with_the_cause(cards, cause):
    with pytest.raises(Refusal, match=cause):
        GAME.start(Setup(cards, 2), SeededDice(1, 0))


def test_the_smallest_deck_is_allowed():
    assert len(GAME.start(Setup(CARDS[:44], 4), SeededDice(1, 0)).state.deck) == 24


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"value": -1}, ">= 0"),
        ({"value": 21}, "<= 20"),
        ({"colour": "mauve"}, "mauve"),
        ({"effect": "double"}, "only with each other"),
        ({"colour": "exxta", "effect": "double"}, "worth 0"),
        ({"points": 1}, "unknown field"),
    ],
)
def test_a_bad_card_is_refused_with_the_cause(change, cause):
    with pytest.raises(FileError, match=cause):
        convert({"name": "A", "colour": "red", "effect": "burn", "value": 1} | change, Card, "deck.toml")
