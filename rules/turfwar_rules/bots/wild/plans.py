"""The sensible ways to spend an activation, each with a rough value in points."""

from functools import partial
from heapq import nsmallest
from typing import NamedTuple

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.heat import Heat
from turfwar_rules.bots.wild.worth import skill, stray_worth, wound_worth
from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import AttackKind, Figure, Scene

ALONE = 0.25
"""The share of an enemy's attack that a figure expects to draw, if no friend is in that enemy's reach."""
IN_COMPANY = 0.06
"""The same, if the enemy has someone else to attack anyway."""
CROWDING = 0.15
"""The cost of standing beside an enemy, where it supports its friends' fights and draws strays."""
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
WAITS = 3
"""How many ways not to attack a shortlist has room for."""
MOST_WAYS_OFF = 6
"""How many hiding places, and stops of each kind, are looked at. A home-made map may have thousands."""

Finish = do.Fight | do.Throw | do.Hide | do.Pass


class Plan(NamedTuple):
    value: float
    cell: int
    finish: Finish
    boards: bool = False
    extra: float = 0.0
    """The part of its value that comes from a held event or a stray throw."""


class Planner:
    """Weighs what is left of the active figure's activation."""

    def __init__(self, scene: Scene) -> None:
        assert scene.activation
        self.scene, self.board, self.figure = scene, scene.setup.board, scene.active
        figure, street = self.figure, scene.on_street()
        self.enemies = [other for other in street if other.seat != figure.seat]
        self.enemy_cells = mask_of(enemy.cell for enemy in self.enemies)
        self.supporters = mask_of(
            other.cell
            for other in street
            if other.seat == figure.seat and other is not figure and other.card.faction == figure.card.faction
        )
        self.contact = self.board.grid.touching(self.enemy_cells, self.board.walls)
        self.here, self.stops = 1 << figure.cell, 0
        if pace := scene.activation.pace:
            self.cells = self.here
            self.stay, self.walk = self.here if pace == "stay" else 0, self.here if pace == "walk" else 0
        else:
            routes = movement.Routes(scene, figure)
            if scene.activation.came_from != "riding":
                self.stops = routes.cells & self.board.stops
            self.cells = routes.cells & ~self.stops | self.here
            self.stay, self.walk = self.here, routes.walk & ~self.stops
        self.danger = self._danger()

    def forgo_running(self) -> None:
        self.cells, self.stops = self.here | self.walk, 0

    def _danger(self) -> Heat:
        heat, figure = Heat(), self.figure
        stake, dodge = wound_worth(figure), figure.dodge
        friends = self.scene.sides(figure.seat)[0] ^ self.here
        for enemy in self.enemies:
            reach = ground.charge(self.board, enemy.cell, enemy.move)
            if cells := reach & self.cells:
                share = IN_COMPANY if reach & friends else ALONE
                heat.add(cells, share * stake * wound_chance(skill(enemy) - dodge))
                if beside := self.board.around(enemy.cell) & cells:
                    heat.add(beside, CROWDING)
        return heat

    def _plan(self, gain: float, cells: int, finish: Finish, heat: Heat, extra: float = 0.0) -> Plan:
        cells, cost = heat.coolest(cells)
        start = self.figure.cell
        cell = start if cells & self.here else ground.first(self.board.grid.nearest(start, cells))
        return Plan(gain - cost, cell, finish, extra=extra)

    def attacks(self) -> list[Plan]:
        """The safest way to make each attack."""
        board, figure, plans = self.board, self.figure, []
        throws = ((self.stay, figure.throw), (self.walk, figure.throw + combat.MOVED.amount))
        for enemy in self.enemies:
            around, prize = board.around(enemy.cell), wound_worth(enemy)
            if cells := around & self.cells:
                support = min(combat.MAX_SUPPORT, (around & self.supporters).bit_count())
                lead = figure.fight + support - enemy.dodge
                extra = self._edge("fight", lead, prize)
                gain = prize * wound_chance(lead) + extra + TEAMWORK
                plans.append(self._plan(gain, cells, do.Fight(enemy.id), self.danger, extra))
            for stands, bonus in throws:
                if cells := stands & ~self.contact & ground.in_range(board, enemy.cell, figure.move):
                    chance = wound_chance(bonus - enemy.dodge)
                    strays = (1 - chance) * stray_worth(self.scene, figure, enemy, bonus)
                    extra = self._edge("throw", bonus - enemy.dodge, prize) or strays
                    plans.append(
                        self._plan(chance * prize + extra, cells, do.Throw(enemy.id), self.danger, extra)
                    )
        return plans

    def _edge(self, roll: AttackKind, lead: int, prize: float) -> float:
        """What the held event would add to an attack."""
        card = self.scene.held[self.figure.seat]
        if card and isinstance(card.effect, fx.Edge) and card.effect.roll == roll:
            return prize * (wound_chance(lead + card.effect.amount) - wound_chance(lead))
        return 0.0

    def manoeuvres(self) -> list[Plan]:
        """The best and the safest place to wait in the open, and each way to get off the street."""
        board, scene = self.board, self.scene
        exposed, sheltered = self.danger.copy(), Heat()
        wanted = self.cells | (board.stops if self.stops else 0)
        for inches, near in enumerate(ground.spread(board, quarry(scene, self.figure.seat))):
            if not (beyond := wanted & ~near):
                break
            for heat in (exposed, sheltered):
                heat.add(beyond, LAGGING if inches > 2 * self.figure.move else EAGERNESS)
        safest, _ = self.danger.coolest(self.cells)
        plans = [self._plan(-IDLING, cells, do.Pass(), exposed) for cells in (self.cells, safest)]
        for place in self._nearest(board.grid.touching(self.cells, board.walls) & board.hideouts):
            cells = board.around(place) & self.cells
            if cells and holds(movement.hideouts_beside(scene, ground.first(cells)), place):
                # It comes out on whichever side suits it, so the way in makes no difference.
                _, cost = sheltered.coolest(cells)
                plans.append(self._plan(-IDLING - cost, cells, do.Hide(place), Heat()))
        for stop in (
            stop for kind in (board.subways, board.buses) for stop in self._nearest(self.stops & kind)
        ):
            _, cost = sheltered.coolest(board.other_stops(stop))
            plans.append(Plan(-IDLING - FARE - cost, stop, do.Pass(), boards=True))
        return plans

    def _nearest(self, cells: int) -> list[int]:
        distance = partial(self.board.grid.distance, self.figure.cell)
        return sorted(nsmallest(MOST_WAYS_OFF, cells_of(cells), key=distance))

    def best(self) -> Plan:
        plans = self.attacks()
        if not plans or max(plan.value for plan in plans) < -IDLING:
            plans += self.manoeuvres()
        return max(plans, key=lambda plan: plan.value)

    def shortlist(self, size: int) -> list[Plan]:
        """The plans that deserve a closer look: the best attacks, and the best ways not to attack."""
        assert self.scene.activation
        if not self.enemies:
            return [self.best()]
        attacks, waits = _best_first(self.attacks()), _best_first(self.manoeuvres())
        if self.scene.activation.pace and any(plan.extra >= 0 for plan in attacks):
            # Once it has moved, only the fear of hitting a friend is a reason to do nothing.
            waits = [plan for plan in waits if isinstance(plan.finish, do.Hide)]
        # A ride is for getting to the fight: as a way out of it, it would only drag the game out.
        waits = [plan for plan in waits if not plan.boards or (plan is waits[0] and not attacks)][:WAITS]
        return attacks[: size - len(waits)] + waits


def _best_first(plans: list[Plan]) -> list[Plan]:
    return sorted(dict.fromkeys(plans), key=lambda plan: -plan.value)


def quarry(scene: Scene, seat: int) -> int:
    """The cells of a seat's enemies or, with none on the street, those where they will come back to it."""
    board, cells = scene.setup.board, scene.sides(seat)[1]
    if cells:
        return cells
    for figure in scene.figures:
        if figure.seat != seat:
            cells |= whereabouts(scene, figure)
    return cells & board.floor


def whereabouts(scene: Scene, figure: Figure) -> int:
    match figure.where:
        case "street":
            return 1 << figure.cell
        case "hidden":
            return scene.setup.board.around(figure.cell)
        case "riding":
            return scene.setup.board.other_stops(figure.cell)
    return 0
