"""The active figure's moves, each with what may follow it, in the order in which they are offered."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import NamedTuple

from turfwar_rules.analysis.threats import Bands, Threats
from turfwar_rules.analysis.wild_stakes import promise
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.street.reach import Reach
from turfwar_rules.wild import combat, mending, missions, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.state import Attack, Figure, Pace, Scene
from turfwar_tui.games.wild import errands
from turfwar_tui.games.wild.chances import is_safe

GRAVE = 0.9
"""No first offer takes a figure to this chance of being taken out, if it has a way to stay below it."""
GRAVE_IF_NEEDED = 0.5
"""The same, for a figure that is marked or has loot."""
STANDING_FIRM = 3.0
"""The points by which an attack is preferred if it is made from a place that counts."""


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


def strike(attack: Attack) -> do.Command:
    return (do.Fight if attack.kind == "fight" else do.Throw)(attack.defender)


class Mover:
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
        return move._replace(commands=(*move.commands, strike(attacks[0])), attack=attacks[0])

    def plans(self, threats: Threats) -> list[Plan]:
        every = self._attacks()
        rash = [plan for plan in every if plan.attack and promise(self.scene, plan.attack) < 0]
        attacks = [plan for plan in every if plan not in rash]
        found = list(errands.errands(self.scene, self.stands, self.rides))
        pressing = [self._errand(errand) for errand in found if errand.pressing]
        others = [self._errand(errand) for errand in found if not errand.pressing]
        sensible = [*pressing, *attacks, *others, *([] if attacks else self._advances(threats))]
        plans: dict[tuple[do.Command, ...], Plan] = {}
        for plan in (
            *self._safer(sensible, threats),
            *sensible,
            *rash,
            *self._hides(),
            *map(self.move, cells_of(self.rides)),
        ):
            plans.setdefault(plan.commands, plan)
        return list(plans.values())

    def _safer(self, plans: Sequence[Plan], threats: Threats) -> list[Plan]:
        """What to offer ahead of the first of these, if that walks into grave danger and scores nothing."""
        needed = errands.is_needed(self.scene)
        grave = GRAVE_IF_NEEDED if needed else GRAVE

        @cache
        def risk(cell: int) -> float:
            return threats.at(cell).out if holds(self.stands, cell) else 0.0

        if not plans or self._scores(plans[0]) or risk(end := plans[0].path[-1]) < grave:
            return []
        # In the thick of a fight nowhere is safe, and only a figure that the mission needs should leave it.
        if risk(self.figure.cell) >= grave and not needed:
            return []
        choices = (*plans, *self._wary(end, end, threats.everywhere()), self.move(self.figure.cell))
        safe = next((plan for plan in choices if risk(plan.path[-1]) < grave), None)
        return [safe or min(choices, key=lambda plan: risk(plan.path[-1]))]

    def _scores(self, plan: Plan) -> bool:
        """Whether a plan picks up, delivers, gets away, holds or tags."""
        scene, cell = self.scene, plan.path[-1]
        return errands.serves(scene, cell) or (
            not plan.attack and bool(missions.walls_to_tag(scene, self.figure, cell))
        )

    def _advances(self, threats: Threats) -> list[Plan]:
        """On the nearest enemy: at a run, at a walk, and warily."""
        distance = partial(self.board.grid.distance, self.figure.cell)
        if not self.enemies:
            return []
        enemy = min((enemy.cell for enemy in self.enemies), key=distance)
        closer = dict.fromkeys(self.towards(enemy, among) for among in (self.stands, self.walks))
        advances = [self.move(cell) for cell in closer if cell is not None]
        return advances and advances + self._wary(advances[0].path[-1], enemy, threats.everywhere())

    def _wary(self, boldest: int, target: int, danger: Bands) -> list[Plan]:
        """As near to a target as the safest ground allows, if that is safer than the `boldest` advance."""
        for shunned, purpose in (
            (danger.cells, "out of their reach"),
            (danger.near | danger.middle, "out of easy reach"),
            (danger.near, "clear of the crowd"),
        ):
            safer = self.stands & ~shunned
            if safer and holds(shunned, boldest) and (cell := self.towards(target, safer)) is not None:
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
                    commands = (*move.commands, strike(attack))
                    best[key] = rank, move._replace(spot=spot, commands=commands, attack=attack)
        plans = [plan for _, plan in sorted(best.values(), key=lambda ranked: ranked[0])]
        return sorted(plans, key=lambda plan: -self._appeal(plan))

    def _appeal(self, plan: Plan) -> float:
        assert plan.attack
        return promise(self.scene, plan.attack) + (
            STANDING_FIRM if errands.serves(self.scene, plan.path[-1]) else 0
        )

    def _hides(self) -> Iterator[Plan]:
        for place in cells_of(self.board.hideouts):
            beside = cells_of(self.board.around(place) & self.stands)
            moves = [
                self.move(cell) for cell in beside if holds(movement.hideouts_beside(self.scene, cell), place)
            ]
            if moves:
                move = min(moves, key=lambda plan: plan.halves)
                yield move._replace(spot=place, commands=(*move.commands, do.Hide(place)))
