"""Threats in Wild in the Streets, where the order of the draw decides who gets to act first.

The near band is for an enemy that has yet to act this turn. The middle one is for an enemy that has acted,
and must be drawn before the figure in the next turn. The far one takes both of those activations.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from turfwar_rules.analysis.threats import Bands, Danger, Threat, Threats, worst_first
from turfwar_rules.core.game import with_item
from turfwar_rules.street.grid import INCH, cells_of, holds, mask_of
from turfwar_rules.street.sight import seen_by_any, sees
from turfwar_rules.street.spread import spread
from turfwar_rules.wild import combat, movement
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.evolve import evolve
from turfwar_rules.wild.state import NOWHERE, Attack, Figure, Pace, Scene, State, View

_EVENS = 0.5
"""The chance that one card of a shuffled deck comes before another."""

Blow = tuple[float, int]
"""The chance that it lands, and its wounds."""


def _after(scene: Scene, event: ev.Event) -> Scene:
    return evolve(State(scene, (None,) * len(scene.seats)), event).scene


def _with(scene: Scene, figure: Figure) -> Scene:
    return replace(scene, figures=with_item(scene.figures, figure.id, figure))


class _Prey:
    """The threatened figure, imagined on a cell. Its enemies share this, and with it the rules' `Crowd`."""

    def __init__(self, scene: Scene, figure: int, cell: int) -> None:
        self.figure = replace(scene.figures[figure], where="street", cell=cell)
        self._others, self._all = scene.figures, with_item(scene.figures, figure, self.figure)

    def placed_in(self, scene: Scene) -> Scene:
        return (
            replace(scene, figures=self._all) if scene.figures is self._others else _with(scene, self.figure)
        )


class _Activation:
    """An enemy's next activation: where it can stand at each pace, and what it can do from there."""

    def __init__(self, scene: Scene, enemy: Figure, target: Figure) -> None:
        self.board = scene.setup.board
        if not (scene.activation and scene.activation.figure == enemy.id):
            scene = _after(scene, ev.Activated(enemy.id))
        assert scene.activation
        self.stands: dict[Pace, int] = {"stay": 0, "walk": 0, "run": 0}
        if scene.activation.pace:
            self.stands[scene.activation.pace] = 1 << enemy.cell
        elif enemy.where == "street":
            self._set_off(scene)
        else:
            for cell in cells_of(movement.exits(scene, enemy)):
                scene = _after(scene, ev.Emerged(enemy.id, cell, enemy.where))
                self._set_off(scene)
        self.scene, self.enemy = scene, scene.active
        self._anywhere = self.stands["stay"] | self.stands["walk"] | self.stands["run"]
        self._prey = scene.sides(enemy.seat)[1]
        self._point_blank = combat.throws_in_contact(self.enemy)
        self._range = combat.throw_range(self.enemy, target)
        engaged = 0 if self._point_blank else self.board.grid.touching(self._prey, self.board.walls)
        self._throws_from = (self.stands["stay"] | self.stands["walk"]) & ~engaged

    def _set_off(self, scene: Scene) -> None:
        routes = movement.Routes(scene, scene.active)
        stops = cells_of(routes.cells & self.board.stops)
        cells = routes.cells & ~mask_of(stop for stop in stops if movement.boards_at(scene, stop))
        self.stands["stay"] |= 1 << scene.active.cell
        self.stands["walk"] |= cells & routes.walk
        self.stands["run"] |= cells & ~routes.walk

    def _throwing_spot(self, cell: int, among: int) -> int:
        """As a set: one of these cells from which it can throw at another, if there is any."""
        if not (among := among & self._throws_from):
            return 0
        board = self.board
        too_near = 1 << cell | (0 if self._point_blank else board.around(cell))
        for spot in cells_of(among & board.grid.within(cell, self._range) & ~too_near):
            if sees(board.grid, spot, cell, board.walls):
                return 1 << spot
        return 0

    @cached_property
    def reach(self) -> int:
        board = self.board
        fought = board.grid.touching(self._anywhere, board.walls) & board.floor
        return fought | seen_by_any(board.grid, self._throws_from, self._range, board.walls) & board.floor

    @cached_property
    def second_run(self) -> int:
        """Where it can stand after running in one more activation, when this turn's events have worn off."""
        board, budget = self.board, 2 * INCH * self.enemy.card.move
        barred = 0 if movement.crosses(self.enemy, "enemies") else self._prey
        ground, halts = (
            movement.ground_for(board, self.enemy) & ~barred,
            movement.blocked(self.scene, self.enemy),
        )
        cells = spread(board.grid, self._anywhere, budget, ground, board.walls, halts)
        return cells & movement.free_cells(self.scene)

    def best_attack(self, prey: _Prey, stands: dict[Pace, int]) -> Attack | None:
        """From one of these cells."""
        target = prey.figure
        around = self.board.around(target.cell)
        if not (
            self._throws_from & self.board.grid.within(target.cell, self._range)
            or any(cells & around for cells in stands.values())
        ):
            return None
        ways = [
            (next(cells_of(spots)), pace)
            for pace, cells in stands.items()
            for spots in (cells & around, self._throwing_spot(target.cell, cells))
            if spots
        ]
        scene = prey.placed_in(self.scene) if ways else self.scene
        attacks = [
            combat.attack_on(scene, self.enemy, spot, pace, choice)
            for spot, pace in ways
            for choice in combat.targets_from(scene, self.enemy, spot, pace)
            if choice[1] is target
        ]
        return max(attacks, key=lambda attack: combat.chance(attack) * attack.damage, default=None)


