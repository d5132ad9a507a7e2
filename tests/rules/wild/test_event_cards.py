"""Adding, drawing, holding and discarding events, and what each effect does."""

import pytest

from tests.rules.wild.sketch import Sketch, event
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.game import GAME

TOUGH = {"wounds": 3}
BRICK = event(fx.Hazard(0), name="Brick")
VAN = event(fx.Hazard(0), "draw", name="Van")
PUNCH = event(fx.Edge("fight", 3), "before-dice", name="Punch")
DUCK = event(fx.Edge("dodge", 3), "before-dice", name="Duck")


def drawing(card, plan="E.....P.Q", **stats):
    """A game in which seat 0 adds this event and it is the first card drawn."""
    game = Sketch(plan, None, stash={0: [card]}, **stats)
    return game.do(do.AddEvent(card.name), len(game.scene.deck) + 1)


def test_before_the_shuffle_each_player_adds_one_event_or_none():
    game = Sketch("E.....P", None, stash={0: [BRICK, VAN, VAN], 1: [DUCK]})
    assert game.legal == [do.AddEvent("Brick"), do.AddEvent("Van"), do.Pass()]
    assert game.refusal(do.AddEvent("Duck")).rule == "events"
    assert game.do(do.AddEvent("Van")).asked == (1, "events")
    assert (game.decline().scene.added, game.scene.stash[1]) == ((0,), (DUCK,))


def test_that_one_was_added_is_public_and_which_is_secret_until_it_is_drawn():
    game = Sketch("E.....P", None, stash={0: [PUNCH, VAN]}).do(do.AddEvent("Punch"))
    other = Sketch("E.....P", None, stash={0: [PUNCH, VAN]}).do(do.AddEvent("Van"))
    assert GAME.view(game.state, 1) == GAME.view(other.state, 1)
    assert GAME.view(game.state, 0).secret == "Punch"
    assert GAME.redact(game.events[0], 1) == ev.EventAdded(0, None)
    assert ev.EventDrawn(0, "Punch") in [GAME.redact(fact, 1) for fact in game.stay(2).events]


def test_an_immediate_event_must_be_played_when_drawn():
    game = drawing(BRICK)
    assert game.legal == [do.PlayEvent(1), do.PlayEvent(2)]
    assert game.refusal(do.Pass()).rule == "immediate"


def test_an_immediate_event_with_no_target_is_discarded():
    game = drawing(event(fx.Heal()))
    assert game.told(ev.EventDiscarded) == [ev.EventDiscarded(0, "Card")]


def test_a_held_event_may_be_kept_and_is_offered_before_each_draw_and_once_after_the_last():
    game, cards_left = drawing(VAN), []
    while game.scene.turn == 1:
        if game.asked == (0, "windows"):
            cards_left.append(len(game.scene.deck))
        game.idle()
    assert cards_left == [3, 2, 1, 0]


def test_an_event_unplayed_at_the_end_of_its_turn_is_gone_for_the_game():
    game = drawing(PUNCH).until("Q").stay()
    assert game.told(ev.EventDiscarded) == [ev.EventDiscarded(0, "Punch")]
    assert (game.scene.held[0], game.scene.stash[0], game.asked) == (None, (), (0, "moving"))


def test_a_played_event_is_gone_but_its_twin_is_not():
    game = Sketch("E.....P.Q", None, stash={0: [VAN, VAN]}).do(do.AddEvent("Van"), 4).play("P", 1, 9)
    assert (game.scene.held[0], game.scene.stash[0]) == (None, (VAN,))


def test_only_a_seat_whose_card_can_be_played_is_asked():
    game = Sketch(".EP.", held={0: DUCK, 1: PUNCH}, P=TOUGH).stay().fight("P", 5, 4)
    assert game["P"].wounds == 2


def test_the_active_seat_is_asked_first_and_the_others_afresh_after_a_card_is_played():
    game = Sketch(".EP.", "P", held={0: DUCK, 1: PUNCH}).stay().fight("E")
    assert game.asked == (1, "windows")
    assert game.decline().asked == (0, "windows")
    assert game.play().asked == (1, "windows")


def test_the_events_of_a_gang_that_is_wiped_out_leave_play():
    game = Sketch(".EP....X", held={1: PUNCH}, stash={1: [VAN]}).stay().fight("P", 5, 4)
    assert (game.scene.held[1], game.scene.stash[1]) == (None, ())


