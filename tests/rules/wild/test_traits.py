"""Each power with scripted dice, and how cards, veterans and the table's option carry traits."""

from typing import get_args

import pytest
from msgspec.structs import replace

from tests.rules.wild.sketch import Sketch
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.reference import reference
from turfwar_rules.wild import combat, traits
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.cards import EventCard, Personality, with_traits_spelt_out
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Veteran


def having(*names, **stats):
    return {"traits": tuple(map(traits.named, names)), **stats}


def bonuses(roll):
    return {modifier.name: modifier.amount for modifier in roll.modifiers[1:]}


def test_backup_multiplies_the_support_that_there_is():
    assert bonuses(Sketch(".EP", E=having("Backup")).stay().attack_on("P").attack) == {}
    game = Sketch("..G.\n.EPF\n..H.", E=having("Backup")).stay()
    assert bonuses(game.attack_on("P").attack) == {"support": 2, "Backup": 4}


@pytest.mark.parametrize(("drawing", "x", "bonus"), [("E....P", 4, {"Stage Dive": 2}), ("E..P", 2, {})])
def test_a_charge_needs_a_run(drawing, x, bonus):
    assert bonuses(Sketch(drawing, E=having("Stage Dive")).move(x).attack_on("P").attack) == bonus


def test_a_lurker_strikes_harder_only_in_the_activation_in_which_it_comes_out():
    game = Sketch("dE.P", E=having("Lurker")).stay()
    assert bonuses(game.attack_on("P").attack) == {}
    assert bonuses(game.hide(0).until("E").stay().attack_on("P").attack) == {"Lurker": 3}
    assert bonuses(game.decline().until("E").stay().attack_on("P").attack) == {}


def test_a_lurker_strikes_harder_off_a_ride():
    game = Sketch("SE......SP", E=having("Lurker")).move(0).until("E").stay()
    assert bonuses(game.attack_on("P").attack) == {"Lurker": 3}


@pytest.mark.parametrize(("drawing", "bonus"), [("F...EP", {"Loner": 3}), ("F..EP", {})])
def test_a_loner_needs_no_friend_within_three_inches(drawing, bonus):
    assert bonuses(Sketch(drawing, E=having("Loner")).stay().attack_on("P").attack) == bonus


def test_seeing_red_needs_a_wound():
    game = Sketch(".PE.", "P", E=having("Seeing Red", wounds=2))
    assert bonuses(combat.fight(game.scene, game["E"], 2, "stay", game["P"]).attack) == {}
    assert bonuses(game.stay().fight("E", 9, 1).stay().attack_on("P").attack) == {"Seeing Red": 3}


@pytest.mark.parametrize(
    ("drawing", "preacher", "bonus"),
    [("F..EP", "F", {"Sermon": 2}), ("F...EP", "F", {}), (".EP", "E", {}), (".EP", "P", {})],
)
def test_a_rally_helps_other_friends_in_range(drawing, preacher, bonus):
    game = Sketch(drawing, **{preacher: having("Sermon")}).stay()
    assert bonuses(game.attack_on("P").attack) == bonus


def test_a_guard_covers_friends_that_touch_it_but_not_itself_and_two_are_no_better():
    game = Sketch("..R\n.EP\n..Q", Q=having("Minder"), R=having("Minder")).stay()
    assert [modifier.amount for modifier in game.attack_on("P").dodge.modifiers] == [0, 2]
    assert bonuses(game.attack_on("Q").dodge) == {}


def test_a_guard_covers_a_friend_against_a_stray():
    game = Sketch("E.PQR", R=having("Minder")).stay().throw("P", 3, 9, 6, 1, 1)
    assert not game.told(ev.Dodged)[0].hit


@pytest.mark.parametrize(("drawing", "cell"), [(".EP....", 4), (".EP.c..", 3), (".EP.Q..", 3), (".EP.", 3)])
def test_a_shove_pushes_a_survivor_as_far_as_there_is_room(drawing, cell):
    game = Sketch(drawing, E=having("Shove")).stay()
    assert bonuses(game.attack_on("P").attack) == {}
    assert game.fight("P", 1, 9)["P"].cell == cell


