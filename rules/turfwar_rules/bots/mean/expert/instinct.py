"""How every figure plays in an imagined future: much as `normal` would, in a fraction of the time.

The rules say where it can go and what comes of each deed. Only the path to a cell is never worked out.
"""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean.expert.aims import Aim, Aims
from turfwar_rules.bots.mean.expert.futures import Throws
from turfwar_rules.bots.mean.expert.story import Story
from turfwar_rules.bots.mean.ground import Way, facing, runs_from
from turfwar_rules.bots.mean.worth import Stakes, exchange, gain, is_wanted, might, potshot, stakes_of
from turfwar_rules.core.dice import ScriptedDice
from turfwar_rules.mean import combat, control, missions, modifiers, movement
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Range
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import DIAGONAL, INCH, cells_of, holds

GANGING_UP = 0.5
"""Of outnumbering an enemy for a friend, or tying down one that the mission wants, in wounds to it."""
EXPOSED = 0.06
"""The share of a figure that each enemy too many is expected to cost it."""
COMPANY = 4 * INCH
CHARGE = movement.RUN + DIAGONAL
ESCAPING = 0.6
"""Of getting out of a melee, to a figure that the mission wants."""


class Leg(NamedTuple):
    """Part of an activation: going to a cell, and perhaps a deed there."""

    value: float
    cell: int
    spent: int = 0
    target: Figure | None = None
    throw: bool = False
    paint: bool = False


