"""What a mission asks of each figure in an imagined future: `goals`, but cruder and far quicker."""

from functools import lru_cache, reduce
from itertools import accumulate
from operator import or_
from typing import NamedTuple

from turfwar_rules.bots.wild.worth import at_stake, wound_worth
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.lures import Lure, lures
from turfwar_rules.street.terrain import FAR, walk_from
from turfwar_rules.wild import movement
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.state import AttackKind, Figure, Scene
from turfwar_rules.wild.terrain import terrain_of

ARRIVING = {"loot": 0.5, "deliver": 0.8, "escape": 1.0, "tag": 0.7}
"""The share of a prize that is gained by taking it now rather than dawdling."""
APPROACHING = {"loot": 0.15, "deliver": 0.4, "escape": 0.4, "tag": 0.15, "hold": 0.2}
"""The same for heading to one that is a run too far."""
HOLDING = (0.08, 0.2, 0.45, 0.8, 0.5, 0.25)
"""The same for standing on a place: from two more friends there than it takes, to three too few."""
DELAY = 0.6
SPARE = 0.4
"""What a prize keeps of its worth for each further turn to it, and for each friend that is nearer."""
SLACK = INCH
"""How much further from a prize than it must a figure may end, to attack or to be safer."""


class Errand(NamedTuple):
    gain: float = 0.0
    cells: int = 0
    busy: bool = False
    """Whether it takes the place of an attack."""


NO_ERRAND = Errand()


class _Way(NamedTuple):
    costs: dict[int, int]
    within: list[int]
    """`within[n]` holds the cells at most `n` half-inches from the goal."""


@lru_cache(maxsize=256)
def _way_to(board: Board, cells: int) -> _Way:
    walk = walk_from(terrain_of(board.map), cells)
    return _Way(walk.costs, list(accumulate(walk.rings, or_)))


class Agenda:
    """All that holds while the turn, the mission's progress and the leader on points stay the same."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._board = scene, scene.setup.board
        progress = scene.progress
        carriers = [loot.carrier for loot in progress.loot if loot.carrier is not None]
        self._special = {*progress.marked, *carriers}
        self.stakes = {
            who: stake for who in sorted(self._special) if (stake := at_stake(scene, scene.figures[who]))
        }
        """What the mission adds to the loss of a figure, for those where it adds anything."""
        self._snatchable = [
            loot.carrier
            for index, loot in enumerate(progress.loot)
            if loot.carrier is not None and scoring.grab_of(scene.contest, index).snatch
        ]
        self._prizes: dict[tuple[int, int], float] = {}
        self._lures: dict[int, list[tuple[Lure, _Way]]] = {}

    def prize(self, figure: Figure, kind: AttackKind) -> float:
        """What the figure's next wound is worth. In a fight, that may take its loot too."""
        key = figure.id, figure.wounds
        if (prize := self._prizes.get(key)) is None:
            prize = self._prizes[key] = wound_worth(self._scene, figure)
        if figure.id in self._snatchable and kind == "fight":
            return prize + self.stakes.get(figure.id, 0)
        return prize

    def _lures_for(self, figure: Figure) -> list[tuple[Lure, _Way]]:
        key = figure.id if figure.id in self._special else ~figure.seat
        if (found := self._lures.get(key)) is None:
            found = self._lures[key] = [
                (lure, _way_to(self._board, lure.cells))
                for lure in lures(self._scene.contest, figure)
                if lure.kind != "hunt" and lure.cells
            ]
        return found

    def destination(self, figure: Figure) -> int:
        """The cells of the prizes that open soonest."""
        found = [lure for lure, _ in self._lures_for(figure)]
        soonest = min([lure.opens for lure in found], default=0)
        return reduce(or_, [lure.cells for lure in found if lure.opens == soonest], 0)

    def errand(self, scene: Scene, figure: Figure, run: int, stops: int) -> Errand:
        """The best thing to do for the mission, given where it can end on the street, and board."""
        best = NO_ERRAND
        for lure, way in self._lures_for(figure):
            if lure.points > best.gain:
                errand = self._arrival(scene, figure, lure, run, stops) or self._approach(
                    scene, figure, lure, way, run, stops, best.gain
                )
                if errand and errand.gain > best.gain:
                    best = errand
        return best

    def _arrival(self, scene: Scene, figure: Figure, lure: Lure, run: int, stops: int) -> Errand | None:
        kind = lure.kind
        if lure.opens > scene.turn:
            return None
        if kind == "deliver" and (cells := lure.cells & stops):
            return Errand(ARRIVING[kind] * lure.points, cells, True)
        cells = lure.cells & run
        if not cells:
            return None
        if kind == "hold":
            crowds = [(side & lure.cells).bit_count() for side in scene.crowd.sides]
            friends = crowds.pop(figure.seat) - (lure.cells >> figure.cell & 1)
            short = max(crowds) + 1 - friends
            return Errand(lure.points * HOLDING[min(max(short + 2, 0), len(HOLDING) - 1)], cells)
        if kind == "tag":
            cells &= ~self._board.grid.touching(scene.sides(figure.seat)[1], self._board.walls)
        elif kind == "deliver":
            cells &= ~self._board.stops
        elif kind == "escape" and scene.scores[figure.seat] + lure.points < max(scene.scores):
            return NO_ERRAND
        return Errand(ARRIVING[kind] * lure.points, cells, kind == "tag") if cells else None

    def _approach(
        self, scene: Scene, figure: Figure, lure: Lure, way: _Way, run: int, stops: int, to_beat: float
    ) -> Errand | None:
        gain, turns = APPROACHING[lure.kind] * lure.points, lure.closes - scene.turn
        if gain <= to_beat or turns < 1:
            return None
        stride, far = 2 * INCH * figure.card.move, way.costs.get(figure.cell, FAR)
        left, stop = far - stride, 0
        for each in cells_of(stops) if left > stride // 2 else ():
            ends = cells_of(movement.destinations(self._board, figure, each))
            if (ride := min([way.costs.get(end, FAR) for end in ends])) + stride // 2 < left:
                left, stop = ride, 1 << each
        runs = max(1, -(-left // stride))
        if runs > turns or far == FAR:
            return None
        gain *= DELAY ** (max(runs, lure.opens - scene.turn) - 1)
        if far and lure.kind in ("loot", "tag"):
            gain *= SPARE ** (scene.crowd.sides[figure.seat] & way.within[far - 1]).bit_count()
        if stop:
            return Errand(gain, stop, True)
        within = way.within
        for cost in range(max(0, left), far + 1):
            if within[cost] & run:
                return Errand(gain, within[min(cost + SLACK, len(within) - 1)] & run)
        return None
