"""Files as the first release wrote them. They must open for ever."""

import pytest

from tests.rules.content.samples import MEAN, V1, WILD, put, read
from turfwar_rules import catalog
from turfwar_rules.core.text import find_named
from turfwar_rules.streetwar.cards import Card
from turfwar_rules.wild.cards import Character, EventCard
from turfwar_rules.wild.effects import Edge
from turfwar_tui.commands.gangs import check_gang


@pytest.mark.parametrize("suffix", ["toml", "txt"])
@pytest.mark.parametrize("gang", [WILD, MEAN], ids=["wild", "mean"])
def test_a_gang_opens_whole(gang, suffix):
    assert read((V1 / f"gang-{gang.game}.{suffix}").read_bytes()).gang == gang


def test_a_gang_file_remembers_its_cards(library):
    report = check_gang(library, (V1 / "gang-wild.toml").read_bytes(), "")
    assert report.changes[0].message == "Don cost 19 points, and now costs 20."


def test_a_pack_opens_whole(library):
    put(library, "packs/pack.toml", (V1 / "pack.toml").read_text(encoding="utf-8"))
    assert not library.problems()
    cards, deck = library.cards("wild"), library.cards("streetwar")
    don = find_named("Don", cards)
    assert (don.cost, don.fight, don.faction) == (25, 6, "skinhead")
    assert cards[-2:] == (
        Character("Scooter Boys", "mod", 16, 6, 2, 1, 3, 1, 2, "Scooter Boy", "Café racers."),
        EventCard("Parka", 5, Edge("dodge", 2), ("before-dice",)),
    )
    assert not find_named("Rat", cards)
    assert not find_named("Matchbook", deck)
    assert deck[-2:] == (Card("Petrol Can", "red", "burn", 4),) * 2
    yard = library.find_map(catalog.load("wild"), "yard")
    assert (yard.gangs, yard.figures, yard.signs[0].text, yard.rows[1]) == (2, 24, " INN", "###....d....")
