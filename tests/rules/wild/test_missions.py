"""Each objective as this game plays it, with scripted dice."""

import re

import pytest
from msgspec.json import decode, encode

from tests.rules.wild.sketch import Dice, Sketch, mission
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import SeededDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Outcome
from turfwar_rules.core.reference import reference
from turfwar_rules.street.grid import cells_of, mask_of
from turfwar_rules.street.missions.parts import Escape, Grab, Hold, Mark, Start, Survive, Tag, TakeDown
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import movement
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.state import Setup

HOLD = mission(Hold(at=("centre",), points=7), takeouts=50)
KEEP = mission(Grab(at=("centre",), points=7))
SELL = mission(Grab(at=("centre",), to=("subways",), points=7))
TAG = mission(Tag(points=7))
FLEE = mission(
    Escape(to=("subways",), who="marked", role="defender", points=50, final=True),
    TakeDown(role="attacker", points=50, final=True),
    mark=Mark(role="defender"),
)


def carrier(game):
    return game.scene.progress.loot[0].carrier


def test_a_place_scores_as_each_turn_ends_the_last_included():
    assert Sketch("E.=.......P", turns=2, mission=HOLD).move(2).finish() == Outcome(
        (0,), (14, 0), 2, "Most points"
    )


def test_a_take_out_scores_the_missions_share():
    assert Sketch(".EP.=.....Q", mission=HOLD).stay().fight("P", 9, 1).scene.scores == (5, 0)


def test_ending_a_move_on_loot_picks_it_up_and_the_figure_may_still_attack():
    game = Sketch("E.=P", mission=KEEP).move(2)
    assert (carrier(game), game.asked) == (0, (0, "attacking"))
    assert carrier(Sketch("E.=.....P", mission=KEEP).move(3)) is None


def test_a_wound_in_a_fight_snatches_loot_but_a_throw_only_makes_it_fall():
    def taken():
        return Sketch("F.......E=.P", mission=KEEP).move(9).decline().until("P")

    assert carrier(taken().move(10).fight("E", 9, 1)) == 2
    game = taken().stay().throw("E", 9, 1)
    assert (carrier(game), game.scene.progress.loot[0].cell) == (None, 9)


def test_loot_is_left_outside_a_hiding_place():
    game = Sketch("d=E.....P", mission=KEEP).move(1).hide(0)
    assert (carrier(game), game.scene.progress.loot[0].cell) == (None, 1)


def test_loot_goes_on_a_ride_but_scores_nothing_there():
    game = Sketch("S.=E.....S......P", mission=KEEP).move(2).until("E").move(0).until("E")
    assert (carrier(game), game.scene.turn, game.scene.scores) == (0, 3, (7, 0))


def test_loot_is_delivered_by_boarding():
    game = Sketch("S.=E.....S......P", mission=SELL).move(2).until("E").move(0)
    assert (game["E"].where, carrier(game), game.scene.scores) == ("riding", None, (7, 0))


def test_loot_is_not_delivered_by_a_figure_that_cannot_board():
    game = Sketch("B.=E.....BS.S...P", mission=SELL).move(2).until("E").move(0).until("E").move(10)
    assert (game["E"].where, carrier(game), game.scene.scores) == ("street", 0, (0, 0))


def test_a_conceding_gang_leaves_its_loot():
    game = Sketch("E=.....P.....X", mission=KEEP).move(1)
    assert GAME.concede(game.state, 0, Dice()).state.scene.progress.loot[0].cell == 1


def test_the_mark_of_a_conceding_gang_passes_to_nobody():
    game = Sketch("EF....P....X", mission=mission(TakeDown(points=7, passes=True), mark=Mark()))
    assert GAME.concede(game.state, 0, Dice()).state.scene.progress.marked == (2, 3)


def test_finishing_beside_a_wall_tags_it_and_covers_a_rivals_tag():
    game = Sketch("E.#...P", mission=TAG).move(1)
    assert game.scene.scores == (7, 0)
    assert game.move(3).scene.scores == (0, 7)


def test_a_figure_that_attacks_or_is_in_contact_tags_nothing():
    assert Sketch("#E.P", mission=TAG).stay().decline().scene.scores == (7, 0)
    assert Sketch("#E.P", mission=TAG).stay().throw("P", 1, 9).scene.scores == (0, 0)
    assert Sketch("#EP.", mission=TAG).decline().scene.scores == (0, 0)


def test_the_marked_figure_escapes_and_that_settles_it():
    game = Sketch("S.E.....Q.P.S", "P", mission=FLEE, P={"cost": 20}).move(12)
    assert (game["P"].escaped, game["P"].wounds) == (True, 1)
    assert game.scene.pending == Outcome((1,), (0, 50), 1, "Most points, with the getaway")


