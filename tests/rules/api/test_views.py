from pathlib import Path

import pytest

from tests.rules.table.playing import asked, new_table, play_until
from turfwar_rules import api
from turfwar_rules.street.grid import INCH

V1 = Path(__file__).parents[2] / "fixtures" / "v1"


def view_of(table, seat):
    return table.seat(seat).update().view


def events(table, tag):
    happened = (event for frame in table.timeline.frames for event in frame.entry.events)
    return [event for event in happened if event.__struct_config__.tag == tag]


@pytest.mark.parametrize("game", ["wild", "mean"])
def test_figures_stand_where_they_were_put_and_count_wounds_upwards(game):
    table = new_table(game)
    fresh = api.figures(view_of(table, None))
    assert {(each.where, each.cell, each.wounds_taken) for each in fresh} == {("waiting", None, 0)}
    assert [each.id for each in fresh] == list(range(len(fresh)))
    assert {each.card for each in fresh} <= {card.name for card in table.game.kit().cards}

    (placed, *_) = events(play_until(table, lambda table: events(table, "placed")), "placed")
    assert api.figures(view_of(table, 0))[placed.figure].cell == placed.cell

    (wounded, *_) = events(play_until(table, lambda table: events(table, "wounded")), "wounded")
    everyone = api.figures(view_of(table, 0))
    assert everyone[wounded.figure].wounds_taken > 0
    assert (*api.own_gang(view_of(table, 0)), *api.own_gang(view_of(table, 1))) == everyone
    assert (api.own_gang(view_of(table, None)), api.hand(view_of(table, None))) == ((), {})


def test_the_map_measures_as_the_rules_do_and_has_no_cell_beyond_its_edge():
    table = new_table("mean")
    street, plan = api.street_map(view_of(table, 0)), table.header.setup.map
    corner = street.cell(street.width - 1, street.height - 1)
    assert (street.xy(corner), street.symbol(corner)) == (plan.grid.xy(corner), plan.plan.strip()[-1])
    assert street.distance(0, street.cell(3, 2)) == 4 == plan.grid.distance(0, street.cell(3, 2)) / INCH
    assert {
        street.symbol(command.cell)
        for command in table.game.legal(view_of(table, table.pending.seat))
        if hasattr(command, "cell")
    } <= {"1", "2"}
    for beyond in (
        lambda: street.cell(street.width, 0),
        lambda: street.xy(-1),
        lambda: street.symbol(corner + 1),
    ):
        with pytest.raises(api.TurfwarError, match="no cell"):
            beyond()
    with pytest.raises(api.TurfwarError, match="street_map"):
        api.city(view_of(table, 0))


def test_a_hand_and_the_city_use_the_numbers_of_commands():
    table = play_until(new_table("streetwar"), asked("placing"))
    view = view_of(table, 0)
    command = next(command for command in table.game.legal(view) if hasattr(command, "card"))
    assert not api.hand(view).keys() & api.hand(view_of(table, 1)).keys()
    table.seat(0).submit(command, table.seq)
    assert api.city(view)[command.block] == api.Block(None, False)
    assert api.city(view_of(table, 1))[command.block].card == api.hand(view)[command.card]
    (combo, *_) = events(play_until(table, lambda table: events(table, "combo-burnt")), "combo-burnt")
    city = api.city(view_of(table, 0))
    assert (len(city), all(city[block].burnt for block in combo.blocks)) == (24, True)
    assert (api.figures(view), api.hand(view_of(table, None))) == ((), {})
    with pytest.raises(api.TurfwarError, match="city"):
        api.street_map(view)


def test_a_wild_hand_is_the_held_event():
    table = play_until(new_table(), asked("windows"))
    drawn = [event.card for event in events(table, "event-drawn") if event.seat == 0]
    assert [card.name for card in api.hand(view_of(table, 0)).values()] == drawn[-1:]


@pytest.mark.parametrize("file", ["gang-wild.txt", "gang-mean.toml"])
def test_a_bot_can_field_its_own_gang(file):
    gang = api.read_gang((V1 / file).read_text(encoding="utf-8"))
    game = api.load(gang.game)
    setup = api.make_setup(game, 2, gangs=[gang], options={"turns": 1})
    assert game.skirmish.gang_names(setup)[0] == gang.name
    assert api.play_out(game, setup, [api.bot(game.id, "random")] * 2, 1)[0].rounds == 1


def test_an_illegal_gang_is_refused_with_its_line():
    with pytest.raises(api.Refusal, match=r'line 4: .*"Magie"'):
        api.read_gang("Mine\nWild in the Streets, 100 points\nLeader: Don\nMagie\n")


def test_a_gang_of_another_game_is_refused():
    with pytest.raises(api.TurfwarError, match='is for "wild", not "mean"'):
        api.make_setup(api.load("mean"), 2, gangs=api.load("wild").kit().gangs[:1])


def test_what_the_reader_doubts_is_a_warning():
    with pytest.warns(UserWarning, match="line 4: .*99"):
        api.read_gang("Mine\nWild in the Streets, 100 points\nLeader: Don\nMaggie (99 pts)\n")
