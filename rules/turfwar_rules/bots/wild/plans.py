"""The sensible ways to spend an activation, each with a rough value in points."""

from collections.abc import Iterator
from functools import cached_property, partial
from heapq import nsmallest
from typing import NamedTuple

from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.danger import danger
from turfwar_rules.bots.wild.goals import Goals
from turfwar_rules.bots.wild.heat import Heat
from turfwar_rules.bots.wild.leaning import leaning
from turfwar_rules.bots.wild.worth import at_stake, attack_worth, stray_worth, wound_worth
from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.event_cards import with_edge
from turfwar_rules.wild.missions import STREET_POINTS
from turfwar_rules.wild.state import Attack, Figure, Pace, Scene
from turfwar_rules.wild.traits import FollowUp, Knack, Mend, Occasion, Rally, Shove, Vanish

TEAMWORK = 0.4
"""The worth of standing beside the target, for those who attack it next."""
LAGGING = 0.7
"""The cost of each inch by which a figure ends too far away to attack next turn."""
EAGERNESS = 0.07
"""The cost of each inch short of that."""
FARE = 1.0
"""The cost of leaving the gang to take a ride."""
IDLING = 3.0
"""The cost of not attacking, over and above the attack. Without it two careful gangs would never meet."""
IDLING_ON_A_MISSION = 0.5
"""The same, where the objectives bring the gangs together."""
COVER = 1.0
"""The worth of hiding after an attack, over and above the danger that it avoids."""
AMBUSH = 1.0
"""The worth of leaving the street, to a figure that attacks better as it comes back."""
MENDING = 0.6
"""What healing a wound is worth, beside dealing one."""
WAITS = 3
"""How many ways not to attack a shortlist has room for."""
MOST_WAYS_OFF = 6
"""How many hiding places, and stops of each kind, are looked at. A home-made map may have thousands."""

Finish = do.Fight | do.Throw | do.Hide | do.Pass


class Plan(NamedTuple):
    value: float
    cell: int
    finish: Finish
    pace: Pace
    attack: Attack | None = None
    boards: bool = False
    extra: float = 0.0
    """The part of its value that comes from a held event or a stray throw."""
    goal: float = 0.0
    """The part that comes from the mission's places."""
    leaning: float = 0.0
    """The part that comes from a style."""


