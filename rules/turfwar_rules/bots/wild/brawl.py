"""A quick model of the fighting to come, in which everyone goes for the best attack in reach.

It is far cheaper than the referee because it leaves out strays, hiding, and figures that bar the way.
"""

from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.plans import whereabouts
from turfwar_rules.bots.wild.worth import wound_worth
from turfwar_rules.wild import combat
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.odds import wound_chance
from turfwar_rules.wild.state import Figure, Scene

TRICK = 4
"""An event that the model does not play out counts as this much on one roll."""


class Role(NamedTuple):
    """What stays the same about a figure from one imagined future to the next."""

    figure: Figure
    band: int
    """Figures of one band support each other."""
    prizes: tuple[float, ...]
    """The worth of a wound, by how many the figure has left."""
    way_back: int
    """The cells where it can come back to the street, if it is off it."""


def roles_of(scene: Scene) -> list[Role]:
    bands = [(figure.seat, figure.card.faction) for figure in scene.figures]
    return [
        Role(
            figure,
            bands.index(bands[figure.id]),
            tuple(wound_worth(replace(figure, wounds=left)) for left in range(figure.wounds + 1)),
            whereabouts(scene, figure) & scene.setup.board.floor,
        )
        for figure in scene.figures
        if figure.where != "out"
    ]


class Pawn:
    """A figure in one future. `bit` is its cell as a set, which is empty while it is off the street."""

    __slots__ = ("bit", "cell", "dodge", "fight", "move", "prizes", "role", "seat", "throw", "wounds")

    def __init__(self, role: Role) -> None:
        figure = role.figure
        self.role, self.prizes, self.seat, self.wounds = role, role.prizes, figure.seat, figure.wounds
        self.cell, self.bit = figure.cell, (figure.where == "street") << figure.cell
        self.move, self.fight, self.throw, self.dodge = figure.move, figure.fight, figure.throw, figure.dodge


