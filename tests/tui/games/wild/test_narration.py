"""The log tells what its events say, whatever today's rules would make of the dice."""

import pytest

from tests.rules.wild.sketch import Sketch, event
from tests.rules.wild.test_traits import having
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.effects import Mood
from turfwar_rules.wild.state import Modifier, Roll
from turfwar_tui.drawing.lines import plain
from turfwar_tui.games.wild.naming import Naming, modifier_name, sum_of
from turfwar_tui.games.wild.narration import narrate


def told(game, events=None):
    return [plain(line) for line in narrate(Naming(game.scene, {}), events or game.events)]


@pytest.mark.parametrize("stored", ["fight", "Fight"], ids=["id", "released label"])
def test_a_modifier_reads_the_same_from_an_id_and_from_a_released_label(stored):
    assert modifier_name(Modifier(stored, 4)) == "Fight"
    roll = Roll((Modifier(stored, 4), Modifier("Cheap Shot", 8), Modifier("support", 1)), (3,))
    assert sum_of(roll) == "[3]+4+1 +8 Cheap Shot = 16"


def test_a_hazard_of_the_first_release_is_told_with_its_exploding_die_and_its_stored_verdict():
    van, dodge = Roll((Modifier("Van", 9),), (10, 4)), Roll((Modifier("Dodge", 1),), (2,))
    assert told(Sketch("E..P"), [ev.Dodged(1, van, dodge, hit=False)]) == [
        "P dodges: [2]+1 = 3 against [10][4] +9 Van = 23. Safe."
    ]


def test_a_stray_is_told_by_the_number_that_it_needed_then():
    events = [ev.StrayRolled(3, None), ev.StrayRolled(3, 1, 2, "Broken Glass")]
    assert told(Sketch("E..P"), events) == [
        "It strays on 6 or more: [3]. It hits nobody.",
        "Broken Glass: it strays on 2 or more: [3]. It flies at P!",
    ]


def test_traits_are_named_in_the_sum_and_in_what_follows():
    lines = told(Sketch("E....P..", E=having("Stage Dive", "Shove")).move(4).fight("P", 1, 9))
    assert lines[:2] == [
        "E fights P: [1]+0 +2 Stage Dive = 3 against [9]+0 = 9. Miss.",
        "Shove: E pushes P back.",
    ]


@pytest.mark.parametrize(("who", "subject"), [("own", "Gang 1 have"), ("enemy", "Everyone else has")])
def test_a_card_that_changes_a_whole_gang_says_whose(who, subject):
    game = Sketch("E..P", stash={1: [event(Mood("dodge", 2, who))]})
    assert told(game, [ev.EventPlayed(1, "Card", None)]) == [
        f"Gang 1 play Card. {subject} +2 Dodge this turn."
    ]
