import pytest

from tests.rules.wild.sketch import PLAIN, Dice, event
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.errors import Refusal
from turfwar_rules.core.game import Decision
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.cards import Character, Personality
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.gang import Crew, Gang
from turfwar_rules.wild.state import Setup

SLOW = Personality(name="Slow", **PLAIN | {"move": 1})
FAST = Personality(name="Fast", **PLAIN | {"move": 3})
PAIR = Character(name="Pair", figures=2, **PLAIN | {"move": 1})


def begin(plan, first, second, *faces, events=()):
    crews = tuple(Crew("Gang", cards[0].name, cards, events) for cards in (first, second))
    return GAME.start(Setup(crews, StreetMap("wild", "Lane", 2, 4, plan), 8, 100), Dice(faces))


def place(step, cell, *faces):
    return GAME.decide(step.state, do.Place(cell), Dice(faces))


def offered(step):
    return [command.cell for command in GAME.legal(GAME.view(step.state, step.state.scene.pending.seat))]


@pytest.mark.parametrize(("face", "seat", "name"), [(1, 0, "Slow"), (2, 0, "Pair"), (3, 1, "Fast")])
def test_all_gangs_cards_form_one_deck_and_the_owner_places_the_one_drawn(face, seat, name):
    scene = begin("." * 12, (SLOW, PAIR), (FAST,), face).state.scene
    assert scene.drawn[-1].name == name
    assert scene.pending == Decision(seat, "setup")


def test_the_first_figure_may_go_on_any_open_cell():
    assert offered(begin("..d..#\n......", (SLOW,), (FAST,))) == [0, 1, 3, 4, 7, 8, 9, 10, 11, 12]


def test_a_figure_starts_strictly_more_than_twice_its_own_move_from_enemies():
    assert offered(place(begin("." * 10, (SLOW,), (FAST,)), 0)) == [7, 8, 9]
    assert offered(place(begin("." * 6, (FAST,), (SLOW,)), 0)) == [3, 4, 5]


def test_a_cell_too_close_is_refused_with_the_distance():
    with pytest.raises(Refusal, match='more than 6"'):
        place(place(begin("." * 10, (SLOW,), (FAST,)), 0), 6)


def test_the_distance_is_kept_from_every_enemy_but_not_from_friends():
    step = place(begin("." * 12, (SLOW, PAIR), (SLOW,)), 0)
    assert offered(step) == list(range(1, 12))
    assert offered(place(place(step, 1), 11)) == [4, 5, 6, 7, 8]


def test_a_card_places_all_its_figures_before_the_next_is_drawn_and_they_may_stand_apart():
    step = place(begin("." * 12, (SLOW, PAIR), (SLOW,), 2), 0)
    assert not step.dice.faces
    scene = place(step, 11).state.scene
    assert [figure.cell for figure in scene.survivors(1)] == [0, 11]
    assert len(scene.drawn) == 2


def test_with_no_cell_far_enough_the_farthest_ones_are_offered():
    assert offered(place(begin("." * 7, (SLOW,), (FAST,)), 3)) == [0, 6]


def test_nobody_starts_aboard_or_hidden():
    step = place(begin("S.....Sd", (SLOW,), (SLOW,)), 0)
    assert [figure.where for figure in place(step, 6).state.scene.figures] == ["street", "street"]


def test_events_are_first_offered_after_the_last_figure_is_placed():
    step = begin("." * 9, (SLOW,), (SLOW,), events=(event(fx.Hazard(0)),))
    assert step.state.scene.pending.question == "setup"
    step = place(place(step, 0), 8)
    assert ev.TurnStarted(1, (0, 1)) in step.events
    assert step.state.scene.pending == Decision(0, "events")


def test_the_table_refuses_illegal_gangs_with_every_reason():
    gangs = (Gang(name="A", leader="Don", cards=("Don", "Don", "Goths")), Gang(name="B", cards=("Nobody",)))
    with pytest.raises(Refusal) as refusal:
        GAME.start(make_setup(GAME, 2, gangs=gangs), Dice())
    reasons = refusal.value.message.splitlines()
    assert [reason[0] for reason in reasons] == list("AABB")


def test_the_tables_points_limit_counts_and_not_the_gangs_own():
    gang = Gang(name="Rich", points=10, leader="Don", cards=("Don",))
    assert GAME.start(make_setup(GAME, 2, gangs=(gang, gang), options={"points": 20}), Dice()).events
    with pytest.raises(Refusal, match="20 of 19 points"):
        GAME.start(make_setup(GAME, 2, gangs=(gang, gang), options={"points": 19}), Dice())


def test_a_set_up_larger_than_the_map_holds_is_refused():
    with pytest.raises(Refusal, match="Lane holds 4 figures, not 6"):
        begin("." * 12, (SLOW, PAIR), (SLOW, PAIR))
    with pytest.raises(Refusal, match="holds 3 gangs, not 4"):
        GAME.start(make_setup(GAME, 4, street=GAME.kit().maps[0]), Dice())
