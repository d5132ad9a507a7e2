"""Threats in Mean Streets, where the command dice decide how far an enemy gets.

The bands are for an attack that takes one action, two and three. Each enemy gang is given its next phase
only: with two phases in a row, anyone reaches almost anywhere.
"""

from collections.abc import Container, Iterator, Sequence
from functools import cached_property, lru_cache
from math import comb, prod

from msgspec.structs import replace

from turfwar_rules.analysis.threats import Bands, Danger, Threat, Threats, worst_first
from turfwar_rules.core.game import with_item
from turfwar_rules.mean import combat, control, modifiers, movement
from turfwar_rules.mean.board import Board
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.routes import Range
from turfwar_rules.mean.state import NOWHERE, Attack, Figure, Scene, View
from turfwar_rules.street.grid import cells_of, holds

_MOST = max(control.ACTIONS.values())
_COUNTS = range(1, _MOST + 1)
_EVENS = 0.5
"""The chance that one gang wins the initiative from another."""


def _with(scene: Scene, figure: Figure) -> Scene:
    return replace(scene, figures=with_item(scene.figures, figure.id, figure))


@lru_cache(maxsize=256)
def action_chances(pool: int, place: int) -> tuple[float, ...]:
    """The chance of one action, two and three from the best die of a pool, or from the one `place` lower."""

    def at_least(actions: int) -> float:
        face = sum(given >= actions for given in control.ACTIONS.values()) / len(control.ACTIONS)
        hits = range(place + 1, pool + 1)
        return sum(comb(pool, count) * face**count * (1 - face) ** (pool - count) for count in hits)

    return tuple(at_least(actions) - at_least(actions + 1) for actions in _COUNTS)


@lru_cache(maxsize=256)
def _throwing_spots(board: Board, opened: int, cell: int) -> int:
    """The cells from which a missile can be thrown at one."""
    return board.seen_by_any(1 << cell, combat.MISSILE_RANGE, opened) & ~board.contact(cell, opened)


class _Activation:
    """An enemy's next activation. Each list has the cells that it can attack from, by the actions before."""

    def __init__(self, scene: Scene, enemy: Figure, target: Figure) -> None:
        self.scene, self.enemy, self.board, self._target = scene, enemy, scene.setup.board, target
        around = Surroundings(scene, enemy)
        self._gaps = around.gaps | scene.opened & 1 << enemy.cell
        self._escapes = movement.chance_to_leave(around)
        self._hemming = self.board.grid.touching(around.exits(), 0) if around.foes else 0
        """Where the target would bar a way out of its melee, and so change where it can go."""
        self._fights_from = self._upright(Range(around, _MOST - 1).layers)
        # Without a missile in hand, one action goes on getting it ready.
        walks = self._upright(Range(around, _MOST - (1 if enemy.missile else 2), movement.MOVE).layers)
        engaged = around.contested()
        self._throws_from = [cells & ~engaged for cells in (walks if enemy.missile else [0, *walks])]

    def _upright(self, layers: list[int]) -> list[int]:
        """Nobody attacks from the ground, so a prone figure's first action is to stand."""
        return [0, 1 << self.enemy.cell, *layers[2:]] if self.enemy.prone else layers

    @cached_property
    def reach(self) -> list[int]:
        """The cells that it can attack with each number of actions."""
        board, opened = self.board, self.scene.opened
        floor, reached, bands = board.floor(opened), 0, []
        for fights, throws in zip(self._fights_from, self._throws_from, strict=True):
            for spot in cells_of(fights):
                reached |= board.contact(spot, self._gaps) & floor
            reached |= board.seen_by_any(throws, combat.MISSILE_RANGE, opened) & floor
            bands.append(reached)
        for cell in cells_of(self._hemming & floor):
            attacks = self.attacks(cell)
            bands = [
                cells & ~(1 << cell) | (1 << cell if way else 0)
                for cells, way in zip(bands, attacks, strict=True)
            ]
        return bands

    def attacks(self, cell: int, counts: Container[int] = _COUNTS) -> list[tuple[float, Attack] | None]:
        """Its best attack with each of these counts of actions, and the chance that no melee holds it."""
        target = replace(self._target, where="street", cell=cell)
        scene = _with(self.scene, target)
        routes = _Activation(scene, self.enemy, target) if holds(self._hemming, cell) else self
        ways = list(routes._ways(cell))

        def attack(actions: int, spent: int, spot: int, thrown: bool) -> tuple[float, Attack]:
            moved, extra = spot != self.enemy.cell, actions - spent - 1
            there = replace(self.enemy, cell=spot, prone=False)
            if thrown:
                return self._escapes if moved else 1.0, modifiers.missile(scene, there, target, extra, moved)
            return self._escapes if moved else 1.0, modifiers.melee(scene, there, target, extra)

        return [
            _worst([attack(actions, *way) for way in ways if way[0] < actions]) if actions in counts else None
            for actions in _COUNTS
        ]

    def _ways(self, cell: int) -> Iterator[tuple[int, int, bool]]:
        """The quickest way into melee and into a throw: the actions spent, the cell and whether it throws."""
        board, contact = self.board, self.board.contact(cell, self._gaps)
        for spent, cells in enumerate(self._fights_from):
            if spots := cells & contact:
                # A window or a fence in between is worth going round.
                yield spent, min(cells_of(spots), key=lambda spot: bool(board.crossing(spot, cell))), False
                break
        for spent, cells in enumerate(self._throws_from):
            if spots := cells & _throwing_spots(board, self.scene.opened, cell):
                yield spent, next(cells_of(board.grid.nearest(cell, spots))), True
                break


