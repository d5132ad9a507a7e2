"""The handful of things worth doing with the rest of one activation, each with its value."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean.ground import closest
from turfwar_rules.bots.mean.leaning import leaning
from turfwar_rules.bots.mean.outlook import Outlook
from turfwar_rules.bots.mean.worth import gain
from turfwar_rules.bots.style import PLAIN, Style
from turfwar_rules.mean import combat, control, missions, modifiers, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.state import Attack, Figure, Scene
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.street.missions.lures import Lure

Purpose = Literal["attack", "gang up", "advance", "retreat", "hold", "sway", "tag", "home", "objective"]

ARMED = 0.04
"""Of having a missile in hand, for each point of Combat Rating and three more."""
RESTLESS = 0.05
"""A move must gain this much, so that nobody shuffles about for nothing."""


class Plan(NamedTuple):
    """Go to a cell, and do a deed there."""

    purpose: Purpose
    cell: int
    deed: do.Command
    value: float
    lasting: float
    """The part of the value that only later turns will show."""
    attack: Attack | None = None
    chance: float = 1.0
    """Of getting there: less than 1 if it takes a Leave Melee roll."""
    lure: Lure | None = None
    """The objective that it is for, if that is its purpose."""
    leaning: float = 0.0
    """The part of `value` and `lasting` that comes from a style."""


class Options:
    """The plans of the active figure, which is on its feet."""

    def __init__(self, scene: Scene, style: Style = PLAIN) -> None:
        self.style = style
        self.scene, self.figure, self.board = scene, scene.active, scene.setup.board
        self.routes = Planner(scene)
        self.outlook = outlook = Outlook(scene, self.figure)
        self._foes = outlook.around.foes
        self._escape = movement.chance_to_leave(outlook.around)
        self._home, self._clear = self.routes.exits, self.routes.clear

    def plans(self, wary: bool = False) -> list[Plan]:
        """The best first. The `wary` also think of stopping short of every enemy's charge."""
        return sorted(map(self._weighed, self._hopes(wary)), key=lambda plan: -plan.value)

    def best(self) -> Plan:
        """As good as the first of `plans`, without weighing the danger of those that could not beat it."""
        if self.style != PLAIN:
            return self.plans()[0]
        first, *others = sorted(self._hopes(wary=False), key=lambda plan: -plan.value)
        best = self._less_danger(first)
        for hope in others:
            if hope.value <= best.value:
                break
            if (plan := self._less_danger(hope)).value > best.value:
                best = plan
        return best

    def _hopes(self, wary: bool) -> list[Plan]:
        """Every plan, valued as if no enemy could strike back."""
        return [*self._melees(), *self._throws(), *self._words(), *self._mission(), *self._manoeuvres(wary)]

    def _weighed(self, hope: Plan) -> Plan:
        plan = self._less_danger(hope)
        return plan if self.style == PLAIN else self._styled(plan)

    def _less_danger(self, plan: Plan) -> Plan:
        if plan.purpose == "home":
            return plan
        danger = plan.chance * self.outlook.danger(plan.cell)
        if plan.chance < 1:
            danger += (1 - plan.chance) * self.outlook.danger(self.figure.cell)
        return plan._replace(value=plan.value - danger)

    def _styled(self, plan: Plan) -> Plan:
        points = leaning(self.style, self.outlook, plan.cell, plan.deed, plan.lasting)
        return plan._replace(value=plan.value + points, lasting=plan.lasting + points, leaning=points)

    def next_command(self, plan: Plan) -> do.Command:
        throwing = isinstance(plan.deed, do.Missile)
        if plan.cell != self.figure.cell:
            return (self.routes.walking if throwing else self.routes.running).commands(plan.cell)[0]
        return do.ReadyWeapon() if throwing and not self.figure.missile else plan.deed

    def _plan(
        self, purpose: Purpose, cell: int, deed: do.Command, lasting: float = 0, attack: Attack | None = None
    ) -> Plan:
        figure, outlook = self.figure, self.outlook
        lasting += outlook.strategy(cell) - (0 if cell == figure.cell else RESTLESS)
        if isinstance(deed, do.ReadyWeapon) or (
            figure.missile and (figure.traits.armed or not isinstance(deed, do.Missile))
        ):
            lasting += ARMED * (3 + figure.rank.combat_rating)
        value = lasting + outlook.teamwork(cell) + (gain(self.scene, attack) if attack else 0)
        if cell == figure.cell or not self._foes:
            return Plan(purpose, cell, deed, value, lasting, attack)
        chance, stuck = self._escape, outlook.strategy(figure.cell)
        value = chance * value + (1 - chance) * (stuck + outlook.teamwork(figure.cell))
        return Plan(purpose, cell, deed, value, chance * lasting + (1 - chance) * stuck, attack, chance)

    def _soonest(self, cells: int, within: int) -> tuple[int, int]:
        """The fewest actions that reach any of a set, and those that they reach: none if out of reach."""
        for spent in range(within + 1):
            if reached := cells & self.routes.within(spent):
                return spent, reached
        return 0, 0

    def _melees(self) -> Iterator[Plan]:
        figure, contact = self.figure, self.outlook.contact
        for enemy in self._foes or self.outlook.enemies:
            spent, cells = self._soonest(
                contact[enemy.id] & ~(0 if self._foes else self._home), figure.actions
            )
            if not cells:
                continue
            cells = cells & self.outlook.errand.post or cells
            for other in self.outlook.enemies:
                if other is not enemy:
                    cells = cells & ~contact[other.id] or cells
            cells = cells & self.board.grid.within(enemy.cell, 3) or cells
            cell = closest(self.board.grid, figure.cell, self.outlook.in_command(cells))
            extra = figure.actions - spent - 1
            if extra >= 0 and not combat.has_attacked(self.scene):
                attack = modifiers.melee(self.scene, replace(figure, cell=cell), enemy, extra)
                yield self._plan("attack", cell, do.Melee(enemy.id, extra), attack=attack)
            if spent:
                yield self._plan("gang up", cell, do.Pass())

    def _throws(self) -> Iterator[Plan]:
        scene, figure = self.scene, self.figure
        spare = figure.actions - (1 if figure.missile else 2)
        if self._foes or spare < 0 or "run" in scene.done or combat.has_attacked(scene):
            return
        for enemy in combat.enemies_in_sight(scene, figure, combat.MISSILE_RANGE):
            attack = modifiers.missile(scene, figure, enemy, spare, scene.moved)
            yield self._throw(figure.cell, attack, spare)
        for enemy in self.outlook.enemies if spare else ():
            if (cell := self._vantage(enemy)) is not None:
                attack = modifiers.missile(scene, replace(figure, cell=cell), enemy, spare - 1, moved=True)
                yield self._throw(cell, attack, spare - 1)

    def _throw(self, cell: int, attack: Attack, extra: int) -> Plan:
        return self._plan("attack", cell, do.Missile(attack.defender, extra), attack=attack)

    def _vantage(self, enemy: Figure) -> int | None:
        """A cell one walk away from which to throw at an enemy, at short range if possible."""
        grid, start = self.board.grid, self.figure.cell
        if grid.distance(start, enemy.cell) > combat.MISSILE_RANGE + movement.MOVE:
            return None
        walk = self.routes.walking.layers[1] & self._clear
        walk = walk & self.outlook.errand.post or walk
        for radius in (modifiers.RANGE_BAND - 1, combat.MISSILE_RANGE - 1):
            cells = sorted(
                cells_of(walk & grid.within(enemy.cell, radius)), key=lambda c: grid.distance(start, c)
            )
            for cell in islice(cells, 12):
                if self.board.sees(cell, enemy.cell, self.scene.opened):
                    return None if cell == start else cell
        return None

    def _words(self) -> Iterator[Plan]:
        figure, outlook = self.figure, self.outlook
        for deed in control.sways(self.scene, figure):
            other = self.scene.figures[deed.target]
            if isinstance(deed, do.Inspire):
                foes = [enemy for enemy in outlook.enemies if holds(outlook.contact[enemy.id], other.cell)]
                worth = max([outlook.edge(other, foe) for foe in foes], default=0)
            else:
                worth = outlook.weakening(other)
            if worth > 0:
                plan = self._plan("sway", figure.cell, deed, attack=self._after_words(deed))
                yield plan._replace(value=plan.value + worth)

    def _after_words(self, deed: do.Inspire | do.Intimidate) -> Attack | None:
        """The best melee attack that the actions left would still make."""
        scene, figure = self.scene, self.figure
        extra = figure.actions - control.sway_cost(figure) - 1
        if extra < 0 or combat.has_attacked(scene):
            return None
        if isinstance(deed, do.Intimidate):
            scene = evolve(scene, ev.Intimidated(figure.id, deed.target))
        attacks = [modifiers.melee(scene, figure, scene.figures[foe.id], extra) for foe in self._foes]
        best = max(attacks, key=lambda attack: gain(scene, attack), default=None)
        return best if best and gain(scene, best) > 0 else None

    def _mission(self) -> Iterator[Plan]:
        for lure in self.outlook.lures:
            if lure.kind == "escape":
                yield from self._escapes(lure)
            elif lure.kind in ("hold", "loot", "deliver"):
                yield from self._visits(lure)
        yield from self._tags()

    def _escapes(self, lure: Lure) -> Iterator[Plan]:
        figure = self.figure
        _, cells = self._soonest(lure.cells & self._home & ~(1 << figure.cell), figure.actions)
        if cells:
            cell = closest(self.board.grid, figure.cell, cells)
            value = self.outlook.strategy(cell) * self._escape
            yield Plan("home", cell, do.Pass(), value, value, None, self._escape, lure)

    def _visits(self, lure: Lure) -> Iterator[Plan]:
        """To the nearest cell of an objective and, if it is a place to hold, to the ways into it."""
        figure, grid = self.figure, self.board.grid
        goals = [lure.cells & self._clear or lure.cells]
        if lure.kind == "hold":
            ways = self.outlook.ways_in(lure.cells) & self.routes.within(figure.actions)
            goals += [1 << closest(grid, enemy.cell, ways) for enemy in self.outlook.enemies if ways]
        for goal in dict.fromkeys(goals):
            if lure.kind == "hold" and holds(goal, figure.cell):
                continue
            spent, cells = self._soonest(goal & ~(1 << figure.cell), figure.actions)
            if cells:
                cell = closest(grid, figure.cell, cells)
                yield self._plan("objective", cell, self._idle(spent))._replace(lure=lure)

    def _tags(self) -> Iterator[Plan]:
        scene, figure, board = self.scene, self.figure, self.board
        for wall in cells_of(missions.taggable(scene, figure.seat) if self.outlook.lures else 0):
            cells = board.tagging_cells(wall)
            _, reached = self._soonest(cells & self._clear, figure.actions - missions.tag_cost(scene, wall))
            if reached:
                points = max(lure.points for lure in self.outlook.lures if lure.cells & cells)
                yield self._plan("tag", closest(board.grid, figure.cell, reached), do.Tag(wall), points)

    def _idle(self, spent: int) -> do.Command:
        """What to do on arriving somewhere, with so many actions gone."""
        return do.ReadyWeapon() if spent < self.figure.actions and not self.figure.missile else do.Pass()

    def _manoeuvres(self, wary: bool) -> Iterator[Plan]:
        figure, outlook = self.figure, self.outlook
        way, dangers = (
            outlook.errand.way,
            [0, outlook.menaced(), *([outlook.menaced(by_any=True)] if wary else [])],
        )
        yield self._plan("hold", figure.cell, self._idle(0))
        for crossing in () if self._foes else outlook.around.crossings():
            # No route leads through a door or window with an enemy behind it.
            if holds(outlook.around.enemies, crossing.end) and way.runs(crossing.end) < way.runs(figure.cell):
                yield self._plan("advance", figure.cell, do.Open(crossing.over), outlook.errand.urge)
        seen = {figure.cell}
        for spent in range(1, figure.actions + 1):
            deed = self._idle(spent)
            cells = self.routes.within(spent) & self._clear
            for among in (cells, *[outlook.in_command(cells & ~danger) for danger in dangers]):
                if among and (cell := way.nearest(among)) not in seen:
                    seen.add(cell)
                    onward = way.runs(cell) < way.runs(figure.cell) and not self._foes
                    yield self._plan("advance" if onward else "retreat", cell, deed)
