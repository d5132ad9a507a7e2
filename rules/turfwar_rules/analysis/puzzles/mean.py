"""A turn of Mean Streets: the rest of a gang's Action Phase."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from itertools import product

from msgspec.structs import replace

from turfwar_rules.analysis.puzzles import skirmish
from turfwar_rules.analysis.puzzles.goals import Score, Seize, Tally, is_about_blows, quarry_of
from turfwar_rules.analysis.puzzles.turn import Fall, Turn
from turfwar_rules.bots.mean.policy import precedence
from turfwar_rules.core.game import Decision
from turfwar_rules.mean import approaches, combat, control, missions, modifiers, traits
from turfwar_rules.mean import commands as do
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.odds import FACES, SIDES, chance_to_match
from turfwar_rules.mean.routes import Planner
from turfwar_rules.mean.state import Attack, Figure, Modifier, Roll, Scene
from turfwar_rules.street.grid import INCH, cells_of, holds

Plan = Sequence[do.Command]
_LONG_SHOT = 1 / 3
_EARSHOT = 3 * INCH
"""A figure that has acted, and is further than this from every enemy, has no more part in the turn."""


class MeanTurn(Turn[Scene, do.Command, ev.Event]):
    def tally(self, state: Scene) -> Tally:
        return skirmish.tally(state.contest, self.seat, [figure.wounds for figure in state.figures])

    def key(self, state: Scene) -> Hashable:
        near = 0
        for enemy in state.enemies(self.seat):
            near |= state.setup.board.grid.within(enemy.cell, _EARSHOT)
        figures = [
            (
                one.id,
                one.cell,
                one.wounds,
                one.prone,
                one.inspired,
                one.intimidated_by,
                one.actions,
                one.missile,
            )
            for one in state.on_street()
            if one.actions or holds(near, one.cell)
        ]
        acting = state.activated, combat.has_attacked(state), "run" in state.done, state.moved, state.perks
        return *figures, acting, state.opened, state.scores, state.progress

    def is_past(self, state: Scene, command: do.Command, event: ev.Event) -> bool:
        return isinstance(event, ev.PhaseStarted | ev.Ended)

    def falls(self, state: Scene, events: Sequence[ev.Event]) -> Sequence[Fall]:
        for event in events:
            if isinstance(event, ev.AttackRolled):
                attack = event.attack
                return _falls(attack.attack.bonus, attack.defence.bonus, attack.risky)
            if isinstance(event, ev.LeaveRolled):
                chance = chance_to_match(event.roll.bonus - event.against.bonus)
                falls = Fall(chance, (SIDES, 1), success=True), Fall(1 - chance, (1, SIDES))
                return [fall for fall in falls if fall.chance]
        return ()

    def actors(self) -> Sequence[int]:
        return [figure.id for figure in self.start.yet_to_act()]

    def bounties(self) -> Sequence[tuple[int, int]]:
        scene = self.start
        enemies = skirmish.nearest_enemies(scene.setup.board.grid, scene.contest, self.actors())
        return [(one, missions.victory_points(scene, scene.figures[one])) for one in enemies]

    def assets(self) -> Sequence[tuple[str, str]]:
        found = []
        for figure in self.start.yet_to_act():
            things = [card.name for card in figure.traits.cards if any(map(_opens_a_play, card.parts))]
            if things := [*(["a missile ready"] if figure.missile else []), *things]:
                found.append((f"{figure.name} has", f"{', '.join(things)}."))
        return found

    def has_reserves(self, state: Scene) -> bool:
        return bool(state.yet_to_act())

    def plans(self, state: Scene) -> Iterator[Plan]:
        assert isinstance(state.pending, Decision)
        if state.pending.question != "actions":
            yield from ((command,) for command in self.legal(state) if command != do.EndPhase())
            return
        if state.active.prone:
            yield from ((do.StandUp(),), (do.Pass(),))
            return
        yield (do.Pass(),)
        planner, foes = Planner(state), self._foes(state)
        if planner.around.foes:
            yield from self._in_melee(planner)
        else:
            yield from self._errands(planner)
            yield from self._charges(planner, foes)
            yield from (plan for _, plan in _throws(planner, foes))
        helped = {figure.id for figure in (*foes, *state.yet_to_act())}
        yield from ((sway,) for sway in control.sways(state, state.active) if sway.target in helped)

    def obvious_plans(self, state: Scene) -> Iterable[Plan]:
        """In the cursor's order, each figure puts all it has into its best attack, and takes what it wins."""
        assert isinstance(state.pending, Decision)
        if state.pending.question == "activating":
            return [(do.Activate(min(state.yet_to_act(), key=partial(precedence, state)).id),)]
        if state.pending.question != "actions":
            aimed = do.UseWeapon(quarry_of(self.goal) or 0)
            return [(aimed if aimed in self.legal(state) else self.legal(state)[0],)]
        if state.active.prone:
            return [(do.StandUp(),)]
        planner, quarry = Planner(state), quarry_of(self.goal)
        foes = [foe for foe in state.enemies(self.seat) if quarry in (None, foe.id)]
        blows: list[tuple[Attack, Plan]] = [
            (strike.attack, (*strike.route.commands, strike.command))
            for foe, ways in approaches.melees(planner).items()
            if quarry in (None, foe) or planner.around.foes
            for strike in [approaches.strike(planner, approaches.best_cell(planner, ways), foe)]
        ]
        if not planner.around.foes:
            if errand := next(self._errands(planner), None):
                return [errand]
            if not isinstance(self.goal, Seize):
                blows += [throw for throw in _throws(planner, foes) if _promise(throw[0]) >= _LONG_SHOT]
        if blows:
            return [max(blows, key=lambda blow: (blow[0].defender == quarry, _promise(blow[0])))[1]]
        return [(do.Pass(),) if planner.around.foes else next(self._charges(planner, foes), (do.Pass(),))]

    def _foes(self, scene: Scene) -> list[Figure]:
        """Every enemy, unless there is a quarry. Then only its bodyguards count with it."""
        quarry = quarry_of(self.goal)
        if quarry is None:
            return scene.enemies(self.seat)
        if (cell := scene.figures[quarry].cell) < 0:
            return []
        beside = scene.on_street(scene.setup.board.contact(cell, scene.opened) if scene.yet_to_act() else 0)
        return [scene.figures[quarry], *(one for one in beside if one.seat != self.seat and one.traits.guard)]

    def _in_melee(self, planner: Planner) -> Iterator[Plan]:
        scene, around, quarry = planner.scene, planner.around, quarry_of(self.goal)
        spare = scene.active.actions - 1
        for foe in combat.targets(scene, around):
            # Actions are worth keeping only by a figure that has somewhere to go if it wins.
            moves_on = isinstance(self.goal, Score) or (scene.yet_to_act() and quarry not in (None, foe.id))
            if not (scene.yet_to_act() or quarry in (None, foe.id) or scene.active.weapon == "Chain"):
                continue
            yield from (
                (do.Melee(foe.id, extra),) for extra in range(spare, -1 if moves_on else spare - 1, -1)
            )
        if spare and all(foe.id != quarry for foe in around.foes):
            aim = around.figure.cell if quarry is None else scene.figures[quarry].cell
            exits = around.exits()
            if aim >= 0 and exits:
                yield (do.LeaveMelee(next(cells_of(around.board.grid.nearest(aim, exits)))),)

    def _charges(self, planner: Planner, foes: Sequence[Figure]) -> Iterator[Plan]:
        """Into contact: of cells that cost and offer the same, the nearest."""
        scene, figure, board = planner.scene, planner.scene.active, planner.around.board
        helping = bool(scene.yet_to_act())
        if not helping and combat.has_attacked(scene):
            return
        found: dict[Hashable, int] = {}
        for foe in foes:
            cells = cells_of(approaches.contact_cells(planner, foe, figure.actions - (0 if helping else 1)))
            for cell in sorted(cells, key=lambda cell: board.grid.distance(figure.cell, cell)):
                attack = modifiers.melee(scene, replace(figure, cell=cell), foe)
                touched = board.contact(cell, planner.around.gaps) & planner.around.enemies
                found.setdefault(
                    (planner.cost(cell), attack.attack.bonus, attack.defence.bonus, touched), cell
                )
        yield from (planner.commands(cell) for cell in dict.fromkeys(found.values()))

    def _errands(self, planner: Planner) -> Iterator[Plan]:
        """To pick up loot, paint a wall or leave the map."""
        scene, figure = planner.scene, planner.scene.active
        if is_about_blows(self.goal) or not scene.setup.has_objectives:
            return
        reach = planner.within(figure.actions) & ~(1 << figure.cell)
        if isinstance(self.goal, Seize):
            loose = scene.progress.loot[self.goal.loot].cell
            reach &= 0 if loose is None else 1 << loose
        elif scene.progress.carried_by(figure.id) is None:
            reach &= planner.exits
        found: dict[Hashable, int] = {}
        for cell in sorted(cells_of(reach), key=lambda cell: planner.cost(cell) or 0):
            if errand := missions.on_arrival(scene, figure, cell):
                found.setdefault(tuple(map(type, errand)), cell)
        for spot in (*found.values(), *cells_of(missions.taggable(scene, self.seat))):
            if route := planner.route(spot):
                yield route.commands


