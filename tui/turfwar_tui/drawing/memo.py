"""Keeps parts of a screen from one frame to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar, TypeVarTuple, cast

T = TypeVar("T")
InputsT = TypeVarTuple("InputsT")


class Memo:
    """Holds one result in each slot. Inputs are compared, and so need not be hashable."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, tuple[tuple[Any, ...], object]] = {}

    def of(self, slot: Hashable, make: Callable[[*InputsT], T], *inputs: *InputsT) -> T:
        """`make(*inputs)`, which must depend on nothing else. Nobody may change the inputs or the result."""
        kept = self._kept.get(slot)
        if kept is None or kept[0] != inputs:
            kept = self._kept[slot] = inputs, make(*inputs)
        return cast(T, kept[1])
