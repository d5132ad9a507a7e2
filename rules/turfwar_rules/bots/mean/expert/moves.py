"""The ways in which the active figure could spend its actions, each with its features."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.mean.expert.deeds import Deed, blow_of
from turfwar_rules.bots.mean.expert.goals import Goals
from turfwar_rules.bots.mean.expert.habits import Choice, Row, place_of, stage_of, standing_of, task_of
from turfwar_rules.bots.mean.expert.stops import stops_of
from turfwar_rules.bots.mean.expert.survey import PLACE, USUAL_POINTS, Survey
from turfwar_rules.bots.mean.expert.threats import Threat
from turfwar_rules.bots.mean.ground import closest, facing
from turfwar_rules.bots.mean.worth import stakes_of
from turfwar_rules.mean import combat, control, missions, modifiers, movement
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.movement import Surroundings
from turfwar_rules.mean.state import Attack
from turfwar_rules.street.grid import DIAGONAL, holds
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.spread import spread

GOOD_ARM = 3
"""The least Combat Rating, less wounds, for which walking to a throw is considered."""


FEATURES = (*PLACE, *Deed._fields, "leaves_melee")
_NOTHING = Deed()


class Move(NamedTuple):
    """Go to a cell, and do a deed there. With no deed, the figure then decides again."""

    cell: int
    spent: int
    deed: do.Command | None
    features: Row
    attack: Attack | None = None


class Moves:
    """`layers` are the cells on which the figure, who is standing, can stop after each number of actions."""

    def __init__(self, around: Surroundings, goals: Goals, layers: Sequence[int]) -> None:
        self._around, self._scene, self._figure = around, around.scene, around.figure
        self._board, self._grid, self._layers = around.board, around.board.grid, layers
        self._survey = Survey(around, goals, layers[-1])
        self._exits = 0
        for offer in self._survey.offers:
            if offer.lure.kind == "escape" and offer.lure.opens <= self._scene.turn:
                self._exits |= offer.lure.cells & ~(1 << self._figure.cell)
        self._clear = layers[-1] & ~(around.contested() | self._exits)
        self._escape = movement.chance_to_leave(around)
        self._stops: set[int] = set()

    def all(self) -> list[Move]:
        """Staying put comes first."""
        moves = [self._stop(self._figure.cell)]
        if self._survey.offers:
            moves += self._errands()
        for threat in self._survey.threats:
            if threat.contact & self._layers[-1]:
                moves += self._melees(threat)
        if self._survey.threats and not self._around.foes:
            moves += self._throws()
            moves += self._openings()
        if control.sway_range(self._figure) and self._survey.threats:
            moves += self._words()
        for cell in stops_of(self._survey, self._clear) if self._clear else ():
            if cell not in self._stops:
                moves.append(self._stop(cell))
        return moves

    def choice(self, moves: Sequence[Move]) -> Choice:
        scene, figure = self._scene, self._figure
        kind = "wanted" if self._survey.bounty else "leader" if control.leads(figure) else "follower"
        task, stage = task_of(scene, figure.seat), stage_of(scene)
        circumstances = (
            task,
            kind,
            f"{task}, {kind}",
            f"{task}, {stage}",
            f"{stage}, {place_of(scene, figure.seat)}",
            f"{stage}, {standing_of(scene, figure.seat)}",
        )
        return Choice("moves", circumstances, [move.features for move in moves])

    def _soonest(self, cells: int) -> tuple[int, int]:
        """The fewest actions that reach any of a set, and those that they reach."""
        for spent, layer in enumerate(self._layers):
            if reached := layer & cells:
                return spent, reached
        return 0, 0

    def _move(
        self, cell: int, spent: int, deed: do.Command | None, does: Deed, attack: Attack | None = None
    ) -> Move:
        survey = self._survey
        place = survey.departure(cell) if does.departs else survey.place(cell)
        if not (spent and self._around.foes):
            return Move(cell, spent, deed, (*place, *does, 0), attack)
        chance, stuck = self._escape, (*survey.place(self._figure.cell), *_NOTHING)
        row = [held + chance * (free - held) for free, held in zip((*place, *does), stuck, strict=True)]
        return Move(cell, spent, deed, (*row, 1), attack)

    def _stop(self, cell: int) -> Move:
        self._stops.add(cell)
        figure, spent = self._figure, self._soonest(1 << cell)[0]
        guards = any(offer.guarded and holds(offer.lure.cells, cell) for offer in self._survey.offers)
        if spent < figure.actions and not figure.missile:
            readies = (3 + figure.rank.combat_rating) / 6
            return self._move(cell, spent, do.ReadyWeapon(), Deed(readies=readies, guards=guards))
        return self._move(cell, spent, do.Pass(), Deed(guards=1) if guards else _NOTHING)

    def _errands(self) -> Iterator[Move]:
        figure, turn = self._figure, self._scene.turn
        carried = sum([offer.lure.points for offer in self._survey.offers if offer.lure.kind == "deliver"])
        for lure, _, _, guarded in self._survey.offers:
            if lure.kind in ("hold", "tag") or lure.opens > turn:
                continue
            spent, cells = self._soonest(lure.cells & ~(1 << figure.cell))
            if not cells or (lure.kind == "deliver" and cells & self._exits):
                continue
            cell = closest(self._grid, figure.cell, cells & self._clear or cells)
            size, kept = lure.points / USUAL_POINTS, figure.actions - spent
            self._stops.add(cell)
            if guarded:
                yield self._stop(cell)
            elif lure.kind == "loot":
                yield self._move(cell, spent, None, Deed(picks_up=min(2.0, size), actions_kept=kept))
            elif lure.kind == "deliver":
                yield self._move(cell, spent, None, Deed(delivers=size, actions_kept=kept))
            else:
                does = Deed(escapes=size, delivers=carried / USUAL_POINTS, departs=1)
                yield self._move(cell, spent, None, does)
        if any(offer.lure.kind == "tag" for offer in self._survey.offers):
            yield from self._tags()

    def _tags(self) -> Iterator[Move]:
        scene, figure = self._scene, self._figure
        for wall in scoring.taggable(scene.contest, figure.seat):
            spent, cells = self._soonest(wall.mask & self._clear)
            if (
                cells
                and (kept := figure.actions - spent - (cost := missions.tag_cost(scene, wall.spot))) >= 0
            ):
                cell = closest(self._grid, figure.cell, cells)
                yield self._move(cell, spent, do.Tag(wall.spot), Deed(tags=cost, actions_kept=kept))

    def _melees(self, threat: Threat) -> Iterator[Move]:
        scene, figure, survey = self._scene, self._figure, self._survey
        spent, cells = self._soonest(threat.contact & ~self._exits)
        if not cells:
            return
        for offer in survey.offers:
            if offer.lure.kind == "hold":
                cells = cells & offer.lure.cells or cells
        others = 0
        for other in survey.threats:
            others |= 0 if other is threat else other.contact
        # A figure between two enemies outnumbers both, and is itself outnumbered.
        if spent and cells & others and (between := facing(cells & others, figure.cell)) not in self._stops:
            yield self._stop(between)
        cells = cells & ~others or cells
        cells = cells & self._grid.within(threat.enemy.cell, DIAGONAL) or cells
        cell = closest(self._grid, figure.cell, cells & survey.commanded or cells)
        if cell not in self._stops:
            yield self._stop(cell)
        spare = figure.actions - spent - 1
        if spare < 0 or combat.has_attacked(scene):
            return
        # Actions are kept back to get away with what the attack wins.
        for extra in (spare, 0) if spare and (threat.bounty or survey.bounty) else (spare,):
            attack = modifiers.melee(scene, replace(figure, cell=cell), threat.enemy, extra)
            does = blow_of(self._survey, threat, attack, spare - extra)
            yield self._move(cell, spent, do.Melee(threat.enemy.id, extra), does, attack)

    def _throws(self) -> Iterator[Move]:
        scene, figure, board = self._scene, self._figure, self._board
        spare = figure.actions - (1 if figure.missile else 2)
        if spare < 0 or "run" in scene.done or combat.has_attacked(scene):
            return
        walk = 0
        if spare and (figure.traits.armed or figure.rank.combat_rating - figure.wounds >= GOOD_ARM):
            floor, solid = self._around.footing(figure.cell)
            walk = spread(self._grid, 1 << figure.cell, movement.MOVE, floor, solid, self._around.contested())
            walk &= self._clear & ~(1 << figure.cell)
        for threat in self._survey.threats:
            enemy, cell = threat.enemy, figure.cell
            in_range = self._grid.within(enemy.cell, combat.MISSILE_RANGE)
            if not (holds(in_range, cell) and board.sees(cell, enemy.cell, scene.opened)):
                if not walk & in_range:
                    continue
                cell = closest(
                    self._grid,
                    cell,
                    walk & self._grid.within(enemy.cell, combat.MISSILE_RANGE - 1) or walk & in_range,
                )
                if not board.sees(cell, enemy.cell, scene.opened):
                    continue
            spent = 0 if cell == figure.cell else 1
            there = replace(figure, cell=cell)
            attack = modifiers.missile(scene, there, enemy, spare - spent, scene.moved or bool(spent))
            yield self._move(
                cell,
                spent,
                do.Missile(enemy.id, spare - spent),
                blow_of(self._survey, threat, attack),
                attack,
            )

    def _openings(self) -> Iterator[Move]:
        """No route leads through a door or window with an enemy behind it."""
        cell = self._figure.cell
        for crossing in self._board.crossings.get(cell, ()):
            if holds(self._around.enemies, crossing.end) and movement.is_closed(self._scene, crossing):
                does = Deed(opens=1, actions_kept=self._figure.actions - 1)
                yield self._move(cell, 0, do.Open(crossing.over), does)

    def _words(self) -> Iterator[Move]:
        """Only for those in a melee. An enemy in contact is intimidated and then attacked."""
        scene, figure = self._scene, self._figure
        extra = figure.actions - control.sway_cost(figure) - 1
        fighting = [each for each in self._survey.threats if each.mob or holds(each.contact, figure.cell)]
        for deed in control.sways(scene, figure) if fighting else ():
            other = scene.figures[deed.target]
            for threat in fighting:
                if threat.enemy is other:
                    does = _NOTHING
                    if extra >= 0 and holds(threat.contact, figure.cell) and not combat.has_attacked(scene):
                        cowed = evolve(scene, ev.Intimidated(figure.id, other.id))
                        does = blow_of(
                            self._survey,
                            threat,
                            modifiers.melee(cowed, figure, cowed.figures[other.id], extra),
                        )
                    does = does._replace(intimidates=(1 + threat.mob) / 2, cows=self._survey.set_up(threat))
                    yield self._move(figure.cell, 0, deed, does)
                elif other.seat == figure.seat and holds(threat.contact, other.cell):
                    does = Deed(inspires=stakes_of(scene, other).tripled / 10)
                    yield self._move(figure.cell, 0, deed, does)
                    break