class Planner:
    """Weighs what is left of the active figure's activation."""

    def __init__(self, scene: Scene, style: Style = PLAIN) -> None:
        assert scene.activation
        self.style = style
        self.scene, self.board, self.figure = scene, scene.setup.board, scene.active
        figure, street = self.figure, scene.on_street()
        self.enemies = [other for other in street if other.seat != figure.seat]
        self.enemy_cells = mask_of(enemy.cell for enemy in self.enemies)
        self.friends = mask_of(
            other.cell for other in street if other.seat == figure.seat and other is not figure
        )
        self.contact = self.board.grid.touching(self.enemy_cells, self.board.walls)
        self.here, self.stops = 1 << figure.cell, 0
        if pace := scene.activation.pace:
            self.cells = self.here
            self.stay, self.walk = self.here if pace == "stay" else 0, self.here if pace == "walk" else 0
        else:
            routes = movement.Routes(scene, figure)
            if scene.activation.came_from != "riding" and not scene.is_marked(figure):
                self.stops = routes.cells & self.board.stops
            self.cells = routes.cells & ~self.stops | self.here
            self.stay, self.walk = self.here, routes.walk
        self.goals, self.hunted = Goals(scene, figure), at_stake(scene, figure) > 0
        self.cells = self.cells & ~self.goals.shunned or self.cells
        self.idling = IDLING_ON_A_MISSION if self.goals.lures or self.hunted else IDLING
        self.danger = danger(scene, figure, self.cells)
        self.costs = self.danger.copy()
        """The danger of each cell, less what the mission makes it worth."""
        self.goals.reward(self.costs, self.cells)

    def forgo_running(self) -> None:
        self.cells, self.stops = self.cells & (self.here | self.walk), 0

    def _pace(self, cell: int) -> Pace:
        return "stay" if holds(self.stay, cell) else "walk" if holds(self.walk, cell) else "run"

    def _best_cell(self, cells: int, heat: Heat) -> tuple[int, float]:
        """The nearest of the cheapest of some cells, and its cost."""
        cells, cost = heat.coolest(cells)
        if cells.bit_count() > 1:
            cells = self.board.grid.nearest(self.figure.cell, cells)
        return ground.first(cells), cost

    def _plan(self, gain: float, cells: int, finish: Finish, heat: Heat) -> Plan:
        cell, cost = self._best_cell(cells, heat)
        return Plan(gain - cost, cell, finish, self._pace(cell), goal=self._goal_at(cell))

    def _goal_at(self, cell: int) -> float:
        if not self.goals.lures:
            return 0.0
        return self.danger.coolest(1 << cell)[1] - self.costs.coolest(1 << cell)[1]

    def goal_of(self, plan: Plan) -> float:
        """What the mission's places add to a plan that was made elsewhere."""
        if plan.boards:
            return self.goals.of_boarding(plan.cell)
        if isinstance(plan.finish, do.Hide):
            return self.goals.from_next_turn(self.board.around(plan.finish.place))
        if plan.attack:
            return self._goal_at(plan.cell) + self.goals.of_clearing(plan.attack, plan.cell)
        walls = [wall.points for wall in self.goals.walls() if holds(wall.cells & ~self.contact, plan.cell)]
        return self._goal_at(plan.cell) + sum(walls)

    def attacks(self) -> list[Plan]:
        """The best way to make each attack."""
        scene, board, figure = self.scene, self.board, self.figure
        assert scene.activation
        if scene.activation.pace:
            cost = self.costs.coolest(self.here)[1]
            return [self._attack(attack, figure.cell, cost) for attack in combat.open_attacks(scene)]
        plans, clear = [], (self.stay | self.walk) & self.cells
        if not combat.throws_in_contact(figure):
            clear &= ~self.contact
        for enemy in self.enemies:
            if cells := board.around(enemy.cell) & self.cells:
                plans.append(max(self._fights(enemy, cells), key=lambda plan: plan.value))
            # Sight is dear, so it is traced only for those in range.
            near = clear & board.grid.within(enemy.cell, combat.throw_range(figure, enemy))
            for stands in (self.stay & near, self.walk & near):
                if stands and (cells := stands & ground.throwing_at(board, figure, enemy)):
                    cell, cost = self._best_cell(cells, self.costs)
                    attack = combat.throw(scene, figure, cell, self._pace(cell), enemy)
                    plans.append(self._attack(attack, cell, cost))
        return plans

    @cached_property
    def _minds_its_side(self) -> bool:
        """Whether a trait makes a fight better from some cells than from others, at the same pace."""
        figure = self.figure
        if any(friend.seat == figure.seat for friend, _, _ in self.scene.having(Rally)):
            return True
        return self._has_knack("alone") or any(
            isinstance(trait.power, Shove | FollowUp | Vanish) for trait in figure.traits
        )

    def _has_knack(self, occasion: Occasion) -> bool:
        return any(
            isinstance(trait.power, Knack) and trait.power.when == occasion for trait in self.figure.traits
        )

    def _fights(self, enemy: Figure, cells: int) -> Iterator[Plan]:
        """From each side of an enemy that could be the best, nearest first."""
        if self._minds_its_side:
            sides = list(cells_of(cells))
        else:
            afoot = cells & (self.stay | self.walk)
            sides = sorted(self._best_cell(some, self.costs)[0] for some in (afoot, cells & ~afoot) if some)
        for cell in sorted(sides, key=partial(self.board.grid.distance, self.figure.cell)):
            attack = combat.fight(self.scene, self.figure, cell, self._pace(cell), enemy)
            yield self._attack(attack, cell, self.costs.coolest(1 << cell)[1])

    def _attack(self, attack: Attack, cell: int, cost: float) -> Plan:
        scene, extra = self.scene, self._edge(attack)
        clearing = self.goals.of_clearing(attack, cell)
        value = attack_worth(scene, attack) + extra + clearing - cost
        finish: Finish
        if attack.kind == "fight":
            finish = do.Fight(attack.defender)
            value += TEAMWORK + self._follow_up(attack, cell)
        else:
            finish = do.Throw(attack.defender)
            if not extra:
                extra = stray_worth(scene, attack)
                value += extra
        if self.figure.power(Vanish) and movement.hideouts_beside(scene, cell):
            value += self.danger.coolest(1 << cell)[1] + COVER
        goal = self._goal_at(cell) + clearing
        return Plan(value, cell, finish, self._pace(cell), attack, extra=extra, goal=goal)

    def _edge(self, attack: Attack) -> float:
        """What the held event would add to an attack."""
        card = self.scene.held[self.figure.seat]
        if card and isinstance(card.effect, fx.Edge) and card.effect.roll == attack.kind:
            gain = combat.chance(with_edge(attack, card.name, card.effect)) - combat.chance(attack)
            return gain * wound_worth(self.scene, self.scene.figures[attack.defender])
        return 0.0

    def _follow_up(self, attack: Attack, cell: int) -> float:
        """What a second fight adds, if this one can earn it."""
        scene, figure = self.scene, self.figure
        if not figure.power(FollowUp) or scene.figures[attack.defender].wounds > attack.damage:
            return 0.0
        others = combat.attacks_from(scene, figure, cell, self._pace(cell))
        worths = [attack_worth(scene, other) for other in others if other.defender != attack.defender]
        return combat.chance(attack) * max(worths, default=0.0)

    def _mending(self) -> Iterator[Plan]:
        if not self.figure.power(Mend):
            return
        for friend in self.scene.on_street(self.friends):
            if friend.wounds < friend.card.wounds and (cells := self.board.around(friend.cell) & self.cells):
                gain = MENDING * wound_worth(self.scene, friend)
                yield self._plan(gain, cells, do.Pass(), self.costs)._replace(extra=gain / 2)

    def chores(self) -> list[Plan]:
        """What is worth doing in place of an attack: tagging a wall, or healing a friend."""
        assert self.scene.activation
        if self.scene.activation.attacked:
            return []
        plans = list(self._mending())
        for wall in self.goals.walls():
            if cells := wall.cells & self.cells & ~self.contact:
                plan = self._plan(wall.points, cells, do.Pass(), self.costs)
                plans.append(plan._replace(goal=plan.goal + wall.points))
        return plans

    def manoeuvres(self) -> list[Plan]:
        """The best and the safest place to wait in the open, and each way to get off the street."""
        sheltered = Heat()
        for beyond, cost in self._distance_from_the_fight():
            sheltered.add(beyond, cost)
        exposed = self.costs + sheltered
        safest, _ = self.danger.coolest(self.cells)
        plans = [self._plan(-self.idling, cells, do.Pass(), exposed) for cells in (self.cells, safest)]
        gain = (AMBUSH if self._has_knack("emerging") else 0.0) - self.idling
        fare = 2 * FARE if self.goals.lures and not self.hunted else FARE
        if not self.friends and (self.figure.seat, self.scene.turn - 1) in self.scene.absences:
            gain -= STREET_POINTS
        return [*plans, *self._hides(gain, sheltered), *self._rides(gain - fare, sheltered)]

    def _distance_from_the_fight(self) -> Iterator[tuple[int, float]]:
        """For each inch from the enemy: the cells that lie beyond it, and what that costs."""
        if self.hunted:
            return
        wanted = self.cells | (self.board.stops if self.stops else 0)
        for inches, near in enumerate(ground.spread(self.board, ground.quarry(self.scene, self.figure.seat))):
            if not (beyond := wanted & ~near):
                return
            lagging = inches > 2 * self.figure.move and not self.goals.lures
            yield beyond, LAGGING if lagging else EAGERNESS

    def _hides(self, gain: float, heat: Heat) -> Iterator[Plan]:
        board = self.board
        if self.hunted:
            return
        for place in self._nearest(board.grid.touching(self.cells, board.walls) & board.hideouts):
            cells = board.around(place) & self.cells
            if cells and holds(movement.hideouts_beside(self.scene, ground.first(cells)), place):
                # It comes out on whichever side suits it, so the way in makes no difference.
                goal = self.goals.from_next_turn(board.around(place))
                plan = self._plan(gain + goal - heat.coolest(cells)[1], cells, do.Hide(place), Heat())
                yield plan._replace(goal=goal)

    def _rides(self, gain: float, heat: Heat) -> Iterator[Plan]:
        for kind in (self.board.subways, self.board.buses):
            for stop in self._nearest(self.stops & kind):
                _, cost = heat.coolest(movement.destinations(self.board, self.figure, stop))
                goal = self.goals.of_boarding(stop)
                yield Plan(gain + goal - cost, stop, do.Pass(), self._pace(stop), boards=True, goal=goal)

    def _nearest(self, cells: int) -> list[int]:
        distance = partial(self.board.grid.distance, self.figure.cell)
        return sorted(nsmallest(MOST_WAYS_OFF, cells_of(cells), key=distance))

    def styled(self, plans: list[Plan]) -> list[Plan]:
        def styled(plan: Plan) -> Plan:
            danger = self.danger.coolest(1 << plan.cell)[1]
            points = leaning(self.style, self.scene, plan.attack, danger, plan.goal)
            return plan._replace(value=plan.value + points, leaning=points)

        return plans if self.style == PLAIN else [*map(styled, plans)]

    def best(self) -> Plan:
        plans = self.styled([*self.attacks(), *self.chores()])
        if not plans or self.goals.lures or self.hunted or max(plan.value for plan in plans) < -IDLING:
            plans += self.styled(self.manoeuvres())
        return max(plans, key=lambda plan: plan.value)

    def shortlist(self, size: int) -> list[Plan]:
        """The plans that deserve a closer look: the best attacks, and the best ways not to attack."""
        assert self.scene.activation
        if not self.enemies:
            return [self.best()]
        attacks = _best_first(self.styled([*self.attacks(), *self.chores()]))
        waits = _best_first(self.styled(self.manoeuvres()))
        if self.scene.activation.pace and any(plan.extra >= 0 for plan in attacks):
            # Once it has moved, only the fear of hitting a friend is a reason to do nothing.
            waits = [plan for plan in waits if isinstance(plan.finish, do.Hide)]
        # A ride is for getting to the fight: as a way out of it, it would only drag the game out.
        waits = [
            plan for plan in waits if not plan.boards or plan.goal or (plan is waits[0] and not attacks)
        ][:WAITS]
        return attacks[: size - len(waits)] + waits


def _best_first(plans: list[Plan]) -> list[Plan]:
    return sorted(dict.fromkeys(plans), key=lambda plan: -plan.value)
