"""How everyone plays in `expert`'s futures: whatever is worth most at a glance."""

from collections.abc import Hashable, Sequence

from turfwar_rules.bots.wild import ground, timing
from turfwar_rules.bots.wild.expert.agenda import Agenda
from turfwar_rules.bots.wild.expert.choices import act_for, choices, rides
from turfwar_rules.bots.wild.expert.footing import Footing, listed
from turfwar_rules.bots.wild.expert.outlook import Outlook
from turfwar_rules.bots.wild.expert.profiles import Profiles
from turfwar_rules.bots.wild.expert.weights import Weights, fitted, part_of
from turfwar_rules.bots.wild.futures import Act
from turfwar_rules.street.grid import cells_of
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import movement
from turfwar_rules.wild.state import AttackKind, Figure, Scene


class Instinct:
    """It remembers what it works out, so one serves all the futures of a decision."""

    def __init__(
        self, scene: Scene, weights: Sequence[Weights] = (), profiles: Profiles | None = None
    ) -> None:
        """`weights` are by seat, and the fitted ones unless given."""
        self._weights = weights or [fitted()[part_of(scene.setup.staged, seat)] for seat in scene.seats]
        self.profiles = profiles or Profiles(scene.setup.board)
        self._agendas: dict[Hashable, list[Agenda]] = {}
        self._acts: dict[Hashable, Act] = {}
        self._latest = scene, [Agenda(scene, each) for each in self._weights]

    def agenda(self, scene: Scene, seat: int) -> Agenda:
        last, agendas = self._latest
        if not (scene.progress is last.progress and scene.turn == last.turn and scene.scores is last.scores):
            scores = scene.scores
            key = scene.turn, scene.progress, scores.index(max(scores)), max(scores) == min(scores)
            agendas = self._agendas.get(key) or [Agenda(scene, each) for each in self._weights]
            self._agendas[key], self._latest = agendas, (scene, agendas)
        return agendas[seat]

    def outlook(self, scene: Scene, figure: Figure) -> Outlook:
        return Outlook(scene, figure, self.agenda(scene, figure.seat), self.profiles)

    def footing(self, scene: Scene) -> Footing:
        return Footing(self.outlook(scene, scene.active))

    def event_to_add(self, scene: Scene, seat: int) -> do.AddEvent | do.Pass:
        return timing.event_to_add(scene, seat)

    def prize(self, scene: Scene, figure: Figure, kind: AttackKind) -> float:
        return self.agenda(scene, figure.seat).prize(figure, kind)

    def act(self, scene: Scene) -> Act:
        """Futures often pass through the same position, early on above all."""
        figures = [(each.cell, each.wounds, each.where, each.boosts) for each in scene.figures]
        held = scene.held[scene.active.seat]
        cards = scene.activation, scene.queue, scene.deck, held and held.name
        key = scene.turn, scene.scores, scene.progress, *cards, *figures
        return self._acts.get(key) or self._acts.setdefault(key, self._act(scene))

    def _act(self, scene: Scene) -> Act:
        footing = self.footing(scene)
        return act_for(footing, max([*choices(footing, footing.cells), *rides(footing)]))

    def places_to_start(self, scene: Scene) -> list[int]:
        """The best cells for the figure that is to be set up."""
        figure = scene.figures[scene.queue[0]]
        legal, lanes = movement.setup_cells(scene, figure), self.outlook(scene, figure).field.lanes
        cells = listed(legal & ~scene.setup.board.stops or legal)
        best = max(map(lanes.__getitem__, cells))
        return [cell for cell in cells if lanes[cell] == best]

    def way_in(self, scene: Scene) -> int:
        if not scene.activation:
            return self.places_to_start(scene)[0]
        figure = scene.active
        exits, goals, wanted = movement.exits(scene, figure), self.agenda(scene, figure.seat).goals(figure), 0
        soonest = min([goal.first for goal in goals], default=0)
        for goal in goals:
            if goal.first == soonest:
                wanted |= goal.cells
        rings = ground.spread(scene.setup.board, wanted or scene.sides(figure.seat)[1])
        return next(cells_of(next((exits & ring for ring in rings if exits & ring), exits)))