def test_hidden_figures_and_riders_cannot_be_targeted():
    game = Sketch("dP.QS.R......ES", "P", held={0: VAN}).stay().hide(0).until("Q").move(4)
    assert game.legal == [do.PlayEvent(game["R"].id), do.Pass()]
    assert game.refusal(do.PlayEvent(game["P"].id)).rule == "windows"


def test_hidden_figures_and_riders_gain_nothing():
    song = event(fx.Mood("fight", 2, "own"), "draw")
    game = Sketch("dE.FS.G......PS", held={0: song}).stay().hide(0).until("F").move(4).play()
    assert [game[letter].fight for letter in "EFG"] == [0, 0, 2]


def test_a_boost_lasts_until_the_turn_ends():
    game = Sketch("dE......P", held={0: event(fx.Boost("dodge", 2), "act")}).play("E").stay().hide(0)
    assert game["E"].dodge == 2
    assert game.until("E")["E"].dodge == 0


def test_a_boost_to_move_lengthens_the_run_and_the_throw():
    game = Sketch("E..P.... \n ........", held={0: event(fx.Boost("move", 1), "act")}).play("E")
    assert (5, 1) in game.offered(do.Move)
    assert do.Throw(1) in game.stay().legal


def test_a_negative_boost_goes_on_an_enemy_and_never_takes_move_below_one():
    game = Sketch("E.......P", "P", held={0: event(fx.Boost("move", -5), "act")}).play("P")
    assert game.offered(do.Move) == {(6, 0), (7, 0)}


@pytest.mark.parametrize(("who", "throws"), [("own", [-3, 0]), ("enemy", [0, -3]), ("all", [-3, -3])])
def test_a_mood_sways_a_whole_side(who, throws):
    game = drawing(event(fx.Mood("throw", -3, who)))
    assert [game["E"].throw, game["P"].throw] == throws
    assert game["Q"].throw == game["P"].throw


def test_a_heal_is_for_the_wounded_and_stops_at_full_health():
    game = Sketch(".EP.F", "P", held={0: event(fx.Heal(2), "draw")}, E=TOUGH).stay().fight("E", 5, 4)
    assert game.legal == [do.PlayEvent(0), do.Pass()]
    assert game.play("E")["E"].wounds == 3


@pytest.mark.parametrize(("dodge", "score"), [(5, 10), (6, 0)])
def test_a_hazard_wounds_an_enemy_that_dodges_lower_and_scores(dodge, score):
    game = drawing(event(fx.Hazard(2)), P={"dodge": 1}).play("P", 5, dodge)
    assert game.scene.scores == (score, 0)


def test_a_ten_on_the_die_of_a_hazard_is_not_rolled_again_though_one_on_the_dodge_is():
    (dodged,) = drawing(BRICK).play("P", 10, 10, 1).told(ev.Dodged)
    assert (dodged.attack.faces, dodged.dodge.faces, dodged.hit) == ((10,), (10, 1), False)


def test_a_hazard_needs_its_target_in_sight_of_one_of_its_players_figures():
    game = drawing(VAN, "E..P#Q\n......\nF.....\n####.#\nR.....")
    assert game.legal == [do.PlayEvent(game["P"].id), do.Pass()]
    assert "in sight" in str(game.refusal(do.PlayEvent(game["R"].id)))
    assert do.PlayEvent(2) in drawing(VAN, "E#P.F\n.....").legal


def test_a_gang_with_nobody_on_the_street_cannot_play_a_hazard():
    assert Sketch("dE......P", held={0: VAN}).stay().decline().asked == (0, "windows")
    assert Sketch("dE......P", held={0: VAN}).stay().hide(0).asked == (1, "moving")


def test_an_encore_activates_a_figure_whose_card_is_already_drawn():
    game = Sketch("E.........F....P", held={0: event(fx.Encore(), "draw")}).move(4)
    assert game.legal == [do.PlayEvent(0), do.Pass()]
    assert game.play("E").move(8)["E"].cell == 8


def test_an_encore_is_not_offered_to_a_hidden_figure():
    game = Sketch("dE......P", held={0: event(fx.Encore(), "draw")}).stay().hide(0)
    assert game.asked == (1, "moving")


