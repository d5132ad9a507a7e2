"""Every way to play a turn of Wild in the Streets.

Figures pass through their friends. So one that has acted, and touches no enemy, can do nothing for those
who follow but take up a cell, unless a trait or an event says otherwise. It is lifted off the street.
"""

from msgspec.structs import replace

from turfwar_rules.analysis.puzzles.goals import quarry_of
from turfwar_rules.analysis.puzzles.wild import WildTurn
from turfwar_rules.core.game import with_item
from turfwar_rules.street.grid import cells_of, holds
from turfwar_rules.wild import combat, mending, missions, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.state import NOWHERE

_REACH_THE_GOAL_LATER = fx.Hazard | fx.Spur


class WholeWildTurn(WildTurn):
    def throw(self, state, command, fall):
        result = super().throw(state, command, fall)
        if result.over:
            return result
        scene = result.state.scene
        busy = (*scene.queue, *([scene.active.id] if scene.activation else []))
        for figure, was in zip(scene.gang(self.seat), self.start.scene.gang(self.seat), strict=True):
            has_moved = figure.where == "street" and figure.cell != was.cell
            if has_moved and figure.id not in busy and holds(self._aside(scene, figure), figure.cell):
                scene = _lifted(scene, figure)
        return result._replace(state=replace(result.state, scene=scene))

    def plans(self, state):
        scene = state.scene
        if scene.pending.question == "moving":
            return [(do.Stay(),), *((do.Move(cell),) for cell in self._unlike_cells(scene))]
        commands = self.legal(state)
        if scene.pending.question == "attacking":
            wanted = self._wanted(scene)
            commands = [
                one for one in commands if not isinstance(one, do.Fight | do.Throw) or one.target in wanted
            ]
        return [(command,) for command in commands]

    def _is_last(self, scene):
        held = scene.held[self.seat]
        return not (scene.queue or (held and isinstance(held.effect, _REACH_THE_GOAL_LATER)))

    def _aside(self, scene, figure):
        """The cells on which a figure that had acted would be of no use to those still to act."""
        held, board = scene.held[self.seat], scene.setup.board
        later = [scene.figures[one] for one in scene.queue]
        later += [scene.active] if scene.activation and scene.active.id != figure.id else []
        if held and isinstance(held.effect, fx.CutIn):
            later += [
                one for one in scene.gang(self.seat) if one.unit in scene.deck and one.where == "street"
            ]
        elif held and isinstance(held.effect, _REACH_THE_GOAL_LATER):
            # It may be the one to see a hazard's target, or to act again.
            return 0
        if figure.power(tr.Rally) or figure.power(tr.Guard) or any(map(_needs_company, later)):
            return 0
        cells = ~board.grid.touching(scene.sides(self.seat)[1], board.walls)
        for one in later:
            if one.where != "street":
                if len(later) > 1:
                    return 0
                # Standing on a way back to the street would open another.
                cells &= ~movement.exits(_lifted(scene, figure), one)
        return cells

    def _wanted(self, scene):
        """Whom to attack: anybody, but for the last figure only those through whom the quarry can be hurt."""
        enemies, quarry = scene.on_street(scene.sides(self.seat)[1]), quarry_of(self.goal)
        if quarry is None or not self._is_last(scene) or scene.active.power(tr.FollowUp):
            return {enemy.id for enemy in enemies}
        cell = scene.figures[quarry].cell
        near = 0 if cell == NOWHERE else 1 << cell | scene.setup.board.around(cell)
        return {enemy.id for enemy in enemies if holds(near, enemy.cell)}

    def _unlike_cells(self, scene):
        """All within reach, but where nobody else is affected, one of those that offer the same."""
        figure, routes, board = scene.active, movement.routes(scene), scene.setup.board
        free = -1 if self._is_last(scene) and not figure.power(tr.Shove) else self._aside(scene, figure)
        wanted, armed = self._wanted(scene), 0
        for foe in (scene.figures[one] for one in wanted):
            armed |= board.around(foe.cell) | routes.walk & board.grid.within(
                foe.cell, combat.throw_range(figure)
            )

        def offers(cell):
            attacks = (
                combat.attacks_from(scene, figure, cell, routes.to(cell)[0]) if holds(armed, cell) else ()
            )
            friend = mending.patient(scene, figure, cell) if scene.queue else None
            return (
                *(attack for attack in attacks if attack.defender in wanted),
                *missions.arrival(scene, cell),
                *missions.walls_to_tag(scene, figure, cell),
                movement.boards_at(scene, cell),
                friend and friend.id,
                # Hiding drops loot there, for a friend to pick up.
                cell if carrying and movement.hideouts_beside(scene, cell) else None,
            )

        carrying = scene.progress.carried_by(figure.id) is not None
        alike = {offers(cell): cell for cell in cells_of(routes.cells & free)}
        return [*cells_of(routes.cells & ~free), *alike.values()]


def _needs_company(figure):
    """Whether a friend who touches no enemy yet could be of use to it."""
    powers = [trait.power for trait in figure.traits]
    timid = any(isinstance(one, tr.Knack) and one.when == "alone" and one.amount < 0 for one in powers)
    return timid or figure.power(tr.Shove) is not None


def _lifted(scene, figure):
    gone = replace(figure, where="waiting", cell=NOWHERE)
    return replace(scene, figures=with_item(scene.figures, figure.id, gone))