class Instinct:
    def __init__(self, scene: Scene) -> None:
        self._board = scene.setup.board
        self._aims = Aims(scene)
        self._ranges: dict[Hashable, Sequence[int]] = {}
        self._strides: dict[tuple[Way, int], tuple[int, float]] = {}
        self._stakes: dict[Hashable, Stakes] = {}

    def play(self, story: Story, actions: int, throws: Throws, backed: int = 0) -> None:
        """Spends so many actions of the active figure. A friend could yet charge the cells `backed`."""
        if actions and story.state.active.prone:
            story.emit(ev.StoodUp(story.state.active.id))
            actions -= 1
        while actions > 0 and (figure := story.state.active).cell >= 0:
            around = Surroundings(story.state, figure)
            aim = self._aims.of(story.state, figure)
            if around.foes:
                actions = self._in_melee(story, around, aim, actions, throws)
            elif self._opens_up(story, around, aim):
                actions -= 1
            else:
                actions = self._follow(
                    story, aim, self._best_leg(around, aim, actions, backed), actions, throws
                )

    def _in_melee(self, story: Story, around: Surroundings, aim: Aim, actions: int, throws: Throws) -> int:
        """The actions that are left."""
        scene, figure = around.scene, around.figure
        value, attack = 0.0, None
        for foe in () if combat.has_attacked(scene) else around.foes:
            blow = modifiers.melee(scene, figure, foe, actions - 1)
            if (worth := gain(scene, blow)) > value:
                value, attack = worth, blow
        elsewhere = ESCAPING if is_wanted(scene, figure) or (not attack and figure.wounds > 1) else 0.0
        if aim.errand.kind and aim.quarry is None:
            elsewhere += aim.errand.urge * (actions - 1)
        wants_out = elsewhere > value and not holds(aim.posts, figure.cell)
        if wants_out and elsewhere * movement.chance_to_leave(around) > value and (exits := around.exits()):
            story.dice = ScriptedDice(throws.leave)
            movement.leave_melee(story, around, self._stride(aim.errand.way, exits)[0])
            return actions - 1 if story.state.active.cell != figure.cell else 0
        if attack:
            story.fight(attack, throws)
        return 0

    def _opens_up(self, story: Story, around: Surroundings, aim: Aim) -> bool:
        """Opens a door or window with an enemy behind it, unless the figure is the one that shelters."""
        cell, way = around.figure.cell, aim.errand.way
        for crossing in self._board.crossings.get(cell, ()):
            barred = holds(around.enemies, crossing.end) and movement.is_closed(around.scene, crossing)
            if barred and way.runs(crossing.end) < way.runs(cell):
                story.emit(ev.Opened(around.figure.id, crossing.over))
                return True
        return False

    def _follow(self, story: Story, aim: Aim, leg: Leg, actions: int, throws: Throws) -> int:
        """The actions that are left."""
        figure, progress = story.state.active, story.state.progress
        if leg.spent:
            self._open_the_way(story, figure, leg.cell)
            story.emit(ev.Moved(figure.id, (leg.cell,)))
            for lure in aim.prizes:
                if holds(lure.cells, leg.cell):
                    missions.arrive(story, story.state.active)
                    break
        scene, actions = story.state, actions - leg.spent
        figure = scene.active
        if figure.cell < 0 or not actions:
            return 0
        if leg.paint:
            wall = missions.walls_to_tag(scene, figure)[0]
            missions.tag(story, wall)
            return actions - missions.tag_cost(scene, wall)
        if leg.target and leg.throw:
            extra = actions - (1 if figure.missile else 2)
            story.fight(modifiers.missile(scene, figure, leg.target, extra, scene.moved), throws)
        elif leg.target:
            story.fight(modifiers.melee(scene, figure, leg.target, actions - 1), throws)
        elif scene.progress is not progress or (leg.spent and holds(self._board.thresholds, leg.cell)):
            return actions
        elif not figure.missile:
            story.emit(ev.Readied(figure.id))
        return 0

    def _open_the_way(self, story: Story, figure: Figure, cell: int) -> None:
        """Going in or out is taken to be by the handiest door or window."""
        board, distance = self._board, self._board.grid.distance
        if holds(board.indoors, figure.cell) != holds(board.indoors, cell):
            openings = cells_of(board.doors | board.windows)
            way = min(openings, key=lambda over: distance(figure.cell, over) + distance(over, cell))
            story.emit(ev.Opened(figure.id, way))

    def _best_leg(self, around: Surroundings, aim: Aim, actions: int, backed: int) -> Leg:
        scene, figure = around.scene, around.figure
        layers, contested = self._range(around, actions), around.contested()
        rent = aim.rent if holds(aim.posts, figure.cell) else 0.0
        legs = [Leg(rent, figure.cell)]
        if not rent:
            shunned = contested | self._too_far_ahead(around, aim, layers[-1] & ~contested)
            legs.append(self._onward(scene, figure, aim, layers, shunned))
            if self._exposure(around, legs[-1].cell):
                legs.append(self._onward(scene, figure, aim, layers, self._menaced(around) | shunned))
        for lure in aim.prizes:
            if lure.cells & layers[-1] and (lure.kind != "escape" or aim.errand.urge >= lure.points / 2):
                paint = lure.kind == "tag"
                goal = lure.cells & ~(contested if paint else 1 << figure.cell)
                spent, cells = _soonest(layers, goal)
                if cells:
                    cell = facing(cells, figure.cell)
                    if not paint or self._can_paint(scene, figure, cell, actions - spent):
                        legs.append(Leg(lure.points + aim.errand.urge, cell, spent, paint=paint))
        if not combat.has_attacked(scene):
            if contested & layers[-1]:
                legs += self._charges(around, aim, layers, backed)
            if actions > (0 if figure.missile else 1):
                legs += self._throws(scene, figure, actions, rent)
        return max(legs, key=lambda leg: leg.value - self._exposure(around, leg.cell))

    def _exposure(self, around: Surroundings, cell: int) -> float:
        """What a figure stands to lose on open ground where more enemies than friends could run to it."""
        streets = self._board.streets
        near = self._board.grid.within(cell, CHARGE) & streets & around.occupied
        enemies = near & around.enemies
        if (excess := 2 * enemies.bit_count() - near.bit_count() - 1) <= 0 or not holds(streets, cell):
            return 0.0
        by = around.scene.on_street(enemies)[0].seat
        return EXPOSED * min(excess, 4) * self._at_stake(around.scene, around.figure, by).tripled

    def _too_far_ahead(self, around: Surroundings, aim: Aim, reach: int) -> int:
        """A leader who is only looking for a fight keeps by one of his gang, if he can."""
        if not isinstance(aim.errand.goal, int) or not control.leads(around.figure):
            return 0
        company = 0
        for cell in cells_of(around.occupied & ~around.enemies):
            company |= self._board.grid.within(cell, COMPANY)
        return reach & ~company & ~(1 << around.figure.cell) if reach & company else 0

    def _menaced(self, around: Surroundings) -> int:
        cells = 0
        for cell in cells_of(around.enemies):
            cells |= self._board.grid.within(cell, CHARGE)
        return cells & ~(1 << around.figure.cell)

    def _can_paint(self, scene: Scene, figure: Figure, cell: int, actions: int) -> bool:
        walls = missions.walls_to_tag(scene, replace(figure, cell=cell))
        return bool(walls) and missions.tag_cost(scene, walls[0]) <= actions

    def _onward(self, scene: Scene, figure: Figure, aim: Aim, layers: Sequence[int], shunned: int) -> Leg:
        way, cells = aim.errand.way, layers[-1] & (aim.posts | ~shunned)
        if posts := cells & aim.posts:
            spent, cells = _soonest(layers, posts)
            return Leg(aim.rent + aim.errand.urge, facing(cells, figure.cell), spent)
        there = -1 if aim.quarry is None else scene.figures[aim.quarry].cell
        if (
            there >= 0
            and there != way.aim
            and holds(self._board.streets, there)
            and cells & self._board.streets
        ):
            # Finding the way to every cell that a quarry runs to would cost more than all the rest.
            cell = facing(self._board.grid.nearest(there, cells & self._board.streets), figure.cell)
            distance = self._board.grid.distance
            gained = (distance(figure.cell, there) - distance(cell, there)) / movement.RUN
        else:
            cell, runs = self._stride(way, cells)
            gained = self._stride(way, 1 << figure.cell)[1] - runs
        return Leg(aim.errand.urge * gained, cell, _soonest(layers, 1 << cell)[0])

    def _charges(self, around: Surroundings, aim: Aim, layers: Sequence[int], backed: int) -> list[Leg]:
        """By a guess at the modifiers, since only the attack that is made needs them exactly."""
        scene, figure, actions = around.scene, around.figure, len(layers) - 1
        friends, mine, legs = around.occupied & ~around.enemies, None, []
        for enemy in scene.enemies(figure.seat):
            beside = self._board.contact(enemy.cell, around.gaps)
            if not beside & layers[-1]:
                continue
            spent, cells = _soonest(layers, beside & aim.posts if beside & aim.posts & layers[-1] else beside)
            cell, mob = facing(cells, figure.cell), (beside & friends).bit_count()
            value = aim.rent if holds(aim.posts, cell) else 0.0
            if enemy.id == aim.quarry:
                value += aim.errand.urge * spent
            if spent < actions:
                attack = might(figure) + actions - spent - 1 + (2 if enemy.prone else 0)
                defence = might(enemy) - mob + modifiers.position(self._board, cell, enemy.cell)[1]
                mine = mine or self._at_stake(scene, figure, enemy.seat)
                if (worth := exchange(attack, defence, mine, self._at_stake(scene, enemy, figure.seat))) > 0:
                    legs.append(Leg(value + worth + (GANGING_UP if mob else 0), cell, spent, enemy))
                    continue
            if (mob or holds(backed, enemy.cell) or is_wanted(scene, enemy)) and not is_wanted(scene, figure):
                worth = GANGING_UP * max(1.0, self._at_stake(scene, enemy, figure.seat).beaten)
                legs.append(Leg(value + worth, cell, spent))
        return legs

    def _throws(self, scene: Scene, figure: Figure, actions: int, rent: float) -> list[Leg]:
        if "run" in scene.done or (scene.moved and not scene.done):
            return []
        aim = figure.rank.combat_rating - figure.wounds + actions - (1 if figure.missile else 2)
        distance, legs = self._board.grid.distance, []
        for enemy in combat.enemies_in_sight(scene, figure, combat.MISSILE_RANGE):
            attack = aim - distance(figure.cell, enemy.cell) // modifiers.RANGE_BAND
            attack += modifiers.cover(self._board, figure.cell, enemy.cell)[1]
            worth = potshot(attack, enemy.rank.combat_rating, self._at_stake(scene, enemy, figure.seat))
            legs.append(Leg(rent + worth, figure.cell, 0, enemy, throw=True))
        return legs

    def _at_stake(self, scene: Scene, figure: Figure, by: int) -> Stakes:
        key = figure.id, figure.wounds, scene.turn, is_wanted(scene, figure)
        if (stakes := self._stakes.get(key)) is None:
            stakes = self._stakes[key] = stakes_of(scene, figure, by)
        return stakes

    def _range(self, around: Surroundings, actions: int) -> list[int]:
        """Where the figure can stop after each number of actions."""
        scene, figure = around.scene, around.figure
        layers: Sequence[int] = runs_from(scene, figure)[: actions + 1]
        halts, barred = around.contested() & layers[-1], around.occupied & self._board.thresholds & layers[-1]
        if halts or barred:
            key = figure.id, figure.cell, actions, scene.opened, halts, barred
            if key not in self._ranges:
                self._ranges[key] = Range(around, actions).layers
            layers = self._ranges[key]
        free = ~around.occupied
        return [layer & free for layer in layers]

    def _stride(self, way: Way, cells: int) -> tuple[int, float]:
        """The best of some cells, and how many actions it is from the goal."""
        if (stride := self._strides.get((way, cells))) is None:
            cell = way.nearest(cells)
            stride = self._strides[way, cells] = cell, way.runs(cell)
        return stride


def _soonest(layers: Sequence[int], cells: int) -> tuple[int, int]:
    """The fewest actions that reach any of a set, and those that they reach."""
    for spent, layer in enumerate(layers):
        if reached := layer & cells:
            return spent, reached
    return 0, 0
