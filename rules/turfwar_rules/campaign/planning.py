"""How a rival weighs its orders, from the previews that a player is shown."""

from functools import cached_property
from random import Random
from typing import NamedTuple

from turfwar_rules.campaign import dusk, orders
from turfwar_rules.campaign.city import LOCALS, held, live, rep_from, rep_of_block
from turfwar_rules.campaign.fights import Fight, Order, Side
from turfwar_rules.campaign.odds import chances
from turfwar_rules.campaign.previews import Preview, preview
from turfwar_rules.campaign.state import Scene
from turfwar_rules.streetwar.city import beside, blocks_of, holds

CASH = 0.2
"""What a dollar is worth, in rep."""
GIFT = 0.6
"""What a colour's gift is worth to a gang that lacks it, in rep a dawn."""
BRUISES = 1.5
"""What a skirmish costs in injuries, less what it teaches, in rep."""
HORIZON = 4
"""A block is not counted on for more dawns than this."""
COMING = 0.5
"""The chance that a gang comes for a combo that it can reach."""


class Mind(NamedTuple):
    noise: float
    """By how much it misjudges an order, as a share."""
    foresight: float
    """The weight of a combo that is one more Take away."""
    spite: float
    """The weight of the leader's losses."""
    temper: float
    """How far it goes after the others, and after an old enemy. A cool head wins more."""


MINDS = {
    "easy": Mind(noise=0.9, foresight=0.0, spite=0.6, temper=2.0),
    "normal": Mind(noise=0.3, foresight=0.25, spite=0.7, temper=1.0),
    "hard": Mind(noise=0.15, foresight=0.45, spite=0.5, temper=0.6),
    "expert": Mind(noise=0.0, foresight=0.6, spite=0.4, temper=0.3),
}


def choose_order(scene: Scene, seat: int, rng: Random) -> Order:
    kind = scene.setup.bosses[seat].kind
    if kind == "random":
        return rng.choice(orders.open_orders(scene, seat))
    return best_order(scene, seat, MINDS.get(kind, MINDS["normal"]), rng)


def best_order(scene: Scene, seat: int, mind: Mind, rng: Random) -> Order:
    open_orders, plan = orders.open_orders(scene, seat), Planner(scene, seat, mind)
    if len(open_orders) == 1:
        return open_orders[0]
    # It knows no mission from another, so it uses an inside man by the toss of a coin.
    inside_man = bool(scene.count(seat, "swap")) and rng.random() < 0.5
    choices = [order for order in open_orders if order.kind != "take" or order.inside_man == inside_man]
    return max(choices, key=lambda order: plan.worth(order) * rng.lognormvariate(0, mind.noise))


def dawns_ahead(scene: Scene) -> int:
    return min(HORIZON, scene.setup.nights - scene.tonight.number + 1)


class Planner:
    """One gang's thoughts at one dusk."""

    def __init__(self, scene: Scene, seat: int, mind: Mind) -> None:
        self._scene = scene
        self._seat = seat
        self._mind = mind
        self._dawns = dawns_ahead(scene)
        self._chances: dict[tuple[Side, ...], float] = {}

    def worth(self, order: Order) -> float:
        """What an order is expected to bring, in rep."""
        if order.block is None:
            return self._rest()
        seen = preview(self._scene, self._seat, order)
        assert seen.fight
        chance, spite = self._chance(seen.fight), self._spite(self._scene.turf[order.block].holder)
        if order.kind == "raid":
            return chance * (seen.spoils + spite * seen.loss * seen.dawns + CASH * seen.cash)
        a_dawn = seen.gain + spite * seen.loss + self._prospects(order.block, seen)
        price = CASH * seen.fight.stake - BRUISES if seen.fight.stake else 0
        return chance * a_dawn * self._dawns - price

    def _chance(self, fight: Fight) -> float:
        """Of the first side."""
        if fight.sides not in self._chances:
            self._chances[fight.sides] = chances(self._scene, fight)[0]
        return self._chances[fight.sides]

    @cached_property
    def _leaders(self) -> list[int]:
        """Those who will be ahead of everyone, itself included, after two more dawns like the last."""
        scene = self._scene
        prospects = [
            gang.rep + 2 * rep_from(scene.setup.city, held(scene.turf, seat))
            for seat, gang in enumerate(scene.gangs)
        ]
        return [seat for seat in scene.seats if prospects[seat] == max(prospects) > prospects[self._seat]]

    def _spite(self, holder: int) -> float:
        """What a rival's loss is worth beside a gain of its own: most for the leader and an old enemy."""
        if holder == LOCALS:
            return 0.0
        feud = min(0.4, 0.05 * self._scene.gangs[self._seat].feuds[holder])
        if holder in self._leaders:
            return self._mind.spite + self._mind.temper * feud
        return self._mind.temper * (0.25 + feud)

    def _prospects(self, block: int, seen: Preview) -> float:
        """What a block gives beside rep, and the best that it would put within one more Take."""
        scene, city = self._scene, self._scene.setup.city
        is_new = city[block].effect != "double" and not scene.count(self._seat, city[block].effect)
        gift = GIFT if is_new else 0.0
        if not self._mind.foresight or self._dawns <= 2:
            return gift
        own = held(scene.turf, self._seat) | 1 << block
        nexts = (each for each in blocks_of(beside(own) & ~own) if city[each].kind == "block")
        opened = max((rep_of_block(city, own | 1 << each, block) for each in nexts), default=0)
        return gift + self._mind.foresight * max(0, opened - seen.gain)

    def _rest(self) -> float:
        """The doctor's bills that lying low saves, and the rep that being dug in may."""
        scene = self._scene
        bills = sum(map(dusk.doctor_price, scene.gangs[self._seat].members))
        at_risk = sum(self._danger_from(rival) for rival in scene.seats if rival != self._seat)
        # Near even chances, a point of log odds is a quarter of the wins.
        return BRUISES + CASH * bills + COMING * at_risk * scene.setup.rules.tables.for_edge("dug-in") / 4

    def _danger_from(self, rival: int) -> int:
        """The most rep that one won fight of a rival's would cost."""
        scene, city = self._scene, self._scene.setup.city
        own, takes = live(scene.turf, self._seat), orders.strike_reach(scene, rival)
        return max(
            (
                rep_of_block(city, own, block) * (self._dawns if holds(takes, block) else 1)
                for block in blocks_of(own & orders.raid_reach(scene, rival))
                if city[block].kind == "block"
            ),
            default=0,
        )
