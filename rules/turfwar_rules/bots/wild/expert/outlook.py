"""What each cell is worth to one figure as the place to end its activation, and what each enemy is worth."""

from functools import lru_cache, partial
from math import exp, sqrt, tanh

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.expert.agenda import Agenda
from turfwar_rules.bots.wild.expert.fields import FULL, Field, Layers, flat, spread_out
from turfwar_rules.bots.wild.expert.profiles import CHANCE, USUAL_DODGE, USUAL_SKILL, Profiles, Seen
from turfwar_rules.bots.wild.expert.wants import Wants
from turfwar_rules.bots.wild.expert.ways import MOST_RUNS, approach, one_run_nearer, shadow
from turfwar_rules.street.grid import cells_of
from turfwar_rules.wild.board import Board
from turfwar_rules.wild.state import Figure, Scene

CLEAR_LEAD = 10
"""In points, in the last turn."""
CLOSE = 2
"""Friends are together within the run of a figure with this Move."""


class Outlook:
    def __init__(self, scene: Scene, figure: Figure, agenda: Agenda, profiles: Profiles) -> None:
        self.scene, self.figure, self.agenda, self.weights = scene, figure, agenda, agenda.weights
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
        self._layers = layers = Layers([], [], [])
        self._fear()
        self.wants = Wants(scene, (figure, self.profile, 0, True), self.friends, self.foes, agenda, layers)
        if self.left:
            self._close_in()
            self._hunt()
        self.field = Field(board.grid.stride * board.grid.height, layers)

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
                self._layers.hopes.append((-weights.flight * stake * chance * (2 if to_act else 1), near))
            if not reach & area:
                continue
            harm = excess = chance * self.loss
            for _, there, loss, other_dodge in targets:
                if reach & there:
                    excess = max(0.0, harm - loss * CHANCE[profile.skill - other_dodge])
                    break
            self.fears[foe.id] = fear = wariness * urgency * (excess + share * harm)
            self._layers.felt.append((-fear, flat(reach)))

    def _close_in(self) -> None:
        """On the enemy, and on the rest of the gang."""
        board, figure, weights, hopes = self.board, self.figure, self.weights, self._layers.hopes
        move, distance = figure.card.move, board.grid.distance
        friends = [friend for friend, _, _, _ in self.friends if friend.where == "street"]
        foes = [foe for foe, _, _, _ in self.foes if foe.where != "riding"]
        here = figure.cell if figure.cell >= 0 else friends[0].cell if friends else _middle(self.scene)
        if friends:
            heart = _heart(board, sum([1 << friend.cell for friend in friends]))
            company = weights.company * (1 if self.scene.turn else weights.opening_company)
            hopes.append((company, approach(board, 1 << heart, CLOSE, False, 1, MOST_RUNS)))
        if foes:
            nearest = min([(distance(here, foe.cell), foe.cell) for foe in foes])[1]
            hopes.append((weights.advance, approach(board, 1 << nearest, move, False, 1, MOST_RUNS)))
            if nearer := one_run_nearer(board, 1 << nearest, here, move):
                hopes.append((weights.advance, nearer))
            poised = _poised(board, sum([1 << foe.cell for foe in foes]), move)
            hopes.append((weights.poise * 2 * CHANCE[self.profile.skill - USUAL_DODGE], poised))
        elif not friends and not self.scene.setup.has_objectives:
            hopes.append((weights.advance, approach(board, 1 << here, move, False, 1, MOST_RUNS)))

    def _hunt(self) -> None:
        """Nearing whoever the mission has staked something on, to attack it or to guard it."""
        board, figure, weights, errands = self.board, self.figure, self.weights, self._layers.errands
        rides, last = not self.scene.is_marked(figure), min(self.left, MOST_RUNS)
        for who, stake in self.agenda.stakes.items():
            other = self.scene.figures[who]
            if other.cell < 0 or who == figure.id:
                continue
            there = ground.starts(board, other)
            if other.seat == figure.seat:
                errands.append((weights.escort * stake, approach(board, there, CLOSE, False, 1, MOST_RUNS)))
            else:
                errands.append(
                    (weights.hunt * stake, approach(board, there, figure.card.move, rides, 1, last))
                )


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
