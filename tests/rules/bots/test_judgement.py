import pytest
from msgspec.structs import replace

from tests.rules.mean import sketch as mean
from tests.rules.table.playing import new_table, play_until
from tests.rules.wild import sketch as wild
from turfwar_rules.bots import bots_of
from turfwar_rules.street.missions.parts import Hold

GAMES = ["wild", "mean", "streetwar"]


@pytest.mark.parametrize("game", GAMES)
def test_the_chances_add_up_in_every_view_and_end_on_the_result(game):
    table, chances = play_until(new_table(game, "human,human,human")), bots_of(game).judgement.chances
    for step in range(0, len(table.timeline.frames), 5):
        for viewer in (None, 0, 2):
            found = chances(table.seat(viewer).update(step).view)
            assert (len(found), sum(found)) == (3, pytest.approx(1))
    final = chances(table.seat(None).update().view)
    assert tuple(seat for seat, chance in enumerate(final) if chance) == table.pending.winners


@pytest.mark.parametrize("game", GAMES)
def test_points_raise_a_chance_and_a_concession_ends_it(game):
    table = play_until(new_table(game, "human,human,human"), lambda table: table.seq > 40)
    chances, view = bots_of(game).judgement.chances, table.seat(None).update().view
    first, *others = view.scene.scores
    richer = replace(view, scene=replace(view.scene, scores=(first + 10, *others)))
    assert chances(richer)[0] > chances(view)[0] > 0
    table.seat(0).concede()
    assert chances(table.seat(None).update().view)[0] == 0


def wild_chance(drawing, **told):
    return bots_of("wild").judgement.chances(wild.Sketch(drawing, **told).view)[0]


def mean_chance(drawing, **told):
    return bots_of("mean").judgement.chances(mean.Sketch(drawing, **told).view)[0]


def test_strength_and_wounds_count():
    assert (
        wild_chance("E.....P", E={"fight": 4})
        > wild_chance("E.....P")
        > wild_chance("E.....P", P={"wounds": 3})
    )
    assert mean_chance("A.....P", A="boss") > mean_chance("A.....P") > mean_chance("A.....P", A="wounds=2")


def test_a_blow_within_reach_counts():
    assert wild_chance("E....P..........", E={"fight": 4}, P={"move": 1}) > wild_chance(
        "E..............P", E={"fight": 4}, P={"move": 1}
    )
    assert mean_chance("A..P" + "." * 26, A="boss") > mean_chance("A" + "." * 28 + "P", A="boss")


def test_being_at_an_objective_counts_and_so_does_being_nearer():
    hold = wild.mission(Hold(points=10, at=("centre",)))
    near, far = (wild_chance(drawing, mission=hold) for drawing in ("=.E.........P", "=.........E.P"))
    assert near > far + 0.05
    near, far = (
        mean_chance(drawing, mission=hold) for drawing in ("=A" + "." * 27 + "P", "=" + "." * 27 + "AP")
    )
    assert near > far + 0.05


def test_a_lead_counts_for_more_as_time_runs_out():
    def chance(turns):
        view = wild.Sketch("E.......P", turns=turns).view
        return bots_of("wild").judgement.chances(replace(view, scene=replace(view.scene, scores=(5, 0))))[0]

    assert chance(1) > chance(2) > chance(8) > 0.5
