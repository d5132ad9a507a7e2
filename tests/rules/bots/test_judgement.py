import pytest
from msgspec.structs import replace

from tests.rules.table.playing import new_table, play_until
from turfwar_rules.bots import bots_of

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
