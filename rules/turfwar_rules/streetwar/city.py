"""The city's geometry. Blocks are numbered 0 to 24 by rows, and a set of blocks is the bits of an int."""

from collections.abc import Iterable
from functools import lru_cache

SIDE = 5
DECK = 12
"""The centre block, where the deck lies."""
CITY = (1 << SIDE * SIDE) - 1 ^ 1 << DECK
CORNERS = (0, 4, 20, 24)

_WEST_EDGE = 0b00001_00001_00001_00001_00001
_HAS_WEST = ~_WEST_EDGE
_HAS_EAST = ~(_WEST_EDGE << SIDE - 1)


def block_name(block: int) -> str:
    """From A1 at the top left to E5 at the bottom right."""
    row, column = divmod(block, SIDE)
    return f"{'ABCDE'[column]}{row + 1}"


def holds(blocks: int, block: int) -> bool:
    return 0 <= block < SIDE * SIDE and blocks >> block & 1 == 1


def mask_of(blocks: Iterable[int]) -> int:
    return sum(1 << block for block in blocks)


@lru_cache(maxsize=8192)
def blocks_of(blocks: int) -> tuple[int, ...]:
    found = []
    while blocks:
        lowest = blocks & -blocks
        found.append(lowest.bit_length() - 1)
        blocks ^= lowest
    return tuple(found)


def beside(blocks: int) -> int:
    """Every block that shares a side with one of these."""
    return ((blocks & _HAS_WEST) >> 1 | (blocks & _HAS_EAST) << 1 | blocks >> SIDE | blocks << SIDE) & CITY


@lru_cache(maxsize=8192)
def groups(blocks: int) -> tuple[int, ...]:
    """The blocks, split into the groups that touch by sides."""
    found = []
    while blocks:
        group = blocks & -blocks
        while (grown := group | beside(group) & blocks) != group:
            group = grown
        found.append(group)
        blocks ^= group
    return tuple(found)
