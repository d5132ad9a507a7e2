"""Which orders a gang may give, and the fights that a night's orders make."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from turfwar_rules.campaign.city import DOWNTOWN, LOCALS, having, held
from turfwar_rules.campaign.crews import MOST_FIGHTERS, stranger_id
from turfwar_rules.campaign.fights import Edge, Fight, Order, Side
from turfwar_rules.campaign.names import Register
from turfwar_rules.campaign.setup import GANGS
from turfwar_rules.campaign.state import Scene
from turfwar_rules.core.dice import Dice
from turfwar_rules.core.errors import Refusal
from turfwar_rules.street.missions.parts import Mission, Tag
from turfwar_rules.street.missions.staging import why_not_seated
from turfwar_rules.streetwar.city import beside, blocks_of, holds

RAID_REACH = 2
FULL_TURNS = 6
"""For a mission that has no length of its own."""
RAID_SHARE = 0.75
"""Of the night's limit."""
WATCHED_SHARE = 0.7
"""Of its limit, for a gang that the police are watching."""
UNDERDOG_GAP = 8
"""A gang that trails an opponent by this much rep has the underdog's edge."""
REFUSAL_REP = 2

LIE_LOW = Order("lie-low")


def stake_for(scene: Scene, block: int) -> int:
    return 6 + scene.setup.city[block].value


def strike_reach(scene: Scene, seat: int) -> int:
    """The blocks beside a gang's turf and, with transit, every transit block and those beside them."""
    stops = having(scene.setup.city, "anywhere") if scene.count(seat, "anywhere") else 0
    return beside(held(scene.turf, seat) | stops) | stops


def raid_reach(scene: Scene, seat: int) -> int:
    blocks = held(scene.turf, seat)
    for _ in range(RAID_REACH + 1 if scene.count(seat, "burn") else RAID_REACH):
        blocks |= beside(blocks)
    return blocks | strike_reach(scene, seat)


def why_not(scene: Scene, seat: int, order: Order) -> Refusal | None:
    if scene.is_last_night != (order.kind == "downtown"):
        if scene.is_last_night:
            return Refusal("downtown", "On the last night every gang goes Downtown.")
        return Refusal("downtown", "Downtown is closed until the last night.")
    if order.inside_man and (order.kind != "take" or not scene.count(seat, "swap")):
        return Refusal("colours", "Only a gang with a green block has an inside man, and only for a Take.")
    if order.kind in ("lie-low", "downtown"):
        return None if order.block is None else Refusal("orders", "That order names no block.")
    if order.block is None or order.block not in range(len(scene.turf)):
        return Refusal("orders", "That order needs a block of the city.")
    if refusal := _why_no_target(scene, seat, order.block):
        return refusal
    name = scene.setup.city[order.block].name
    if order.kind == "raid":
        return _why_no_raid(scene, seat, order.block)
    if not holds(strike_reach(scene, seat), order.block):
        return Refusal("orders", f"{name} is not beside your turf.")
    stake, cash = stake_for(scene, order.block), scene.gangs[seat].cash
    if order.kind == "sit-down" and stake > cash:
        return Refusal("sit-downs", f"A sit-down over {name} stakes ${stake}, and you have ${cash}.")
    return None


def _why_no_target(scene: Scene, seat: int, number: int) -> Refusal | None:
    block = scene.setup.city[number]
    if block.kind == "downtown":
        return Refusal("downtown", "Downtown is closed until the last night.")
    if block.kind == "closed":
        return Refusal("city", f"{block.name} is closed all season.")
    if scene.turf[number].holder == seat:
        return Refusal("orders", f"{block.name} is already yours.")
    if block.kind == "home":
        return Refusal("city", f"{block.name} is a home, which cannot be taken or burnt.")
    return None


def _why_no_raid(scene: Scene, seat: int, block: int) -> Refusal | None:
    name, turf = scene.setup.city[block].name, scene.turf[block]
    if turf.holder == LOCALS:
        return Refusal("raids", "Only a rival's block can be raided.")
    if turf.burnt or turf.safe:
        return Refusal("raids", f"{name} has just been burnt, and is safe from raids tonight.")
    if not holds(raid_reach(scene, seat), block):
        return Refusal("raids", f"{name} is too far from your turf to raid.")
    return None


def open_orders(scene: Scene, seat: int) -> list[Order]:
    orders, takes = [Order("downtown"), LIE_LOW], strike_reach(scene, seat)
    for block in blocks_of(raid_reach(scene, seat) & ~held(scene.turf, seat)):
        if holds(takes, block):
            orders += (Order("take", block), Order("take", block, inside_man=True), Order("sit-down", block))
        orders.append(Order("raid", block))
    return [order for order in orders if not why_not(scene, seat, order)]


def schedule(scene: Scene, orders: Sequence[Order], dice: Dice) -> tuple[Fight, ...]:
    """One fight for each block that any order names."""
    if scene.is_last_night:
        return (downtown(scene),)
    lying_low = [seat for seat, order in enumerate(orders) if order == LIE_LOW]
    fights = []
    for number, block in enumerate(sorted({order.block for order in orders if order.block is not None})):
        comers = {seat: order for seat, order in enumerate(orders) if order.block == block}
        fights.append(_with_locals(scene, fight_over(scene, block, comers, lying_low, number), dice))
    return tuple(fights)


