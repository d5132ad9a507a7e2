"""Each side's chance in a fight: from its crews at first, and more and more from the game's judgement."""

from collections.abc import Mapping, Sequence
from math import exp, log

from msgspec.structs import replace

from turfwar_rules import bots
from turfwar_rules.campaign import crews
from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.fights import Fight, Side
from turfwar_rules.campaign.levels import level_at
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.game import Outcome
from turfwar_rules.table.table import Table

_SIT_DOWN_ROUNDS = 4
_SKILL = {"random": -3.0, "easy": -0.9, "normal": 0.0, "human": 0.0, "hard": 0.7, "expert": 1.6}
"""In log odds. A person is reckoned to play as `normal` does."""


def chances(
    scene: Scene, fight: Fight, picks: Mapping[int, Sequence[int]] | None = None
) -> tuple[float, ...]:
    """By side, before a die is thrown. A seat with no crew yet sends its `picks`, or the suggested ones."""
    odds = [exp(_strength(scene, fight, side, (picks or {}).get(side.seat))) for side in fight.sides]
    return tuple(each / sum(odds) for each in odds)


def chances_in_play(scene: Scene, fight: Fight, table: Table) -> tuple[float, ...]:
    """The judgement is blind to edges and levels. What it misses at the start fades as the turns run out."""
    game, frames = table.game, table.timeline.frames
    judge = bots.bots_of(game.id).judgement.chances
    at_first, now = (judge(game.view(frame.state, None)) for frame in (frames[0], frames[-1]))
    if isinstance(table.pending, Outcome):
        return now
    turns_gone = max(0, game.standing(frames[-1].state).round - 1)
    to_come = max(0.0, 1 - turns_gone / (fight.turns or _SIT_DOWN_ROUNDS))
    sides = zip(now, chances(scene, fight), at_first, strict=True)
    odds = [judged * (reckoned / first) ** to_come for judged, reckoned, first in sides]
    return tuple(each / sum(odds) for each in odds)


def chances_if_handed_over(scene: Scene, fight: Fight, seat: int, ids: Sequence[int]) -> tuple[float, ...]:
    sides = tuple(replace(side, handed_over=True) if side.seat == seat else side for side in fight.sides)
    return chances(scene, replace(fight, sides=sides), {seat: ids})


def _strength(scene: Scene, fight: Fight, side: Side, ids: Sequence[int] | None) -> float:
    rules = scene.setup.rules
    strength = _SKILL[level_at(scene, fight, side)]
    if fight.kind == "sit-down":
        return strength / 2
    crew = side.crew
    if crew is None and side.seat != LOCALS:
        ids = crews.suggested(scene, fight, side.seat) if ids is None else ids
        crew = crews.lined_up(scene, fight, side.seat, ids)
    points = crews.cost(rules, crew) if crew else side.points
    strength += rules.tables.for_points * log(points) + sum(map(rules.tables.for_edge, side.edges))
    return strength + rules.tables.for_locals if side.seat == LOCALS else strength
