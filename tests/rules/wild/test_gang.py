import pytest

from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Gang, judge, muster

COST = {card.name: card.cost for card in GAME.kit().cards}


def verdict(*cards, leader="Don", events=(), limit=1000):
    return judge(
        muster(Gang(name="Test", leader=leader, cards=cards, events=events), GAME.kit().cards), limit
    )


def broken(*cards, **gang):
    return [problem.rule for problem in verdict(*cards, **gang).problems]


def test_a_gang_may_take_any_card_of_its_leaders_faction():
    assert not broken("Don", "Maggie", "Big Trev", "Skinheads", "Fresh Cuts", "Rude Boys")


def test_the_leader_decides_the_faction():
    assert not broken("Don", "Maggie", "Dave")
    assert broken("Don", "Maggie", "Dave", leader="Dave") == ["allies"]


@pytest.mark.parametrize("leader", ["", "Maggie", "Skinheads", "Cheap Shot"])
def test_the_leader_is_a_personality_of_the_list(leader):
    assert broken("Don", "Skinheads", leader=leader, events=("Cheap Shot",)) == ["gang"]


def test_the_rulebooks_example_gangs_are_legal():
    assert not broken("Don", "Maggie", "Skinheads", "Fresh Cuts", "Dave", limit=100)
    assert not broken("Don", "Maggie", "Skinheads", "Fresh Cuts", "Dave", "Death Rockers")


def test_own_cards_must_be_twice_all_allied_cards_together_counting_cards_not_figures():
    assert broken("Don", "Dave") == ["allies"]
    assert broken("Don", "Skinheads", "Fresh Cuts", "Dave", "Spit") == ["allies"]
    assert not broken("Don", "Maggie", "Skinheads", "Fresh Cuts", "Dave", "Spit")


def test_allied_characters_need_a_personality_of_their_own_faction():
    own = ("Don", "Maggie", "Skinheads", "Fresh Cuts")
    assert broken(*own, "Goths") == broken(*own, "Goths", "Spit") == ["allies"]


def test_a_personality_joins_once_but_characters_and_events_may_repeat():
    assert broken("Don", "Don") == ["gang"]
    assert not broken("Don", "Skinheads", "Skinheads", events=("Encore", "Encore"))


@pytest.mark.parametrize(("events", "paid"), [(3, 0), (4, 5), (5, 10)])
def test_each_card_allies_included_brings_one_free_five_point_event(events, paid):
    cards = ("Don", "Skinheads", "Dave")
    assert verdict(*cards, events=("Bin Lid",) * events).points == sum(map(COST.get, cards)) + paid


def test_a_free_event_is_no_discount_on_a_dearer_one():
    assert verdict("Don", events=("Encore",)).points == COST["Don"] + COST["Encore"]


def test_the_limit_is_inclusive_and_counts_bought_events():
    assert not broken("Don", limit=20)
    assert broken("Don", events=("Encore",), limit=20) == ["size"]


def test_a_gang_has_at_most_35_figures():
    assert not broken("Don", *["Skinheads"] * 10, "Rude Boys", "Rude Boys")
    assert broken("Don", *["Skinheads"] * 11, "Rude Boys") == ["size"]


def test_names_are_matched_whatever_their_case_and_an_unknown_one_gets_the_nearest():
    assert not broken("DON", "fresh cuts", leader="don")
    assert 'Did you mean "Maggie"?' in verdict("Don", "Magie").problems[0].message


def test_every_fault_is_reported_at_once():
    assert broken("Don", "Don", "Goths", "Goths", "Nobody", limit=50) == [
        "gang",
        "allies",
        "allies",
        "gang",
        "size",
    ]
