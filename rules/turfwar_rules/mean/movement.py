"""Getting about, one action at a time: moves, climbs, doors and leaving a melee."""

from functools import lru_cache

from msgspec.structs import replace

from turfwar_rules.mean import events as ev
from turfwar_rules.mean import missions, modifiers
from turfwar_rules.mean.board import Crossing
from turfwar_rules.mean.odds import SIDES, chance_to_match
from turfwar_rules.mean.state import Action, Figure, Scene
from turfwar_rules.street.grid import DIAGONAL, INCH, holds
from turfwar_rules.street.reach import Reach

CRAWL = 2 * INCH
MOVE = 6 * INCH
RUN = 9 * INCH
LADDER_COST = 2
"""A roof is 3" up, and an action climbs 2"."""

_reach = lru_cache(maxsize=2048)(Reach)


class Surroundings:
    """The other figures, as one figure meets them. It may be imagined on a cell that is not its own."""

    __slots__ = ("board", "enemies", "figure", "foes", "gaps", "occupied", "scene")

    def __init__(self, scene: Scene, figure: Figure) -> None:
        self.scene, self.figure, self.board = scene, figure, scene.setup.board
        friends = enemies = 0
        seat = figure.seat
        for other in scene.figures:
            if (cell := other.cell) >= 0:
                if other.seat != seat:
                    enemies |= 1 << cell
                elif other.id != figure.id:
                    friends |= 1 << cell
        self.enemies = enemies
        self.occupied = friends | enemies
        self.gaps = scene.opened & ~self.occupied
        touching = self.board.contact(figure.cell, self.gaps) & enemies
        self.foes = scene.on_street(touching) if touching else []
        """The enemies in base contact."""

    def contested(self) -> int:
        """The cells in contact with an enemy, where a move must stop."""
        return self.board.contested(self.enemies, self.gaps)

    def footing(self, cell: int) -> tuple[int, int]:
        """At this cell's height: what the figure can pass, and the corners that it cannot cut."""
        floor, solid = self.board.footing(cell, self.scene.opened, self.figure.traits.vaults)
        return floor & ~self.enemies, solid

    def reach(self, budget: int) -> Reach:
        cell, grid = self.figure.cell, self.board.grid
        floor, solid = self.footing(cell)
        # Leaving out what is too far off to matter lets the same reach be found again.
        near = grid.within(cell, budget)
        return _reach(grid, cell, budget, floor & near, solid, self.contested() & near)

    def stops(self, reach: Reach) -> int:
        """The cells of a reach on which a move may end."""
        return reach.cells & ~(self.occupied | self.board.hurdles | 1 << self.figure.cell)

    def exits(self) -> int:
        """The neighbouring cells that are clear of every enemy."""
        return self.stops(self.reach(DIAGONAL)) & ~self.contested()

    def crossings(self) -> list[Crossing]:
        """What the figure could open or climb from where it stands, given the actions."""
        return [
            crossing
            for crossing in self.board.crossings.get(self.figure.cell, ())
            if is_closed(self.scene, crossing)
            or (crossing.barrier != "door" and not holds(self.occupied, crossing.end))
        ]


def run_of(figure: Figure) -> int:
    pace = figure.traits.pace
    return pace.run * INCH if pace else RUN


def longest_move(scene: Scene, figure: Figure) -> int:
    """How far one action of the active figure can take it."""
    return CRAWL if figure.prone else MOVE if "missile" in scene.done else run_of(figure)


def is_closed(scene: Scene, crossing: Crossing) -> bool:
    return crossing.barrier in ("door", "window") and not holds(scene.opened, crossing.over)


def crossing_cost(crossing: Crossing, figure: Figure) -> int:
    return LADDER_COST if crossing.barrier == "ladder" and not figure.traits.climbs else 1


def move(step: ev.MeanStep, reach: Reach, cell: int) -> None:
    figure = step.state.active
    pace: Action = "crawl" if figure.prone else "move" if reach.cost(cell) <= MOVE else "run"
    step.emit(ev.Acted(figure.id, pace, 1))
    _follow(step, reach.path(cell))


def cross(step: ev.MeanStep, around: Surroundings, crossing: Crossing) -> None:
    figure = around.figure
    if is_closed(step.state, crossing):
        step.emit(ev.Acted(figure.id, "open", 1))
        step.emit(ev.Opened(figure.id, crossing.over))
    else:
        step.emit(ev.Acted(figure.id, "climb", crossing_cost(crossing, figure)))
    if not holds(around.occupied, crossing.end):
        _follow(step, tuple(dict.fromkeys((crossing.start, crossing.over, crossing.end))))


def _follow(step: ev.MeanStep, path: tuple[int, ...]) -> None:
    step.emit(ev.Moved(step.state.active.id, path))
    missions.arrive(step, step.state.active)


def holder(around: Surroundings) -> Figure:
    """The best enemy in contact, prone or not, who opposes a Leave Melee roll."""
    return max(around.foes, key=lambda foe: foe.rank.combat_rating - foe.wounds)


def chance_to_leave(around: Surroundings) -> float:
    if not around.foes:
        return 1.0
    roll, against = modifiers.leaving(around.scene, around.figure, holder(around))
    return chance_to_match(roll.bonus - against.bonus)


def leave_melee(step: ev.MeanStep, around: Surroundings, cell: int) -> None:
    figure, enemy = around.figure, holder(around)
    step.emit(ev.Acted(figure.id, "leave", 1))
    sides = modifiers.leaving(around.scene, figure, enemy)
    roll, against = (replace(side, die=step.dice.roll(SIDES)) for side in sides)
    escaped = roll.total >= against.total
    step.emit(ev.LeaveRolled(figure.id, enemy.id, roll, against, escaped))
    if escaped:
        _follow(step, (figure.cell, cell))
