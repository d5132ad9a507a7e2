from collections import Counter
from statistics import median

import pytest
from msgspec.structs import replace

from tests.rules.streetwar.city import CARDS
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.errors import FileError, Refusal
from turfwar_rules.core.files import convert
from turfwar_rules.streetwar.cards import Card, check_deck
from turfwar_rules.streetwar.decks import decks
from turfwar_rules.streetwar.flow import rematch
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


@pytest.mark.parametrize("deck", decks().values(), ids=decks())
def test_every_colour_has_a_spread_of_values_and_no_card_towers(deck):
    check_deck(deck.cards)
    assert len({card.name for card in deck.cards}) == len(deck.cards) == 48
    for colour in {card.colour for card in deck.cards} - {"exxta"}:
        assert len({card.value for card in deck.cards if card.colour == colour}) >= 3
    values = [card.value for card in deck.cards]
    assert max(values) <= 3 * median(values)


def test_the_market_deck_is_chosen_by_option_and_its_colours_differ_in_rarity():
    counts = Counter(card.colour for card in make_setup(GAME, 2, options={"deck": "market"}).cards)
    assert (counts["blue"], counts["teal"]) == (11, 4)


@pytest.mark.parametrize("first", range(3))
def test_a_head_start_goes_by_turn_order_and_not_by_seat(first):
    scores = GAME.start(
        Setup(CARDS, 3, head_start=(7, 3, 0), first=first), SeededDice(1, 0)
    ).state.scene.scores
    assert scores[first:] + scores[:first] == (7, 3, 0)


def test_a_head_start_is_off_unless_chosen_follows_a_pack_and_yields_to_a_low_target():
    def points(kit=None, **options):
        return make_setup(GAME, 2, kit=kit, options=options).head_start

    assert points() == ()
    usual, nothing = points(head_start=True)
    assert (usual > 2, nothing) == (True, 0)
    doubled = replace(
        GAME.kit(), cards=tuple(replace(card, value=2 * card.value) for card in GAME.kit().cards)
    )
    assert points(doubled, head_start=True) == (2 * usual, 0)
    assert points(head_start=True, target=10) == (2, 0)


def test_rematches_pass_the_first_turn_round_the_table():
    state, firsts = GAME.start(Setup(CARDS, 3), SeededDice(1, 0)).state, []
    for seed in range(4):
        firsts.append(state.scene.first)
        state = GAME.start(rematch(state), SeededDice(seed, 0)).state
    assert firsts == [(firsts[0] + game) % 3 for game in range(4)]