class Brawl:
    """One future. Dice decide who falls, but `balance` adds up the odds, which are far less noisy."""

    def __init__(self, scene: Scene, roles: list[Role], seat: int) -> None:
        self.board, self.seat = scene.setup.board, seat
        self.pawns = {role.figure.id: Pawn(role) for role in roles}
        self.foes = [[pawn for pawn in self.pawns.values() if pawn.seat != side] for side in scene.seats]
        self.sides, self.bands, self.taken = [0 for _ in scene.seats], [0 for _ in scene.figures], 0
        for pawn in self.pawns.values():
            self._toggle(pawn, pawn.bit)
        self.attack_edge, self.dodge_edge = [0 for _ in scene.seats], [0 for _ in scene.seats]
        self.weight = 1.0
        self.balance = 0.0
        """The points that `seat` can expect to have dealt, less those that it has lost."""

    def _toggle(self, pawn: Pawn, cells: int) -> None:
        self.taken ^= cells
        self.sides[pawn.seat] ^= cells
        self.bands[pawn.role.band] ^= cells

    def put(self, pawn: Pawn, cell: int) -> None:
        self._toggle(pawn, pawn.bit ^ 1 << cell)
        pawn.cell, pawn.bit = cell, 1 << cell

    def lift(self, pawn: Pawn, way_back: int = 0) -> None:
        self._toggle(pawn, pawn.bit)
        pawn.bit = 0
        if way_back:
            pawn.role = pawn.role._replace(way_back=way_back)

    def strike(self, seat: int, bonus: int, target: Pawn, die: float) -> None:
        """`die` is from 0 to 1, and low is lucky."""
        chance = wound_chance(bonus + self.attack_edge[seat] - target.dodge - self.dodge_edge[target.seat])
        self.attack_edge[seat] = self.dodge_edge[target.seat] = 0
        sign = (seat == self.seat) - (target.seat == self.seat)
        self.balance += sign * self.weight * chance * target.prizes[target.wounds]
        if die < chance:
            target.wounds -= 1
            if not target.wounds:
                self.lift(target)

    def support(self, pawn: Pawn, around: int) -> int:
        return min(combat.MAX_SUPPORT, (around & (self.bands[pawn.role.band] ^ pawn.bit)).bit_count())

    def act(self, pawn: Pawn, die: float) -> None:
        if not pawn.bit and not (pawn.wounds and self._come_back(pawn)):
            return
        board, enemy = self.board, self.taken ^ self.sides[pawn.seat]
        walk, run, charge = ground.strides(board, pawn.cell, pawn.move)
        free = ~(self.taken ^ pawn.bit | board.stops)
        run &= free
        # A poor thrower throws only when it cannot fight, and that is too seldom to look for.
        walk = walk & free & ~board.grid.touching(enemy, board.walls) if pawn.throw > pawn.fight else 0
        most, best = 0.0, None
        for foe in self.foes[pawn.seat]:
            if not charge & foe.bit:
                continue
            around, bonus = board.around(foe.cell), None
            if cells := around & run:
                bonus = pawn.fight + self.support(pawn, around)
            if walk and (stands := walk & ground.in_range(board, foe.cell, pawn.move)):
                throw = pawn.throw if stands & pawn.bit else pawn.throw + combat.MOVED.amount
                if bonus is None or throw >= bonus:
                    cells, bonus = stands, throw
            if (
                bonus is not None
                and (gain := wound_chance(bonus - foe.dodge) * foe.prizes[foe.wounds]) > most
            ):
                most, best = gain, (foe, bonus, cells)
        if best:
            foe, bonus, cells = best
            self._step(pawn, cells)
            self.strike(pawn.seat, bonus, foe, die)
        elif enemy and run:
            self._close_in(pawn, run)

    def _step(self, pawn: Pawn, cells: int) -> None:
        """To the near side of some cells, judged by reading order."""
        if not cells & pawn.bit:
            self.put(pawn, ground.first(cells) if cells > pawn.bit else cells.bit_length() - 1)

    def _come_back(self, pawn: Pawn) -> bool:
        if cells := pawn.role.way_back & ~self.taken:
            self.put(pawn, ground.first(cells))
        return bool(cells)

    def _close_in(self, pawn: Pawn, run: int) -> None:
        """Near enough to charge next turn, and out of the enemy's reach if that can be had."""
        board, threatened, near = self.board, 0, 0
        for foe in self.foes[pawn.seat]:
            if foe.bit:
                threatened |= ground.charge(board, foe.cell, foe.move)
                near |= ground.charge(board, foe.cell, pawn.move)
        if cells := run & near & ~threatened or run & near:
            self._step(pawn, cells)
        else:
            self._step(
                pawn, next((run & ring for ring in ground.spread(board, near) if run & ring), pawn.bit)
            )

    def play(self, seat: int, card: EventCard, die: float) -> None:
        """An event, played at the first chance."""
        match card.effect:
            case fx.Mood(stat=stat, amount=amount, who=who):
                for pawn in self.pawns.values():
                    if pawn.bit and who in ("all", "own" if pawn.seat == seat else "enemy"):
                        shifted = getattr(pawn, stat) + amount
                        setattr(pawn, stat, max(1, shifted) if stat == "move" else shifted)
            case fx.Hazard(attack=attack):
                if foes := [foe for foe in self.foes[seat] if foe.bit]:
                    self.strike(seat, attack, max(foes, key=lambda foe: foe.prizes[foe.wounds]), die)
            case fx.Edge(roll="dodge") | fx.Shrug() | fx.Stun() | fx.Heal():
                self.dodge_edge[seat] = TRICK
            case _:
                self.attack_edge[seat] = TRICK

    def end_turn(self) -> None:
        for pawn in self.pawns.values():
            card = pawn.role.figure.card
            pawn.move, pawn.fight, pawn.throw, pawn.dodge = card.move, card.fight, card.throw, card.dodge
        self.attack_edge, self.dodge_edge = [0 for _ in self.sides], [0 for _ in self.sides]
