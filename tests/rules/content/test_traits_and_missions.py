"""Traits in lists, exports and packs, and missions in packs. The fixtures are never rewritten."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.content.samples import CARDS, MEAN, V1, WILD, price, put, read
from turfwar_rules import catalog
from turfwar_rules.content.gangs.exports import export
from turfwar_rules.content.gangs.fill import fill, refitted
from turfwar_rules.content.gangs.lists import verdict_on
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.text import find_named
from turfwar_rules.mean.gang import Gang, Member
from turfwar_rules.mean.traits import Guard, TraitCard
from turfwar_rules.street.missions.parts import Hold
from turfwar_rules.wild.traits import Cross, Trait, named

V2 = V1.with_name("v2")
ZOE, BLADE, HALF_PINT = MEAN.figures
SKILLED = replace(
    MEAN, figures=(replace(ZOE, traits=("old hand", "limp")), BLADE, replace(HALF_PINT, traits=("sprinter",)))
)
MISSION = '[[missions]]\ngame = "wild"\ntitle = "Job"\nbriefing = "Do it."\n'
HOLD = MISSION + '[[missions.objectives]]\nkind = "hold"\npoints = 1\n'
TRAIT = '[[mean.cards]]\nname = "Odd"\ncost = 1\ntext = "Odd."\n'


@pytest.mark.parametrize(("form", "suffix"), [("text", "txt"), ("toml", "toml")])
def test_a_gang_with_traits_opens_whole_and_is_written_the_same(form, suffix):
    text = (V2 / f"gang-mean.{suffix}").read_text(encoding="utf-8")
    assert read(text).gang == SKILLED
    assert export(SKILLED, form, CARDS) == text


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_an_export_gives_each_trait_with_its_text(form):
    def words(gang):
        return export(gang, form, CARDS).replace("&quot;", '"')

    for trait in (find_named("Sprinter", CARDS("mean")), find_named("Fists", CARDS("mean")).trait):
        assert trait.name in words(SKILLED)
        assert trait.text in words(SKILLED)
    assert find_named("Don", CARDS("wild")).traits[0].text in words(WILD)


def test_a_trait_from_somebody_elses_pack_is_reported_and_kept():
    reading = read("Rats\nMean Streets, 100 points\nAce: boss, club, bouncer")
    assert reading.gang.figures[0].traits == ("bouncer",)
    (problem,) = reading.verdict(CARDS("mean")).problems
    assert problem.message.startswith('line 3: Ace: there is no trait named "bouncer".')


def test_fill_spends_the_last_points_on_traits_for_those_whom_it_hires():
    gang = Gang(name="x", points=price("Boss") + price("Wimp") + 2, figures=(ZOE,))
    full = fill(gang, CARDS("mean"), Random(0))
    assert (full.figures[0], verdict_on(full, CARDS("mean")).points) == (ZOE, gang.points)
    assert full.figures[1].traits


def test_fill_spends_what_a_flaw_gives_back():
    gang = Gang(name="x", points=price("Boss"), figures=(replace(ZOE, traits=("limp",)),))
    assert verdict_on(gang, CARDS("mean")).problems
    assert fill(gang, CARDS("mean"), Random(0)).figures[0].traits[1:]


def test_a_gang_is_refitted_without_a_trait_that_is_gone():
    gang = Gang(name="x", figures=(Member("Ace", "boss", "club", ("gone",)),))
    fitted = refitted(gang, CARDS("mean"), 100)
    assert fitted.figures[0] == Member("Ace", "boss", "club")


def test_a_pack_of_traits_and_a_mission_opens_whole_and_is_played(library):
    put(library, "packs/pack.toml", (V2 / "pack.toml").read_text(encoding="utf-8"))
    assert not library.problems()
    wild, mean = library.cards("wild"), library.cards("mean")
    assert find_named("Don", wild).traits == (named("Shove"), Trait("Kerb Hop", 1, Cross("obstacles")))
    assert find_named("Maggie", wild).traits == ()
    assert mean[-1] == TraitCard("Bouncer", 3, "Friends in contact have +1.", (Guard(1),), ("Boss",))
    assert not find_named("Vulture", mean)
    game = catalog.load("wild")
    setup = make_setup(game, 3, kit=library.kit(game), options={"mission": "bank-holiday"})
    assert setup.layout.mission.objectives == (Hold(at=("centre",), points=2, rise=1),)
    assert setup.turns == 5
    assert game.start(setup, SeededDice(0, 0)).events


def test_a_pack_changes_only_what_it_gives_of_a_mission(library):
    put(library, "packs/p.toml", '[[missions]]\ngame = "mean"\nid = "tagging"\nturns = 3')
    game = catalog.load("mean")
    assert find_named("tagging", library.kit(game).missions) == replace(
        find_named("tagging", game.kit().missions), turns=3
    )


@pytest.mark.parametrize("game", map(catalog.load, ["wild", "mean"]), ids=["wild", "mean"])
def test_the_ready_gangs_and_a_default_map_fit_every_mission_at_its_fewest_and_most(game):
    for mission in game.kit().missions:
        for seats in set(mission.seats):
            assert game.start(
                make_setup(game, seats, options={"mission": mission.id}), SeededDice(0, 0)
            ).events


def test_a_mission_gets_a_map_that_can_host_it():
    game = catalog.load("mean")
    kit = game.kit()
    flat = replace(kit.maps[0], name="Flat", plan=kit.maps[0].plan.translate(str.maketrans("^H", "#.")))
    mission = next(each for each in kit.missions if "roofs" in each.sites)
    kit = replace(kit, maps=(flat, *kit.maps))
    assert make_setup(game, 2, kit=kit).map is flat
    assert make_setup(game, 2, kit=kit, options={"mission": mission.id}).map is not flat


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (HOLD + 'at = ["center"]', "objectives #1, at #1: it must be one of: "),
        (HOLD + 'at = ["center"]', 'Did you mean "centre"?'),
        (HOLD + 'at = "centre"\nrize = 1', 'objectives #1: there is no key "rize". Did you mean "rise"?'),
        (HOLD, 'line 1, missions "Job", objectives #1: "at" is missing'),
        (HOLD + 'at = "roofs"', "no map can host it. "),
        (HOLD.replace('"hold"', '"defend"'), "objectives #1, kind: it must be one of: hold, grab"),
        (HOLD.replace('"hold"', '"take-down"'), "it speaks of a marked figure, but has no mark"),
        (MISSION + 'id = "my job"', "id: it must be one word"),
        (MISSION + "seats = [2, 3, 4]", "seats: it must be the fewest and the most gangs"),
        (MISSION + "seats = [2, 9]", "it must be 6 or less"),
        (MISSION + 'mark = "leader"', "mark: it must be a table"),
        (MISSION.replace("wild", "streetwar"), 'game: it must be "wild" or "mean"'),
        (TRAIT + 'parts = [{ does = "guard" }]', 'mean.cards "Odd", parts #1: "amount" is missing'),
        (TRAIT + "parts = []", "parts: it is empty"),
        ('[[mean.cards]]\nname = "Boss"\ncost = 1', "the ranks and weapons cannot be changed"),
        ("[mean]\nreplace = true", "the ranks and weapons cannot be changed"),
        (
            '[[wild.cards]]\nname = "Don"\ntraits = ["Shov"]',
            'traits: There is no trait named "Shov". Did you mean',
        ),
    ],
    ids=lambda value: value[-24:],
)
def test_a_broken_mission_or_trait_is_reported_in_plain_words(library, text, message):
    put(library, "packs/p.toml", text)
    (problem,) = library.problems()
    assert message in str(problem)