def test_an_unmarked_figure_at_the_way_out_only_rides():
    assert Sketch("S.E.....P.Q.S", "Q", mission=FLEE, P={"cost": 20}).move(12)["Q"].where == "riding"


def test_taking_down_the_marked_figure_settles_it():
    game = Sketch("S.EP....Q.S", mission=FLEE, P={"cost": 20}).stay().fight("P", 9, 1)
    assert game.scene.pending == Outcome((0,), (70, 0), 1, "Most points, with the take-down")


def test_a_marked_figure_can_neither_hide_nor_ride():
    game = Sketch("B..E.PBd", "P", mission=mission(Survive(points=7), mark=Mark())).move(6)
    assert game["P"].where == "street"
    game = Sketch("B.B.E.Pd", "P", mission=mission(Survive(points=7), mark=Mark())).stay()
    assert game.refusal(do.Hide(7)).rule == "missions"


def test_a_gang_that_has_all_got_away_is_done_and_wins_on_points():
    game = Sketch("SE....P.S", turns=2, mission=mission(Escape(to=("subways",), points=7))).move(0)
    assert game.scene.eliminated == (0,)
    assert game.finish().winners == (0,)


@pytest.mark.parametrize(("turns", "winner", "rounds"), [(8, 1, 3), (2, 0, 2)])
def test_a_gang_left_alone_plays_on_until_it_leads(turns, winner, rounds):
    game = Sketch("E=...P", turns=turns, mission=HOLD, E={"cost": 1}).move(1).stay()
    game.stay().move(2).fight("E", 9, 1)
    if turns > 2:
        game.move(1)
    assert (game.finish().winners, game.scene.turn) == ((winner,), rounds)


def test_a_gang_that_stays_off_the_street_is_warned_and_then_gives_up_points():
    game = Sketch("dES....Sd......P", turns=3).stay().hide(0).until("E").move(2)
    assert game.scene.scores == (0, 0)
    assert game.stay().told(ev.StayedAway) == [ev.StayedAway(0, (1,), 10)]
    assert game.stay().hide(8).finish() == Outcome((1,), (0, 20), 3, "Most points")


def test_one_turn_back_on_the_street_clears_the_warning():
    game = Sketch("dE......P", turns=3).stay().hide(0).until("E").stay().until("E").stay().hide(0)
    assert game.finish().scores == (0, 0)


def test_a_mission_gives_each_gang_its_ground():
    setup = make_setup(GAME, 2, options={"mission": "boombox"})
    state = GAME.start(setup, SeededDice(0, 0)).state
    seat = state.scene.pending.seat
    ground = setup.layout.start(seat)
    assert mask_of(command.cell for command in GAME.legal(GAME.view(state, seat))) == ground
    with pytest.raises(Refusal, match="ground marked for it"):
        GAME.decide(state, do.Place(next(cells_of(setup.layout.start(1 - seat)))), Dice())


def test_a_gang_whose_ground_is_full_sets_up_beside_it():
    game = Sketch(
        "E.=.....P", mission=mission(Hold(at=("centre",), points=1), starts=(Start("centre"),))
    ).move(2)
    assert list(cells_of(movement.setup_cells(game.scene, game["P"]))) == [1, 3]


def test_a_rematch_swaps_the_roles():
    setup = make_setup(GAME, 2, options={"mission": "last-train"})
    again = GAME.rematch(GAME.initial(setup))
    assert (setup.layout.defender, again.layout.defender) == (1, 0)
    assert again.layout.start(0) == setup.layout.start(1)


def test_a_setup_names_its_mission_and_embeds_its_parts_and_an_old_one_is_a_rumble():
    stored = decode(encode(make_setup(GAME, 2, options={"mission": "flyposting"})))
    assert (stored["mission"], stored["turns"]) == ("flyposting", 4)
    assert stored["layout"]["mission"]["objectives"][0]["kind"] == "tag"
    del stored["mission"], stored["layout"]
    assert not decode(encode(stored), type=Setup).has_objectives


@pytest.mark.parametrize("each", GAME.kit().missions[1:], ids=lambda each: each.id)
def test_the_reference_gives_each_missions_length_and_points(each):
    (rule,) = (rule for rule in reference("wild") if rule.id == "missions")
    (text,) = (clause.text for clause in rule.clauses if f"(mission={each.id};" in clause.text)
    keys = ("points", "rise", "comeback", "each_turn")
    numbers = {getattr(objective, key, 0) for objective in each.objectives for key in keys} - {0}
    assert {each.turns, *numbers} <= set(map(int, re.findall(r"\d+", text)))


@pytest.mark.parametrize("street", GAME.kit().maps, ids=lambda street: street.name)
def test_each_drawn_map_hosts_every_mission(street):
    for each in GAME.kit().missions:
        setup = make_setup(
            GAME, min(street.gangs, each.seats[1]), street=street, options={"mission": each.id}
        )
        assert {place.site for place in setup.layout.places} == set(each.sites)
