"""What a mission's goals make each cell worth to one figure."""

from collections.abc import Sequence

from turfwar_rules.bots.wild.expert.agenda import Agenda, Goal
from turfwar_rules.bots.wild.expert.fields import Layers, flat
from turfwar_rules.bots.wild.expert.profiles import CHANCE, USUAL_SKILL, Seen
from turfwar_rules.bots.wild.expert.ways import MOST_RUNS, approach, rings, within
from turfwar_rules.street.grid import INCH, holds
from turfwar_rules.wild.state import Scene


class Wants:
    """It adds to `layers` what counts wherever the figure ends, and keeps what needs a deed as well."""

    def __init__(
        self,
        scene: Scene,
        own: Seen,
        friends: Sequence[Seen],
        foes: Sequence[Seen],
        agenda: Agenda,
        layers: Layers,
    ) -> None:
        self._scene, self._board, self._friends, self._foes = scene, scene.setup.board, friends, foes
        self._figure, self._profile, _, _ = own
        self._agenda, self._weights, self._layers = agenda, agenda.weights, layers
        self.walls: list[tuple[float, int]] = []
        """What tagging is worth, and from where."""
        self.deliveries: list[tuple[float, int]] = []
        """The same for boarding."""
        self.places: list[tuple[float, int]] = []
        """What one more figure is worth on each place that scores this turn."""
        self.shunned = 0
        """The ways out that would end the game as a loss."""
        for goal in agenda.goals(self._figure):
            if goal.last:
                self._head_for(goal)
            if not goal.first:
                self._arrive(goal)

    def _head_for(self, goal: Goal) -> None:
        figure, weights = self._figure, self._weights
        rides, turns = not self._scene.is_marked(figure), (max(1, goal.first), min(goal.last, MOST_RUNS))
        shape = approach(self._board, goal.cells, figure.card.move, rides, *turns)
        if goal.kind == "hold":
            self._layers.hopes.append((weights.head_for * goal.points, shape))
        elif goal.kind in ("deliver", "escape"):
            self._layers.errands.append((weights.homeward * goal.points, shape))
        else:
            points = (weights.guard if goal.kind == "guard" else weights.head_for) * goal.points
            self._layers.errands.append((points / (1 + weights.rivalry * self._nearer(goal.cells)), shape))

    def _arrive(self, goal: Goal) -> None:
        figure, weights, scores, cells = self._figure, self._weights, self._scene.scores, goal.cells
        points = weights.arrive * goal.points
        match goal.kind:
            case "hold":
                # What one gang wins there, another would have.
                points = 2 * points * self._swing(cells)
                self.places.append((points, cells))
            case "tag":
                self.walls.append((points / (1 + weights.contested * min(2, self._rivals_for(cells))), cells))
                return
            case "escape" if scores[figure.seat] + goal.points < max(scores):
                self.shunned |= cells
                return
            case "deliver" | "escape":
                points = weights.cash_in * goal.points
                if cells & self._board.stops and not self._scene.is_marked(figure):
                    self.deliveries.append((points, cells))
                    return
            case "guard":
                points = weights.guard * goal.points
            case _:
                stamina = figure.wounds / 2 / CHANCE[USUAL_SKILL - self._profile.dodge]
                points *= weights.too_soon**goal.wait / (1 + weights.robbery * self._rivals_for(cells))
                points *= stamina ** (weights.toughness / 2)
        self._layers.felt.append((points, flat(cells)))

    def _rivals_for(self, cells: int) -> int:
        """How many enemies have yet to act, and are about a run from some cells."""
        return len([1 for _, _, reach, to_act in self._foes if to_act and reach & cells])

    def _swing(self, place: int) -> float:
        """About how much one more figure on a place adds to the chance of holding it.

        It is a bell round an even count, which is wider and lower the more figures can still come or go.
        """
        lead, unsure, weights = 0.5, 0, self._weights
        for sign, gang in ((1, self._friends), (-1, self._foes)):
            for other, _, reach, to_act in gang:
                if other.where == "street" and holds(place, other.cell):
                    lead += sign
                elif to_act and reach & place:
                    lead += sign * weights.latecomers
                else:
                    continue
                unsure += to_act
        width = weights.doubt * (0.6 + 0.15 * unsure)
        return 1.2 / (1 + (lead / width) ** 2) / (1 + width)

    def _nearer(self, cells: int) -> int:
        """How many friends with free hands are nearer to some cells, or within a run of them."""
        figure, carriers = self._figure, self._agenda.carriers
        near, run = rings(self._board, cells), 2 * INCH * figure.card.move
        radius = run
        while figure.cell >= 0 and radius < len(near) and not holds(near[radius], figure.cell):
            radius += run // 2
        zone = within(self._board, cells, max(run, radius - run // 2))
        return len(
            [1 for each, _, _, _ in self._friends if zone >> each.cell & 1 and each.id not in carriers]
        )
