"""A quick future of the fighting to come, in which everyone goes for the best attack in reach.

The attacks, their dice and all that follows from them are the game's own. It is far cheaper than the referee
only because it asks no questions, and lets figures pass each other.
"""

from collections.abc import Iterator
from functools import partial
from random import Random

from msgspec.structs import replace

from turfwar_rules.bots.wild import ground
from turfwar_rules.bots.wild.plans import Plan
from turfwar_rules.bots.wild.worth import at_stake, attack_worth, wound_worth
from turfwar_rules.core.dice import RandomDice
from turfwar_rules.core.game import Step
from turfwar_rules.street.grid import holds
from turfwar_rules.wild import actions, blows, combat, event_cards, movement
from turfwar_rules.wild import commands as do
from turfwar_rules.wild import effects as fx
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.evolve import evolve
from turfwar_rules.wild.odds import SIDES, hazard_chance
from turfwar_rules.wild.state import Attack, Figure, Modifier, Pace, Roll, Scene, State
from turfwar_rules.wild.traits import Knack

TRICK = Modifier("event", 4)
"""What an event that is not played out counts as, on one roll."""

_FACES = [*((face,) for face in range(1, SIDES)), (SIDES, SIDES // 2)]
_LUCK = sorted(
    ((own, other) for own in _FACES for other in _FACES), key=lambda dice: sum(dice[1]) - sum(dice[0])
)
"""Both dice of an attack, from the attacker's luckiest pair to its worst."""


class Brawl:
    """One future. Dice decide who falls, but `balance` adds up the odds, which are far less noisy."""

    def __init__(self, scene: Scene, seat: int, rng: Random) -> None:
        self.step: ev.WildStep = Step(State(scene, (None,) * len(scene.seats)), evolve, RandomDice(rng))
        self.board, self.seat = scene.setup.board, seat
        self.attack_tricks: set[int] = set()
        self.dodge_tricks: set[int] = set()
        self.weight = 1.0
        self.balance = 0.0
        """The points that `seat` can expect to have dealt, less those that it has lost."""

    @property
    def scene(self) -> Scene:
        return self.step.state.scene

    def carry_out(self, plan: Plan, luck: float) -> None:
        """The rest of the activation that is being planned."""
        figure = self.scene.active
        assert self.scene.activation
        self.balance += plan.extra + plan.goal
        if not self.scene.activation.pace:
            actions.move(self.step, plan.pace, (figure.cell, plan.cell), 0)
        if not self.scene.activation:
            return
        if plan.attack:
            self._strike(plan.attack, luck)
        elif isinstance(plan.finish, do.Hide):
            actions.hide(self.step, plan.finish.place)
        else:
            actions.finish(self.step)

    def act(self, who: int, luck: float) -> None:
        """`luck` is from 0 to 1, and low is lucky."""
        if self.scene.figures[who].where == "out":
            return
        self.step.emit(ev.Activated(who))
        scene = self.scene
        figure = scene.figures[who]
        own, enemy = scene.sides(figure.seat)
        if figure.where != "street":
            if not (ways_back := ground.whereabouts(scene, figure) & self.board.floor & ~(own | enemy)):
                return
            self.step.emit(ev.Emerged(who, ground.first(ways_back), figure.where))
            scene = self.scene
            figure = scene.figures[who]
        free = ~(own | enemy | self.board.stops) | 1 << figure.cell
        if at_stake(scene, figure):
            # It has more to lose than to gain by going after anyone.
            free = 1 << figure.cell
        most, best = 0.0, None
        for option in self._attacks(scene, figure, free, enemy):
            if (worth := attack_worth(scene, option[0])) > most:
                most, best = worth, option
        if best:
            attack, cell, pace = best
            self._go(figure, cell, pace)
            self._strike(attack, luck)
        elif enemy:
            self._go(figure, self._closer(figure, free, enemy), "run")

    def _attacks(
        self, scene: Scene, figure: Figure, free: int, enemy: int
    ) -> Iterator[tuple[Attack, int, Pace]]:
        """One way to make each attack, with its cell and pace."""
        board = self.board
        walk, run, charge = ground.strides(board, figure, figure.cell)
        walk, run = walk & free, run & free
        # A poor thrower throws only when it cannot fight, and that is too seldom to look for.
        stands = walk if figure.throw > figure.fight else 0
        if stands and not combat.throws_in_contact(figure):
            stands &= ~board.grid.touching(enemy, board.walls)
        choosy = figure.power(Knack)
        for foe in scene.on_street(enemy & charge):
            beside = board.around(foe.cell) & run
            for cells in (beside & walk, beside & ~walk) if choosy else (beside,):
                if cells:
                    cell = _near_side(figure, cells)
                    pace = _pace(figure, cell, walk)
                    yield combat.fight(scene, figure, cell, pace, foe), cell, pace
            if stands and (cells := stands & ground.throwing_at(board, figure, foe)):
                cell = _near_side(figure, cells)
                pace = _pace(figure, cell, walk)
                yield combat.throw(scene, figure, cell, pace, foe), cell, pace

    def _go(self, figure: Figure, cell: int, pace: Pace) -> None:
        self.step.emit(ev.Moved(figure.id, pace, (cell,), 0))

    def _closer(self, figure: Figure, free: int, enemy: int) -> int:
        """Near enough to charge next turn, and out of the enemy's reach if that can be had."""
        board, threatened, near = self.board, 0, 0
        run = ground.strides(board, figure, figure.cell)[1] & free
        for foe in self.scene.on_street(enemy):
            threatened |= ground.charge(board, foe, foe.cell)
            near |= ground.charge(board, figure, foe.cell)
        cells = run & near & ~threatened or run & near
        cells = cells or next((run & ring for ring in ground.spread(board, near) if run & ring), 0)
        return _near_side(figure, cells) if cells else figure.cell

    def _strike(self, attack: Attack, luck: float) -> None:
        scene = self.scene
        attacker, defender = scene.figures[attack.attacker], scene.figures[attack.defender]
        own_die, other_die = _LUCK[int(luck * len(_LUCK))]
        attack = replace(
            attack,
            attack=_roll(attack.attack, own_die, self.attack_tricks, attacker.seat),
            dodge=_roll(attack.dodge, other_die, self.dodge_tricks, defender.seat),
        )
        self._count(attacker.seat, defender.seat, attack_worth(scene, attack))
        blows.resolve_attack(self.step, attack)
        scene = self.scene
        if scene.activation and scene.activation.follow_up:
            again = max(combat.open_attacks(scene), key=lambda attack: attack_worth(scene, attack))
            self._strike(again, luck * len(_LUCK) % 1)
        elif scene.activation:
            self.step.emit(
                ev.Hid(attacker.id, ground.first(movement.hideouts_beside(scene, scene.active.cell)))
            )

    def _count(self, gainer: int, loser: int, points: float) -> None:
        if gainer == self.seat:
            self.balance += self.weight * points
        elif loser == self.seat:
            self.balance -= self.weight * points

    def play(self, seat: int, card: EventCard) -> None:
        """An event, played at the first chance."""
        if self.scene.activation:
            self.step.emit(ev.ActivationEnded(self.scene.active.id))
        scene = self.scene
        match card.effect:
            case fx.Mood():
                event_cards.play(self.step, seat, card, None)
            case fx.Hazard(attack=attack):
                foes = [
                    scene.figures[who] for who in event_cards.targets(scene, seat, card) if who is not None
                ]
                if foe := max(foes, key=partial(wound_worth, scene), default=None):
                    lead = attack - combat.dodge_of(scene, foe).bonus
                    self._count(seat, foe.seat, hazard_chance(lead) * wound_worth(scene, foe))
                    event_cards.play(self.step, seat, card, foe.id)
            case fx.Edge(roll="dodge") | fx.Shrug() | fx.Stun() | fx.Heal():
                self.dodge_tricks.add(seat)
            case _:
                self.attack_tricks.add(seat)

    def end_turn(self) -> None:
        self.step.emit(ev.TurnStarted(self.scene.turn + 1, ()))
        self.attack_tricks.clear()
        self.dodge_tricks.clear()


def _roll(roll: Roll, faces: tuple[int, ...], tricks: set[int], seat: int) -> Roll:
    """Uses up the seat's trick, if it has one."""
    if seat not in tricks:
        return Roll(roll.modifiers, faces)
    tricks.remove(seat)
    return Roll((*roll.modifiers, TRICK), faces)


def _near_side(figure: Figure, cells: int) -> int:
    """The nearest of some cells, judged by reading order."""
    if holds(cells, figure.cell):
        return figure.cell
    return ground.first(cells) if cells > 1 << figure.cell else cells.bit_length() - 1


def _pace(figure: Figure, cell: int, walk: int) -> Pace:
    return "stay" if cell == figure.cell else "walk" if holds(walk, cell) else "run"
