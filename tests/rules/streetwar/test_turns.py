"""The deal, placing, passing, a full city and the end of the game."""

from itertools import chain, repeat
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.streetwar.city import BLOCK, CARD, CARDS, GRIDLOCK, Play, combo, row
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision, Outcome
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar import events as ev
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.streetwar.state import Setup
from turfwar_rules.table.record import Player
from turfwar_rules.table.table import Table

ALMOST_FULL = GRIDLOCK.replace("x1", ".").replace("b1", "(b1)")


def dealt(seats=2, first=0, **options):
    play = Play()
    play.state = GAME.start(Setup(CARDS, seats, **options), ScriptedDice(chain([first + 1], repeat(1)))).state
    return play


def test_each_player_is_dealt_five_cards():
    play = dealt(4)
    assert play.view.hand_sizes == (5, 5, 5, 5)
    assert play.view.deck_size == len(play.state.deck) == 28


def test_mulligans_go_in_seat_order_and_then_the_rolled_first_player_starts():
    play = dealt(3, first=2)
    for seat in range(3):
        assert play.scene.pending == Decision(seat, "mulligan")
        play.do(do.Keep())
    assert play.scene.pending == Decision(2, "placing")


def test_a_mulligan_returns_the_whole_hand_before_drawing_and_is_offered_once():
    play = dealt().do(do.Mulligan(), faces=[1, 42, 41, 40, 39])
    assert play.hand() == "b1 x6 x5 x4 x3"
    assert play.do(do.Keep()).refusal(do.Mulligan()) == "placing"


def test_the_first_card_goes_beside_the_deck():
    play = Play("", "t1")
    assert play.blocks_for("t1") == "C2 B3 D3 C4"
    assert play.refusal("t1", "B2") == play.refusal("t1", "C3") == "placing"


def test_live_and_burnt_cards_are_neighbours_and_rows_do_not_wrap():
    assert Play(". . . . b1 . . . . . . . # . . . . . . . (b2)", "t1").blocks_for("t1") == (
        "D1 C2 E2 B3 D3 A4 C4 B5"
    )


@pytest.mark.parametrize("command", [do.Place(CARD["t2"], 7), do.Place(-1, 7), do.Place(CARD["t1"], -1)])
def test_only_a_card_in_hand_on_a_block_of_the_city(command):
    assert Play("", "t1").refusal(command) == "placing"


def test_a_taken_block_is_refused():
    assert Play(row("b1"), "t1").refusal("t1", "A2") == "placing"


def test_any_number_of_cards_a_turn_and_then_a_refill_to_five():
    play = Play("", "t1 t2 x1 s1 s2").place("t1", "C2").place("x1", "C1").place("t2", "B1")
    assert play.end().hand() == "s1 s2 b1 b2 b3"
    assert play.scene.pending == Decision(1, "placing")


def test_a_turn_with_nothing_left_to_do_ends_by_itself():
    assert Play("", "t1").place("t1", "C2").scene.turn.seat == 1


def test_after_a_round_of_passes_the_next_player_must_fill_a_block():
    play = Play(row("b1"), "s1 t1 t2 t3 t4", "", "").end(3)
    assert play.refusal(do.EndTurn()) == "passing"
    assert play.place("s1", "A2").refusal(do.EndTurn()) == "passing"
    assert play.place("t1", "C2").end().scene.turn.obliged is False


def test_a_combo_also_meets_the_obligation():
    play = Play(row("b1 b2 b3")).end(2).do(combo("A2 B2 C2"))
    assert do.EndTurn() in play.legal


def test_one_filled_block_gives_everyone_a_pass_again():
    play = Play("", "t1 t2").place("t1", "C2").end(2)
    assert do.EndTurn() in play.legal
    assert play.end().refusal(do.EndTurn()) == "passing"


def test_an_obliged_player_who_is_unable_may_pass():
    play = Play(GRIDLOCK, "s1")
    play.change(turn=replace(play.scene.turn, obliged=True))
    assert do.EndTurn() in play.legal


def swap_back_and_forth(play, times):
    for swap in range(times):
        play.place(("s1", "s2")[swap % 2], "A2")
    return play


def test_a_turn_has_at_most_fifty_placements():
    play = swap_back_and_forth(Play(row("s2 b1 b2 b3"), "s1 t1"), 50)
    assert play.refusal("s1", "A2") == play.refusal("t1", "A1") == "endless"


def test_an_obliged_player_cannot_swap_every_placement_away():
    play = swap_back_and_forth(Play(row("s2"), "s1 t1 t2 t3 t4").end(2), 49)
    assert play.refusal("s2", "A2") == play.refusal(do.EndTurn()) == "passing"


def test_a_full_city_is_cleared_when_the_player_chooses_and_the_turn_goes_on():
    play = Play(ALMOST_FULL, "t1 t2 s1")
    assert play.refusal(do.Clear()) == "clearing"
    play.place("t1", "E5").place("s1", "B1")
    assert play.at("A1") == "(b1)"
    play.do(do.Clear())
    assert (play.at("A1"), play.at("E5")) == (".", "t1")
    assert CARD["b1"] in play.state.deck
    assert play.blocks_for("t2") == "A1"


def test_a_city_is_not_cleared_in_the_middle_of_an_effect():
    assert Play(ALMOST_FULL, "r7").place("r7", "E5").refusal(do.Clear()) == "burn"


def test_a_full_city_is_cleared_at_the_end_of_the_turn_before_the_refill():
    play = Play(ALMOST_FULL, "t1 t2 t3 t4 t5").place("t1", "E5").end()
    assert play.at("A1") == "."
    assert play.hand() == "t2 t3 t4 t5 b1"


