import re
import shutil

import msgspec
import pytest
import tomli_w
from hypothesis import given
from hypothesis import strategies as st

from tests.rules.content.samples import WILD, put, seeded
from turfwar_rules import catalog
from turfwar_rules.bots.arena import Series, play_one
from turfwar_rules.content.gangs.lists import verdict_on
from turfwar_rules.content.packs.installed import built_in
from turfwar_rules.content.packs.reading import Pack
from turfwar_rules.content.wild.pack import EFFECTS
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import find_named
from turfwar_rules.table.audit import audit
from turfwar_rules.table.record import decode_record
from turfwar_rules.wild.cards import Personality

GAME = catalog.load("wild")
DON = '[[wild.cards]]\nname = "don"\n'
GOOD = '\n[[wild.cards]]\nname = "Maggie"\ncost = 77\n'
ACE = Personality("Ace", "mod", 20, 5, 3, 2, 3, 2)


def card(library, name):
    return find_named(name, library.cards("wild"))


def test_the_starter_pack_loads_as_it_is_and_with_every_example_switched_on(library):
    text = library.packs.folder.path(library.packs.write_starter("../x")).read_text(encoding="utf-8")
    assert library.packs.write_starter("x") == "x-2.toml"
    assert card(library, "Ace Face")
    assert not library.problems()
    assert set(re.findall(r'#   \{ type = "(.*?)"', text)) == set(EFFECTS)
    pack = Pack(re.sub(r"(?m)^# (?!replace)(\[|\w+ = )", r"\1", text).encode(), "", built_in())
    assert not pack.problems
    assert find_named("Bouncer", pack.kits["mean"].cards)
    assert find_named("bank-holiday", pack.kits["mean"].missions)
    assert find_named("Petrol Can", pack.kits["streetwar"].cards)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (DON + "cost = 0", 'line 1, wild.cards "don", cost: it must be 1 or more'),
        (DON + "figth = 1", 'there is no key "figth". Did you mean "fight"?'),
        (DON + 'kind = "hero"', "kind: it must be one of: personality, character, event"),
        (DON + 'kind = "event"', '"cost" is missing'),
        ('[[wild.cards]]\nname = "Bin Lid"\neffect = {type = "stun"}', "needs its windows to be from: act"),
        ('[[wild.cards]]\nname = "Bin Lid"\neffect = {type = "reroll", whose = "x"}', "one of: enemy, own"),
        (DON + DON, 'line 3, wild.cards "don": this pack already has a card of that name'),
        ('[wild]\nremove = ["Dn"]', 'wild, remove: there is no card named "Dn". Did you mean "Don"?'),
        ("[streetwar]\nreplace = true", "streetwar: a deck needs 44 to 120 cards, and this has 0"),
        ("[[streetwar.cards]]\ncopies = 999", "copies: it must be 120 or less"),
        ("[meen]", 'there is no key "meen"'),
        ("[maps]", "start each entry with [[maps]]"),
        ('[[maps]]\ngame="wild"\nname="m"\ngangs=2\nfigures=2\nplan="..?"', 'plan row 1, column 3: "?"'),
        (f'[[maps]]\ngame="wild"\nname="m"\ngangs=2\nfigures=2\nplan="{"." * 97}"', "the limit is 96x96"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_broken_entry_is_reported_with_file_place_and_cause_and_the_rest_loads(library, text, message):
    put(library, "packs/p.toml", text + GOOD)
    (problem,) = library.problems()
    assert problem.source == "packs/p.toml"
    assert message in str(problem)
    assert card(library, "Maggie").cost == 77


def test_an_unreadable_pack_spoils_no_other_and_later_packs_win(library):
    put(library, "packs/a.toml", DON + "cost = 1\nmove = 12")
    put(library, "packs/b.toml", "[[wild")
    put(library, "packs/c.toml", f'```toml\n{DON}COST = "2"\nfaction = "Goth"\n```')
    assert [problem.source for problem in library.problems()] == ["packs/b.toml"]
    don = card(library, "Don")
    assert (don.cost, don.move, don.faction) == (2, 12, "goth")


keys = st.sampled_from(
    ["wild", "streetwar", "maps", "cards", "name", "kind", "effect", "type", "remove", "plan"]
) | st.sampled_from(["mean", "missions", "game", "title", "objectives", "at", "seats", "traits", "parts"])
values = st.recursive(
    st.sampled_from(["Don", "Bin Lid", "event", "wild", "edge", 3, True, 1.5]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(keys, inner, max_size=3),
    max_leaves=6,
)


@seeded
@given(st.dictionaries(keys, values, max_size=3))
def test_no_pack_leaves_a_game_without_cards(table):
    cards = {game: {"cards": [table]} for game in built_in()}
    mission = {"game": "mean", "title": "x", "briefing": "x"} | table
    for document in (table, cards | {"maps": [table], "missions": [mission]}):
        assert all(kit.cards for kit in Pack(tomli_w.dumps(document).encode(), "", built_in()).kits.values())


@pytest.mark.parametrize(
    "pack",
    [
        {"cards": [{"name": "Don", "cost": 60}], "remove": ["Dave"]},
        {"replace": True, "cards": [msgspec.to_builtins(msgspec.structs.replace(ACE, figure_name="A"))]},
    ],
)
def test_ready_gangs_stay_legal_under_a_pack(library, pack):
    put(library, "packs/p.toml", tomli_w.dumps({"wild": pack}))
    kit = library.kit(GAME)
    assert [gang.name for gang in kit.gangs] == [gang.name for gang in GAME.kit().gangs]
    assert not any(verdict_on(gang, kit.cards).problems for gang in kit.gangs)


def test_a_game_embeds_its_packs_cards_and_replays_without_them(library):
    put(library, "packs/p.toml", DON + "fight = 10")
    options = {"points": 200, "turns": 1}
    series = Series("wild", ("random",) * 2, 1, (WILD,), None, options, library.kit(GAME), keep_records=True)
    record = decode_record(play_one(series, 0).record, "")
    shutil.rmtree(library.folder / "packs")
    assert card(library, "Don").fight != 10
    assert find_named("Don", record.header.setup.crews[0].cards).fight == 10
    audit(record, "")


def test_the_forms_cards_are_added_renamed_and_taken_out(library):
    put(library, "packs/z.toml", DON + "cost = 1")
    library.packs.put_card("wild", ACE)
    library.packs.put_card("wild", msgspec.structs.replace(ACE, name="Don"), "Ace")
    assert (card(library, "Ace"), card(library, "Don").faction) == (None, "mod")
    library.packs.put_card("wild", None, "Don")
    assert card(library, "Don").cost == 1


def test_the_form_never_writes_over_a_pack_that_it_cannot_read(library):
    path = put(library, "packs/my-cards.toml", "[[wild")
    with pytest.raises(FileError, match=r"packs/my-cards\.toml"):
        library.packs.put_card("wild", ACE)
    assert path.read_text() == "[[wild"
