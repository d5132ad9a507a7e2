"""Threats in Wild in the Streets, against what its referee allows."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.rules.table.playing import asked, new_table, play_one, play_until
from tests.rules.wild.sketch import Sketch
from turfwar_rules.analysis.threats.wild import WildThreats
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Step
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.wild import combat, flow, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.game import GAME
from turfwar_rules.wild.odds import wound_chance


def allowed_attacks(state, enemy, target):
    """Tries every way to play the enemy's activation, and gives the attacks that the referee offers."""
    scene = state.scene
    if not scene.activation or scene.active.id != enemy or scene.pending.seat != scene.active.seat:
        return
    if scene.pending.question == "attacking":
        yield from (attack for attack in combat.open_attacks(scene) if attack.defender == target)
        return
    for command in GAME.legal(GAME.view(state, scene.pending.seat)):
        step = GAME.decide(state, command, RandomDice(Random(0)))
        if not any(isinstance(event, ev.ActivationEnded) for event in step.events):
            yield from allowed_attacks(step.state, enemy, target)


def about_to_act(state, enemy, target, cell):
    """The state with the target on a cell and the enemy just activated."""
    figures = [
        replace(figure, cell=cell) if figure.id == target else figure for figure in state.scene.figures
    ]
    scene = replace(state.scene, figures=tuple(figures), held=(None, None))
    step = Step(replace(state, scene=scene), GAME.evolve, RandomDice(Random(0)))
    step.emit(ev.Activated(enemy))
    return flow.advance(step).state


@pytest.mark.parametrize("seed", [1, 2])
def test_an_enemy_reaches_just_the_cells_where_the_referee_lets_it_attack(seed):
    table, rng, verdicts = new_table(seed=seed), Random(seed), []
    for _ in range(4):
        for _ in range(20):
            play_one(table, "normal")
        play_until(table, asked("moving"))
        state = table.timeline.state
        scene, figure = state.scene, state.scene.active
        threats = WildThreats(GAME.view(state, 0), figure.id)
        undrawn = [enemy for enemy in threats.enemies if scene.figures[enemy].unit in scene.deck]
        for enemy in undrawn[:2]:
            near, grid = threats.reach(enemy).near, scene.setup.board.grid
            rim = grid.touching(near, 0) & grid.touching(grid.all & ~near, 0) & movement.free_cells(scene)
            for cell in rng.sample(list(cells_of(rim)), 5):
                attacks = list(allowed_attacks(about_to_act(state, enemy, figure.id, cell), enemy, figure.id))
                certain = [threat.enemy for threat in threats.at(cell).threats if threat.reaches == 1]
                assert bool(attacks) == holds(near, cell) == (enemy in certain)
                verdicts.append(bool(attacks))
    assert set(verdicts) == {True, False}


def threats_to(sketch, letter="E"):
    return WildThreats(sketch.view, sketch.ids[letter])


def columns(cells):
    return list(cells_of(cells))


def test_an_enemy_yet_to_be_drawn_is_sure_to_act_and_may_act_twice():
    sketch = Sketch("P.............E", P={"fight": 2})
    threats, wounds = threats_to(sketch), wound_chance(2)
    bands = threats.reach(sketch.ids["P"])
    assert (columns(bands.near), bands.middle, columns(bands.far)) == ([*range(6)], 0, [*range(6, 10)])
    (close,), (distant,) = threats.at(5).threats, threats.at(9).threats
    assert (close.reaches, close.out) == (1, pytest.approx(1 - (1 - wounds) * (1 - wounds / 2)))
    assert (distant.reaches, distant.out) == (0.5, pytest.approx(wounds / 2))
    assert threats.at(10) == ([], 0, 0)


def test_an_enemy_that_has_acted_must_win_the_next_draw_and_cannot_after_the_last_turn():
    sketch = Sketch("P.........E", first="P").until("E")
    assert columns(threats_to(sketch).reach(sketch.ids["P"]).middle) == [*range(6)]
    assert threats_to(sketch).at(5).hurt == pytest.approx(wound_chance(0) / 2)
    assert not threats_to(Sketch("P.........E", first="P", turns=1).until("E")).everywhere().cells


def test_it_takes_as_many_blows_as_a_figure_has_wounds_to_put_it_out():
    sketch = Sketch("P.E.Q", turns=1, E={"wounds": 2})
    danger, wounds = threats_to(sketch).at(2), wound_chance(0)
    assert [threat.out for threat in danger.threats] == [0, 0]
    assert (danger.hurt, danger.out) == pytest.approx((1 - (1 - wounds) ** 2, wounds**2))


def test_a_throw_carries_over_cars_but_not_through_a_building():
    over, through = (Sketch(f"P{between}....E", turns=1) for between in "c#")
    assert [threat.thrown for threat in threats_to(over).at(2).threats] == [True]
    assert holds(threats_to(over).everywhere().cells, 2)
    assert not threats_to(over).at(3).threats
    assert not threats_to(through).at(2).threats


def test_an_enemy_on_the_subway_threatens_the_other_station():
    sketch = Sketch("SP..........E...S", first="P").do(do.Move(0))
    assert columns(threats_to(sketch).reach(sketch.ids["P"]).middle) == [*range(11, 17)]


def test_the_whole_street_is_banded_by_how_many_attackers_to_expect():
    threats = threats_to(Sketch("PQR...............E", P={"move": 3}))
    bands = threats.everywhere()
    # P reaches 7 and Q 6, R 7, and with a second run each 13, 10 and 11.
    assert [max(columns(cells)) for cells in bands] == [6, 7, 13]
