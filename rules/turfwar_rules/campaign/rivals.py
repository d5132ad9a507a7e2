"""How a bot runs a gang. It is given a view, so it knows no order but its own."""

from collections.abc import Callable, Iterator
from random import Random
from typing import NamedTuple

from turfwar_rules.campaign import commands as do
from turfwar_rules.campaign import crews, dusk, orders
from turfwar_rules.campaign.city import LOCALS, held, rep_from
from turfwar_rules.campaign.fights import Fight, Order
from turfwar_rules.campaign.gangs import PROMOTION, Fighter
from turfwar_rules.campaign.previews import Preview, chances, preview, threats
from turfwar_rules.campaign.state import Scene, View
from turfwar_rules.streetwar.city import beside, blocks_of

Strategy = Callable[[View, Random], do.Command]

CASH = 0.2
"""What a dollar is worth, in rep."""
GIFT = 0.6
"""What a colour's gift is worth to a gang that lacks it, in rep a dawn."""
BRUISES = 1.5
"""What a skirmish costs in injuries, less what it teaches, in rep."""
HORIZON = 4
"""A block is not counted on for more dawns than this."""


class Mind(NamedTuple):
    noise: float
    """By how much it misjudges an order, as a share."""
    foresight: float
    """The weight of a combo that is one more Take away."""
    spite: float
    """The weight of the leader's losses."""


MINDS = {
    "easy": Mind(noise=0.9, foresight=0.0, spite=0.3),
    "normal": Mind(noise=0.3, foresight=0.25, spite=0.8),
    "hard": Mind(noise=0.15, foresight=0.35, spite=0.9),
    "expert": Mind(noise=0.05, foresight=0.35, spite=1.0),
}


def decide(view: View, rng: Random) -> do.Command:
    """For a seat that the season is waiting for."""
    scene, seat = view.scene, view.viewer
    assert seat is not None
    if scene.phase == "dusk":
        affordable = (each for each in _wants(scene, seat, rng) if not dusk.why_not(scene, seat, each))
        return next(affordable, None) or choose_order(scene, seat, rng)
    if owed := scene.replies_owed(seat):
        return do.Reply(owed[0].number, _accepts(scene, seat, owed[0]))
    fight = scene.crews_owed(seat)[0]
    return do.Send(fight.number, _crew(scene, seat, fight))


def _wants(scene: Scene, seat: int, rng: Random) -> Iterator[dusk.Purchase]:
    """What it would do at dusk, the most pressing first."""
    rules, gang = scene.setup.rules, scene.gangs[seat]
    for fighter in gang.members:
        if fighter.choices:
            yield do.Advance(fighter.id, _advance(scene, seat, fighter, rng))
    fit = [fighter for fighter in gang.members if fighter.health == "fit"]
    room = scene.tonight.points - crews.cost(rules, fit)
    for fighter in sorted(gang.members, key=rules.cost, reverse=True):
        is_needed = fighter.id == gang.leader or room >= rules.cost(fighter) / 2
        if is_needed and rules.cost(fighter) > dusk.doctor_price(fighter) > 0:
            yield do.Treat(fighter.id)
    for recruit in sorted(gang.recruits, key=rules.cost, reverse=True):
        if room >= rules.cost(recruit) / 2:
            yield do.Recruit(recruit.id)
    if not rules.arms_fighters and len(gang.events) < len(gang.members) * 2 // 3:
        yield from (do.Buy(ware) for ware in gang.wares if gang.cash > 3 * rules.ware_price(ware))


def _advance(scene: Scene, seat: int, fighter: Fighter, rng: Random) -> str:
    if scene.setup.bosses[seat].kind in ("easy", "random"):
        return rng.choice(fighter.choices)
    if PROMOTION in fighter.choices:
        return PROMOTION
    return max(fighter.choices, key=scene.setup.rules.trait_cost)


def _accepts(scene: Scene, seat: int, fight: Fight) -> bool:
    """Unless its better chance on the street is worth the stake and the loss of face."""
    own = held(scene.turf, seat)
    loss = rep_from(scene.setup.city, own) - rep_from(scene.setup.city, own & ~(1 << fight.block))
    better = chances(scene, orders.after_refusal(scene, fight))[-1] - chances(scene, fight)[-1]
    return better * loss * _dawns(scene) < orders.REFUSAL_REP + CASH * fight.stake


