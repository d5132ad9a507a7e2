"""What it is worth to a figure to end its activation on a cell, by rule of thumb."""

from turfwar_rules.bots.mean.errands import errand_of
from turfwar_rules.bots.mean.ground import runs_from
from turfwar_rules.bots.mean.worth import exchange, might, stakes_of
from turfwar_rules.mean import control, modifiers
from turfwar_rules.mean.movement import RUN, Surroundings
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import INCH

IN_CONTACT = 0.6
IN_CHARGE_RANGE = 0.15
"""How much of an enemy's attack a figure expects to bear: there are others for it to pick on."""
IN_COMMAND = 0.35
"""Of being in a leader's pool."""


class Outlook:
    def __init__(self, scene: Scene, figure: Figure) -> None:
        self.scene, self.figure, self.board = scene, figure, scene.setup.board
        self.errand = errand_of(scene, figure)
        self._start = self.errand.way.runs(figure.cell)
        self.around = Surroundings(scene, figure)
        self.friends = [friend for friend in scene.gang(figure.seat) if friend.id != figure.id]
        self.enemies = scene.enemies(figure.seat)
        self.contact = {enemy.id: self.board.contact(enemy.cell, self.around.gaps) for enemy in self.enemies}
        self._charges = {
            enemy.id: self.board.grid.touching(runs_from(self.board, scene.opened, enemy.cell)[1], 0)
            for enemy in self.enemies
        }
        self._stakes = stakes_of(scene, figure)
        self._ties = self._command_ties()
        self._tactics: dict[int, float] = {}

    def _command_ties(self) -> list[tuple[int, float]]:
        """Sets of cells that keep a leader and a follower in range, allowing for moves yet to be made."""
        figure, grid = self.figure, self.board.grid
        leader = max(filter(control.leads, (figure, *self.friends)), key=_command, default=None)
        if leader is None or self.scene.setup.mission == "tagging":
            return []
        others = self.friends if leader is figure else [leader]
        share = IN_COMMAND / len(others) ** 0.5 if others else 0
        return [(grid.within(other.cell, _command(leader) + RUN * other.actions), share) for other in others]

    def in_command(self, cells: int) -> int:
        """Those of a set that keep the gang together, as far as any does."""
        for near, _ in self._ties:
            cells = cells & near or cells
        return cells

    def menaced(self, by_any: bool = False) -> int:
        """The cells that a stronger enemy, or any, could charge."""
        cells = 0
        for enemy in self.enemies:
            if by_any or might(enemy) > might(self.figure):
                cells |= self._charges[enemy.id]
        return cells

    def strategy(self, cell: int) -> float:
        """What pays off in later turns: ground gained, and staying in command range."""
        gained = self._start - self.errand.way.runs(cell)
        return self.errand.urge * gained + sum([share for near, share in self._ties if near >> cell & 1])

    def tactics(self, cell: int) -> float:
        """What pays off in this round of blows: ganging up, less the attacks that the cell invites."""
        if cell not in self._tactics:
            foes = [enemy for enemy in self.enemies if self.contact[enemy.id] >> cell & 1]
            defence = might(self.figure) - max(0, len(foes) - 1)
            value = sum([self.weakening(foe) for foe in foes])
            for enemy in self.enemies:
                if enemy in foes:
                    _, ground = modifiers.position(self.board, enemy.cell, cell)
                    value -= IN_CONTACT * self._menace(enemy, defence + ground)
                elif self._charges[enemy.id] >> cell & 1:
                    value -= IN_CHARGE_RANGE * self._menace(enemy, defence)
            self._tactics[cell] = value
        return self._tactics[cell]

    def mob(self, enemy: Figure) -> list[Figure]:
        """The friends in contact with an enemy."""
        return [friend for friend in self.friends if self.contact[enemy.id] >> friend.cell & 1]

    def _menace(self, enemy: Figure, defence: int) -> float:
        attack = might(enemy) + 1 - len(self.mob(enemy))
        return max(0.0, exchange(attack, defence, stakes_of(self.scene, enemy), self._stakes))

    def weakening(self, enemy: Figure) -> float:
        """What a further -1 on an enemy is worth to the friends that fight it, or are about to."""
        mob, distance = self.mob(enemy), self.board.grid.distance
        coming = [
            friend
            for friend in self.friends
            if friend not in mob and distance(friend.cell, enemy.cell) <= RUN * (friend.actions - 1)
        ]
        edges = [self.edge(friend, enemy, len(mob) - 1) for friend in mob]
        return sum(edges) + max([self.edge(friend, enemy, len(mob)) for friend in coming], default=0.0) / 2

    def edge(self, friend: Figure, enemy: Figure, outnumbered: int = 0) -> float:
        """What one more point of advantage is worth in a fight between two figures."""
        stakes = stakes_of(self.scene, friend), stakes_of(self.scene, enemy)
        attack, defence = might(friend), might(enemy) - outnumbered
        edge = exchange(attack, defence - 1, *stakes) - exchange(attack, defence, *stakes)
        return edge * (1.5 if friend.actions else 0.75)


def _command(leader: Figure) -> int:
    return leader.rank.command_in_sight * INCH