class WildThreats(Threats):
    def __init__(self, view: View, figure: int) -> None:
        """A figure whose card is in play is taken to be spending its activation now."""
        scene = view.scene
        self._figure = scene.figures[figure]
        self._scene = _with(scene, replace(self._figure, where="waiting", cell=NOWHERE))
        self._next_turn = _after(
            replace(self._scene, activation=None), ev.TurnStarted(scene.turn + 1, scene.deck)
        )
        self._chances = {
            enemy.id: chances
            for enemy in scene.figures
            if enemy.seat != self._figure.seat and enemy.where not in ("waiting", "out")
            if any(chances := self._acts_first(scene, enemy))
        }
        self._activations: dict[int, _Activation] = {}

    def _acts_first(self, scene: Scene, enemy: Figure) -> tuple[float, float]:
        """The chances that an enemy acts before the figure does again: in this turn, and in the next."""
        if not scene.turn:
            return 0.0, _EVENS
        to_come = self._figure.unit in scene.deck
        later = 0.0 if to_come or scene.turn >= scene.setup.turns else _EVENS
        if enemy.id in scene.queue or (scene.activation and scene.activation.figure == enemy.id):
            return 1.0, later
        if enemy.unit in scene.deck:
            return _EVENS if to_come else 1.0, later
        return 0.0, later

    @property
    def enemies(self) -> Sequence[int]:
        return list(self._chances)

    def _activation(self, enemy: int) -> _Activation:
        if enemy not in self._activations:
            scene = self._scene if self._chances[enemy][0] else self._next_turn
            self._activations[enemy] = _Activation(scene, scene.figures[enemy], self._figure)
        return self._activations[enemy]

    def reach(self, enemy: int) -> Bands:
        if enemy not in self._chances:
            return Bands()
        (now, later), activation = self._chances[enemy], self._activation(enemy)
        if not now:
            return Bands(middle=activation.reach)
        board = activation.board
        twice = board.grid.touching(activation.second_run, board.walls) & board.floor if later else 0
        return Bands.of(activation.reach, 0, twice)

    def at(self, cell: int) -> Danger:
        if not holds(self._scene.setup.board.floor, cell):
            return Danger([], *self._harm([]))
        threats, blows = [], []
        this_turn, next_turn = (
            _Prey(scene, self._figure.id, cell) for scene in (self._scene, self._next_turn)
        )
        for enemy, (now, _) in self._chances.items():
            if attacks := list(self._attacks(enemy, this_turn if now else next_turn)):
                own = [(acts * combat.chance(attack), attack.damage) for acts, attack in attacks]
                acts, first = attacks[0]
                threats.append(Threat(enemy, first.kind == "throw", acts, *self._harm(own)))
                blows += own
        return Danger(worst_first(threats), *self._harm(blows))

    def attack_on(self, cell: int, enemy: int) -> Attack | None:
        """The best that one of `enemies` could make in its next activation."""
        activation = self._activation(enemy)
        return activation.best_attack(_Prey(self._scene, self._figure.id, cell), activation.stands)

    def _attacks(self, enemy: int, prey: _Prey) -> Iterator[tuple[float, Attack]]:
        """An enemy's best attack in each activation that it may get, with the chance of getting it."""
        (now, later), activation = self._chances[enemy], self._activation(enemy)
        first = activation.best_attack(prey, activation.stands)
        if first:
            yield now or later, first
        if now and later:
            second = first or activation.best_attack(prey, self._charge(activation, prey.figure.cell))
            if second:
                yield later, second

    @staticmethod
    def _charge(activation: _Activation, cell: int) -> dict[Pace, int]:
        return {"run": activation.second_run & activation.board.around(cell)}

    def _harm(self, blows: Sequence[Blow]) -> tuple[float, float]:
        """The chances that these blows wound the figure, and that they take it out."""
        standing = [1.0] + [0.0] * (self._figure.wounds - 1)
        for chance, wounds in blows:
            standing = [
                share * (1 - chance) + (standing[taken - wounds] * chance if taken >= wounds else 0.0)
                for taken, share in enumerate(standing)
            ]
        return 1 - standing[0], (1 - sum(standing) if sum(w for _, w in blows) >= len(standing) else 0.0)
