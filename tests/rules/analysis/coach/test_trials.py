"""Verdicts on positions whose answer is known."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.mean.sketch import Sketch as MeanSketch
from tests.rules.streetwar.city import Play as City
from tests.rules.wild.sketch import Sketch
from turfwar_rules.analysis.coach.choices import Choice
from turfwar_rules.analysis.coach.findings import Play
from turfwar_rules.analysis.coach.futures import CountedFuture, Future, Futures
from turfwar_rules.analysis.coach.study import Work, finish, trial
from turfwar_rules.analysis.coach.trials import HEARINGS, Case, Suspect, _End, glance, hear
from turfwar_rules.analysis.coach.tutors import tutor_of
from turfwar_rules.mean import commands as mean
from turfwar_rules.streetwar import commands as streetwar
from turfwar_rules.wild import commands as wild
from turfwar_rules.wild.odds import wound_chance


def choice(view, *commands):
    return Choice(1, 0, view, commands, Play("As played"))


def try_suspect(game, suspect):
    return finish(trial(game, suspect))


def verdict(game, view, *commands):
    suspects = glance(game, [choice(view, *commands)])
    return try_suspect(game, suspects[0]) if suspects else None


def last_blow():
    """The game's last activation. P's gang has more left standing, so only taking P out wins it."""
    game = Sketch("E.P..........Q", "P", turns=1, E={"fight": 3}, P={"cost": 5}, Q={"cost": 20})
    game.stay().decline(2).stay()
    assert (game.acting, game.scene.deck) == ("E", ())
    return game


def test_a_loss_is_the_chance_that_was_given_away():
    mistake = verdict("wild", last_blow().view, wild.Stay(), wild.Pass())
    assert mistake.loss == pytest.approx(wound_chance(3), abs=0.05)
    assert mistake.better == Play("E: walk and fight P (70% to take out)", (1,), 2)
    assert mistake.reason == "It goes on to take out P in 17 of 24 tries, not 0."


def test_a_better_play_with_the_same_words_says_how_it_differs():
    words = "E: walk and fight P (70% to take out)"
    played = choice(last_blow().view, wild.Stay(), wild.Pass())._replace(play=Play(words, (), 2))
    assert try_suspect("wild", *glance("wild", [played])).better.words == f"{words}, but from another place"


def test_a_throw_that_cannot_win_is_never_the_better_play(monkeypatch):
    game, tutor = MeanSketch("A........P", A="armed wounds=2 actions=1", P="boss"), tutor_of("mean")
    monkeypatch.setattr(tutor, "_normal", lambda view, rng: mean.Missile(game.ids["P"]))
    assert tutor.habit(game.view, Random(0)) == (mean.Pass(),)


def test_the_best_play_is_not_blamed():
    game = last_blow()
    assert verdict("wild", game.view, wild.Move(game.cell(1)), wild.Fight(game.ids["P"])) is None


def test_a_mirror_image_is_not_blamed_however_bad_it_looked():
    game = Sketch(".....\nE.P.Q\n.....\n", E={"wounds": 2}, P={"wounds": 2})
    above, below = ((wild.Move(game.cell(1, y)), wild.Fight(game.ids["P"])) for y in (0, 2))
    assert try_suspect("wild", Suspect(choice(game.view, *above), 0.5, below)) is None
    assert try_suspect("wild", Suspect(choice(game.view, *below), 0.5, above)) is None


@pytest.mark.parametrize(
    ("gain", "noise", "futures", "proved"),
    [(0.1, 0.01, 24, True), (0.1, 0.45, 40, True), (0.05, 0.5, 56, False), (-0.1, 0.1, 8, False)],
)
def test_a_trial_goes_on_for_as_long_as_noise_leaves_it_in_doubt(gain, noise, futures, proved):
    work, heard = Work(trial("mean", None)), 0
    while work.job and work.job.work.func is hear:
        count = HEARINGS[work.job.work.args[-1]]
        gains = [_End(None, gain, gain + noise * (-1) ** number) for number in range(count)]
        work.hand_in(Case([_End(None, 0, 0)] * count, gains))
        heard += count
    assert (heard, work.job is not None) == (futures, proved)


def test_a_hopeless_attack_is_blamed_for_the_figure_that_it_loses():
    game = MeanSketch("B........................AP", turns=1, A="wounds=2 actions=1", B="boss", P="boss")
    game.scene = replace(game.scene, order=(1, 0))
    mistake = verdict("mean", game.view, mean.Melee(game.ids["P"]))
    assert mistake.loss > 0.1
    assert mistake.reason.startswith("A is safer: lost in 0 of 24 tries, not ")


def test_a_missed_win_is_blamed_alike_whatever_the_other_hand_holds():
    def blamed(other_hand):
        city = City(". . . . . t5 t6 t7", "p1", other_hand, scores=(70, 80))
        return verdict("streetwar", city.view, streetwar.EndTurn())

    mistake = blamed("g1 g2 g3 g4 x1")
    assert "core 18 with TEAL" in mistake.better.words
    assert mistake == blamed("b1 s1 r1 t1 p2")


def test_every_face_comes_up_equally_often_and_alike_for_every_play():
    game, futures = MeanSketch("AP"), Futures(12, "test")

    def faces(extra):
        command = mean.Melee(game.ids["P"], extra)
        return [
            Future(tutor_of("mean"), futures, n).decide(game.scene, command).dice.faces[:2] for n in range(12)
        ]

    assert Counter(first for first, _ in faces(0)) == dict.fromkeys(range(1, 7), 2)
    assert faces(0) == faces(2)


def test_taking_luck_off_keeps_the_mean_and_cuts_the_spread():
    game, tutor, futures = last_blow().move(1), tutor_of("wild"), Futures(40, "test")
    raw, deserved = [], []
    for number in range(futures.count):
        future = CountedFuture(tutor, futures, number, 0)
        end = future.decide(game.state, wild.Fight(game.ids["P"])).state
        raw.append(tutor.chance(end, 0))
        deserved.append(future.deserved(end))
    assert set(raw) == {0, 1}
    assert min(deserved) >= 0.39
    assert sum(deserved) / futures.count == pytest.approx(wound_chance(3), abs=0.05)