def _opens_a_play(part: traits.Part) -> bool:
    leaves = isinstance(part, traits.Edge) and part.roll == "leave"
    return leaves or isinstance(part, traits.Voice | traits.Shove | traits.Pin)


def _promise(attack: Attack) -> float:
    wins = attack.odds.attacker_wins
    return wins.any + wins.doubled + 2 * wins.tripled


def _throws(planner: Planner, foes: Sequence[Figure]) -> Iterator[tuple[Attack, Plan]]:
    """The best throw at each foe."""
    scene, figure, board = planner.scene, planner.scene.active, planner.around.board
    moves = figure.actions - (1 if figure.missile else 2)
    if moves < 0 or combat.has_attacked(scene) or "run" in scene.done:
        return
    for foe in foes:
        best: tuple[Attack, Plan] | None = None
        for spent in range(moves + 1):
            cells = planner.walking.layers[spent] & planner.clear
            # A step nearer can cancel the move's own penalty only from beyond the first band of range.
            reach = modifiers.RANGE_BAND - 1 if best else combat.MISSILE_RANGE
            for cell in _vantages(board.grid.within(foe.cell, reach) & cells, planner, foe):
                there = replace(figure, cell=cell)
                attack = modifiers.missile(scene, there, foe, moves - spent, scene.moved or spent > 0)
                if best is None or attack.attack.bonus > best[0].attack.bonus:
                    ready = [] if figure.missile else [do.ReadyWeapon()]
                    best = (
                        attack,
                        (*planner.walking.commands(cell), *ready, do.Missile(foe.id, moves - spent)),
                    )
        if best:
            yield best


