"""`expert`'s decisions: what a figure does, who acts first, who has the best command die, and set-up."""

from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean.expert import placing
from turfwar_rules.bots.mean.expert.futures import futures
from turfwar_rules.bots.mean.expert.heats import Candidate, Rates, winner
from turfwar_rules.bots.mean.expert.lines import Line, lines_of
from turfwar_rules.bots.mean.expert.opinions import Opinions
from turfwar_rules.bots.mean.expert.playout import Playouts, chance
from turfwar_rules.bots.mean.plans import Options, Plan
from turfwar_rules.bots.mean.policy import normal
from turfwar_rules.bots.mean.replies import Lineup
from turfwar_rules.bots.mean.search import deals, has_plans, lineup_of, orders
from turfwar_rules.bots.mean.worth import gain, turns_left
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.core.game import Decision, with_item
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.state import Scene, View


class Effort(NamedTuple):
    field: int
    """The most candidates."""
    heat: int
    """The playouts of each heat."""


PLANNING = Effort(8, 32)
CARRYING_ON = Effort(5, 16)
"""For an activation that has begun, or in a game that is all but over."""
DEALING = Effort(4, 14)
ORDERING = Effort(4, 14)
PLACING = Effort(7, 14)
USUAL_FIGURES = 12
"""With more than these, a playout is dearer and fewer are played."""
LAST_TURN = 2.0
"""So many times more are played then: they are short, and a long shot has to be found."""
DECIDED = 0.03
"""A game is all but over when a chance of winning is this near to 0 or to 1."""
LEAST_A_POINT = 0.012
"""In chance of winning, so that such a game is still played sensibly."""

BLOWS = 0.8
"""What the attacks of a playout count for, beside the chance of winning at its end."""
LASTING = 0.65
"""The same for the part of a plan's value that only later turns will show."""
THUMB = 0.15
"""And for the whole of that value, which is by rule of thumb."""
AT_THE_END = 0.3
"""How much of those three is left in the last turn, when playouts reach the result itself."""
HABIT = 0.25
"""The points by which another order, deal of the dice or starting cell must beat `normal`'s."""


def expert(view: View, rng: Random, style: Style = PLAIN) -> do.Command:
    scene = view.scene
    assert isinstance(scene.pending, Decision)
    seat = scene.pending.seat
    match scene.pending.question:
        case "actions" if has_plans(scene):
            return _best_line(Options(scene, style), seat, rng).first
        case "activating":
            return do.Activate(_best_lineup(scene, seat, orders(scene), ORDERING, rng))
        case "command":
            return do.Assign(_best_lineup(scene, seat, deals(scene), DEALING, rng))
        case "deployment":
            return do.Place(_best_start(scene, seat, rng))
    return normal(view, rng)


def _best_line(options: Options, seat: int, rng: Random) -> Line:
    scene, lines = options.scene, lines_of(options)
    if len({line.first for line in lines}) == 1:
        return lines[0]
    rates, idle = _rates(scene, seat), chance(_ended(scene), seat)

    def promise(line: Line) -> float:
        """By a glance at where it leads, and by rule of thumb."""
        glance = rates.chance * (chance(line.scene if line.goes_on else _ended(line.scene), seat) - idle)
        return (
            line.plan.chance * (glance + (gain(scene, line.attack) if line.attack else 0)) + line.plan.value
        )

    effort = _scaled(CARRYING_ON if scene.done or _is_decided(scene, seat) else PLANNING, scene)
    if len(lines) > effort.field:
        lines = sorted(lines, key=promise, reverse=True)[: effort.field]
    opinions, rest = Opinions(scene, seat), lineup_of(scene, scene.yet_to_act())
    candidates = [
        Candidate(line.first, partial(opinions.of, line, rest), _bias(scene, line.plan)) for line in lines
    ]
    return lines[winner(candidates, opinions.dice(rng), effort.heat, rates)]


def _bias(scene: Scene, plan: Plan) -> float:
    """A style counts in full."""
    plain = THUMB * (plan.value - plan.leaning) + LASTING * (plan.lasting - plan.leaning)
    return _rough_share(scene) * plain + plan.leaning


def _best_lineup(scene: Scene, seat: int, lineups: dict[int, Lineup], effort: Effort, rng: Random) -> int:
    effort = _scaled(effort, scene)
    opinions, figures = Opinions(scene, seat), list(lineups)[: effort.field]
    candidates = [
        Candidate(tuple(lineups[figure]), partial(opinions.of, None, lineups[figure]), 0 if index else HABIT)
        for index, figure in enumerate(figures)
    ]
    return figures[winner(candidates, opinions.dice(rng), effort.heat, _rates(scene, seat))]


def _best_start(scene: Scene, seat: int, rng: Random) -> int:
    cells = placing.cells_to_try(scene, seat, rng)[: _scaled(PLACING, scene).field]
    if len(cells) == 1:
        return cells[0]
    seed = rng.random()
    starts = [placing.all_placed(scene, seat, cell, Random(seed)) for cell in cells]
    playouts = [Playouts(start, seat) for start in starts]
    candidates = [
        Candidate(index, partial(each.play, None, []), 0 if index else HABIT)
        for index, each in enumerate(playouts)
    ]
    dice, heat = futures(starts[0], playouts[0].turns, rng), _scaled(PLACING, starts[0]).heat
    return cells[winner(candidates, dice, heat, _rates(scene, seat))]


def _scaled(effort: Effort, scene: Scene) -> Effort:
    share = min(1.0, USUAL_FIGURES / max(1, len(scene.on_street())))
    heat = effort.heat * share * (LAST_TURN if turns_left(scene) == 1 else 1)
    return Effort(max(2, round(effort.field * share)), round(heat))


def _is_decided(scene: Scene, seat: int) -> bool:
    return not DECIDED < chance(scene, seat) < 1 - DECIDED


def _ended(scene: Scene) -> Scene:
    return evolve(scene, ev.ActivationEnded(scene.active.id))


def _rough_share(scene: Scene) -> float:
    return AT_THE_END if turns_left(scene) == 1 else 1.0


def _rates(scene: Scene, seat: int) -> Rates:
    scores = [with_item(scene.scores, seat, scene.scores[seat] + more) for more in (-2, 2)]
    fewer, more = (chance(replace(scene, scores=each), seat) for each in scores)
    return Rates(1 / max(LEAST_A_POINT, (more - fewer) / 4), BLOWS * _rough_share(scene))
