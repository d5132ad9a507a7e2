"""One figure's choices. Pointing is enough: the plan picks the moves, climbs and doors on the way."""

from collections.abc import Iterator
from functools import cached_property

from turfwar_rules.bots.mean.errands import Orders
from turfwar_rules.bots.mean.ground import closest, way_to
from turfwar_rules.bots.mean.worth import is_wanted
from turfwar_rules.mean import actions, approaches, combat, control, missions, modifiers, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.routes import Planner, Route
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_rules.street.missions.lures import Lure
from turfwar_tui.games.mean.plans import Deed, Plan, edge


class Activation:
    def __init__(self, scene: Scene, figure: Figure, kept: int = 0) -> None:
        """The figure need not be activated yet. An attack takes every spare action, but for those `kept`."""
        self.planner = Planner(scene, figure)
        self.scene, self.figure, self.kept = self.planner.scene, figure, kept
        self.begun = scene.activated == figure.id
        self.board = scene.setup.board
        self.around = self.planner.around
        orders = Orders(scene, figure.seat)
        self._lures, self._errand = orders.lures.get(figure.id, []), orders.errand(figure)
        self._walls = missions.taggable(scene, figure.seat)
        self._enemies = scene.enemies(figure.seat)

    def plans(self) -> list[Plan]:
        """Those that Tab visits, the most promising first."""
        if self.figure.prone:
            return [self.stay]
        attacks = sorted((*self._melees, *self.throws), key=_promise)
        # A long shot is not worth stopping for.
        likely = [plan for plan in attacks if _promise(plan) <= (0 if plan.deed == "melee" else -1 / 3)]
        rest = [plan for plan in attacks if plan not in likely]
        if self.around.foes:
            return [*likely, *self._errands(), self.stay, *rest, *self._advances()]
        attacked = {plan.target for plan in self._melees}
        near = [plan for enemy in self._enemies if enemy.id not in attacked and (plan := self._engage(enemy))]
        charges = sorted(filter(self._favours, near), key=lambda plan: plan.cost)
        rest += [plan for plan in near if plan not in charges]
        rest += filter(None, map(self._break_in, self._enemies))
        post = self._errand.post
        if holds(post, self.figure.cell):
            # Enter alone must not walk a figure off the place that it holds.
            inside = [plan for plan in (*likely, *charges) if holds(post, plan.path[-1])]
            outside = [plan for plan in (*likely, *charges) if plan not in inside]
            return [*self._errands(), *inside, self.stay, *outside, *rest]
        if self._errand.kind == "escape" or is_wanted(self.scene, self.figure):
            return [*self._errands(), *self._advances(), *likely, self.stay, *charges, *rest]
        if self._errand.kind:
            moves = [*self._advances(), *charges]
        else:
            moves = charges if near or attacked else [*self._advances()]
        moves.insert(
            0 if combat.has_attacked(self.scene) and not self._errand.kind else len(moves), self.stay
        )
        return [*self._errands(), *likely, *moves, *rest]

    def at(self, cell: int) -> Plan | None:
        """What pointing at a cell means."""
        other = next(iter(self.scene.on_street(1 << cell)), None)
        if cell == self.figure.cell:
            return self.stay
        if other and other.seat == self.figure.seat:
            if other.actions:
                return Plan(cell, "select", target=other.id)
            return next((plan for plan in self.sways if plan.spot == cell), None)
        if other:
            attacks = [plan for plan in (*self._melees, *self.throws) if plan.spot == cell]
            if attacks or other in self.around.foes:
                return next(iter(attacks), None)
            return self._engage(other) or self._break_in(other) or self._towards(cell, 1 << cell)
        if route := self.planner.route(cell):
            return self._along(cell, route)
        if holds(self._walls, cell):
            return self._towards(cell, self.board.tagging_cells(cell))
        if holds(self.board.windows, cell):
            return self._towards(cell, mask_of(side for pair in self.board.sides(cell) for side in pair))
        return self._towards(cell, 1 << cell) if holds(self.board.floor(self.board.doors), cell) else None

    def refused_at(self, cell: int) -> do.Command:
        """What a cell with no plan would ask for."""
        other = next(iter(self.scene.on_street(1 << cell)), None)
        if other and other.seat != self.figure.seat:
            return do.Melee(other.id)
        return do.Move(cell)

    def just(self, command: do.Command) -> Plan:
        """The plan of one legal command, with nothing before or after it."""
        figure = self.figure
        match command:
            case do.Melee(target=target, extra=extra) | do.Missile(target=target, extra=extra):
                return self._attack(figure.cell, target, extra)
            case do.Inspire() | do.Intimidate():
                return next(plan for plan in self.sways if plan.last == command)
            case do.Move() | do.Climb() | do.Open() | do.LeaveMelee() | do.Tag():
                return self._along(command.cell, self.planner.rehearse([command]))
            case do.Activate():
                return Plan(figure.cell, "activate")
            case do.ReadyWeapon():
                return Plan(figure.cell, "ready", command, cost=1)
        return self.stay if command == do.StandUp() else Plan(figure.cell, "finish", command)

    def _along(self, spot: int, route: Route) -> Plan:
        deed: Deed = "tag" if "tag" in route.steps else "home" if route.scene.active.where == "home" else "go"
        return Plan(spot, deed, route=route, cost=route.actions)

    @cached_property
    def stay(self) -> Plan:
        """The best use of a figure's actions where it stands, short of an attack."""
        if self.figure.prone:
            return Plan(self.figure.cell, "stand", do.StandUp(), cost=1)
        if self.figure.missile or self.around.foes:
            return Plan(self.figure.cell, "finish", do.Pass())
        return Plan(self.figure.cell, "ready", do.ReadyWeapon(), cost=1)

    @cached_property
    def can_ready(self) -> bool:
        return actions.can_ready(self.figure)

    @cached_property
    def sways(self) -> list[Plan]:
        """Enemies to intimidate, and then friends to inspire."""
        plans = [
            Plan(
                self.scene.figures[command.target].cell,
                "inspire" if isinstance(command, do.Inspire) else "intimidate",
                command,
                command.target,
                cost=control.sway_cost(self.figure),
            )
            for command in control.sways(self.scene, self.figure)
        ]
        return sorted(plans, key=lambda plan: plan.deed == "inspire")

    # Attacks.

    @cached_property
    def _melees(self) -> list[Plan]:
        return self._best(approaches.melees(self.planner))

    @cached_property
    def throws(self) -> list[Plan]:
        return sorted(self._best(approaches.throws(self.planner)), key=_promise)

    def _best(self, found: approaches.Approaches) -> list[Plan]:
        return [
            self._attack(approaches.best_cell(self.planner, ways), enemy) for enemy, ways in found.items()
        ]

    def _attack(self, cell: int, target: int, extra: int | None = None) -> Plan:
        strike = approaches.strike(self.planner, cell, target, kept=self.kept, extra=extra)
        route, command, attack, room = strike
        deed: Deed = "melee" if isinstance(command, do.Melee) else "missile"
        spot = self.scene.figures[target].cell
        return Plan(spot, deed, command, target, route, attack, strike.cost, command.extra, room)

    # Moves.

    def _route(self, cell: int) -> Route:
        return self.planner.rehearse(self.planner.commands(cell))

    def _soonest(self, cells: int) -> Route | None:
        for spent in range(1, self.figure.actions + 1):
            if reached := cells & self.planner.within(spent) & ~(1 << self.figure.cell):
                return self._route(closest(self.board.grid, self.figure.cell, reached))
        return None

    def _engage(self, enemy: Figure) -> Plan | None:
        route = self._soonest(approaches.contact_cells(self.planner, enemy, self.figure.actions))
        return route and Plan(enemy.cell, "engage", None, enemy.id, route, cost=route.actions)

    def _break_in(self, enemy: Figure) -> Plan | None:
        """Opening the door or window that an enemy stands behind."""
        ways = self.board.crossings.get(enemy.cell, ())
        routes = [self.planner.route(way.over) for way in ways if movement.is_closed(self.scene, way)]
        route = min(filter(None, routes), key=lambda route: route.actions, default=None)
        return route and Plan(enemy.cell, "engage", None, enemy.id, route, cost=route.actions)

    def _favours(self, plan: Plan) -> bool:
        """Whether the figure would be the stronger in the melee that a plan closes to."""
        assert plan.route
        assert plan.target is not None
        scene = plan.route.scene
        return edge(modifiers.melee(scene, scene.active, scene.figures[plan.target])) > 0

    def _towards(self, spot: int, goal: int, within: int | None = None) -> Plan | None:
        """As near to a goal as so many actions get, without running into anyone."""
        cells = self.planner.within(within or self.figure.actions) & self.planner.clear
        cell = way_to(self.board, goal).nearest(cells) if cells else self.figure.cell
        if cell == self.figure.cell:
            return None
        route = self._route(cell)
        return Plan(spot, "approach", route=route, cost=route.actions)

    def _errands(self) -> list[Plan]:
        """What would score for the mission now."""
        routes = {wall: self.planner.route(wall) for wall in cells_of(self._walls)}
        for cells in (
            self.planner.exits,
            *(lure.cells for lure in self._lures if lure.kind in ("loot", "deliver")),
        ):
            route = self._soonest(cells)
            if route and missions.on_arrival(self.scene, self.figure, route.path[-1]):
                routes[route.path[-1]] = route
        plans = [self._along(spot, route) for spot, route in routes.items() if route]
        return sorted(plans, key=lambda plan: plan.cost)

    def _advances(self) -> Iterator[Plan]:
        """On towards its share of the objectives, or the nearest enemy: with all its actions, then fewer."""
        start, seen, errand = self.figure.cell, set(), self._errand
        if isinstance(errand.goal, Lure):
            goal = errand.goal.cells
        elif is_wanted(self.scene, self.figure):
            goal = 1 << errand.way.aim
        else:
            goal = self.board.grid.nearest(start, self.around.enemies)
        for within in range(self.figure.actions if goal else 0, 0, -1):
            if (plan := self._towards(start, goal, within)) and plan.path[-1] not in seen:
                seen.add(plan.path[-1])
                yield plan._replace(spot=plan.path[-1], deed="go")


def _promise(plan: Plan) -> float:
    """Lower is better. A heavy blow counts for more than a light one."""
    assert plan.attack
    wins, losses = plan.attack.odds.attacker_wins, plan.attack.odds.defender_wins
    return sum(
        sign * (side.any + side.doubled + 2 * side.tripled) for sign, side in ((1, losses), (-1, wins))
    )
