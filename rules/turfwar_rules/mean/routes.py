"""Plans several actions ahead: the commands that take the active figure to a cell."""

from functools import cached_property
from typing import NamedTuple

from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.core.game import Step
from turfwar_rules.mean import actions, missions, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.board import Crossing
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.movement import CRAWL, MOVE, Surroundings
from turfwar_rules.mean.state import Action, Figure, Scene
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.street.reach import Reach
from turfwar_rules.street.spread import spread


class Route(NamedTuple):
    commands: tuple[do.Command, ...]
    """To be submitted in order. Stop if a Leave Melee roll fails."""
    steps: tuple[Action, ...]
    """What each command amounts to: "stand", "leave", "crawl", "move", "run", "climb" or "open"."""
    actions: int
    path: tuple[int, ...]
    scene: Scene
    """As it would be on arrival. `combat.open_attacks` of it previews the attacks from there."""
    events: tuple[ev.Event, ...]
    """All that would happen on the way, such as picking up loot."""


class Range:
    """Where a figure can be after each number of actions, at one pace. A Leave Melee is taken to succeed."""

    __slots__ = ("_around", "_exits", "_halts", "_pace", "_upright", "layers")

    def __init__(self, around: Surroundings, actions: int, pace: int | None = None) -> None:
        """Unless a pace is given, the figure runs."""
        figure = around.figure
        self._around, self._pace, self._halts = around, pace or movement.run_of(figure), around.contested()
        self._exits = missions.exits(around.scene, figure) & ~(1 << figure.cell)
        # Standing up and then moving beats two crawls, so a crawl only ever counts as a last action.
        self._upright = layers = [0] * self._preliminaries()
        layers.append(around.exits() if around.foes else 1 << figure.cell)
        while len(layers) <= actions:
            layers.append(self._one_more())
        self.layers = [layer | 1 << figure.cell for layer in layers[: actions + 1]]
        """`layers[n]` holds the cells within n actions."""
        if figure.prone and actions and not around.foes:
            self.layers[1] |= around.stops(around.reach(CRAWL))

    def _preliminaries(self) -> int:
        """The actions that it takes to stand up and to leave a melee."""
        return [self._around.figure.prone, bool(self._around.foes)].count(True)

    def _onward(self, spent: int) -> int:
        """The cells, within so many actions, from which the figure could go on."""
        if spent < 0:
            return 0
        return self._upright[spent] & ~(self._halts | self._exits)

    def _crossings(self, spent: int) -> list[Crossing]:
        """Those that can be finished with action number `spent`."""
        board = self._around.board
        onward = {1: self._onward(spent - 1), 2: self._onward(spent - 2)}
        return [
            crossing
            for start in cells_of(onward[1] & board.thresholds)
            for crossing in board.crossings[start]
            if holds(onward[movement.crossing_cost(crossing, self._around.figure)], start)
            and (crossing.barrier != "door" or movement.is_closed(self._around.scene, crossing))
        ]

    def _one_more(self) -> int:
        around, spent = self._around, len(self._upright)
        board, onward, cells = around.board, self._onward(spent - 1), self._upright[-1]
        for starts in (onward & board.roofs, onward & ~board.roofs):
            if starts:
                floor, solid = around.footing(starts.bit_length() - 1)
                cells |= spread(board.grid, starts, self._pace, floor, solid, self._halts)
        for crossing in self._crossings(spent):
            cells |= 1 << crossing.end
        return cells & ~(around.occupied | board.hurdles)

    def cost(self, cell: int) -> int | None:
        for spent, layer in enumerate(self.layers):
            if holds(layer, cell):
                return spent
        return None

    def commands(self, cell: int) -> list[do.Command]:
        """The fewest actions to a cell within range, found from the end backwards."""
        around, spent = self._around, self.cost(cell)
        if not spent:
            return []
        if around.figure.prone and spent == 1:
            return [do.Move(cell)]
        backwards: list[do.Command] = []
        first = self._preliminaries()
        while (spent := next(n for n, layer in enumerate(self._upright) if holds(layer, cell))) > first:
            command, cell = self._last_action(cell, spent)
            backwards.append(command)
        if around.foes:
            backwards.append(do.LeaveMelee(cell))
        if around.figure.prone:
            backwards.append(do.StandUp())
        return backwards[::-1]

    def _last_action(self, cell: int, spent: int) -> tuple[do.Command, int]:
        around, onward = self._around, self._onward(spent - 1)
        back = Reach(around.board.grid, cell, self._pace, *around.footing(cell), self._halts)
        for ring in back.rings:
            if ring & onward:
                return do.Move(cell), (ring & onward).bit_length() - 1
        crossing = next(crossing for crossing in self._crossings(spent) if crossing.end == cell)
        return actions.crossing_command(around.scene, crossing), crossing.start


