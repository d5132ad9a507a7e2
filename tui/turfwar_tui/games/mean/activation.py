"""One figure's choices. Pointing is enough: the plan picks the moves, climbs and doors on the way."""

from collections.abc import Iterator
from functools import cached_property

from msgspec.structs import replace

from turfwar_rules.bots.mean.ground import closest, way_to
from turfwar_rules.mean import combat, control, modifiers
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Planner, Route
from turfwar_rules.mean.state import Attack, Figure, Scene
from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_tui.games.mean.plans import Deed, Plan, edge


class Activation:
    def __init__(self, scene: Scene, figure: Figure, kept: int = 0) -> None:
        """The figure need not be activated yet. An attack takes every spare action, but for those `kept`."""
        self.planner = Planner(scene, figure)
        self.scene, self.figure, self.kept = self.planner.scene, figure, kept
        self.begun = scene.activated == figure.id
        self.board = scene.setup.board
        self.around = Surroundings(self.scene, figure)
        self._home = scene.setup.home(figure.seat)
        self._clear = ~(self.around.contested() | self._home)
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
        if self._home:
            moves, likely = [*self._advances(), *likely, *charges], []
        elif self.scene.setup.mission == "tagging":
            moves = [*self._advances(), *charges]
        else:
            moves = charges if near or attacked else [*self._advances()]
        moves.insert(0 if combat.has_attacked(self.scene) else len(moves), self.stay)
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
            return self._engage(other) or self._towards(cell, 1 << cell)
        if route := self.planner.route(cell):
            return self._along(cell, route)
        if holds(self._walls_to_tag(), cell):
            return self._towards(cell, self.board.tagging_cells(cell))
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
                return self._attack(self._route(figure.cell), self.scene.figures[target], extra)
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
        return not (self.figure.missile or self.figure.prone)

    @cached_property
    def sways(self) -> list[Plan]:
        """Enemies to intimidate, and then friends to inspire."""
        if self.figure.prone or self.figure.actions < control.SWAY_COST or not control.leads(self.figure):
            return []
        audience = control.audience(self.scene, self.figure)
        return [
            Plan(other.cell, "inspire", do.Inspire(other.id), other.id, cost=control.SWAY_COST)
            if other.seat == self.figure.seat
            else Plan(other.cell, "intimidate", do.Intimidate(other.id), other.id, cost=control.SWAY_COST)
            for other in sorted(audience, key=lambda other: other.seat == self.figure.seat)
        ]

    # Attacks.

    def _spare(self, cell: int) -> int:
        """The actions left after getting to a cell and making an attack."""
        return self.figure.actions - (self.planner.cost(cell) or 0) - 1

    def _contact(self, enemy: Figure, within: int) -> int:
        cells = self.board.contact(enemy.cell, self.around.gaps) & ~self._home
        return cells & self.planner.within(0 if self.around.foes else within)

    def _best(self, attacks: dict[int, Attack]) -> Route:
        """The way to whichever cell gives the best attack, and of those the nearest."""
        start, distance = self.figure.cell, self.board.grid.distance

        def rank(cell: int) -> tuple[int, int]:
            return attacks[cell].defence.bonus - attacks[cell].attack.bonus, distance(start, cell)

        return self._route(min(attacks, key=rank))

    def _route(self, cell: int) -> Route:
        route = self.planner.route(cell)
        assert route
        return route

    @cached_property
    def _melees(self) -> list[Plan]:
        scene, figure, plans = self.scene, self.figure, []
        for enemy in () if figure.prone or combat.has_attacked(scene) else self._enemies:
            if attacks := {
                cell: modifiers.melee(scene, replace(figure, cell=cell), enemy, self._spare(cell))
                for cell in cells_of(self._contact(enemy, figure.actions - 1))
            }:
                plans.append(self._attack(self._best(attacks), enemy))
        return plans

    @cached_property
    def throws(self) -> list[Plan]:
        """At each enemy: from here or after one walk, and picking something up first if need be."""
        scene, figure, readying = self.scene, self.figure, not self.figure.missile
        if figure.prone or self.around.foes or figure.actions <= readying:
            return []
        cells = self.planner.walking.layers[min(1, figure.actions - readying - 1)] & self._clear
        attacks: dict[int, dict[int, Attack]] = {}
        for cell in cells_of(cells | 1 << figure.cell):
            there, moved = replace(figure, cell=cell, missile=True), scene.moved or cell != figure.cell
            for enemy in combat.targets(scene, Surroundings(scene, there)):
                attack = modifiers.missile(scene, there, enemy, self._spare(cell) - readying, moved)
                attacks.setdefault(enemy.id, {})[cell] = attack
        plans = [self._attack(self._best(ways), scene.figures[enemy]) for enemy, ways in attacks.items()]
        return sorted(plans, key=_promise)

    def _attack(self, route: Route, enemy: Figure, extra: int | None = None) -> Plan:
        fighting = bool(Surroundings(route.scene, route.scene.active).foes)
        if not fighting and not self.figure.missile:
            route = self.planner.rehearse([*route.commands, do.ReadyWeapon()])
        room = route.scene.active.actions - 1
        extra = max(0, room - self.kept) if extra is None else extra
        attack = next(one for one in combat.open_attacks(route.scene, extra) if one.defender == enemy.id)
        deed: Deed = "melee" if fighting else "missile"
        command = (do.Melee if fighting else do.Missile)(enemy.id, extra)
        return Plan(
            enemy.cell, deed, command, enemy.id, route, attack, route.actions + 1 + extra, extra, room
        )

    # Moves.

    def _soonest(self, cells: int) -> Route | None:
        for spent in range(1, self.figure.actions + 1):
            if reached := cells & self.planner.within(spent) & ~(1 << self.figure.cell):
                return self._route(closest(self.board.grid, self.figure.cell, reached))
        return None

    def _engage(self, enemy: Figure) -> Plan | None:
        route = self._soonest(self._contact(enemy, self.figure.actions))
        return route and Plan(enemy.cell, "engage", None, enemy.id, route, cost=route.actions)

    def _favours(self, plan: Plan) -> bool:
        """Whether the figure would be the stronger in the melee that a plan closes to."""
        assert plan.route
        assert plan.target is not None
        scene = plan.route.scene
        return edge(modifiers.melee(scene, scene.active, scene.figures[plan.target])) > 0

    def _towards(self, spot: int, goal: int, within: int | None = None) -> Plan | None:
        """As near to a goal as so many actions get, without running into anyone."""
        cells = self.planner.within(within or self.figure.actions) & self._clear
        cell = way_to(self.board, goal).nearest(cells) if cells else self.figure.cell
        if cell == self.figure.cell:
            return None
        route = self._route(cell)
        return Plan(spot, "approach", route=route, cost=route.actions)

    def _walls_to_tag(self) -> int:
        if self.scene.setup.mission != "tagging":
            return 0
        return self.board.tag_walls & ~mask_of(w for w, seat in self.scene.tags if seat == self.figure.seat)

    def _errands(self) -> list[Plan]:
        """What would score for the mission now."""
        routes = {wall: self.planner.route(wall) for wall in cells_of(self._walls_to_tag())}
        if home := self._soonest(self._home):
            routes[home.path[-1]] = home
        plans = [self._along(spot, route) for spot, route in routes.items() if route]
        return sorted(plans, key=lambda plan: plan.cost)

    def _advances(self) -> Iterator[Plan]:
        """On towards home, the nearest wall to tag or the nearest enemy: with all its actions, then fewer."""
        grid, start, seen = self.board.grid, self.figure.cell, set()
        if walls := self._walls_to_tag():
            goal = self.board.tagging_cells(closest(grid, start, walls))
        else:
            goal = self._home or grid.nearest(start, self.around.enemies)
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
