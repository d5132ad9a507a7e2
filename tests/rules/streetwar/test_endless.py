"""Decks that cannot score, or hardly."""

import pytest

from turfwar_rules.bots import bot
from turfwar_rules.bots.arena import play_out
from turfwar_rules.streetwar import flow
from turfwar_rules.streetwar.cards import Card, check_deck
from turfwar_rules.streetwar.game import GAME
from turfwar_rules.streetwar.state import Setup


def test_a_deck_of_burn_cards_alone_is_refused():
    with pytest.raises(ValueError, match="burn itself"):
        check_deck([Card("Match", "red", "burn", 5)] * 44)


def test_a_game_in_which_nobody_can_reach_the_target_still_ends(monkeypatch):
    monkeypatch.setattr(flow, "MOST_ROUNDS", 20)
    deck = (Card("Penny", "gold", "none", 1),) * 3 + (Card("Blank", "white", "none", 0),) * 45
    outcome, _ = play_out(GAME, Setup(deck, 2, 1000), [bot("streetwar", "random")] * 2, 1)
    assert (outcome.rounds, outcome.reason) == (20, "Nobody reached the target in 20 rounds")