def _vantages(cells: int, planner: Planner, foe: Figure) -> Iterable[int]:
    """Of cells with the foe in sight, the one nearest to it behind each kind of cover."""
    board, found = planner.around.board, dict[int, int]()
    for cell in sorted(cells_of(cells), key=lambda cell: board.grid.distance(cell, foe.cell)):
        if board.sees(cell, foe.cell, planner.scene.opened):
            cover = modifiers.cover(board, cell, foe.cell)[1]
            found.setdefault(cover, cell)
            if not cover:
                break
    return found.values()


@lru_cache(maxsize=1024)
def _falls(attack: int, defence: int, risky: bool) -> list[Fall]:
    """Both dice in all their 36 ways, gathered by the referee's judgement of each."""
    ways: dict[tuple[str, int | None], list[tuple[int, int]]] = {}
    for mine, theirs in product(FACES, FACES):
        rolls = Roll((Modifier("", attack),), mine), Roll((Modifier("", defence),), theirs)
        rolled = combat.judged(Attack("melee", 0, 1, *rolls, risky))
        ways.setdefault((rolled.result, rolled.loser), []).append((mine, theirs))
    return [
        Fall(len(alike) / SIDES**2, alike[len(alike) // 2], loser == 1) for (_, loser), alike in ways.items()
    ]
