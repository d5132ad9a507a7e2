"""What it is worth to a figure to end its activation on a cell, by rule of thumb."""

from msgspec.structs import replace

from turfwar_rules.bots.mean.errands import Orders
from turfwar_rules.bots.mean.ground import facing, runs_from, strongholds
from turfwar_rules.bots.mean.worth import exchange, gain, might, stakes_of
from turfwar_rules.mean import control, missions, modifiers
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.evolve import evolve
from turfwar_rules.mean.movement import RUN, Surroundings
from turfwar_rules.mean.state import Figure, Scene
from turfwar_rules.street.grid import INCH, holds
from turfwar_rules.street.missions.events import LootDelivered, LootTaken

IN_CONTACT = 0.6
IN_CHARGE_RANGE = 0.15
"""How much of an enemy's attack a figure expects to bear: there are others for it to pick on."""
IN_COMMAND = 0.35
"""Of being in a leader's pool."""
SPARE_HAND = 0.3
"""The share of a place's points that a figure earns there when it is not needed, or not yet."""
BLOCKING = 0.4
"""Of standing in the way into a place."""


class Outlook:
    def __init__(self, scene: Scene, figure: Figure) -> None:
        self.scene, self.figure, self.board = scene, figure, scene.setup.board
        orders = Orders(scene, figure.seat)
        self.errand = orders.errand(figure)
        self.lures = orders.lures.get(figure.id, [])
        self._start = self.errand.way.runs(figure.cell)
        self.around = Surroundings(scene, figure)
        self.friends = [friend for friend in scene.gang(figure.seat) if friend.id != figure.id]
        self.enemies = scene.enemies(figure.seat)
        self.contact = {enemy.id: self.board.contact(enemy.cell, self.around.gaps) for enemy in self.enemies}
        self._runs = {enemy.id: runs_from(scene, enemy)[1] for enemy in self.enemies}
        self._ties = self._command_ties()
        self._teamwork: dict[int, float] = {}
        self._dangers: dict[int, float] = {}

    def _command_ties(self) -> list[tuple[int, float]]:
        """Sets of cells that keep a leader and a follower in range, allowing for moves yet to be made."""
        figure, grid = self.figure, self.board.grid
        leader = max(filter(control.leads, (figure, *self.friends)), key=_command, default=None)
        if leader is None or figure.traits.loner or self.errand.kind in ("tag", "loot", "deliver"):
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
                cells |= self.board.grid.touching(self._runs[enemy.id], 0)
        return cells

    def strategy(self, cell: int) -> float:
        """What pays off in later turns: ground gained, objectives, and staying in command range."""
        gained = self._start - self.errand.way.runs(cell)
        value = self.errand.urge * gained + sum([share for near, share in self._ties if holds(near, cell)])
        return value + self._holding(cell) + self._arriving(cell) if self.lures else value

    def _holding(self, cell: int) -> float:
        value = 0.0
        for lure in self.lures:
            if lure.kind == "hold" and holds(lure.cells, cell):
                others = [friend for friend in self.friends if holds(lure.cells, friend.cell)]
                needed = 1.0 if len(others) < lure.wanted else SPARE_HAND
                value += lure.points * needed * (1.0 if lure.opens <= self.scene.turn else SPARE_HAND)
                if holds(self.ways_in(lure.cells), cell):
                    # A roof mostly has the one ladder, where a building has other ways in.
                    value += lure.points * SPARE_HAND if holds(self.board.roofs, cell) else BLOCKING
        return value

    def ways_in(self, place: int) -> int:
        """The cells of a place from which a figure would bar a door, window or ladder to a nearby enemy."""
        near = 0
        for enemy in self.enemies:
            if not holds(place, enemy.cell):
                near |= runs_from(self.scene, enemy)[-1]
        return strongholds(self.board) & place & near

    def _arriving(self, cell: int) -> float:
        value = 0.0
        for event in missions.on_arrival(self.scene, self.figure, cell) if cell != self.figure.cell else ():
            match event:
                case LootTaken():
                    value += max([lure.points for lure in self.lures if lure.kind == "loot"], default=0)
                case LootDelivered(points=points) | ev.GotHome(points=points):
                    value += points
        return value

    def tactics(self, cell: int) -> float:
        """What pays off in this round of blows: ganging up, less the attacks that the cell invites."""
        return self.teamwork(cell) - self.danger(cell)

    def teamwork(self, cell: int) -> float:
        """What the figure does for its friends by standing there: outnumbering, and guarding."""
        if cell not in self._teamwork:
            foes = [enemy for enemy in self.enemies if holds(self.contact[enemy.id], cell)]
            guarding = self._guarding(cell) if self.figure.traits.guard else 0
            self._teamwork[cell] = sum([self._ganging_up(foe) for foe in foes]) + guarding
        return self._teamwork[cell]

    def danger(self, cell: int) -> float:
        """What it stands to lose there. This is the dearest part of a plan's value, and is never below 0."""
        if cell not in self._dangers:
            scene = self._moved_to(cell)
            self._dangers[cell] = self._menace(scene, scene.figures[self.figure.id])
        return self._dangers[cell]

    def _moved_to(self, cell: int) -> Scene:
        return evolve(self.scene, ev.Moved(self.figure.id, (cell,)))

    def _ganging_up(self, foe: Figure) -> float:
        pin = self.figure.traits.pin
        return self.weakening(foe) * (1 - pin.amount if pin else 1)

    def _guarding(self, cell: int) -> float:
        """The harm that the friends beside a cell are spared by a guard on it."""
        scene = self._moved_to(cell)
        unguarded = evolve(scene, ev.KnockedProne(self.figure.id))
        beside = self.board.contact(cell, self.around.gaps)
        return sum(
            self._menace(unguarded, friend) - self._menace(scene, friend)
            for friend in self.friends
            if holds(beside, friend.cell)
        )

    def _menace(self, scene: Scene, target: Figure) -> float:
        """What a figure stands to lose to the enemies that touch it or could charge it."""
        beside, harm = self.board.contact(target.cell, self.around.gaps), 0.0
        for enemy in self.enemies:
            if holds(beside, enemy.cell):
                harm += IN_CONTACT * max(0.0, gain(scene, modifiers.melee(scene, enemy, target, 1)))
            elif cells := beside & self._runs[enemy.id] & ~self.around.occupied:
                charger = replace(enemy, cell=facing(cells, enemy.cell))
                extra = 0 if self.mob(enemy) else 1
                harm += IN_CHARGE_RANGE * max(
                    0.0, gain(scene, modifiers.melee(scene, charger, target, extra))
                )
        return harm

    def mob(self, enemy: Figure) -> list[Figure]:
        """The friends in contact with an enemy."""
        return [friend for friend in self.friends if holds(self.contact[enemy.id], friend.cell)]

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
        stakes = stakes_of(self.scene, friend, enemy.seat), stakes_of(self.scene, enemy, friend.seat)
        attack, defence = might(friend), might(enemy) - outnumbered
        edge = exchange(attack, defence - 1, *stakes) - exchange(attack, defence, *stakes)
        return edge * (1.5 if friend.actions else 0.75)


def _command(leader: Figure) -> int:
    return leader.rank.command_in_sight * INCH
