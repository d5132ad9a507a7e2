"""How everyone plays in `hard`'s futures: the best attack in reach, picked at a glance.

Only the choice is rough. The attack that is chosen, and all that follows, are the game's own.
"""

from collections.abc import Hashable

from turfwar_rules.bots.wild import ground, timing
from turfwar_rules.bots.wild.futures import Act
from turfwar_rules.bots.wild.prizes import Prizes
from turfwar_rules.bots.wild.skills import skills
from turfwar_rules.street.grid import DIAGONAL
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import AttackKind, Figure, Scene


class Reflexes:
    """It remembers what it works out, so one serves all the futures of a decision."""

    def __init__(self, scene: Scene) -> None:
        self._board = scene.setup.board
        self._known: dict[Hashable, Prizes] = {}
        self._latest = scene, Prizes(scene)

    def _prizes(self, scene: Scene) -> Prizes:
        last, prizes = self._latest
        if not scene.setup.has_objectives or (
            scene.progress is last.progress and scene.turn == last.turn and scene.scores is last.scores
        ):
            return prizes
        scores = scene.scores
        key = scene.turn, scene.progress, scores.index(max(scores)), max(scores) == min(scores)
        prizes = self._known.get(key) or self._known.setdefault(key, Prizes(scene))
        self._latest = scene, prizes
        return prizes

    def event_to_add(self, scene: Scene, seat: int) -> do.AddEvent | do.Pass:
        return timing.event_to_add(scene, seat)

    def prize(self, scene: Scene, figure: Figure, kind: AttackKind) -> float:
        return self._prizes(scene).of(figure, kind)

    def act(self, scene: Scene) -> Act:
        """Figures may pass through each other, since looking for the real way costs so much."""
        figure = scene.active
        board, crowd, here = self._board, scene.crowd, 1 << figure.cell
        walk, run, charge = ground.strides(board, figure, figure.cell)
        enemy = crowd.cells ^ crowd.sides[figure.seat]
        run ^= run & crowd.cells
        stops = run & board.stops
        if stops and (scene.came_from(figure) == "riding" or scene.is_marked(figure)):
            stops = 0
        # One with something staked on it stands its ground.
        stands_fast = figure.id in self._prizes(scene).stakes
        run = here if stands_fast else run ^ stops | here
        if act := charge & enemy and self._best_attack(scene, figure, walk, run, charge & enemy):
            return act
        return self._to(figure, here if stands_fast else self._closer(scene, figure, run, enemy), walk)

    def way_in(self, scene: Scene) -> int:
        figure = scene.active
        exits = movement.exits(scene, figure)
        rings = ground.spread(self._board, scene.sides(figure.seat)[1])
        return ground.first(next((exits & ring for ring in rings if exits & ring), exits))

    def _best_attack(self, scene: Scene, figure: Figure, walk: int, run: int, targets: int) -> Act | None:
        board, prizes, here = self._board, self._prizes(scene), 1 << figure.cell
        own, enemy = scene.sides(figure.seat)
        friends, (fight, charging, throw, backing) = own ^ here, skills(figure, scene.came_from(figure))
        # A poor thrower throws only when it cannot fight, and that is too seldom to look for.
        stands = walk & run if throw > fight else 0
        if stands and not combat.throws_in_contact(figure):
            stands ^= stands & board.grid.touching(enemy, board.walls)
        most, best = 0.0, None
        for foe in scene.on_street(targets):
            around, dodge = board.around(foe.cell), foe.dodge
            if cells := around & run:
                support = backing * min(combat.MAX_SUPPORT, (around & friends).bit_count())
                skill = fight
                if charging > fight and (far_side := cells & ~walk):
                    skill, cells = charging, far_side
                gain = wound_chance(skill + support - dodge) * prizes.of(foe, "fight")
                if gain > most:
                    most, best = gain, (combat.fight, foe, cells)
            if stands and (cells := stands & ground.throwing_at(board, figure, foe)):
                bonus = throw if cells & here else throw + combat.MOVED.amount
                gain = wound_chance(bonus - dodge) * prizes.of(foe, "throw")
                if gain > most:
                    most, best = gain, (combat.throw, foe, cells)
        if not best:
            return None
        attack, foe, cells = best
        cell, pace, _, _ = self._to(figure, cells, walk)
        return Act(cell, pace, attack(scene, figure, cell, pace, foe))

    def _closer(self, scene: Scene, figure: Figure, run: int, enemy: int) -> int:
        """Near enough to charge next turn, and out of the enemy's reach if that can be had."""
        board, threatened, near = self._board, 0, 0
        for foe in scene.on_street(enemy):
            threatened |= ground.charge(board, foe, foe.cell)
            near |= ground.charge(board, figure, foe.cell)
        cells = run & near & ~threatened or run & near
        return cells or next((run & ring for ring in ground.spread(board, near) if run & ring), run)

    def _to(self, figure: Figure, cells: int, walk: int) -> Act:
        """To about the nearest of some cells."""
        here = 1 << figure.cell
        if cells & here:
            return Act(figure.cell, "stay")
        within, radius = self._board.grid.within, DIAGONAL
        while not (near := cells & within(figure.cell, radius)):
            radius += DIAGONAL
        cell = ground.first(near) if near > here else near.bit_length() - 1
        return Act(cell, "walk" if walk >> cell & 1 else "run")
