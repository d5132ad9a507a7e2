"""The levels below `expert`. Each plans the rest of its turn afresh, and plays the first command."""

from random import Random

from turfwar_rules.bots.streetwar.judge import Judge, Line
from turfwar_rules.bots.streetwar.lookahead import best_plan
from turfwar_rules.bots.streetwar.planner import Effort, plans
from turfwar_rules.bots.streetwar.prospects import Holding, best_combo, hand_points
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.streetwar import commands as do
from turfwar_rules.streetwar.referee import legal
from turfwar_rules.streetwar.state import View

HASTY = Effort(beam=1, width=1, oversight=0.3)
STEADY = Effort(beam=2, width=1)
THOROUGH = Effort(beam=8, width=2)


def easy(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    """Misses some plays, and gives little thought to what it leaves behind."""
    if view.scene.round == 0:
        return do.Keep()
    return first_command(view, plans(view, Judge(view, care=0.1, style=style), HASTY, rng))


def normal(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    if view.scene.round == 0:
        return _keep_or_change(view, rng, 12)
    return first_command(view, plans(view, Judge(view, thrift=0.3, style=style), STEADY, rng))


def hard(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    return hard_plan(view, rng, style)[0]


def hard_plan(view: View, rng: Random, style: Style = PLAIN) -> tuple[do.Command, ...]:
    """What `hard` means to do with the rest of its turn."""
    if view.scene.round == 0:
        return (_keep_or_change(view, rng, 200),)
    judge = Judge(view, thrift=0.8, style=style)
    lines = plans(view, judge, THOROUGH, rng)
    return (*best_plan(view, judge, lines, rng).commands, do.EndTurn()) if lines else (legal(view)[0],)


def first_command(view: View, lines: list[Line]) -> do.Command:
    return (*lines[0].commands, do.EndTurn())[0] if lines else legal(view)[0]


def _keep_or_change(view: View, rng: Random, deals: int) -> do.Command:
    setup, unseen = view.scene.setup, view.unseen
    # The first player finds no gold in the city for a swap to take.
    golds = int(view.viewer != view.scene.first)

    def strength(hand: tuple[int, ...] | list[int]) -> float:
        holding = Holding.of(setup, hand)
        extras = holding.pairs + holding.draws + holding.exxta
        return best_combo((), holding)[0] + hand_points(holding, golds, setup.limited) + extras

    usual = sum(strength(rng.sample(unseen, len(view.hand))) for _ in range(deals)) / deals
    return do.Mulligan() if strength(view.hand) < usual else do.Keep()
