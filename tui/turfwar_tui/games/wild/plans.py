"""What a player can point at, each with the commands that it comes to.

Pointing at an enemy is enough to move and attack: the plan picks the path.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from turfwar_rules.analysis.threats import Bands
from turfwar_rules.analysis.threats.wild import WildThreats
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.street.reach import Reach
from turfwar_rules.wild import combat, mending, missions, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.referee import legal
from turfwar_rules.wild.state import Attack, Figure, Pace, Scene, View
from turfwar_tui.games.wild import errands
from turfwar_tui.games.wild.chances import is_safe, promise


class Plan(NamedTuple):
    spot: int | None
    """Where the cursor stands for it, if it has a place on the map."""
    commands: tuple[do.Command, ...]
    pace: Pace = "stay"
    path: tuple[int, ...] = ()
    halves: int = 0
    attack: Attack | None = None
    purpose: str = ""
    """What a move does for the mission, such as "towards the boombox"."""


def plans_for(view: View, question: str) -> list[Plan]:
    """The plans that Tab visits, the most promising first."""
    scene = view.scene
    if question == "moving":
        return _Mover(scene).plans(lambda: WildThreats(view, scene.active.id).everywhere())
    if question == "setup":
        return [Plan(cell, (do.Place(cell),)) for cell in _starting_spots(scene)]
    if question == "attacking":
        return _after_moving(scene)
    return [Plan(_spot(scene, command), (command,)) for command in legal(view) if command != do.Pass()]


def throws(plans: Sequence[Plan]) -> list[Plan]:
    return [plan for plan in plans if isinstance(plan.commands[-1], do.Throw)]


def hides(plans: Sequence[Plan]) -> list[Plan]:
    """The nearest first."""
    found = (plan for plan in plans if isinstance(plan.commands[-1], do.Hide))
    return sorted(found, key=lambda plan: plan.halves)


def _after_moving(scene: Scene) -> list[Plan]:
    """Finishing has a key of its own, and is a plan too where the first of the others would be a mistake."""
    figure = scene.active
    attacks = sorted(combat.open_attacks(scene), key=lambda attack: -promise(scene, attack))
    needed = scene.progress.carried_by(figure.id) is not None or errands.serves(scene, figure.cell)
    finishes = promise(scene, attacks[0]) < 0 if attacks else needed
    return [
        *([Plan(figure.cell, (do.Pass(),))] if finishes or errands.would_tag(scene) else []),
        *(Plan(scene.figures[attack.defender].cell, (_strike(attack),), attack=attack) for attack in attacks),
        *(Plan(place, (do.Hide(place),)) for place in cells_of(movement.hideouts_beside(scene, figure.cell))),
    ]


def plan_at(scene: Scene, question: str, cell: int, *, eager: bool = False) -> Plan | None:
    """What pointing at a cell means, where it is none of the plans that Tab visits.

    If `eager`, a move that opens just one attack, a safe one, and nothing else to do, goes on to make it.
    """
    if question == "setup" and holds(movement.setup_cells(scene, scene.figures[scene.queue[0]]), cell):
        return Plan(cell, (do.Place(cell),))
    if question == "moving":
        mover = _Mover(scene)
        if cell == scene.active.cell or holds(mover.routes.cells, cell):
            return mover.move_and_attack(cell) if eager else mover.move(cell)
        if holds(scene.sides(scene.active.seat)[1], cell) and (closer := mover.towards(cell)) is not None:
            return mover.move(closer)._replace(spot=cell)
    return None


def refused_at(scene: Scene, question: str, cell: int) -> do.Command | None:
    """What a cell with no plan would ask for. The referee then says which rule forbids it."""
    figure = next(iter(scene.on_street(1 << cell)), None)
    match question:
        case "setup":
            return do.Place(cell)
        case "moving":
            return do.Move(cell)
        case "hiding" | "transit":
            return do.Emerge(cell)
        case "attacking":
            return do.Throw(figure.id) if figure else do.Hide(cell) if _is_hideout(scene, cell) else None
        case "activating":
            return do.Activate(figure.id) if figure else None
    return do.PlayEvent(figure.id) if figure and question != "events" else None


def _is_hideout(scene: Scene, cell: int) -> bool:
    return holds(scene.setup.board.hideouts, cell)


def _strike(attack: Attack) -> do.Command:
    return (do.Fight if attack.kind == "fight" else do.Throw)(attack.defender)


def _spot(scene: Scene, command: do.Command) -> int | None:
    match command:
        case do.Emerge(cell=cell):
            return cell
        case do.Activate(figure=int(figure)) | do.PlayEvent(target=int(figure)):
            return scene.figures[figure].cell
    return None


def _starting_spots(scene: Scene) -> list[int]:
    """Beside the last friend placed, and then round the edges of the map."""
    figure, grid = scene.figures[scene.queue[0]], scene.setup.board.grid
    cells = movement.setup_cells(scene, figure)
    friends = [other.cell for other in scene.on_street() if other.seat == figure.seat]
    edges = [(1, 3), (5, 3), (3, 1), (3, 5), (3, 3)]
    anchors = [*friends[-1:], *(grid.cell(grid.width * x // 6, grid.height * y // 6) for x, y in edges)]
    return list(dict.fromkeys(next(cells_of(grid.nearest(anchor, cells))) for anchor in anchors))


class _Mover:
    """The active figure's moves, with what may follow each."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.figure = scene.active
        self.board = scene.setup.board
        self.routes = movement.Routes(scene, self.figure)
        self.enemies: list[Figure] = scene.on_street(scene.sides(self.figure.seat)[1])
        here = 1 << self.figure.cell
        ends = (cell for cell in cells_of(self.routes.cells & self.board.stops))
        self.rides = sum(1 << cell for cell in ends if movement.boards_at(scene, cell))
        self.stands = (self.routes.cells & ~self.rides) | here
        """Where it can end its move and still be on the street."""
        self.walks = self.stands & (self.routes.walk | here)

    def move(self, cell: int) -> Plan:
        first = do.Stay() if cell == self.figure.cell else do.Move(cell)
        return Plan(cell, (first,), *self.routes.to(cell))

    def move_and_attack(self, cell: int) -> Plan:
        move = self.move(cell)
        attacks = combat.attacks_from(self.scene, self.figure, cell, move.pace)
        if len(attacks) != 1 or not holds(self.stands, cell) or not is_safe(self.scene, attacks[0]):
            return move
        if movement.hideouts_beside(self.scene, cell) or missions.arrival(self.scene, cell):
            return move
        if mending.patient(self.scene, self.figure, cell) or missions.walls_to_tag(
            self.scene, self.figure, cell
        ):
            return move
        return move._replace(commands=(*move.commands, _strike(attacks[0])), attack=attacks[0])

    def plans(self, danger: Callable[[], Bands]) -> list[Plan]:
        distance = self.board.grid.distance
        nearest = sorted(self.enemies, key=lambda enemy: distance(enemy.cell, self.figure.cell))[:1]
        closer = [self.towards(enemy.cell, among) for enemy in nearest for among in (self.stands, self.walks)]
        every = self._attacks()
        rash = [plan for plan in every if plan.attack and promise(self.scene, plan.attack) < 0]
        attacks = [plan for plan in every if plan not in rash]
        advances = [] if attacks else [self.move(cell) for cell in dict.fromkeys(closer) if cell is not None]
        if advances:
            advances += self._wary(advances[0].spot, nearest[0].cell, danger())
        found = list(errands.errands(self.scene, self.stands, self.rides))
        pressing = [self._errand(errand) for errand in found if errand.pressing]
        others = [self._errand(errand) for errand in found if not errand.pressing]
        plans: dict[tuple[do.Command, ...], Plan] = {}
        for plan in (
            *pressing,
            *attacks,
            *others,
            *advances,
            *rash,
            *self._hides(),
            *map(self.move, cells_of(self.rides)),
        ):
            plans.setdefault(plan.commands, plan)
        return list(plans.values())

    def _wary(self, boldest: int | None, enemy: int, danger: Bands) -> list[Plan]:
        """As near to an enemy as the safest ground allows, if that is safer than the `boldest` advance."""
        assert boldest is not None
        for shunned, purpose in (
            (danger.cells, "out of their reach"),
            (danger.near | danger.middle, "out of easy reach"),
            (danger.near, "clear of the crowd"),
        ):
            safer = self.stands & ~shunned
            if safer and holds(shunned, boldest) and (cell := self.towards(enemy, safer)) is not None:
                return [self.move(cell)._replace(purpose=f"and keep {purpose}")]
        return []

    def _errand(self, errand: errands.Errand) -> Plan:
        """It finishes unasked if all that it passes up is hiding, or if it came to tag a wall."""
        scene, cell = self.scene, errand.cell
        move = self.move(cell)._replace(purpose=errand.purpose)
        if not holds(self.stands, cell) or errands.leaves(scene, cell):
            return move
        if combat.attacks_from(scene, self.figure, cell, move.pace):
            finishes = not errand.purpose and bool(missions.walls_to_tag(scene, self.figure, cell))
        else:
            finishes = bool(movement.hideouts_beside(scene, cell))
        return move._replace(commands=(*move.commands, do.Pass())) if finishes else move

    def towards(self, target: int, among: int | None = None) -> int | None:
        """The cell within reach that leaves the shortest way on to a target."""
        board = self.board
        budget = 3 * (board.grid.width + board.grid.height)
        rings = Reach(board.grid, target, budget, board.floor, board.walls).rings
        ring = next((found for ring in rings if (found := ring & (among or self.stands))), 0)
        return next(cells_of(board.grid.nearest(self.figure.cell, ring)), None)

    def _attacks(self) -> list[Plan]:
        """For each enemy, the best way to fight it and the best way to throw at it."""
        enemy = self.scene.sides(self.figure.seat)[1]
        contact = self.board.grid.touching(enemy, self.board.walls)
        best: dict[tuple[int, str], tuple[tuple[float, bool, int, int], Plan]] = {}
        for cell in cells_of(self.walks | self.stands & contact):
            pace, _, halves = self.routes.to(cell)
            exposure = (self.board.around(cell) & enemy).bit_count()
            attacks = combat.attacks_from(self.scene, self.figure, cell, pace)
            if not attacks or errands.leaves(self.scene, cell):
                continue
            idle = not errands.serves(self.scene, cell)
            for attack in attacks:
                key, rank = (attack.defender, attack.kind), (-combat.chance(attack), idle, exposure, halves)
                if key not in best or rank < best[key][0]:
                    move, spot = self.move(cell), self.scene.figures[attack.defender].cell
                    commands = (*move.commands, _strike(attack))
                    best[key] = rank, move._replace(spot=spot, commands=commands, attack=attack)
        plans = [plan for _, plan in sorted(best.values(), key=lambda ranked: ranked[0])]
        return sorted(plans, key=lambda plan: -promise(self.scene, plan.attack) if plan.attack else 0)

    def _hides(self) -> Iterator[Plan]:
        for place in cells_of(self.board.hideouts):
            beside = cells_of(self.board.around(place) & self.stands)
            moves = [
                self.move(cell) for cell in beside if holds(movement.hideouts_beside(self.scene, cell), place)
            ]
            if moves:
                move = min(moves, key=lambda plan: plan.halves)
                yield move._replace(spot=place, commands=(*move.commands, do.Hide(place)))