def _menace(way: tuple[float, Attack]) -> float:
    free, attack = way
    wins = attack.odds.attacker_wins
    return free * (wins.any + wins.doubled + 2 * wins.tripled)


def _worst(ways: Sequence[tuple[float, Attack]]) -> tuple[float, Attack] | None:
    return ways[0] if len(ways) == 1 else max(ways, key=_menace, default=None)


class MeanThreats(Threats):
    def __init__(self, view: View, figure: int) -> None:
        """A figure whose gang is playing is taken to be spending its activation now."""
        scene = view.scene
        self._figure = scene.figures[figure]
        self._scene = _with(scene, replace(self._figure, where="waiting", cell=NOWHERE))
        self._acts = {
            enemy.id: chance
            for enemy in scene.enemies(self._figure.seat)
            if (chance := self._acts_first(scene, enemy))
        }
        self._pools = [
            pool
            for seat in scene.seats
            if seat != self._figure.seat
            for leader, pool in control.groups(scene, seat)
            if leader is not None
        ]
        """Those whose dice have yet to be given out, by the leader who will roll them."""
        self._activations: dict[int, _Activation] = {}

    def _acts_first(self, scene: Scene, enemy: Figure) -> float:
        if not scene.turn or scene.seat is None:
            return _EVENS
        to_play = scene.order[scene.order.index(scene.seat) :]
        own = self._figure.seat
        before = to_play[: to_play.index(own)] if own in to_play[1:] else to_play
        if enemy.seat in before and (enemy.actions or not enemy.die):
            return 1.0
        return 0.0 if own in to_play[1:] or scene.turn >= scene.setup.turns else _EVENS

    @property
    def enemies(self) -> Sequence[int]:
        return list(self._acts)

    def _activation(self, enemy: int) -> _Activation:
        if enemy not in self._activations:
            self._activations[enemy] = _Activation(self._scene, self._scene.figures[enemy], self._figure)
        return self._activations[enemy]

    def reach(self, enemy: int) -> Bands:
        if enemy not in self._acts:
            return Bands()
        most = self._scene.figures[enemy].actions or _MOST
        return Bands.of(*self._activation(enemy).reach[:most], *[0] * (_MOST - most))

    def at(self, cell: int) -> Danger:
        if not holds(self._scene.setup.board.floor(self._scene.opened), cell):
            return Danger((), 0.0, 0.0)
        attacks = {enemy: self._attacks(enemy, cell) for enemy in self._acts}
        alone = [self._threat(enemy, attacks[enemy], ()) for enemy in attacks if any(attacks[enemy])]
        threats = worst_first([threat for threat in alone if threat.reaches])
        # Each might have the best die of its pool, but not all at once.
        ranked = [threat.enemy for threat in threats]
        together = [
            self._threat(enemy, attacks[enemy], ranked[:place]) if place and self._pools else threats[place]
            for place, enemy in enumerate(ranked)
        ]
        return Danger(
            threats,
            1 - prod(1 - threat.hurt for threat in together),
            1 - prod(1 - threat.out for threat in together),
        )

    def _attacks(self, enemy: int, cell: int) -> list[tuple[float, Attack] | None]:
        known = self._scene.figures[enemy].actions
        return self._activation(enemy).attacks(cell, (known,) if known else _COUNTS)

    def _dice(self, enemy: Figure, served_first: Sequence[int]) -> tuple[float, ...]:
        """Its chance of each number of actions."""
        if pool := next((pool for pool in self._pools if enemy.id in pool), None):
            return action_chances(len(pool), sum(other in pool for other in served_first))
        given = [control.actions_for(enemy, die, True) for die in control.ACTIONS]
        return tuple(given.count(actions) / len(given) for actions in _COUNTS)

    def _threat(
        self, enemy: int, attacks: Sequence[tuple[float, Attack] | None], served_first: Sequence[int]
    ) -> Threat:
        if known := self._scene.figures[enemy].actions:
            chances = tuple(float(actions == known) for actions in _COUNTS)
        else:
            chances = self._dice(self._scene.figures[enemy], served_first)
        ways = [
            (self._acts[enemy] * chance * way[0], way[1])
            for chance, way in zip(chances, attacks, strict=True)
            if way and chance
        ]
        reaches = hurt = out = 0.0
        for chance, attack in ways:
            wins = attack.odds.attacker_wins
            reaches, hurt, out = reaches + chance, hurt + chance * wins.any, out + chance * wins.tripled
        worst = _worst(ways)
        return Threat(enemy, worst is not None and worst[1].kind == "missile", reaches, hurt, out)
