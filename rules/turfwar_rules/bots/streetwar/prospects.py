"""Reading the city: which combos are within reach, and what a hand could make of them."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from turfwar_rules.streetwar.cards import FULL_HAND, SMALLEST_COMBO, Effect
from turfwar_rules.streetwar.city import CITY, beside, blocks_of, groups
from turfwar_rules.streetwar.state import EXXTA, Scene, Setup


class Prospect(NamedTuple):
    """Live cards of one colour that `need` more would make a combo, the first going on one of `gaps`."""

    colour: int
    need: int
    blocks: int
    gaps: int
    value: int
    doubled: bool


@lru_cache(maxsize=8192)
def _shapes(live: int, anywhere: bool) -> tuple[tuple[int, int, int, int], ...]:
    """Each group, and each two that one card would join: need, blocks, gaps and the blocks around."""
    if anywhere:
        return ((max(0, SMALLEST_COMBO - live.bit_count()), live, CITY, beside(live)),)
    single = [
        (max(0, SMALLEST_COMBO - one.bit_count()), one, beside(one), beside(one)) for one in groups(live)
    ]
    joined = [
        (1, one | other, gaps, beside(one | other))
        for one, other in combinations(groups(live), 2)
        if (gaps := beside(one) & beside(other))
    ]
    return (*single, *joined)


def room_in(scene: Scene) -> int:
    """The free blocks or, in a full city, those that clearing will free."""
    return scene.free or scene.burnt


def prospects(scene: Scene) -> list[Prospect]:
    setup, on_block, room = scene.setup, scene.blocks, room_in(scene)
    cards, exxtas = setup.cards, scene.live_by_colour[EXXTA]
    by_exxta = beside(exxtas)
    found = []
    for colour, live in enumerate(scene.live_by_colour):
        if live and colour != EXXTA:
            for need, blocks, gaps, around in _shapes(live, setup.effects[colour] == "anywhere"):
                gaps &= room
                if need and not gaps:
                    continue
                value = 0
                for block in blocks_of(blocks):
                    value += cards[on_block[block]].value
                doubled = around & exxtas != 0 or (need > 0 and gaps & by_exxta != 0)
                found.append(Prospect(colour, need, blocks, gaps, value, doubled))
    return found


def live_with(scene: Scene, effect: Effect) -> int:
    """The blocks of the live cards that have this effect."""
    blocks = 0
    for live, its_effect in zip(scene.live_by_colour, scene.setup.effects, strict=True):
        if its_effect == effect:
            blocks |= live
    return blocks


class Holding(NamedTuple):
    """A hand, summed up."""

    suits: dict[int, tuple[int, int]]
    """For each colour but Exxta: how many cards, and their total value."""
    exxta: bool
    golds: int
    swaps: int
    draws: int

    @property
    def pairs(self) -> int:
        """How many cards have a card of their colour before them."""
        return sum([count - 1 for count, _ in self.suits.values()])

    @classmethod
    def of(cls, setup: Setup, hand: Iterable[int]) -> "Holding":
        suits: dict[int, tuple[int, int]] = {}
        effects = []
        for card in hand:
            colour = setup.colour_of[card]
            count, total = suits.get(colour, (0, 0))
            suits[colour] = count + 1, total + setup.cards[card].value
            effects.append(setup.effects[colour])
        exxta = suits.pop(EXXTA, None) is not None
        return cls(suits, exxta, effects.count("hand"), effects.count("swap"), effects.count("draw"))


def best_combo(found: Iterable[Prospect], hand: Holding) -> tuple[int, int]:
    """Roughly the most that one combo could score with this hand, and its colour."""
    best, best_colour = 0, EXXTA
    suits, exxta = hand.suits, hand.exxta
    for colour, (count, total) in suits.items():
        if count >= SMALLEST_COMBO and total << exxta > best:
            best, best_colour = total << exxta, colour
    for colour, need, _, gaps, value, doubled in found:
        count, total = suits.get(colour, (0, 0)) if gaps else (0, 0)
        if count >= need and (points := value + total << (doubled or exxta)) > best:
            best, best_colour = points, colour
    return best, best_colour


def hand_points(hand: Holding, golds_in_city: int, limited: bool, size: int = FULL_HAND) -> int:
    """What gold scores if it is played first. Each swap can take a gold card back to be played again."""
    replays = hand.swaps if hand.golds or golds_in_city else 0
    plays = min(hand.golds + replays, 1 if limited else size)
    return plays * size - plays * (plays - 1) // 2