class Planner:
    """Routes for the active figure, or for one of the same gang that has yet to be activated."""

    def __init__(self, scene: Scene, figure: Figure | None = None) -> None:
        if figure and figure.id != scene.activated:
            if scene.activated is not None:
                scene = evolve(scene, ev.ActivationEnded(scene.activated))
            scene = evolve(scene, ev.Activated(figure.id))
        self.scene = scene
        self.around = around = Surroundings(scene, scene.active)
        self.exits = missions.exits(scene, scene.active)
        """The cells on which the figure would leave the map."""
        self.clear = ~(around.contested() | self.exits)
        """The cells on which it would neither leave nor be in a melee."""
        self.running = Range(around, scene.active.actions, MOVE if "missile" in scene.done else None)

    @cached_property
    def walking(self) -> Range:
        return Range(self.around, self.scene.active.actions, MOVE)

    def within(self, actions: int) -> int:
        """The cells that at most so many actions reach, the figure's own included."""
        return self.running.layers[min(actions, len(self.running.layers) - 1)]

    def cost(self, cell: int) -> int | None:
        return self.running.cost(cell)

    def commands(self, cell: int) -> list[do.Command]:
        """To a cell within reach, in the fewest actions; without running if that costs no more."""
        return (self.walking if self.walking.cost(cell) == self.cost(cell) else self.running).commands(cell)

    def route(self, cell: int) -> Route | None:
        """None if out of reach. A route to a closed door or window, or a wall to tag, ends in the deed."""
        if self.cost(cell) is not None:
            return self.rehearse(self.commands(cell))
        scene, board, figure = self.scene, self.around.board, self.scene.active
        deed: do.Command
        if holds((board.doors | board.windows) & ~scene.opened, cell):
            deed, cost, spots = do.Open(cell), 1, sum(1 << side for side in board.sides(cell)[0])
        elif holds(missions.taggable(scene, figure.seat), cell):
            deed, cost, spots = do.Tag(cell), missions.tag_cost(scene, cell), board.tagging_cells(cell)
        else:
            return None
        spots &= self.clear
        routes = [
            self.rehearse(self.commands(spot)) for spot in cells_of(spots & self.within(figure.actions))
        ]
        able = [route for route in routes if route.scene.active.actions >= cost + route.scene.active.prone]
        best = min(able, key=lambda route: (route.actions, len(route.path)), default=None)
        if best is None:
            return None
        return self.rehearse([*best.commands, *([do.StandUp()] if best.scene.active.prone else []), deed])

    def rehearse(self, commands: list[do.Command]) -> Route:
        """Runs the referee's own code, so a route cannot promise what would be refused."""
        step: ev.MeanStep = Step(self.scene, evolve, ScriptedDice())
        figure = self.scene.active
        for command in commands:
            if isinstance(command, do.LeaveMelee):
                step.emit(ev.Acted(figure.id, "leave", 1))
                step.emit(ev.Moved(figure.id, (figure.cell, command.cell)))
            else:
                actions.take(step, command)
        acts = [event for event in step.events if isinstance(event, ev.Acted)]
        path = [cell for event in step.events if isinstance(event, ev.Moved) for cell in event.path[1:]]
        steps, cost = tuple(act.action for act in acts), sum(act.cost for act in acts)
        return Route(tuple(commands), steps, cost, (figure.cell, *path), step.state, tuple(step.events))
