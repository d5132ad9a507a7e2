import pytest

from turfwar_tui.player.intent import controls_meant, why_nothing
from turfwar_tui.player.keymap import Control, Keymap

MOVES = "up down left right "
MENU, FIELD, CITY, EDITOR = MOVES + "quit", MOVES + "undo sight throw", MOVES + "card1", MOVES + "undo fill"


def offering(actions):
    return [Control(action, "", print) for action in actions.split()]


@pytest.mark.parametrize(
    ("key", "screen", "meant"),
    [
        ("J", MENU, "down"),
        ("U", FIELD, "undo"),
        ("U", EDITOR + " redo", "redo"),
        ("U", EDITOR, ""),
        ("2", MENU, "down"),
        ("7", MENU, ""),
        ("7", FIELD, "up left"),
        ("1", CITY, "card1"),
        ("2", CITY, ""),
        ("8", CITY, ""),
    ],
)
def test_a_capital_or_a_digit_stands_in_only_where_it_has_no_meaning_of_its_own(key, screen, meant):
    assert [each.action for each in controls_meant(key, Keymap(), offering(screen))] == meant.split()


def test_a_letter_of_any_alphabet_can_be_bound():
    (control,) = controls_meant("О", Keymap({"down": ["о"]}), offering(MENU))
    assert control.action == "down"


@pytest.mark.parametrize(
    ("key", "screen", "reason"),
    [
        ("z", FIELD, "z does nothing here."),
        ("r", MENU, "r does nothing here."),
        ("r", FIELD, "r (ready a missile) does nothing now."),
        ("enter", FIELD, "enter does nothing now."),
        ("U", EDITOR, "U does nothing now. Is Caps Lock on?"),
        ("λ", MENU, "λ is not a key here. Switch to a Latin layout."),
    ],
)
def test_a_key_that_does_nothing_has_a_reason(key, screen, reason):
    assert why_nothing(key, Keymap(), offering(screen)) == reason
