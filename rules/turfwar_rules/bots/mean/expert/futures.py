"""The dice of the turns to come. Every choice meets the same futures, and they are evenly spread."""

from collections import defaultdict
from collections.abc import Hashable, Iterator
from random import Random

from turfwar_rules.core.dice import Dice
from turfwar_rules.mean.odds import FACES, SIDES


class Future(Dice):
    """One of six. Each purpose has its own run of faces, so one more roll here shifts none there."""

    __slots__ = ("_number", "_purpose", "_rng", "_rolled", "_sixes")

    def __init__(self, sixes: dict[Hashable, list[int]], number: int, rng: Random) -> None:
        super().__init__()
        self._sixes, self._number, self._rng = sixes, number, rng
        self._purpose: Hashable = None
        self._rolled: defaultdict[Hashable, int] = defaultdict(int)

    def again(self) -> "Future":
        """The same future, with nothing rolled yet."""
        return Future(self._sixes, self._number, self._rng)

    def turn_to(self, purpose: Hashable) -> None:
        self._purpose = purpose

    def _face(self, sides: int) -> int:
        self._rolled[self._purpose] += 1
        key = self._purpose, self._rolled[self._purpose]
        if key not in self._sixes:
            self._sixes[key] = _six_faces(self._rng)
        return self._sixes[key][self._number]


def futures(rng: Random) -> Iterator[Future]:
    """In each pair a die falls as well in one as badly in the other, and in each six it shows every face."""
    while True:
        sixes: dict[Hashable, list[int]] = {}
        yield from (Future(sixes, number, rng) for number in range(SIDES))


def _six_faces(rng: Random) -> list[int]:
    faces: list[int] = []
    for low in sorted(FACES[: SIDES // 2], key=lambda _: rng.random()):
        high = SIDES + 1 - low
        faces += (low, high) if rng.random() < 0.5 else (high, low)
    return faces