def _crew(scene: Scene, seat: int, fight: Fight) -> tuple[int, ...]:
    """It risks the hurt when the crew would be much the weaker without them."""
    safe, bold = (crews.suggested(scene, fight, seat, risk_the_hurt=risk) for risk in (False, True))
    place = fight.place_of(seat) or 0
    gained = chances(scene, fight, {seat: bold})[place] - chances(scene, fight, {seat: safe})[place]
    return bold if gained > (0 if scene.is_last_night else 0.05) else safe


def choose_order(scene: Scene, seat: int, rng: Random) -> Order:
    open_orders, kind = orders.open_orders(scene, seat), scene.setup.bosses[seat].kind
    if kind == "random" or len(open_orders) == 1:
        return rng.choice(open_orders)
    mind = MINDS.get(kind, MINDS["normal"])
    return max(
        open_orders, key=lambda order: worth(scene, seat, order, mind) * rng.lognormvariate(0, mind.noise)
    )


def worth(scene: Scene, seat: int, order: Order, mind: Mind) -> float:
    """What an order is expected to bring, in rep."""
    if order.block is None:
        return _rest(scene, seat)
    seen = preview(scene, seat, order)
    assert seen.fight
    holder = scene.turf[order.block].holder
    spite = _spite(scene, seat, holder, mind)
    if order.kind == "raid":
        return seen.chance * (spite * seen.loss * seen.dawns + CASH * seen.cash * (1 + spite))
    a_dawn = seen.gain + spite * seen.loss + _prospects(scene, seat, order.block, seen, mind)
    price = CASH * seen.fight.stake - BRUISES if seen.fight.stake else 0
    return seen.chance * a_dawn * _dawns(scene) - price


def _dawns(scene: Scene) -> int:
    return min(HORIZON, scene.setup.nights - scene.tonight.number + 1)


def _spite(scene: Scene, seat: int, holder: int, mind: Mind) -> float:
    """What a rival's loss is worth beside a gain of its own: most for the leader, and for an old enemy."""
    if holder == LOCALS:
        return 0.0
    city = scene.setup.city
    prospects = [
        gang.rep + 2 * rep_from(city, held(scene.turf, each)) for each, gang in enumerate(scene.gangs)
    ]
    leads = prospects[holder] == max(prospects) > prospects[seat]
    return (mind.spite if leads else 0.25) + min(0.4, 0.05 * scene.gangs[seat].feuds[holder])


def _prospects(scene: Scene, seat: int, block: int, seen: Preview, mind: Mind) -> float:
    """What a block gives beside rep, and the best that it would put within one more Take."""
    city, own = scene.setup.city, held(scene.turf, seat) | 1 << block
    is_new = city[block].effect != "double" and not scene.count(seat, city[block].effect)
    gift = GIFT if is_new else 0.0
    if not mind.foresight or _dawns(scene) <= 2:
        return gift
    nexts = [each for each in blocks_of(beside(own) & ~own) if city[each].kind == "block"]
    without = own & ~(1 << block)
    opened = (rep_from(city, own | 1 << each) - rep_from(city, without | 1 << each) for each in nexts)
    return gift + mind.foresight * max(0, max(opened, default=0) - seen.gain)


def _rest(scene: Scene, seat: int) -> float:
    """The doctor's bills that lying low saves, and the blocks that being dug in may."""
    city, own = scene.setup.city, held(scene.turf, seat)
    bills = sum(map(dusk.doctor_price, scene.gangs[seat].members))
    wanted = {threat.block for threat in threats(scene) if scene.turf[threat.block].holder == seat}
    losses = [rep_from(city, own) - rep_from(city, own & ~(1 << block)) for block in blocks_of(own)]
    at_risk = max(losses) * (len(scene.seats) - 1) / 3 + len(wanted)
    return BRUISES + CASH * bills + scene.setup.rules.tables.for_an_edge / 4 * at_risk * _dawns(scene)
