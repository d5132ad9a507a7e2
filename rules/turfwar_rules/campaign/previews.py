"""What an order would come to, from what anyone can see. Players and rivals read the same figures."""

from typing import NamedTuple

from turfwar_rules.campaign import dawn, orders
from turfwar_rules.campaign.city import LOCALS, Block, City, Combo, best_combo, held, live, rep_of_block
from turfwar_rules.campaign.fights import Fight, Order
from turfwar_rules.campaign.state import Scene
from turfwar_rules.street.missions.parts import Mission
from turfwar_rules.streetwar.cards import Effect
from turfwar_rules.streetwar.city import blocks_of

_GIFTS: dict[Effect, str] = {
    "hand": f"${dawn.CASH_A_GOLD} more at each dawn.",
    "draw": "One more recruit on offer, and a better one.",
    "revive": "A clinic: the hurt heal overnight, and injuries roll twice.",
    "anywhere": "Transit: strike at or beside any teal block. Teal need not touch to be a combo.",
    "burn": "Your raids reach a block further, and burn for two dawns.",
    "swap": "An inside man: choose between two missions for a Take.",
    "double": "Doubles a combo of yours that it touches.",
    "none": "",
}


class Preview(NamedTuple):
    """An order, if no other gang comes to the same block and its holder does not lie low."""

    fight: Fight | None = None
    mission: Mission | None = None
    gain: int = 0
    """The rep a dawn that winning adds to the gang's own."""
    loss: int = 0
    """The rep a dawn that it costs the holder."""
    combo: Combo | None = None
    """The one that it makes or improves."""
    breaks: Combo | None = None
    """The holder's, if it is the worse for it."""
    cash: int = 0
    spoils: int = 0
    """The rep that a raid brings home."""
    dawns: int = 0
    """For how many a raid burns the block."""


class Threat(NamedTuple):
    seat: int
    block: int
    combo: Combo


def gift(block: Block) -> str:
    return _GIFTS[block.effect]


def preview(scene: Scene, seat: int, order: Order) -> Preview:
    """For an order that names a block that can be fought over, whether or not it is within reach."""
    rules, city = scene.setup.rules, scene.setup.city
    if order.kind == "downtown":
        fight = orders.downtown(scene)
        return Preview(fight, rules.mission(fight.mission), gain=scene.tonight.prize)
    if order.block is None:
        return Preview()
    fight = orders.fight_over(scene, order.block, {seat: order})
    found = Preview(fight, rules.mission(fight.mission) if fight.mission else None)
    if (holder := scene.turf[order.block].holder) != LOCALS:
        # A raid is measured against the coming dawn, and a Take against the time when all fires are out.
        whole = live(scene.turf, holder) if order.kind == "raid" else held(scene.turf, holder)
        loss, combo = _worth(city, whole, order.block)
        found = found._replace(loss=loss, breaks=best_combo(city, whole) if combo else None)
    if order.kind == "raid":
        return found._replace(
            cash=dawn.LOOT, spoils=dawn.spoils(scene, order.block), dawns=dawn.burns_for(scene, seat)
        )
    gain, combo = _worth(city, held(scene.turf, seat), order.block)
    return found._replace(gain=gain, combo=combo)


def _worth(city: City, blocks: int, block: int) -> tuple[int, Combo | None]:
    """The rep that one block adds to the others, and the combo, if that is where it comes from."""
    blocks |= 1 << block
    added = rep_of_block(city, blocks, block)
    return added, best_combo(city, blocks) if added > 1 else None


def threats(scene: Scene) -> list[Threat]:
    """Every combo that one Take would make or improve."""
    found = []
    for seat in () if scene.is_last_night else scene.seats:
        own = held(scene.turf, seat)
        for block in blocks_of(orders.strike_reach(scene, seat) & ~own):
            combo = _worth(scene.setup.city, own, block)[1]
            if combo and scene.setup.city[block].kind == "block":
                found.append(Threat(seat, block, combo))
    return found


def worth_playing(scene: Scene, seat: int) -> tuple[int, ...]:
    """The numbers of a seat's own attack, and of the defence that has most at stake."""
    own, city = held(scene.turf, seat), scene.setup.city
    fights = [fight for fight in scene.tonight.fights if fight.place_of(seat) is not None]
    defences = [fight for fight in fights if scene.turf[fight.block].holder == seat]
    defences.sort(key=lambda fight: (fight.kind == "raid", -rep_of_block(city, own, fight.block)))
    return tuple(fight.number for fight in fights if fight not in defences[1:])
