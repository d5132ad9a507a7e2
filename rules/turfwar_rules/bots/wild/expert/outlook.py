"""What each cell is worth to one figure as the place to end its activation, and what each enemy is worth."""

from functools import lru_cache, partial
from math import exp, sqrt, tanh

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.agenda import Agenda, Goal
from turfwar_rules.bots.wild.expert.fields import FULL, Field, Layer, flat, spread_out
from turfwar_rules.bots.wild.expert.profiles import CHANCE, USUAL_DODGE, USUAL_SKILL, Profile, Profiles
from turfwar_rules.bots.wild.expert.ways import MOST_RUNS, approach, rings, shadow, within
from turfwar_rules.bots.wild.expert.weights import Weights
from turfwar_rules.street.grid import INCH, cells_of
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.state import Figure, Scene

CLEAR_LEAD = 10
"""In points, in the last turn."""

Seen = tuple[Figure, Profile, int, bool]
"""A figure, its profile, the cells that it can attack, and whether it has yet to act this turn."""


class Outlook:
    def __init__(
        self, scene: Scene, figure: Figure, agenda: Agenda, profiles: Profiles, weights: Weights
    ) -> None:
        self.scene, self.figure, self.agenda, self.weights = scene, figure, agenda, weights
        self.board = board = scene.setup.board
        self.profile = profiles.of(figure, scene.came_from(figure))
        self.left = scene.setup.turns - scene.turn
        self.friends: list[Seen] = []
        self.foes: list[Seen] = []
        deck, queue = (scene.deck, scene.queue) if scene.turn else ((), ())
        for other, profile, reach in profiles.in_play(scene.figures):
            if other is not figure:
                seen = other, profile, reach, other.unit in deck or other.id in queue
                (self.friends if other.seat == figure.seat else self.foes).append(seen)
        self.loss = agenda.loss(figure)
        """What a wound would cost the figure."""
        self.fears: dict[int, float] = {}
        """By enemy, the cost of ending within its reach."""
        self.walls: list[tuple[float, int]] = []
        """What tagging is worth, and from where."""
        self.deliveries: list[tuple[float, int]] = []
        self.places: list[tuple[float, int]] = []
        """What one more figure is worth on each place that scores this turn."""
        self.shunned = 0
        """The ways out that would end the game as a loss."""
        self._rivals: list[Layer] = []
        self._graded: list[Layer] = []
        self._felt: list[Layer] = []
        self._rides = not scene.is_marked(figure)
        self._fear()
        for goal in agenda.goals(figure):
            self._want(goal)
        if self.left:
            self._close_in()
        self.field = Field(board.grid.stride * board.grid.height, self._rivals, self._graded, self._felt)

    def _fear(self) -> None:
        """An enemy attacks once, so a figure in its reach costs only what makes it the better target."""
        weights, agenda, scores, seat = self.weights, self.agenda, self.scene.scores, self.figure.seat
        lead = scores[seat] - max(scores[:seat] + scores[seat + 1 :])
        wariness = exp(weights.prudence * tanh(lead / CLEAR_LEAD / sqrt(1 + self.left)))
        targets = []
        for friend, profile, _, _ in self.friends:
            if friend.where == "street":
                loss = agenda.loss(friend)
                targets.append(
                    (loss * CHANCE[USUAL_SKILL - profile.dodge], 1 << friend.cell, loss, profile.dodge)
                )
        targets.sort(reverse=True)
        stake, dodge, share = agenda.stakes.get(self.figure.id), self.profile.dodge, weights.crowding
        later, area = weights.threat_next if self.left else 0.0, -1
        if self.scene.turn:
            area = self.profile.reach(self.figure)
        else:
            later *= weights.opening_fear
        for foe, profile, reach, to_act in self.foes:
            if not (urgency := weights.threat_now if to_act else later):
                continue
            chance = CHANCE[profile.skill - dodge]
            if stake and self.left and foe.where != "riding":
                near = shadow(self.board, foe.cell, profile.move)
                self._graded.append((-weights.flight * stake * chance * (2 if to_act else 1), near))
            if not reach & area:
                continue
            harm = excess = chance * self.loss
            for _, there, loss, other_dodge in targets:
                if reach & there:
                    excess = max(0.0, harm - loss * CHANCE[profile.skill - other_dodge])
                    break
            self.fears[foe.id] = fear = wariness * urgency * (excess + share * harm)
            self._felt.append((-fear, flat(reach)))

    def _close_in(self) -> None:
        """On the enemy, on the rest of the gang, and on whoever the mission has staked something on."""
        board, figure, weights, stakes = self.board, self.figure, self.weights, self.agenda.stakes
        move, last, distance = figure.card.move, min(self.left, MOST_RUNS), board.grid.distance
        friends = [friend for friend, _, _, _ in self.friends if friend.where == "street"]
        foes = [foe for foe, _, _, _ in self.foes if foe.where != "riding"]
        here = figure.cell if figure.cell >= 0 else friends[0].cell if friends else _middle(self.scene)
        if friends:
            heart = _heart(board, sum([1 << friend.cell for friend in friends]))
            company = weights.company * (1 if self.scene.turn else weights.opening_company)
            self._graded.append((company, approach(board, 1 << heart, 2, False, 1, MOST_RUNS)))
        if foes:
            nearest = min([(distance(here, foe.cell), foe.cell) for foe in foes])[1]
            self._graded.append((weights.advance, approach(board, 1 << nearest, move, False, 1, MOST_RUNS)))
            poised = _poised(board, sum([1 << foe.cell for foe in foes]), move)
            self._graded.append((weights.poise * 2 * CHANCE[self.profile.skill - USUAL_DODGE], poised))
        elif not friends and not self.scene.setup.has_objectives:
            self._graded.append((weights.advance, approach(board, 1 << here, move, False, 1, MOST_RUNS)))
        for who, stake in stakes.items():
            other = self.scene.figures[who]
            if other.cell < 0 or who == figure.id:
                continue
            there = 1 << other.cell if other.where == "street" else ground.whereabouts(self.scene, other)
            if other.seat == figure.seat:
                self._rivals.append((weights.escort * stake, approach(board, there, 2, False, 1, MOST_RUNS)))
            else:
                self._rivals.append(
                    (weights.hunt * stake, approach(board, there, move, self._rides, 1, last))
                )

    def _want(self, goal: Goal) -> None:
        kind, cells, points, first, last, wait = goal
        weights, figure, scores = self.weights, self.figure, self.scene.scores
        now, later, rides = weights.arrive * points, weights.head_for * points, self._rides
        if kind == "hold":
            now = 0.0 if first else 2 * now * self._swing(cells)
            self.places.append((now, cells))
        elif kind in ("deliver", "escape"):
            now, later = weights.cash_in * points, weights.homeward * points
            if kind == "escape" and not first and scores[figure.seat] + points < max(scores):
                self.shunned, now = self.shunned | cells, 0.0
        elif kind == "guard":
            now = later = weights.guard * points
        else:
            if kind == "tag":
                now /= 1 + weights.contested * min(2, self._able(self.foes, cells))
            else:
                now *= weights.too_soon**wait / (1 + weights.robbery * self._able(self.foes, cells))
                now *= (figure.wounds / 2 / CHANCE[USUAL_SKILL - self.profile.dodge]) ** (
                    weights.toughness / 2
                )
        if last:
            shape = approach(self.board, cells, figure.card.move, rides, max(1, first), min(last, MOST_RUNS))
            if kind == "hold":
                self._graded.append((later, shape))
            elif kind in ("deliver", "escape"):
                self._rivals.append((later, shape))
            else:
                self._rivals.append((later / (1 + weights.rivalry * self._nearer(cells)), shape))
        if first or not now:
            return
        if kind == "tag":
            self.walls.append((now, cells))
        elif kind in ("deliver", "escape") and rides and cells & self.board.stops:
            self.deliveries.append((now, cells))
        else:
            self._felt.append((now, flat(cells)))

    def _able(self, gang: list[Seen], cells: int) -> int:
        """How many have yet to act, and are about a run from some cells."""
        return len([1 for _, _, reach, to_act in gang if to_act and reach & cells])

    def _swing(self, place: int) -> float:
        """About how much one more figure on a place adds to the chance of holding it."""
        lead, unsure, weights = 0.5, 0, self.weights
        for sign, gang in ((1, self.friends), (-1, self.foes)):
            for other, _, reach, to_act in gang:
                if other.where == "street" and place >> other.cell & 1:
                    lead += sign
                elif to_act and reach & place:
                    lead += sign * weights.latecomers
                else:
                    continue
                unsure += to_act
        width = weights.doubt * (0.6 + 0.15 * unsure)
        return 0.6 / (1 + (lead / width) ** 2) / (0.5 + 0.5 * width)

    def _nearer(self, cells: int) -> int:
        """How many friends with free hands are nearer to some cells, or within a run of them."""
        figure, carriers = self.figure, self.agenda.carriers
        near, run = rings(self.board, cells), 2 * INCH * figure.card.move
        radius = run
        if figure.cell >= 0:
            while radius < len(near) and not near[radius] >> figure.cell & 1:
                radius += run // 2
        zone = within(self.board, cells, max(run, radius - run // 2))
        return len([1 for each, _, _, _ in self.friends if zone >> each.cell & 1 and each.id not in carriers])


@lru_cache(maxsize=1024)
def _heart(board: Board, cells: int) -> int:
    """The one of some cells that is nearest to their middle."""
    grid, members = board.grid, list(cells_of(cells))
    x = sum([cell % grid.stride for cell in members]) // len(members)
    y = sum([cell // grid.stride for cell in members]) // len(members)
    return min(members, key=partial(grid.distance, grid.cell(x, y)))


@lru_cache(maxsize=1024)
def _poised(board: Board, foes: int, move: int) -> int:
    """A graded shape: the cells from which some enemy can be charged."""
    cells = 0
    for cell in cells_of(foes):
        cells |= ground.strides_of(board, cell, move, board.floor)[2]
    return FULL * spread_out(cells)


def _middle(scene: Scene) -> int:
    board = scene.setup.board
    grid = board.grid
    return ground.first(grid.nearest(grid.cell(grid.width // 2, grid.height // 2), board.floor))
