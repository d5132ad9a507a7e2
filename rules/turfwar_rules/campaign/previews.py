"""What an order would come to, from what anyone can see. Players and rivals read the same figures."""

from collections.abc import Mapping, Sequence
from math import exp, log
from typing import NamedTuple

from msgspec.structs import replace

from turfwar_rules.campaign import crews, dawn, orders
from turfwar_rules.campaign.city import LOCALS, Block, Combo, best_combo, held, live, rep_from
from turfwar_rules.campaign.fights import Fight, Order, Side
from turfwar_rules.campaign.levels import level_at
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
_SKILL = {"random": -3.0, "easy": -0.9, "normal": 0.0, "human": 0.0, "hard": 0.7, "expert": 1.0}
"""In log odds. A person is reckoned to play as `normal` does."""


class Preview(NamedTuple):
    """An order, if no other gang comes to the same block and its holder does not lie low."""

    fight: Fight | None = None
    mission: Mission | None = None
    chance: float = 0.0
    gain: int = 0
    """The rep a dawn that winning adds to the gang's own."""
    loss: int = 0
    """The rep a dawn that it costs the holder."""
    combo: Combo | None = None
    """The one that it makes or improves."""
    breaks: Combo | None = None
    """The holder's, if it is the worse for it."""
    cash: int = 0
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
        return Preview(fight, rules.mission(fight.mission), chances(scene, fight)[seat], scene.tonight.prize)
    if order.block is None:
        return Preview()
    fight = orders.fight_over(scene, order.block, {seat: order})
    found = Preview(fight, rules.mission(fight.mission) if fight.mission else None, chances(scene, fight)[0])
    if (holder := scene.turf[order.block].holder) != LOCALS:
        whole = _standing(scene, holder, order)
        loss, combo = _worth(city, whole & ~(1 << order.block), whole)
        found = found._replace(loss=loss, breaks=best_combo(city, whole) if combo else None)
    if order.kind == "raid":
        return found._replace(cash=dawn.LOOT, dawns=dawn.burns_for(scene, seat))
    own = _standing(scene, seat, order)
    gain, combo = _worth(city, own, own | 1 << order.block)
    return found._replace(gain=gain, combo=combo)


def _standing(scene: Scene, seat: int, order: Order) -> int:
    """A raid is measured against the coming dawn, and a Take against the time when all fires are out."""
    return live(scene.turf, seat) if order.kind == "raid" else held(scene.turf, seat)


def _worth(city: Sequence[Block], fewer: int, more: int) -> tuple[int, Combo | None]:
    """The rep that one more block adds, and the combo, if that is where it comes from."""
    added = rep_from(city, more) - rep_from(city, fewer)
    return added, best_combo(city, more) if added > 1 else None


def threats(scene: Scene) -> list[Threat]:
    """Every combo that one Take would make or improve."""
    found = []
    for seat in () if scene.is_last_night else scene.seats:
        own = held(scene.turf, seat)
        for block in blocks_of(orders.strike_reach(scene, seat) & ~own):
            combo = _worth(scene.setup.city, own, own | 1 << block)[1]
            if combo and scene.setup.city[block].kind == "block":
                found.append(Threat(seat, block, combo))
    return found


def chances(
    scene: Scene, fight: Fight, picks: Mapping[int, Sequence[int]] | None = None
) -> tuple[float, ...]:
    """By side, before a die is thrown. A seat with no crew yet sends its `picks`, or the suggested ones."""
    odds = [exp(_strength(scene, fight, side, (picks or {}).get(side.seat))) for side in fight.sides]
    return tuple(each / sum(odds) for each in odds)


def chances_if_handed_over(scene: Scene, fight: Fight, seat: int, ids: Sequence[int]) -> tuple[float, ...]:
    sides = tuple(replace(side, handed_over=True) if side.seat == seat else side for side in fight.sides)
    return chances(scene, replace(fight, sides=sides), {seat: ids})


def _strength(scene: Scene, fight: Fight, side: Side, ids: Sequence[int] | None) -> float:
    rules = scene.setup.rules
    strength = _SKILL[level_at(scene, fight, side)]
    if fight.kind == "sit-down":
        return strength / 2
    crew = side.crew
    if crew is None and side.seat != LOCALS:
        ids = crews.suggested(scene, fight, side.seat) if ids is None else ids
        crew = crews.lined_up(scene, fight, side.seat, ids)
    points = crews.cost(rules, crew) if crew else side.points
    strength += rules.tables.for_points * log(points) + rules.tables.for_an_edge * len(side.edges)
    return strength + rules.tables.for_locals if side.seat == LOCALS else strength


def worth_playing(scene: Scene, seat: int) -> tuple[int, ...]:
    """The numbers of a seat's own attack, and of the defence that has most at stake."""
    own, city = held(scene.turf, seat), scene.setup.city
    fights = [fight for fight in scene.tonight.fights if fight.place_of(seat) is not None]
    defences = [fight for fight in fights if scene.turf[fight.block].holder == seat]
    defences.sort(key=lambda fight: (fight.kind == "raid", rep_from(city, own & ~(1 << fight.block))))
    return tuple(fight.number for fight in fights if fight not in defences[1:])
