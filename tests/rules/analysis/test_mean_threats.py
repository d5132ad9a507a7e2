"""Threats in Mean Streets, against what its referee allows."""

from itertools import product

import pytest
from msgspec.structs import replace

from tests.rules.mean.sketch import Sketch
from turfwar_rules.analysis.threats.mean import MeanThreats, action_chances
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.control import ACTIONS
from turfwar_rules.mean.game import GAME
from turfwar_rules.mean.odds import odds
from turfwar_rules.street.grid import cells_of, holds

YARD = """
P.f.###..^^
..f.D_W.H^^
###.###.A^^
"""
ALLEY = "P....c......#\n###########..\nA............"
MELEE = ".......\n.......\nBP.....\n.......\n......A"
_PREPARING = do.Move | do.Climb | do.Open | do.StandUp | do.ReadyWeapon | do.LeaveMelee


def can_attack(scene, target, tried):
    """Whether any run of legal commands ends in an attack on the target. A Leave Melee roll is won."""
    legal = GAME.legal(GAME.view(scene, 1))
    if any(isinstance(command, do.Melee | do.Missile) and command.target == target for command in legal):
        return True
    for command in legal if scene.active.actions > 1 else ():
        if isinstance(command, _PREPARING):
            after = GAME.decide(scene, command, ScriptedDice([6, 1])).state
            key = after.figures, after.opened, "run" in after.done
            if key not in tried and after.activated == scene.activated:
                tried.add(key)
                if can_attack(after, target, tried):
                    return True
    return False


def about_to_act(sketch, cell, actions):
    changes = {sketch.ids["A"]: {"cell": cell, "actions": 0}, sketch.ids["P"]: {"actions": actions}}
    figures = tuple(replace(figure, **changes.get(figure.id, {})) for figure in sketch.scene.figures)
    scene = replace(sketch.scene, figures=figures, seat=1, activated=None, pending=Decision(1, "actions"))
    return GAME.evolve(scene, ev.Activated(sketch.ids["P"]))


def threats_to(sketch, letter="A"):
    return MeanThreats(sketch.view, sketch.ids[letter])


@pytest.mark.parametrize(
    ("drawing", "enemy"),
    [(YARD, ""), (YARD, "armed"), (YARD, "prone"), (ALLEY, ""), (ALLEY, "armed"), (MELEE, "")],
    ids=["yard", "armed", "prone", "alley", "armed-alley", "engaged"],
)
def test_an_enemy_reaches_just_the_cells_where_the_referee_lets_it_attack(drawing, enemy):
    sketch = Sketch(drawing, P=enemy)
    scene, threats = sketch.scene, threats_to(sketch)
    bands = threats.reach(sketch.ids["P"])
    taken = [figure.cell for figure in scene.figures if figure.name != "A"]
    for cell in (cell for cell in cells_of(scene.setup.board.floor(0)) if cell not in taken):
        allowed = [can_attack(about_to_act(sketch, cell, actions), 0, set()) for actions in (1, 2, 3)]
        shown = [holds(sum(bands[:actions]), cell) for actions in (1, 2, 3)]
        assert shown == allowed, sketch.grid.xy(cell)
        assert bool(threats.at(cell).threats) == allowed[-1]


@pytest.mark.parametrize(("pool", "place"), [(1, 0), (3, 0), (3, 1), (4, 3)])
def test_the_chances_of_a_pool_match_every_roll_of_its_dice(pool, place):
    given = [ACTIONS[sorted(dice)[-1 - place]] for dice in product(ACTIONS, repeat=pool)]
    assert action_chances(pool, place) == pytest.approx([given.count(n) / len(given) for n in (1, 2, 3)])


def test_a_lone_enemy_needs_a_good_die_to_charge_and_spends_the_rest_on_the_blow():
    (threat,) = threats_to(Sketch("P" + "." * 8 + "A", P="boss")).at(9).threats
    two, three = odds(6, 2).attacker_wins, odds(7, 2).attacker_wins
    assert (threat.reaches, threat.thrown) == (pytest.approx(1 / 2), False)
    assert threat.hurt == pytest.approx(two.any / 3 + three.any / 6)
    assert threat.out == pytest.approx(two.tripled / 3 + three.tripled / 6)


def test_either_of_a_pool_may_get_the_best_die_but_not_both():
    danger = threats_to(Sketch("P" + "." * 8 + "A\nQ" + "." * 9, P="boss")).at(9)
    assert [threat.reaches for threat in danger.threats] == pytest.approx([3 / 4, 3 / 4])
    boss, punk = danger.threats
    assert boss.hurt < danger.hurt < 1 - (1 - boss.hurt) * (1 - punk.hurt)


def test_a_gang_that_has_played_must_win_the_initiative_and_cannot_after_the_last_turn():
    def reaches(turns):
        sketch = Sketch("PA", turns=turns)
        sketch.scene = replace(sketch.scene, order=(1, 0))
        return [threat.reaches for threat in threats_to(sketch).at(1).threats]

    assert (reaches(8), reaches(1)) == ([pytest.approx(0.5)], [])