def test_a_cut_in_draws_a_chosen_card_next():
    game = Sketch("E.F.G.H...P", squads=["GH"], held={0: event(fx.CutIn(), "draw")}).stay()
    assert game.legal == [do.PlayEvent(1), do.PlayEvent(2), do.Pass()]
    assert game.play("G").legal == [do.Activate(2), do.Activate(3)]
    assert game["G"].unit not in game.scene.deck


@pytest.mark.parametrize(("effect", "letter"), [(fx.Encore(3), "E"), (fx.CutIn(3), "F")])
def test_an_encore_or_a_cut_in_may_add_to_attacks(effect, letter):
    game = Sketch("E.F......P", held={0: event(effect, "draw")}).stay().play(letter)
    assert (game.acting, game[letter].fight, game[letter].throw, game[letter].dodge) == (letter, 3, 3, 0)


def test_a_stun_costs_an_enemy_its_activation():
    game = Sketch("E.....P", held={1: event(fx.Stun(), "act")}).play("E")
    assert (game.acting, game.told(ev.Moved)) == ("P", [])


@pytest.mark.parametrize(
    ("plan", "kind", "roll", "seat", "totals"),
    [
        (".EP.", "fight", "fight", 0, (8, 4)),
        ("E.P.", "throw", "throw", 0, (8, 4)),
        ("E.P.", "throw", "dodge", 1, (5, 7)),
    ],
)
def test_an_edge_adds_to_one_roll_before_the_dice(plan, kind, roll, seat, totals):
    game = Sketch(plan, held={seat: event(fx.Edge(roll, 3), "before-dice")}, P=TOUGH).stay()
    attack = getattr(game, kind)("P").play(None, 5, 4).told(ev.AttackResolved)[0].attack
    assert (attack.attack.total, attack.dodge.total) == totals


@pytest.mark.parametrize(("faces", "left"), [((5, 4), 1), ((1, 9), 3)])
def test_an_edge_may_also_deal_more_wounds_but_only_on_a_hit(faces, left):
    game = Sketch(".EP..", held={0: event(fx.Edge("fight", 3, wounds=1), "before-dice")}, P=TOUGH).stay()
    assert game.fight("P").play(None, *faces)["P"].wounds == left


def test_an_edge_for_fights_is_no_help_to_a_throw():
    assert Sketch("E.P.", held={0: PUNCH}, P=TOUGH).stay().throw("P", 5, 4).told(ev.AttackResolved)


@pytest.mark.parametrize(
    ("seat", "whose", "first", "again", "faces"),
    [
        (0, "own", (2, 6), 7, (7, 6)),
        (0, "enemy", (2, 6), 1, (2, 1)),
        (1, "own", (6, 2), 7, (6, 7)),
        (1, "enemy", (6, 2), 1, (1, 2)),
    ],
)
def test_a_reroll_replaces_one_die_for_the_side_that_lost(seat, whose, first, again, faces):
    game = (
        Sketch(".EP.", held={seat: event(fx.Reroll(whose), "after-dice")}, P=TOUGH).stay().fight("P", *first)
    )
    attack = game.play(None, again).told(ev.AttackResolved)[0].attack
    assert (attack.attack.total, attack.dodge.total) == faces
    assert game["P"].wounds == (3 if seat else 2)


def test_a_shrug_turns_a_wound_into_a_miss_which_can_stray():
    game = (
        Sketch("E.PQ", held={1: event(fx.Shrug(), "after-dice")}).stay().throw("P", 9, 1).play(None, 6, 1, 1)
    )
    assert (game["P"].where, game["Q"].where) == ("street", "out")


def test_no_event_is_played_on_the_dice_of_a_stray():
    game = Sketch("E.PQ", held={1: event(fx.Shrug(), "after-dice")}).stay().throw("P", 4, 9, 6, 1, 1)
    assert game["Q"].where == "out"


def test_a_brutal_blow_deals_more_wounds_and_is_not_offered_on_a_miss():
    brutal = {0: event(fx.Brutal(1), "after-dice")}
    assert Sketch(".EP.", held=brutal, P=TOUGH).stay().fight("P", 5, 4).play()["P"].wounds == 1
    assert Sketch(".EP.", held=brutal, P=TOUGH).stay().fight("P", 4, 4).acting == "P"


def test_a_card_cannot_name_a_window_that_its_effect_has_no_use_for():
    with pytest.raises(ValueError, match="after-dice"):
        event(fx.Shrug(), "draw")
