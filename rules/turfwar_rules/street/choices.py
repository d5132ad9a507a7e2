"""A list of commands with one for each cell of a set, built only when asked for."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TypeVar, overload

from turfwar_rules.street.grid import cells_of

T = TypeVar("T")


class CellChoices(Sequence[T]):
    """`others`, followed by `make(cell)` for each of `cells`."""

    __slots__ = ("_cells", "_make", "_others")

    def __init__(self, make: Callable[[int], T], cells: int, others: Sequence[T] = ()) -> None:
        self._make = make
        self._cells = cells
        self._others = others

    def __len__(self) -> int:
        return len(self._others) + self._cells.bit_count()

    def __iter__(self) -> Iterator[T]:
        return chain(self._others, map(self._make, cells_of(self._cells)))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        if isinstance(index, slice):
            return list(self)[index]
        size = len(self._others) + self._cells.bit_count()
        if not 0 <= index < size:
            index = range(size)[index]
        if index < len(self._others):
            return self._others[index]
        # Bisect for the cell that has this many of the set at or after it.
        remaining, cells = size - index, self._cells
        low, high = 0, cells.bit_length()
        while high - low > 1:
            middle = (low + high) // 2
            if (cells >> middle).bit_count() >= remaining:
                low = middle
            else:
                high = middle
        return self._make(low)