def downtown(scene: Scene) -> Fight:
    night, rules = scene.tonight, scene.setup.rules
    sides = tuple(Side(seat, "take", night.points, _edges(scene, seat, scene.seats)) for seat in scene.seats)
    mission = rules.mission(_seating(scene, rules.tables.downtown, len(sides)))
    return Fight(night.number, 0, "downtown", DOWNTOWN, sides, mission.id, mission.turns or FULL_TURNS)


def fight_over(
    scene: Scene, block: int, comers: Mapping[int, Order], lying_low: Sequence[int] = (), number: int = 0
) -> Fight:
    """What some gangs' orders on one block come to, before any crew is picked."""
    if [order.kind for order in comers.values()] != ["sit-down"]:
        return _skirmish(scene, block, comers, lying_low, number)
    (caller,), holder = comers, scene.turf[block].holder
    table = (Side(caller, "take", 0), Side(holder, "hold", 0, crew=() if holder == LOCALS else None))
    night, stake = scene.tonight.number, stake_for(scene, block)
    return Fight(night, number, "sit-down", block, table, stake=stake, awaits_reply=holder != LOCALS)


def _skirmish(
    scene: Scene, block: int, comers: Mapping[int, Order], lying_low: Sequence[int], number: int
) -> Fight:
    night, rules, holder = scene.tonight, scene.setup.rules, scene.turf[block].holder
    is_raid = all(order.kind == "raid" for order in comers.values())
    points = int(RAID_SHARE * night.points) if is_raid else night.points
    seats, sides = [*comers, holder], []
    for seat, order in comers.items():
        limit = int(WATCHED_SHARE * points) if is_watched(scene, seat, order) else points
        sides.append(
            Side(seat, "raid" if order.kind == "raid" else "take", limit, _edges(scene, seat, seats))
        )
    if holder != LOCALS:
        saw_it_coming = any(is_expected(scene, seat, order) for seat, order in comers.items())
        dug_in: tuple[Edge, ...] = ("dug-in",) if saw_it_coming or holder in lying_low else ()
        sides.append(Side(holder, "hold", points, _edges(scene, holder, seats) + dug_in))
    elif len(sides) < GANGS[-1]:
        sides.append(Side(LOCALS, "hold", int(rules.tables.locals_share * points)))
    own, other = scene.setup.city[block].missions
    arranged = any(order.inside_man for order in comers.values())
    wanted = other if arranged else own
    mission = rules.mission(_seating(scene, rules.tables.raid if is_raid else wanted, len(sides)))
    turns = mission.turns or FULL_TURNS
    if is_raid:
        turns = min(turns, rules.tables.raid_turns)
    elif seats[1] == LOCALS and not _has_a_timetable(mission):
        turns = min(turns, rules.tables.locals_turns)
    return Fight(night.number, number, "raid" if is_raid else "take", block, tuple(sides), mission.id, turns)


def is_expected(scene: Scene, seat: int, order: Order) -> bool:
    """A gang is ready for whatever its attacker did last night. The locals never are."""
    on_a_gang = order.block is not None and scene.turf[order.block].holder != LOCALS
    return on_a_gang and _repeats(scene, seat, order, 1)


def is_watched(scene: Scene, seat: int, order: Order) -> bool:
    """By the third night the police have noticed too."""
    return _repeats(scene, seat, order, 2)


def _repeats(scene: Scene, seat: int, order: Order, nights: int) -> bool:
    """Whether a Take or a Raid was also the gang's order on so many nights before tonight."""
    before = [night.orders[seat].kind for night in scene.nights[-1 - nights : -1]]
    return order.kind in ("take", "raid") and before == [order.kind] * nights


def _has_a_timetable(mission: Mission) -> bool:
    """Whether cutting it short would favour its defender, or make its briefing untrue."""
    return mission.has_roles or any(
        not isinstance(objective, Tag) and objective.first_turn != 1 for objective in mission.objectives
    )


def _seating(scene: Scene, wanted: str, gangs: int) -> str:
    """The mission that is wanted, or else one that seats so many."""
    rules = scene.setup.rules
    missions = (rules.mission(wanted), rules.mission(rules.tables.crowd), *rules.missions)
    return next(mission.id for mission in missions if not why_not_seated(mission, gangs))


def _edges(scene: Scene, seat: int, seats: Sequence[int]) -> tuple[Edge, ...]:
    best = max(scene.gangs[other].rep for other in seats if other != LOCALS)
    return ("underdog",) if best - scene.gangs[seat].rep >= UNDERDOG_GAP else ()


def _with_locals(scene: Scene, fight: Fight, dice: Dice) -> Fight:
    *others, side = fight.sides
    if side.seat != LOCALS or side.crew is not None:
        return fight
    rules, register = scene.setup.rules, Register(scene.gangs, dice)
    people = rules.in_order(rules.locals(side.points, dice)[:MOST_FIGHTERS])
    crew = tuple(register.enter(each, stranger_id(len(others), number)) for number, each in enumerate(people))
    return replace(fight, sides=(*others, replace(side, crew=crew)))


def after_refusal(scene: Scene, fight: Fight) -> Fight:
    """The Take that a sit-down becomes."""
    lying_low = [seat for seat, order in enumerate(scene.tonight.orders) if order == LIE_LOW]
    comers = {fight.sides[0].seat: Order("sit-down", fight.block)}
    return _skirmish(scene, fight.block, comers, lying_low, fight.number)