@pytest.mark.parametrize("drawing", [".EP#", ".EP", "PE.", ".EPQ"])
def test_a_shove_against_something_hits_harder_instead(drawing):
    game = Sketch(drawing, E=having("Shove")).stay()
    assert bonuses(game.attack_on("P").attack) == {"Shove": 2}
    assert not game.fight("P", 1, 9).told(ev.Shoved)


def test_a_shove_is_previewed_with_the_cell_that_the_attacker_leaves_free():
    game = Sketch("...\nEP.\n...", E=having("Shove"))
    assert bonuses(combat.fight(game.scene, game["E"], game.cell(2, 1), "run", game["P"]).attack) == {}


def test_being_shoved_on_to_a_stop_is_not_boarding():
    game = Sketch("SEP.S", E=having("Shove")).stay().fight("P", 1, 9)
    assert (game["P"].cell, game["P"].where) == (4, "street")


@pytest.mark.parametrize(("dodge", "scores"), [(7, (0, 10)), (6, (0, 0))])
def test_a_counter_wounds_an_attacker_that_loses_by_enough(dodge, scores):
    game = Sketch("F....EP", P=having("Hits Back")).stay()
    assert combat.counter_chance(game.scene, game.attack_on("P")) == pytest.approx(14 / 99)
    assert game.fight("P", 1, dodge).scene.scores == scores


def test_a_throw_cannot_be_countered():
    game = Sketch("E.P", P=having("Hits Back")).stay()
    assert combat.counter_chance(game.scene, game.attack_on("P")) == 0
    assert game.throw("P", 1, 9)["E"].where == "street"


def test_a_follow_up_is_one_more_fight_after_a_take_out_and_no_more():
    game = Sketch("d.R.T\n.EP..\n..Q..", E=having("Double Kick")).stay().fight("P", 9, 1)
    assert game.legal == [do.Fight(game["Q"].id), do.Fight(game["R"].id), do.Pass()]
    assert game.refusal(do.Hide(0)).rule == "hiding"
    assert game.fight("Q", 9, 1).acting != "E"


def test_a_wound_that_takes_nobody_out_earns_no_follow_up():
    assert Sketch("QEP\n...", E=having("Double Kick"), P={"wounds": 2}).stay().fight("P", 9, 1).acting == "P"


def test_a_long_arm_throws_further():
    game = Sketch("E.....PQ", E=having("Long Arm")).stay()
    assert game.legal == [do.Throw(game["P"].id), do.Pass()]
    assert 'carries 6"' in str(game.refusal(do.Throw(game["Q"].id)))


def test_point_blank_throws_in_contact_and_never_strays_at_the_thrower():
    game = Sketch("Q.EP", E=having("Point Blank")).stay()
    assert set(game.legal) == {do.Fight(1), do.Throw(1), do.Throw(2), do.Pass()}
    assert not game.throw("P", 1, 9).told(ev.StrayRolled)


def test_a_scatter_strays_sooner_and_spares_friends():
    game = Sketch("E.PQ\n..F.", E=having("Broken Glass")).stay().throw("P", 5, 9, 5, 1, 1)
    assert game.told(ev.StrayRolled) == [ev.StrayRolled(5, game["Q"].id, 5, "Broken Glass")]
    assert not Sketch("E.PF", E=having("Broken Glass")).stay().throw("P", 5, 9).told(ev.StrayRolled)


def test_a_shroud_can_be_thrown_at_only_from_close_by():
    game = Sketch("P.E..Q", E={"move": 5}, P=having("Dry Ice"), Q=having("Dry Ice")).stay()
    assert game.legal == [do.Throw(game["P"].id), do.Pass()]
    assert game.refusal(do.Throw(game["Q"].id)).rule == "traits"


def test_vanish_hides_after_an_attack_but_does_not_attack_twice():
    game = Sketch("dE.P", E=having("Vanish")).stay().throw("P", 1, 9)
    assert game.legal == [do.Hide(0), do.Pass()]
    assert "already attacked" in str(game.refusal(do.Throw(1)))
    assert game.hide(0)["E"].where == "hidden"
    assert Sketch("dE.P").stay().throw("P", 1, 9).acting == "P"


def test_a_block_stops_an_enemy_that_touches_it():
    drawing = "E.....\n##P###"
    assert Sketch(drawing).offered(do.Move) == {(x, 0) for x in range(1, 5)}
    game = Sketch(drawing, P=having("Doorman"))
    assert game.offered(do.Move) == {(1, 0)}
    assert game.refusal(do.Move(4)).rule == "traits"


