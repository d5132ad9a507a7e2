"""Where the mission sends each figure when it has nothing better to do."""

from collections import Counter
from math import ceil
from typing import Literal, NamedTuple

from turfwar_rules.bots.mean.ground import Way, strongholds, way_to
from turfwar_rules.bots.mean.worth import is_wanted, might, turns_left
from turfwar_rules.mean.movement import RUN
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import INCH, cells_of, holds, mask_of
from turfwar_rules.street.missions.lures import Lure, gang_lures

HUNTING = 0.5
HOMING = 0.5
HIDING = 0.8
ESCORTING = 1.0
KEEN = 1.5
"""The most that an action's worth of ground counts on the way to an objective, short of bringing it home."""
DETOUR = 2 * INCH
"""How much further a figure goes for an enemy that is weaker by one."""
ACTIONS_A_TURN = 1.6
PRESSING = 1000
LATER = 0.01
"""The appeal of a way out that cannot wait, and of one that can: above any other errand, and below."""


class Errand(NamedTuple):
    way: Way
    urge: float
    """What each action's worth of ground gained is worth."""
    goal: Lure | Literal["shelter", "escort"] | int
    """Or the figure that it is after."""

    @property
    def kind(self) -> str | None:
        return self.goal.kind if isinstance(self.goal, Lure) else None

    @property
    def post(self) -> int:
        """The cells of the place that it is to hold, if any."""
        return self.goal.cells if isinstance(self.goal, Lure) and self.goal.kind == "hold" else 0


class Orders:
    """One gang's objectives, shared out among its figures: the most points for the least walking first."""

    def __init__(self, scene: Scene, seat: int) -> None:
        self._scene, self._board = scene, scene.setup.board
        self._gang, self._enemies = scene.gang(seat), scene.enemies(seat)
        self._wards = [figure for figure in self._gang if is_wanted(scene, figure)]
        self.lures = gang_lures(scene.contest, seat, self._gang) if scene.setup.has_objectives else {}
        self._shares = self._share_out()

    def errand(self, figure: Figure) -> Errand:
        if lure := self._shares.get(figure.id):
            way = way_to(self._board, lure.cells)
            return Errand(way, self._urge(lure, way.runs(figure.cell)), lure)
        if not self._enemies:
            return Errand(way_to(self._board, 1 << figure.cell), 0.0, "shelter")
        if (refuge := self._refuge(figure)) is not None:
            return Errand(way_to(self._board, 1 << refuge), HIDING, "shelter")
        if (ward := self._in_hiding()) and ward is not figure:
            beside = self._board.contact(ward.cell, self._scene.opened)
            return Errand(way_to(self._board, beside or 1 << ward.cell), ESCORTING, "escort")
        distance, near = self._board.grid.distance, [figure, *self._wards]
        quarry = min(
            self._enemies,
            key=lambda enemy: (
                sum([distance(friend.cell, enemy.cell) for friend in near]) + DETOUR * might(enemy)
            ),
        )
        return Errand(way_to(self._board, 1 << quarry.cell), HUNTING, quarry.id)

    def _in_hiding(self) -> Figure | None:
        """A marked figure with nowhere to go, which has only to last."""
        marked = self._scene.progress.marked
        return next((ward for ward in self._wards if ward.id in marked and ward.id not in self._shares), None)

    def _share_out(self) -> dict[int, Lure]:
        offers = [
            (appeal, figure.id, lure)
            for figure in self._gang
            for lure in self.lures.get(figure.id, ())
            if (appeal := self._appeal(figure, lure)) > 0
        ]
        offers.sort(key=lambda offer: -offer[0])
        shares: dict[int, Lure] = {}
        sent: Counter[int] = Counter()
        for _, figure, lure in offers:
            if figure not in shares and (
                lure.kind in ("deliver", "escape") or sent[lure.cells] < lure.wanted
            ):
                shares[figure] = lure
                sent[lure.cells] += 1
        # The rest join whatever has to be fought for.
        for _, figure, lure in offers:
            if lure.kind in ("hold", "hunt") or (lure.kind == "loot" and len(self._scene.progress.loot) == 1):
                shares.setdefault(figure, lure)
        return shares

    def _appeal(self, figure: Figure, lure: Lure) -> float:
        """Points for each action that it takes, or 0 if the figure cannot be there in time."""
        trip = way_to(self._board, lure.cells).runs(figure.cell)
        if lure.kind == "escape" and figure not in self._wards and not self._is_late(trip):
            return LATER / (1 + trip)
        if lure.kind in ("deliver", "escape"):
            return PRESSING + lure.points - trip
        if figure in self._wards:
            return 0.0
        arrives = self._scene.turn + max(0, ceil((trip - max(figure.actions, 1)) / ACTIONS_A_TURN))
        if arrives > lure.closes + (0 if lure.kind == "hold" else 1):
            return 0.0
        if lure.kind == "hold":
            turns = lure.closes + 1 - max(arrives, lure.opens)
            return lure.points * turns / (2 + trip + self._pressure(figure, lure))
        # The strong are kept back for fighting.
        return lure.points / (1 + trip + (0 if lure.kind == "hunt" else might(figure) / 9))

    def _pressure(self, figure: Figure, lure: Lure) -> float:
        """A place that nobody else is near can be left to the weak."""
        spot, distance = way_to(self._board, lure.cells).aim, self._board.grid.distance
        fought_over = any(distance(enemy.cell, spot) <= RUN for enemy in self._enemies)
        return 0.0 if fought_over else max(0, might(figure)) / 3

    def _is_late(self, trip: float) -> bool:
        """A figure can count on one action a turn, and no more."""
        return trip + 1 >= turns_left(self._scene)

    def _urge(self, lure: Lure, trip: float) -> float:
        if lure.kind == "escape":
            return lure.points if self._is_late(trip) else max(HOMING, lure.points / 8)
        if lure.kind == "deliver":
            return max(KEEN, lure.points / 2)
        return min(KEEN, 0.6 + lure.points / 5)

    def _refuge(self, figure: Figure) -> int | None:
        """A door, window or ladder to hold, for one that is hunted or too badly hurt to face anyone left."""
        strength = figure.rank.combat_rating - figure.wounds
        spent = figure.wounds >= 2 and all(might(enemy) >= strength for enemy in self._enemies)
        if not spent and figure not in self._wards:
            return None
        board = self._board
        free = strongholds(board) & ~mask_of(
            other.cell for other in self._scene.on_street() if other.id != figure.id
        )
        if not free:
            return None
        way = way_to(board, 1 << figure.cell)
        if figure not in self._wards:
            return way.nearest(free)

        def danger(cell: int) -> float:
            gap = min(board.grid.distance(enemy.cell, cell) for enemy in self._enemies)
            return way.runs(cell) - gap / RUN - (1 if holds(board.roofs, cell) else 0)

        return min(cells_of(free), key=danger)
