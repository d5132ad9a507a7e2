"""How everyone plays in an imagined future: the best attack or errand in reach, picked at a glance.

Only the choice is rough. The attack that is chosen, and all that follows, are the game's own.
"""

from collections.abc import Hashable
from typing import NamedTuple

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.errands import NO_ERRAND, Agenda, Errand
from turfwar_rules.bots.wild.skills import skills
from turfwar_rules.street.grid import DIAGONAL
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Attack, Figure, Pace, Scene

PURSUIT = 0.1
"""The share of what rides on a figure that is gained by closing in on it, to attack it or to guard it."""


class Act(NamedTuple):
    cell: int
    pace: Pace
    attack: Attack | None = None


class Reflexes:
    """It remembers what it works out, so one serves all the futures of a decision."""

    def __init__(self, scene: Scene, *, dutiful: bool) -> None:
        self._board, self._dutiful = scene.setup.board, dutiful and scene.setup.has_objectives
        self._agendas: dict[Hashable, Agenda] = {}
        self._latest = scene, Agenda(scene)

    def agenda(self, scene: Scene) -> Agenda:
        last, agenda = self._latest
        if not scene.setup.has_objectives or (
            scene.progress is last.progress and scene.turn == last.turn and scene.scores is last.scores
        ):
            return agenda
        scores = scene.scores
        key = scene.turn, scene.progress, scores.index(max(scores)), max(scores) == min(scores)
        agenda = self._agendas.get(key) or self._agendas.setdefault(key, Agenda(scene))
        self._latest = scene, agenda
        return agenda

    def act(self, scene: Scene, figure: Figure) -> Act:
        """For the active figure, which has yet to move."""
        board, crowd, agenda, here = self._board, scene.crowd, self.agenda(scene), 1 << figure.cell
        walk, run, charge = ground.strides(board, figure, figure.cell)
        enemy = crowd.cells ^ crowd.sides[figure.seat]
        if agenda.stakes and self._dutiful and self._is_crucial(scene, figure, agenda, charge & enemy):
            routes = movement.routes(scene)
            walk, run = routes.walk | here, routes.cells
        run ^= run & crowd.cells
        stops = run & board.stops
        if stops and (scene.came_from(figure) == "riding" or scene.is_marked(figure)):
            stops = 0
        run = run ^ stops | here
        errand = agenda.errand(scene, figure, run, stops) if self._dutiful else NO_ERRAND
        if figure.id in agenda.stakes:
            if errand.busy:
                return self._to(figure, errand.cells, walk)
            run = self._safest(scene, errand.cells or run, enemy) if self._dutiful else here
            errand = Errand(0.0, run)
        if act := charge & enemy and self._best_attack(scene, figure, walk, run, charge & enemy, errand):
            return act
        if self._dutiful and agenda.stakes and figure.id not in agenda.stakes:
            errand = self._pursuit(scene, figure, agenda, run, errand)
        return self._to(figure, errand.cells or self._closer(scene, figure, run, enemy), walk)

    def way_back(self, scene: Scene) -> int:
        """Where the active figure comes out of hiding, or gets off."""
        figure = scene.active
        exits = movement.exits(scene, figure)
        goal = self.agenda(scene).destination(figure) if self._dutiful and figure.where == "riding" else 0
        rings = ground.spread(self._board, goal or scene.sides(figure.seat)[1])
        return ground.first(next((exits & ring for ring in rings if exits & ring), exits))

    def _is_crucial(self, scene: Scene, figure: Figure, agenda: Agenda, targets: int) -> bool:
        """Elsewhere figures may pass through each other, since looking for the real way costs so much."""
        for who in agenda.stakes:
            other = scene.figures[who]
            if who == figure.id or (other.where == "street" and targets >> other.cell & 1):
                return True
        return False

    def _best_attack(
        self, scene: Scene, figure: Figure, walk: int, run: int, targets: int, errand: Errand
    ) -> Act | None:
        """None if the errand is worth more."""
        board, agenda, here = self._board, self.agenda(scene), 1 << figure.cell
        own, enemy = scene.sides(figure.seat)
        friends, (fight, charging, throw, backing) = own ^ here, skills(figure, scene.came_from(figure))
        post = 0 if errand.busy else errand.cells
        # A poor thrower throws only when it cannot fight, and that is too seldom to look for.
        stands = walk & run if throw > fight else 0
        if stands and not combat.throws_in_contact(figure):
            stands ^= stands & board.grid.touching(enemy, board.walls)
        most, best = errand.gain, None
        for foe in scene.on_street(targets):
            around, dodge = board.around(foe.cell), foe.dodge
            if cells := around & run:
                support = backing * min(combat.MAX_SUPPORT, (around & friends).bit_count())
                skill = fight
                if post and cells & post:
                    cells &= post
                if charging > fight and (far_side := cells & ~walk):
                    skill, cells = charging, far_side
                gain = wound_chance(skill + support - dodge) * agenda.prize(foe, "fight")
                if post and cells & post:
                    gain += errand.gain
                if gain > most:
                    most, best = gain, (combat.fight, foe, cells)
            if stands and (cells := stands & ground.throwing_at(board, figure, foe)):
                gain = 0.0
                if post and cells & post:
                    gain, cells = errand.gain, cells & post
                bonus = throw if cells & here else throw + combat.MOVED.amount
                gain += wound_chance(bonus - dodge) * agenda.prize(foe, "throw")
                if gain > most:
                    most, best = gain, (combat.throw, foe, cells)
        if not best:
            return None
        attack, foe, cells = best
        cell, pace, _ = self._to(figure, cells, walk)
        return Act(cell, pace, attack(scene, figure, cell, pace, foe))

    def _safest(self, scene: Scene, cells: int, enemy: int) -> int:
        """Those that fewest can charge. Enemies that have yet to act this turn count first."""
        foes = scene.on_street(enemy)
        for group in ([foe for foe in foes if foe.unit in scene.deck], foes):
            once = twice = thrice = 0
            for foe in group:
                charge = ground.charge(self._board, foe, foe.cell)
                once, twice, thrice = once | charge, twice | once & charge, thrice | twice & charge
            cells = cells & ~once or cells & ~twice or cells & ~thrice or cells
        return cells

    def _pursuit(self, scene: Scene, figure: Figure, agenda: Agenda, run: int, errand: Errand) -> Errand:
        for who, stake in agenda.stakes.items():
            other = scene.figures[who]
            gain = PURSUIT * stake * (0.5 if other.seat == figure.seat else 1)
            if other.where == "street" and gain > errand.gain:
                rings = ground.spread(self._board, 1 << other.cell)
                errand = Errand(gain, next((run & ring for ring in rings if run & ring), run))
        return errand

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
