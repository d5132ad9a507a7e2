"""Each style is asked about the same positions as a bot with none, and must want more of what it names."""

from functools import cache
from random import Random

import pytest

from tests.rules.table.playing import new_table, play_until
from turfwar_rules.bots import LEVELS, think
from turfwar_rules.bots.mean.plans import Options
from turfwar_rules.bots.streetwar.judge import Judge
from turfwar_rules.bots.streetwar.leaning import big_cards
from turfwar_rules.bots.streetwar.levels import STEADY
from turfwar_rules.bots.streetwar.planner import plans
from turfwar_rules.bots.streetwar.prospects import Holding
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild.plans import Planner
from turfwar_rules.mean import commands as mean
from turfwar_rules.streetwar import commands as streetwar
from turfwar_rules.wild import commands as wild

QUESTIONS = {"wild": "moving", "mean": "actions", "streetwar": "placing"}
RECKLESS, CAREFUL = Style(daring=1), Style(daring=-1)
THROWER, DUTIFUL, HEADHUNTER = Style(throwing=1), Style(duty=1), Style(headhunting=1)


@cache
def positions(game):
    views = []

    def note(table):
        view = table.seat(table.pending.seat).update().view
        if table.pending.question == QUESTIONS[game] and not (game == "mean" and view.scene.active.prone):
            views.append(view)

    for seed, mission in enumerate(new_table(game).game.kit().missions[:4] or [None]):
        play_until(new_table(game, seed=seed, options={"mission": mission.id} if mission else {}), note)
    return views


def wild_choice(view, style):
    scene = view.scene
    planner = Planner(scene, style)
    plan = planner.best()
    target = plan.attack and scene.figures[plan.attack.defender]
    return {
        RECKLESS: isinstance(plan.finish, wild.Fight),
        CAREFUL: -planner.danger.coolest(1 << plan.cell)[1],
        THROWER: isinstance(plan.finish, wild.Throw),
        DUTIFUL: plan.goal,
        HEADHUNTER: bool(target and target.card.name == scene.setup.crews[target.seat].leader),
    }


def mean_choice(view, style):
    options = Options(view.scene, style)
    plan = options.plans()[0]
    return {
        RECKLESS: isinstance(plan.deed, mean.Melee) - min(0, options.outlook.tactics(plan.cell)),
        CAREFUL: min(0, options.outlook.tactics(plan.cell)),
        THROWER: isinstance(plan.deed, mean.Missile),
        DUTIFUL: options.outlook.strategy(plan.cell) if options.outlook.lures else 0,
        HEADHUNTER: bool(plan.attack and view.scene.figures[plan.attack.defender].rank.name == "Boss"),
    }


def streetwar_choice(view, style):
    line = plans(view, Judge(view, thrift=0.3, style=style), STEADY, Random(1))[0]
    placed = [command.card for command in line.commands if isinstance(command, streetwar.Place)]
    return {
        RECKLESS: len(placed),
        CAREFUL: -Judge(view).threat(line.state.scene, line.prospects),
        THROWER: sum(isinstance(command, streetwar.Burn) for command in line.commands),
        DUTIFUL: sum(isinstance(command, streetwar.Combo) for command in line.commands)
        + Holding.of(view.scene.setup, line.hand).pairs,
        HEADHUNTER: big_cards(view.scene.setup, line.hand),
    }


@cache
def choices(game, style):
    choose = {"wild": wild_choice, "mean": mean_choice, "streetwar": streetwar_choice}[game]
    return [choose(view, style) for view in positions(game)]


@pytest.mark.parametrize("style", [RECKLESS, CAREFUL, THROWER, DUTIFUL, HEADHUNTER], ids=repr)
@pytest.mark.parametrize("game", QUESTIONS)
def test_a_style_wants_more_of_what_it_names(game, style):
    assert sum(each[style] for each in choices(game, style)) > sum(
        each[style] for each in choices(game, PLAIN)
    )


@pytest.mark.parametrize("level", [level for level in LEVELS if level != "random"])
@pytest.mark.parametrize("game", QUESTIONS)
def test_every_level_heeds_its_style(game, level):
    extreme = Style(daring=-1, throwing=1, headhunting=1)
    assert any(
        think(game, level, view, 1, extreme) != think(game, level, view, 1) for view in positions(game)
    )
