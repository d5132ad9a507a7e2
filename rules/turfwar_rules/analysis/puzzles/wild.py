"""A turn of Wild in the Streets: the figures of one card, and an event if one is held."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import partial

from turfwar_rules.analysis.puzzles import skirmish, wild_dice
from turfwar_rules.analysis.puzzles.goals import Score, Seize, Tally, is_about_blows, quarry_of
from turfwar_rules.analysis.puzzles.turn import Fall, Turn
from turfwar_rules.core.game import Decision
from turfwar_rules.street.grid import cells_of, mask_of
from turfwar_rules.street.missions.events import LootTaken
from turfwar_rules.street.missions.scoring import takeout_points
from turfwar_rules.wild import combat, event_cards, missions, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as ev
from turfwar_rules.wild import traits as tr
from turfwar_rules.wild.state import Attack, Figure, Pace, Scene, State

Plan = Sequence[do.Command]
_NEXT_CARD = (ev.CardDrawn, ev.EventDrawn, ev.EventDiscarded, ev.TurnStarted, ev.Ended)
_OPENS_A_PLAY = (tr.FollowUp, tr.PointBlank, tr.Shove, tr.Cross, tr.Transfer)


class WildTurn(Turn[State, do.Command, ev.Event]):
    def tally(self, state: State) -> Tally:
        wounds = [figure.card.wounds - figure.wounds for figure in state.scene.figures]
        return skirmish.tally(state.scene.contest, self.seat, wounds)

    def key(self, state: State) -> Hashable:
        scene = state.scene
        figures = tuple([(each.where, each.cell, each.wounds, each.boosts) for each in scene.figures])
        moment = scene.queue, scene.activation, scene.attack, scene.passed, scene.held[self.seat] is None
        return figures, moment, scene.scores, scene.progress

    def is_past(self, state: State, command: do.Command, event: ev.Event) -> bool:
        if not isinstance(event, _NEXT_CARD):
            return False
        held = state.scene.held[self.seat]
        return not (isinstance(command, do.PlayEvent) and held and isinstance(held.effect, fx.CutIn))

    def falls(self, state: State, events: Sequence[ev.Event]) -> Sequence[Fall]:
        for event in events:
            if isinstance(event, ev.AttackRolled):
                return wild_dice.of_attack(state.scene, event.attack)
            if isinstance(event, ev.Dodged):
                return wild_dice.of_hazard(event.attack.bonus - event.dodge.bonus)
        return ()

    def actors(self) -> Sequence[int]:
        scene = self.start.scene
        return (scene.active.id, *scene.queue) if scene.activation else scene.queue

    def bounties(self) -> Sequence[tuple[int, int]]:
        scene = self.start.scene
        enemies = skirmish.nearest_enemies(scene.setup.board.grid, scene.contest, self.actors())
        return [(one, takeout_points(scene.setup.staged, scene.figures[one].worth)) for one in enemies]

    def assets(self) -> Sequence[tuple[str, str]]:
        scene, held = self.start.scene, self.start.scene.held[self.seat]
        traits = [trait for actor in self.actors() for trait in scene.figures[actor].traits]
        found = {trait.name: trait.text for trait in traits if isinstance(trait.power, _OPENS_A_PLAY)}
        return [*found.items(), *([(f"You hold {held.name}", held.effect.describe())] if held else [])]

    def has_reserves(self, state: State) -> bool:
        scene, held = state.scene, state.scene.held[self.seat]
        return bool(
            scene.queue or (scene.activation and held and isinstance(held.effect, fx.Hazard | fx.Spur))
        )

    def plans(self, state: State) -> Iterable[Plan]:
        scene = state.scene
        assert isinstance(scene.pending, Decision)
        if scene.pending.question == "moving":
            return [(_move(scene, cell),) for cell in self._places(state, thoughtful=True)]
        if scene.pending.question == "attacking":
            foes = {foe.id for foe in self._foes(scene)}
            attacks = [attack for attack in combat.open_attacks(scene) if attack.defender in foes]
            return [*((_strike(attack),) for attack in attacks), (do.Pass(),)]
        return [(command,) for command in self.legal(state)]

    def obvious_plans(self, state: State) -> Iterable[Plan]:
        """Each figure makes its likeliest attack, those in contact last. An event is played at once."""
        scene = state.scene
        assert isinstance(scene.pending, Decision)
        match scene.pending.question:
            case "activating":
                mates = [scene.figures[mate] for mate in scene.queue]
                first = min(mates, key=lambda one: one.where != "street" or movement.in_contact(scene, one))
                return [(do.Activate(first.id),)]
            case "moving":
                routes = movement.Routes(scene, scene.active)
                cell = max(
                    self._places(state, thoughtful=False),
                    key=lambda cell: self._lure(scene, cell, routes.to(cell)[0]),
                )
                return [(_move(scene, cell),)]
            case "attacking":
                attacks = self._aimed(combat.open_attacks(scene))
                tagging = not is_about_blows(self.goal) and missions.walls_to_tag(
                    scene, scene.active, scene.active.cell
                )
                return [
                    (
                        _strike(max(attacks, key=partial(self._promise, scene)))
                        if attacks and not tagging
                        else do.Pass(),
                    )
                ]
            case "windows" | "immediate":
                return self._obvious_event(state)
            case "transit":
                stops = cells_of(movement.exits(scene, scene.active))
                return [(do.Emerge(min(stops, key=partial(self._way_left, scene))),)]
        return self.plans(state)

    def _obvious_event(self, state: State) -> list[Plan]:
        scene, held, quarry = state.scene, state.scene.held[self.seat], quarry_of(self.goal)
        assert held
        if do.PlayEvent(quarry) in self.legal(state):
            return [(do.PlayEvent(quarry),)]
        targets = event_cards.targets(scene, self.seat, held)
        if quarry is not None and isinstance(held.effect, fx.Spur):
            targets = [
                min(targets, key=lambda target: self._way_left(scene, scene.figures[target or 0].cell))
            ]
        return [(do.PlayEvent(target),) for target in targets]

    def _way_left(self, scene: Scene, cell: int) -> int:
        quarry, distance = quarry_of(self.goal), scene.setup.board.grid.distance
        foes = self._foes(scene) if quarry is None else [scene.figures[quarry]]
        return min((distance(cell, foe.cell) for foe in foes if foe.cell >= 0), default=0)

    def _aimed(self, attacks: Iterable[Attack]) -> list[Attack]:
        """Those that would bring the goal nearer by themselves."""
        return [
            attack
            for attack in attacks
            if quarry_of(self.goal) in (None, attack.defender)
            and (attack.kind == "fight" or not isinstance(self.goal, Seize))
        ]

    def _lure(self, scene: Scene, cell: int, pace: Pace) -> tuple[bool, float, int]:
        attacks = self._aimed(combat.attacks_from(scene, scene.active, cell, pace))
        return (
            self._is_errand(scene, cell),
            max(map(partial(self._promise, scene), attacks), default=0.0),
            len(attacks),
        )

    def _promise(self, scene: Scene, attack: Attack) -> float:
        foe = scene.figures[attack.defender]
        return combat.chance(attack) * (foe.worth if isinstance(self.goal, Score) else 1) / foe.wounds**2

    def _is_errand(self, scene: Scene, cell: int) -> bool:
        if isinstance(self.goal, Seize):
            return scene.progress.loot[self.goal.loot].cell == cell
        if is_about_blows(self.goal):
            return False
        scoring = [event for event in missions.arrival(scene, cell) if not isinstance(event, LootTaken)]
        return bool(scoring or missions.walls_to_tag(scene, scene.active, cell))

    def _foes(self, scene: Scene) -> list[Figure]:
        """Every enemy, unless there is a quarry. Then those beside it count, if hitting them might help."""
        enemy, quarry = scene.sides(self.seat)[1], quarry_of(self.goal)
        if quarry is None:
            return scene.on_street(enemy)
        if (figure := scene.figures[quarry]).where != "street":
            return []
        indirect = scene.activation and (scene.active.power(tr.FollowUp) or scene.active.power(tr.Scatter))
        around = scene.setup.board.around(figure.cell)
        crowded = scene.queue and (around & movement.free_cells(scene)).bit_count() <= len(scene.queue)
        beside = scene.on_street(enemy & around)
        return [
            figure,
            *(one for one in beside if indirect or crowded or (scene.queue and one.power(tr.Guard))),
        ]

    def _places(self, state: State, *, thoughtful: bool) -> list[int]:
        """Where the active figure might end its move.

        Of cells that offer the same it takes the nearest or, if `thoughtful`, the least in its friends' way.
        """
        scene, figure, board = state.scene, state.scene.active, state.scene.setup.board
        routes, foes, distance = movement.Routes(scene, figure), self._foes(scene), board.grid.distance
        mates = [scene.figures[mate].cell for mate in scene.queue] if thoughtful else []
        wanted, touchable = {foe.id for foe in foes}, mask_of(foe.cell for foe in foes) if mates else 0
        cells = self._errand_cells(scene, routes.cells)
        for foe in foes:
            cells |= board.around(foe.cell) & routes.cells | _throwing_spot(scene, routes, foe)
        if mates and foes and _minds_company(scene):
            cells |= 1 << max(cells_of(routes.cells), key=lambda cell: distance(cell, foes[0].cell))

        def inconvenience(cell: int) -> tuple[int, int]:
            return -sum(distance(cell, mate) for mate in mates), distance(figure.cell, cell)

        found: dict[Hashable, int] = {}
        for cell in (figure.cell, *sorted(cells_of(cells), key=inconvenience)):
            if movement.boards_at(scene, cell) and not self._is_errand(scene, cell):
                continue
            attacks = combat.attacks_from(scene, figure, cell, routes.to(cell)[0])
            offers = [(one.kind, one.defender, one.attack.bonus) for one in attacks if one.defender in wanted]
            itself = cell if self._is_errand(scene, cell) or not offers else None
            found.setdefault((*offers, board.around(cell) & touchable, itself), cell)
        return list(found.values())

    def _errand_cells(self, scene: Scene, reach: int) -> int:
        """One for each thing that the mission lets the active figure do."""
        if isinstance(self.goal, Seize):
            loose = scene.progress.loot[self.goal.loot].cell
            return 0 if loose is None else reach & 1 << loose
        if is_about_blows(self.goal) or not scene.setup.has_objectives:
            return 0
        found = {
            (*missions.arrival(scene, cell), *missions.walls_to_tag(scene, scene.active, cell)): cell
            for cell in cells_of(reach)
        }
        return sum(1 << cell for errand, cell in found.items() if errand)


def _move(scene: Scene, cell: int) -> do.Command:
    return do.Stay() if cell == scene.active.cell else do.Move(cell)


def _strike(attack: Attack) -> do.Command:
    return (do.Fight if attack.kind == "fight" else do.Throw)(attack.defender)


def _minds_company(scene: Scene) -> bool:
    """Whether the active figure's attacks depend on where its friends are, wherever it stands."""
    figure = scene.active
    loner = any(isinstance(trait.power, tr.Knack) and trait.power.when == "alone" for trait in figure.traits)
    return loner or any(leader.seat == figure.seat for leader, _, _ in scene.having(tr.Rally))


def _throwing_spot(scene: Scene, routes: movement.Routes, foe: Figure) -> int:
    """As a set: the nearest of the cells that a walk reaches with the best throw at a foe, if any has one."""
    figure, grid = scene.active, scene.setup.board.grid
    cells = routes.walk & grid.within(foe.cell, combat.throw_range(figure, foe))

    def throws() -> Iterator[tuple[int, int]]:
        for cell in sorted(cells_of(cells), key=lambda cell: grid.distance(figure.cell, cell)):
            for attack in combat.attacks_from(scene, figure, cell, "walk"):
                if (attack.kind, attack.defender) == ("throw", foe.id) and not movement.boards_at(
                    scene, cell
                ):
                    yield attack.attack.bonus, 1 << cell

    if _minds_company(scene):
        return max(throws(), key=lambda throw: throw[0], default=(0, 0))[1]
    return next(throws(), (0, 0))[1]
