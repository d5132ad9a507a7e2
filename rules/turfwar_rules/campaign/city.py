"""The blocks of the city, who holds them, and what they add up to. They are numbered 0 to 24 by rows."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from turfwar_rules.streetwar.cards import SMALLEST_COMBO, Colour, Effect
from turfwar_rules.streetwar.city import DECK, beside, blocks_of, groups, mask_of

DOWNTOWN = DECK
LOCALS = -1
"""Stands for a seat wherever the people of a block hold it or fight for it."""


class Block(Struct, frozen=True, omit_defaults=True, cache_hash=True):
    """What never changes about a block."""

    name: str
    kind: Literal["block", "home", "downtown", "closed"]
    district: str
    street: int
    """The seed of its map."""
    missions: tuple[str, ...] = ()
    """The ids of its own mission, and of the one that an inside man can arrange instead."""
    colour: Colour | None = None
    effect: Effect = "none"
    value: int = 0


City = tuple[Block, ...]


class Turf(Struct, frozen=True, omit_defaults=True):
    """How a block stands tonight."""

    holder: int = LOCALS
    burnt: int = 0
    """For so many more dawns it scores nothing and gives nothing."""
    safe: bool = False
    """It cannot be raided tonight, having just been burnt."""


class Combo(NamedTuple):
    colour: Colour
    blocks: tuple[int, ...]
    exxta: int | None
    """The block that doubles it."""
    rep: int


def held(turf: Sequence[Turf], seat: int) -> int:
    """A seat's blocks, as a set."""
    return sum([1 << block for block, plot in enumerate(turf) if plot.holder == seat])


def live(turf: Sequence[Turf], seat: int) -> int:
    """Those of a seat's blocks that are not burnt."""
    return sum([1 << block for block, plot in enumerate(turf) if plot.holder == seat and not plot.burnt])


@lru_cache(maxsize=256)
def having(city: City, effect: Effect) -> int:
    return mask_of(number for number, block in enumerate(city) if block.effect == effect)


def combos(city: City, blocks: int) -> Iterator[Combo]:
    """Every combo within a set of blocks."""
    by_colour: dict[Colour, list[int]] = {}
    for block in blocks_of(blocks):
        if colour := city[block].colour:
            by_colour.setdefault(colour, []).append(block)
    exxtas = mask_of(by_colour.pop("exxta", ()))
    for colour, alike in by_colour.items():
        need_not_touch = city[alike[0]].effect == "anywhere"
        for group in (mask_of(alike),) if need_not_touch else groups(mask_of(alike)):
            if group.bit_count() >= SMALLEST_COMBO:
                exxta = next(iter(blocks_of(beside(group) & exxtas)), None)
                total = sum(city[block].value for block in blocks_of(group))
                yield Combo(colour, blocks_of(group), exxta, total if exxta is None else 2 * total)


@lru_cache(maxsize=4096)
def best_combo(city: City, blocks: int) -> Combo | None:
    return max(combos(city, blocks), key=lambda combo: combo.rep, default=None)


def rep_from(city: City, blocks: int) -> int:
    """What a set of live blocks scores at dawn."""
    combo = best_combo(city, blocks)
    return blocks.bit_count() + (combo.rep if combo else 0)


def rep_of_block(city: City, blocks: int, block: int) -> int:
    """How much less a set of blocks would score without one."""
    return rep_from(city, blocks) - rep_from(city, blocks & ~(1 << block))
