"""Every way to play the end of an Action Phase in Mean Streets.

Figures pass through their friends. So one that has acted, and is in contact with nobody, can do nothing for
the last figure but take up a cell. It is lifted off the street. A figure with more actions left can do all
that it could with fewer, so each cell is reached by the fewest moves, and only if there is cause to stop.
"""

from msgspec.structs import replace

from turfwar_rules.analysis.puzzles.goals import is_about_blows, quarry_of
from turfwar_rules.analysis.puzzles.mean import MeanTurn
from turfwar_rules.core.game import with_item
from turfwar_rules.mean import actions, combat, control, missions, modifiers, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean.movement import MOVE, Surroundings
from turfwar_rules.mean.routes import Range
from turfwar_rules.mean.state import NOWHERE
from turfwar_rules.street.grid import DIAGONAL, cells_of, holds, mask_of


class _OnFoot(Range):
    """By moves alone. Each door, window and climb is a choice of its own."""

    def _crossings(self, spent):
        return []

    def costing(self, spent):
        return self.layers[spent] & ~self.layers[spent - 1]


class WholeMeanTurn(MeanTurn):
    def key(self, state):
        figures = [
            (one.cell, one.wounds, one.prone, one.inspired, one.intimidated_by, one.actions, one.missile)
            for one in state.figures
        ]
        limits = frozenset(state.done) & {"run", "melee", "missile"}, state.moved, state.began
        return *figures, state.activated, limits, state.perks, state.opened, state.scores, state.progress

    def throw(self, state, command, fall):
        result = super().throw(state, command, fall)
        scene = result.state
        if result.over or state.activated in (None, scene.activated):
            return result
        figure = scene.figures[state.activated]
        if figure.cell == NOWHERE or not holds(self._aside(scene, figure), figure.cell):
            return result
        gone = replace(figure, where="home", cell=NOWHERE, wounds=0, prone=False, missile=False)
        return result._replace(state=replace(scene, figures=with_item(scene.figures, figure.id, gone)))

    def plans(self, state):
        if state.pending.question != "actions":
            return [(command,) for command in self.legal(state)]
        figure = state.active
        around, prey = Surroundings(state, figure), self._prey(state)
        if prey and combat.has_attacked(state):
            return [(do.Pass(),)]
        if figure.prone:
            return [(command,) for command in self.legal(state)]
        here = [
            (command,)
            for command in actions.open_to(state, (do.Pass(),))
            if not isinstance(command, do.Move) and self._could_help(state, command, prey)
        ]
        return here if around.foes else [*here, *self._journeys(around, prey)]

    def _prey(self, scene):
        """The quarry, if all that can still reach the goal is this figure's one attack."""
        quarry = quarry_of(self.goal)
        if quarry is None or scene.yet_to_act() or not is_about_blows(self.goal):
            return None
        return scene.figures[quarry]

    def _could_help(self, scene, command, prey):
        figure = scene.active
        match command:
            case do.Inspire(target=friend):
                return scene.figures[friend].actions > 0
            case do.Melee(target=target, extra=extra) | do.Missile(target=target, extra=extra) if prey:
                # With the same dice, a higher total never has a worse result.
                chained = isinstance(command, do.Melee) and figure.weapon == "Chain"
                return extra == figure.actions - 1 and (target == prey.id or chained)
            case do.Intimidate(target=target) if prey:
                return figure.actions > control.sway_cost(figure) and (
                    target == prey.id or figure.weapon == "Chain"
                )
            case do.LeaveMelee() if prey:
                return figure.actions > (1 if figure.missile else 2)
        return not prey or figure.actions > 1 or command == do.Pass()

    def _aside(self, scene, figure):
        """The cells on which a figure that had acted would be of no use to those still to act."""
        later = [one for one in scene.gang(self.seat) if one.actions and one.id != figure.id]
        if len(later) != 1:
            # One could knock an enemy into contact with it, for another to attack.
            return 0 if later else -1
        board, (last,) = scene.setup.board, later
        openings = board.doors | board.windows
        cells = ~board.contested(mask_of(enemy.cell for enemy in scene.enemies(self.seat)), openings)
        if last.actions > 1:
            # Whoever opens a door goes through it, unless somebody stands behind.
            near = board.grid.within(last.cell, (last.actions - 2) * movement.run_of(last) + DIAGONAL)
            for opening in cells_of(openings & ~scene.opened & near):
                cells &= ~mask_of(board.sides(opening)[0])
        return cells

    def _journeys(self, around, prey):
        scene, figure = around.scene, around.figure
        walking = _OnFoot(around, figure.actions, MOVE)
        running = walking if "missile" in scene.done else _OnFoot(around, figure.actions)
        aside, stops = self._aside(scene, figure), self._errand_cells(scene)
        for spent in range(1, figure.actions + (0 if prey else 1)):
            left = figure.actions - spent
            # A walk may take longer than a run, but leaves a throw open.
            may_throw = running is not walking and left and figure.missile and not combat.has_attacked(scene)
            for way in (running, walking) if may_throw else (running,):
                cells = way.costing(spent)
                reasons = cells & (stops | ~aside | around.contested())
                for cell in _last_stops(around, reasons, left, prey) if prey else cells_of(reasons):
                    yield way.commands(cell)
                if left > (1 if prey else 0):
                    yield from _crossings(around, way, cells & ~reasons, left)
            idle = ~(stops | around.contested()) & aside
            yield from self._from_afar(around, walking, running, spent, idle, prey)
        if not prey and (cells := running.costing(1) & aside & ~stops):
            yield running.commands(next(cells_of(cells)))

    def _errand_cells(self, scene):
        """Where a stop can change who carries what, or score."""
        figure, board = scene.active, scene.setup.board
        cells = mask_of(loot.cell for loot in scene.progress.loot if loot.cell is not None)
        if is_about_blows(self.goal):
            return cells
        if scene.progress.carried_by(figure.id) is not None:
            return -1
        for wall in cells_of(missions.taggable(scene, self.seat)):
            cells |= board.tagging_cells(wall)
        return cells | missions.exits(scene, figure)

    def _from_afar(self, around, walking, running, spent, idle, prey):
        """Throws and words, from cells that offer nothing else. Where nothing follows, one cell will do."""
        scene, figure = around.scene, around.figure
        left, found = figure.actions - spent, {}
        if left and figure.missile and not combat.has_attacked(scene) and "run" not in scene.done:
            for cell in cells_of(walking.costing(spent) & idle):
                there = replace(figure, cell=cell)
                for foe in combat.enemies_in_sight(scene, there, combat.MISSILE_RANGE):
                    if prey in (None, foe):
                        bonus = modifiers.missile(scene, there, foe, moved=True).attack.bonus
                        found.setdefault((foe.id, bonus), (walking, cell, do.Missile(foe.id, left - 1)))
                        for extra in range(0 if prey else left - 1):
                            found[cell, foe.id, extra] = walking, cell, do.Missile(foe.id, extra)
        spare = left - control.sway_cost(figure)
        if control.sway_range(figure) and spare >= (1 if prey else 0):
            at_once = control.sways(scene, figure)
            for way in {running, walking} if spare else (running,):
                for cell in cells_of(way.costing(spent) & idle):
                    for sway in control.sways(scene, replace(figure, cell=cell)):
                        # What can be said before setting off need not wait.
                        if sway not in at_once and self._could_help(scene, sway, prey):
                            found.setdefault((sway, cell if spare else None, way), (way, cell, sway))
        return [(*way.commands(cell), deed) for way, cell, deed in found.values()]


def _crossings(around, way, cells, left):
    scene, figure = around.scene, around.figure
    for cell in cells_of(cells & around.board.thresholds):
        for crossing in Surroundings(scene, replace(figure, cell=cell)).crossings():
            if movement.crossing_cost(crossing, figure) <= left:
                yield *way.commands(cell), actions.crossing_command(scene, crossing)


def _last_stops(around, cells, left, prey):
    """With one attack to make: of the cells that offer the same rolls, one."""
    scene, figure, board = around.scene, around.figure, around.board
    contested, found = around.contested(), {}
    for cell in cells_of(cells):
        there = replace(figure, cell=cell)
        if not holds(contested, cell) or (figure.missile and left > 1):
            found[cell] = cell
            continue
        follows_up = prey in combat.enemies_in_sight(scene, there, combat.CHAIN_RANGE)
        chained = follows_up and figure.weapon == "Chain"
        if foes := [foe for foe in Surroundings(scene, there).foes if chained or foe.id == prey.id]:
            rolls = [modifiers.melee(scene, there, foe) for foe in foes]
            again = modifiers.melee(scene, there, prey, kind="follow-up")
            found.setdefault((*rolls, again, follows_up, board.sees(cell, prey.cell, scene.opened)), cell)
    return found.values()
