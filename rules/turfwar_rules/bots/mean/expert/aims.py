"""What each figure is after as an imagined game goes on. The mission is not shared out at every step."""

from collections.abc import Hashable
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean.errands import HUNTING, Errand, Orders
from turfwar_rules.bots.mean.ground import way_to
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.missions.lures import Lure, lures
from turfwar_rules.street.missions.progress import Progress


class Aim(NamedTuple):
    errand: Errand
    quarry: int | None
    """The figure that the errand is after, which may have moved since."""
    prizes: list[Lure]
    """What it scores by getting there now."""
    posts: int
    rent: float
    """The places that it would help to hold, and the worth of standing in one."""


class Aims:
    def __init__(self, scene: Scene) -> None:
        self._start = scene
        self._orders: dict[Hashable, Orders] = {}
        self._aims: dict[Hashable, Aim] = {}

    def of(self, scene: Scene, figure: Figure) -> Aim:
        key = figure.id, scene.turn, scene.progress
        if (aim := self._aims.get(key)) is None:
            aim = self._aims[key] = self._find(scene, self._start.figures[figure.id])
        return aim

    def _orders_on(self, turn: int, progress: Progress, seat: int) -> Orders:
        """From where everyone stood at the start, so that they are the same in every future."""
        # Painted walls make too many cases, and a figure whose wall is done simply picks the next.
        progress = replace(progress, tags=self._start.progress.tags)
        if (orders := self._orders.get((turn, progress, seat))) is None:
            orders = Orders(replace(self._start, turn=turn, progress=progress), seat)
            self._orders[turn, progress, seat] = orders
        return orders

    def _find(self, scene: Scene, figure: Figure) -> Aim:
        start = self._start
        then = replace(start, turn=scene.turn, progress=scene.progress)
        errand = self._orders_on(start.turn, scene.progress, figure.seat).errand(figure)
        if errand.kind == "escape" or (isinstance(errand.goal, Lure) and errand.goal.closes < scene.turn):
            errand = self._orders_on(scene.turn, scene.progress, figure.seat).errand(figure)
        offers = lures(then.contest, figure) if scene.setup.has_objectives else []
        if scene.progress.tags != start.progress.tags:
            errand = _next_wall(then, figure, errand, [lure for lure in offers if lure.kind == "tag"])
        posts, rent = 0, 0.0
        for lure in offers:
            if lure.kind == "hold" and lure.opens <= scene.turn + 1:
                now = lure.opens <= scene.turn
                if now or not posts:
                    posts, rent = posts | lure.cells, lure.points * (0.7 if now else 0.3)
        prizes = [lure for lure in offers if lure.kind not in ("hold", "hunt") and lure.opens <= scene.turn]
        return Aim(errand, _quarry(start, errand), prizes, posts, rent)


def _next_wall(scene: Scene, figure: Figure, errand: Errand, walls: list[Lure]) -> Errand:
    if not walls or (
        isinstance(errand.goal, Lure) and any(wall.cells == errand.goal.cells for wall in walls)
    ):
        return errand
    if errand.kind not in (None, "tag"):
        return errand
    board = scene.setup.board
    wall = max(walls, key=lambda wall: wall.points / (1 + way_to(board, wall.cells).runs(figure.cell)))
    return Errand(way_to(board, wall.cells), max(errand.urge, 2 * HUNTING), wall)


def _quarry(scene: Scene, errand: Errand) -> int | None:
    if isinstance(errand.goal, int):
        return errand.goal
    if isinstance(errand.goal, Lure) and errand.goal.kind == "hunt":
        return scene.on_street(errand.goal.cells)[0].id
    return None
