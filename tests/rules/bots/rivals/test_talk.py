from random import Random

from tests.rules.table.playing import new_table, play_until
from turfwar_rules.bots.rivals.roster import rival
from turfwar_rules.bots.rivals.talk import last_words, outbursts, quip_at
from turfwar_rules.core.game import Outcome, Standing
from turfwar_rules.table.record import Player
from turfwar_rules.table.table import Table

SAL = rival("sal")


def heard(*standings):
    said = outbursts({1: SAL}, [Standing(turn, scores) for turn, *scores in standings], Random(1))
    return [(step, "gloats" if quip.words in SAL.talk.gloating else "is stung") for step, quip in said]


def test_a_rival_speaks_when_the_lead_changes_hands_but_not_twice_running():
    game = [(1, 0, 0), (1, 0, 2), (1, 0, 4), (2, 5, 4), (3, 5, 5), (3, 6, 5), (6, 9, 5)]
    assert heard(*game) == [(1, "gloats"), (5, "is stung")]


def test_a_see_saw_has_three_outbursts_at_most():
    assert len(heard(*((turn, turn % 2, 1 - turn % 2) for turn in range(1, 40, 3)))) == 3


def test_the_last_word_fits_the_result():
    def words(*winners):
        return last_words({1: SAL}, Outcome(winners, (3, 3), 4, ""), Random(1))

    assert words(1).words in SAL.talk.won
    assert words(0).words in SAL.talk.lost
    assert words(0, 1) is None


def test_a_whole_game_has_a_few_lines_and_none_twice_and_a_plain_bot_has_none():
    plain = play_until(new_table("streetwar"), level="random")
    table = Table.open(plain.game, plain.header.setup, [Player("You", "human"), SAL.player()], 1)
    steps = range(len(play_until(table, level="random").timeline.frames))
    said = [quip.words for step in steps if (quip := quip_at(table, step))]
    assert said[0] in SAL.talk.greeting
    assert said[-1] in SAL.talk.won + SAL.talk.lost
    assert 3 <= len(set(said)) == len(said) <= 5
    assert not any(quip_at(plain, step) for step in steps)
