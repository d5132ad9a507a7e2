"""A cost for every cell of a map, added up a whole set of cells at a time."""

from collections.abc import Iterable
from itertools import zip_longest

GRAIN = 16
"""Costs are kept to a sixteenth of a point."""


class Heat:
    """`planes[n]` holds the cells whose cost has bit `n` set, so a sum is a ripple of carries."""

    __slots__ = ("_base", "_planes")

    def __init__(self, planes: Iterable[int] = (), base: float = 0.0) -> None:
        self._base = base
        self._planes = list(planes)

    def copy(self) -> "Heat":
        return Heat(self._planes, self._base)

    def __add__(self, other: "Heat") -> "Heat":
        planes, carry = [], 0
        for own, added in zip_longest(self._planes, other._planes, fillvalue=0):
            planes.append(own ^ added ^ carry)
            carry = own & added | carry & (own ^ added)
        return Heat([*planes, carry] if carry else planes, self._base + other._base)

    def lower(self, amount: float) -> None:
        """Takes the same off every cell's cost."""
        self._base -= amount

    def add(self, cells: int, cost: float) -> None:
        planes, amount, carry, bit = self._planes, round(cost * GRAIN), 0, 0
        while amount > 0 or carry:
            if bit == len(planes):
                planes.append(0)
            plane, added = planes[bit], cells if amount & 1 else 0
            planes[bit] = plane ^ added ^ carry
            carry = plane & added | carry & (plane ^ added)
            amount, bit = amount >> 1, bit + 1

    def coolest(self, cells: int) -> tuple[int, float]:
        """The cheapest of some cells, and what each of them costs."""
        cost = 0
        for plane in reversed(self._planes):
            cost <<= 1
            if cooler := cells & ~plane:
                cells = cooler
            else:
                cost += 1
        return cells, self._base + cost / GRAIN