def test_nobody_runs_from_a_block_but_its_friends_do():
    assert Sketch("PE.....", P=having("Doorman")).offered(do.Move) == {(2, 0), (3, 0)}
    assert (5, 0) in Sketch("FE.....P", F=having("Doorman")).offered(do.Move)


def test_crossing_obstacles_goes_over_cars_but_not_walls_and_ends_on_neither():
    assert Sketch("P.#Ecc..", E=having("Kickflip")).offered(do.Move) == {(6, 0), (7, 0)}


def test_crossing_enemies_goes_through_them_and_ignores_a_block():
    assert Sketch("EP...", E=having("Crowd Surfer"), P=having("Doorman")).offered(do.Move) == {
        (2, 0),
        (3, 0),
        (4, 0),
    }


def test_a_transfer_gets_off_at_either_kind_of_stop():
    game = Sketch("SE.S.B.B...P", E=having("Fare Dodger")).move(0).until("E")
    assert game.offered(do.Emerge) == {(3, 0), (5, 0), (7, 0)}


@pytest.mark.parametrize(("attacks", "wounds"), [(False, 2), (True, 1)])
def test_mending_heals_a_friend_in_place_of_an_attack(attacks, wounds):
    game = Sketch(".EFP.", "P", E=having("Gaffer Tape"), F={"wounds": 2}).stay().fight("F", 9, 1).stay()
    game = game.throw("P", 1, 9, 1) if attacks else game.decline()
    assert game["F"].wounds == wounds


def test_the_built_in_traits_use_every_power_and_the_reference_states_each():
    built_in = traits.built_in()
    assert {type(trait.power) for trait in built_in} == set(get_args(traits.Power))
    (rule,) = (rule for rule in reference("wild") if rule.id == "traits")
    for trait in built_in:
        assert any(
            clause.text.startswith(f"{trait.name} ({trait.cost} ") and clause.text.endswith(trait.text)
            for clause in rule.clauses
        )


def test_each_faction_shares_a_trait_and_each_personality_has_its_own():
    cards = [card for card in GAME.kit().cards if not isinstance(card, EventCard)]
    shared = {(card.faction, card.traits[-1]) for card in cards}
    own = {card.traits[0] for card in cards if isinstance(card, Personality)}
    assert len(shared) == len({trait for _, trait in shared}) == 4
    assert len(own - {trait for _, trait in shared}) == 12


def test_a_card_names_its_traits_in_any_case_or_is_told_the_nearest():
    assert with_traits_spelt_out({"traits": ["long arm"]})["traits"][0]["power"]["inches"] == 4
    with pytest.raises(ValueError, match=r'no trait named "Shuve"\. Did you mean "?Shove'):
        with_traits_spelt_out({"traits": ["Shuve"]})


def test_the_printed_game_has_no_traits():
    assert all(figure.traits for figure in make_setup(GAME, 2).figures)
    assert not any(figure.traits for figure in make_setup(GAME, 2, options={"traits": False}).figures)


def with_veterans(*veterans):
    setup = make_setup(GAME, 2, options={"points": 120})
    return replace(setup, crews=(setup.crews[0], replace(setup.crews[1], veterans=veterans)))


def test_a_veteran_has_its_own_name_and_traits_and_is_priced_by_them():
    shove = traits.named("Shove")
    setup, plain = with_veterans(Veteran(3, "Moth", (shove,))), with_veterans()
    (pair,) = (pair for pair in zip(setup.figures, plain.figures, strict=True) if pair[0] != pair[1])
    assert (pair[0].seat, pair[0].mark, pair[0].name) == (1, "4", "Moth")
    assert pair[0].traits == (*pair[1].traits, shove)
    assert pair[0].worth - pair[1].worth == setup.crews[1].points - plain.crews[1].points == shove.cost


@pytest.mark.parametrize("numbers", [(99,), (1, 1)])
def test_a_veteran_must_be_one_of_the_crew(numbers):
    with pytest.raises(Refusal, match="Each veteran must be a different one"):
        GAME.start(with_veterans(*map(Veteran, numbers)), SeededDice(0, 0))
