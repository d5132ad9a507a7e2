"""What the end of a turn is worth in points: the replies that the city allows, and the hand that is kept.

scripts/fit_outlook.py fits the weights to self-play.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from turfwar_rules.bots.streetwar.judge import Judge
from turfwar_rules.bots.streetwar.prospects import Holding, Prospect, best_combo, live_with
from turfwar_rules.core.files import load_data
from turfwar_rules.streetwar.cards import SMALLEST_COMBO
from turfwar_rules.streetwar.city import beside, blocks_of, groups
from turfwar_rules.streetwar.state import EXXTA, Scene

_CROWDED = 5
"""With fewer free blocks than this, a player may be able to clear the city in mid-turn."""


class City(NamedTuple):
    """As the next player finds it."""

    threat: float
    combo_ready: float
    combo_one_short: float
    combo_two_short: float
    all_prospects: float
    combo_by_revival: float
    """The best that one revived card would complete."""
    near_by_revival: float
    combo_by_swap: float
    """The values of the colours with three or more live cards, which a swap may bring together."""
    live_value: float
    best_to_take: float
    gold_to_take: float
    more_gold: float
    draw_to_take: float
    swaps_live: float
    revive_to_take: float
    exxta_to_take: float
    room_by_exxta: float
    anywhere_value: float
    gold_burnt: float
    exxta_burnt: float
    burnt: float
    crowding: float


class Hand(NamedTuple):
    """What is kept for the next turn."""

    cards: float
    value: float
    golds: float
    more_golds: float
    swaps: float
    more_swaps: float
    draws: float
    burns: float
    revives: float
    anywheres: float
    exxta: float
    more_exxtas: float
    pairs: float
    pair_value: float
    set_value: float
    exxta_with_value: float
    swap_with_gold: float
    combo_with_city: float


class Weights(NamedTuple):
    city: tuple[float, ...]
    hand: tuple[float, ...]

    @classmethod
    def of(cls, by_name: Mapping[str, float]) -> "Weights":
        return cls(*(tuple(by_name[name] for name in part._fields) for part in (City, Hand)))


@cache
def fitted() -> Weights:
    return Weights.of(load_data(__package__, "outlook.toml", dict[str, float]))


def weigh(numbers: Sequence[float], weights: Sequence[float]) -> float:
    return float(sum(map(mul, numbers, weights)))


def _value(scene: Scene, blocks: int) -> int:
    cards, on_block = scene.setup.cards, scene.blocks
    return sum([cards[on_block[block]].value for block in blocks_of(blocks)])


def _revivals(scene: Scene) -> tuple[int, int]:
    """The best group that one revived card would make a combo, and the best that it would leave one short."""
    setup, by_exxta = scene.setup, beside(scene.live_by_colour[EXXTA])
    whole = near = 0
    for block in blocks_of(scene.burnt):
        colour = setup.colour_of[scene.blocks[block]]
        if colour == EXXTA or not (live := scene.live_by_colour[colour]):
            continue
        around = -1 if setup.effects[colour] == "anywhere" else beside(1 << block)
        if joined := sum([group for group in groups(live) if group & around]):
            joined |= 1 << block
            points = _value(scene, joined) * (2 if joined & by_exxta else 1)
            if joined.bit_count() >= SMALLEST_COMBO:
                whole = max(whole, points)
            else:
                near = max(near, points)
    return whole, near


def city_numbers(judge: Judge, scene: Scene, found: list[Prospect]) -> City:
    setup, free, exxtas = scene.setup, scene.free, scene.live_by_colour[EXXTA]
    best, total = [0.0] * SMALLEST_COMBO, 0.0
    for prospect in found:
        points, chance = judge.prize(prospect)
        best[prospect.need] = max(best[prospect.need], points * chance)
        total += points * chance
    values = [setup.cards[scene.blocks[block]].value for block in blocks_of(scene.live)]
    burnt = [setup.cards[scene.blocks[block]].effect for block in blocks_of(scene.burnt)]
    golds = live_with(scene, "hand").bit_count()
    plenty = [live for live in scene.live_by_colour if live.bit_count() >= SMALLEST_COMBO]
    return City(
        judge.threat(scene, found),
        best[0],
        best[1],
        best[2],
        total,
        *_revivals(scene),
        combo_by_swap=_value(scene, sum(plenty)),
        live_value=sum(values),
        best_to_take=max(values, default=0),
        gold_to_take=golds > 0,
        more_gold=max(0, golds - 1),
        draw_to_take=live_with(scene, "draw") != 0,
        swaps_live=live_with(scene, "swap").bit_count(),
        revive_to_take=live_with(scene, "revive") != 0,
        exxta_to_take=exxtas != 0,
        room_by_exxta=min(2, (beside(exxtas) & free).bit_count()),
        anywhere_value=_value(scene, live_with(scene, "anywhere")),
        gold_burnt="hand" in burnt,
        exxta_burnt="double" in burnt,
        burnt=len(burnt),
        crowding=max(0, _CROWDED - free.bit_count()) if free else 0,
    )


def hand_numbers(scene: Scene, hand: Sequence[int], holding: Holding, found: list[Prospect]) -> Hand:
    effects = [scene.setup.cards[card].effect for card in hand]
    suits = holding.suits.values()
    pair_value = sum([total for count, total in suits if count == SMALLEST_COMBO - 1])
    set_value = sum([total for count, total in suits if count >= SMALLEST_COMBO])
    return Hand(
        cards=len(hand),
        value=sum([total for _, total in suits]),
        golds=holding.golds,
        more_golds=max(0, holding.golds - 1),
        swaps=holding.swaps,
        more_swaps=max(0, holding.swaps - 1),
        draws=holding.draws,
        burns=effects.count("burn"),
        revives=effects.count("revive"),
        anywheres=effects.count("anywhere"),
        exxta=holding.exxta,
        more_exxtas=max(0, effects.count("double") - 1),
        pairs=holding.pairs,
        pair_value=pair_value,
        set_value=set_value,
        exxta_with_value=set_value + pair_value / 2 if holding.exxta else 0,
        swap_with_gold=min(holding.swaps, 1) * holding.golds,
        combo_with_city=best_combo(found, holding)[0],
    )