def test_gridlock_returns_the_whole_city_unscored():
    play = Play(GRIDLOCK, "s1").place("s1", "A1").end()
    assert (play.scene.live, play.scene.burnt, play.scene.scores) == (0, 0, (0, 0))
    assert len(play.state.deck) == 38


def test_filling_the_city_leaves_the_gridlock_to_the_next_player():
    play = Play(GRIDLOCK.replace("x1", "."), "t1 t2", "s1").place("t1", "E5")
    assert play.scene.turn.seat == 1
    assert play.scene.turn.gridlock
    assert play.at("E5") == "t1"


def test_a_swap_that_makes_a_combo_breaks_the_gridlock():
    city = GRIDLOCK.replace("b1", "s2").replace("r1", "s3")
    play = Play(city, "s1", "s4").place("s1", "B1").end()
    assert play.at("B1") == "s1"
    assert not play.scene.turn.gridlock


def test_a_full_city_with_a_combo_is_no_gridlock():
    assert not Play(GRIDLOCK.replace("g1", "b6").replace("r1", "b7")).scene.turn.gridlock


def test_exactly_the_target_starts_the_last_round_and_all_have_equal_turns():
    play = Play("", "g1 t1", "", "", scores=(98, 0, 0)).place("g1", "C2")
    assert play.events[-1] == ev.LastRoundBegan(0)
    assert play.end(2).scene.pending == Decision(2, "placing")
    assert play.end().scene.pending == Outcome((0,), (100, 0, 0), 1, "The last round is over")


def test_one_point_short_is_not_the_last_round():
    assert Play("", "g1 t1", scores=(97, 0)).place("g1", "C2").end(2).scene.round == 2


def test_the_last_player_reaching_the_target_ends_the_game_with_that_turn():
    play = Play(row("b1 b2 b3"), scores=(0, 99)).end().do(combo("A2 B2 C2")).end()
    assert play.scene.pending.winners == (1,)


@pytest.mark.parametrize(("behind", "winners"), [(93, (0,)), (94, (0, 1)), (95, (1,))])
def test_the_top_score_wins_and_a_tie_is_shared(behind, winners):
    play = Play(row("b1 b2 b3"), "g1 t1", scores=(98, behind)).place("g1", "A1").end()
    assert play.do(combo("A2 B2 C2")).end().scene.pending.winners == winners


def test_nothing_is_played_after_the_end():
    with pytest.raises(Refusal, match="over"):
        GAME.decide(Play().concede(0).state, do.EndTurn(), ScriptedDice())


def test_a_leader_who_concedes_mid_effect_returns_the_hand_and_cannot_win():
    play = Play(row("b1 b2 b3"), "g1 r1 t1", "", "", scores=(99, 5, 0)).place("g1", "A1").place("r1", "B1")
    assert play.concede(0).scene.pending == Decision(1, "placing")
    assert CARD["t1"] in play.state.deck
    with pytest.raises(Refusal, match="already"):
        play.concede(0)
    assert play.end(2).scene.pending.winners == (1,)


def test_conceding_during_the_deal_passes_the_question_and_the_first_turn_on():
    play = dealt(3).concede(0).do(do.Keep(), do.Keep())
    assert (play.scene.pending, play.scene.round) == (Decision(1, "placing"), 1)
    assert play.end(2).scene.round == 2


def test_neighborhood_deals_live_corners_that_fire_nothing_and_can_be_built_on():
    play = dealt(neighborhood=True).do(do.Keep(), do.Keep())
    assert [play.at(corner) for corner in ("A1", "E1", "A5", "E5")] == ["s4", "s5", "s6", "s7"]
    assert play.view.hand_sizes == (5, 5)
    assert "B1" in play.blocks_for("b1")


def test_a_marathon_goes_on_past_a_hundred():
    play = Play("", "g1 g2 t1", scores=(195, 0), target=200).place("g1", "C2")
    assert not play.scene.last_round
    assert play.place("g2", "C1").scene.last_round


def test_freedom_opens_every_free_block_but_combos_still_touch():
    play = Play("b1 . b2 . b3", "t1", freedom=True)
    assert len(play.blocks_for("t1").split()) == 21
    assert play.refusal(combo("A1 C1 E1")) == "combos"


def test_the_options_reach_the_setup():
    options = {"target": "300", "neighborhood": "true", "limited": "true", "freedom": "true"}
    assert make_setup(GAME, 3, options=options) == Setup(GAME.kit().cards, 3, 300, True, True, True)


def test_undo_stops_at_a_draw():
    table = Table.open(GAME, Setup(CARDS, 2), [Player("A", "human"), Player("B", "human")], 1)
    for seat in (0, 1):
        table.seat(seat).submit(do.Keep(), table.seq)
    seat = table.seat(table.pending.seat)
    hand = {CARDS[card].effect: card for card in seat.update().view.hand}
    seat.submit(do.Place(hand["hand"], BLOCK["C2"]), table.seq)
    assert seat.update().can_undo
    seat.submit(do.Place(hand["draw"], BLOCK["C1"]), table.seq)
    with pytest.raises(Refusal, match="card was drawn"):
        seat.undo(table.seq)


def test_a_card_taken_by_a_swap_is_known_to_be_in_that_hand():
    play = Play(row("g7"), "s1 t1").place("s1", "A2")
    view = GAME.view(play.state, 1)
    assert CARD["g7"] not in view.unseen
    assert all(CARD["g7"] in GAME.sample(view, Random(seed)).hands[0] for seed in range(5))
