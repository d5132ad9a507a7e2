"""Every source of chance. A game asks for die faces and picks; each answer is kept for the log."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from hashlib import blake2b
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice(ABC):
    """The chance behind one command."""

    __slots__ = ("faces",)

    def __init__(self) -> None:
        self.faces: list[int] = []

    @abstractmethod
    def _face(self, sides: int) -> int: ...

    def roll(self, sides: int) -> int:
        """One die, from 1 to `sides`."""
        face = self._face(sides)
        self.faces.append(face)
        return face

    def pick(self, bag: Sequence[T]) -> T:
        """One thing from a bag, by rolling a die with a side for each."""
        return bag[self.roll(len(bag)) - 1]

    def draw(self, cards: Sequence[int]) -> int:
        """One card from a deck, by its number. Imagined futures keep each card's place in the order."""
        return self.pick(cards)


class SeededDice(Dice):
    """Fixed by the seed and the command's number, so reloading cannot reroll.

    A hash rather than `random`, so that the faces seen so far say nothing of those to come.
    """

    __slots__ = ("_number", "_pool", "_seed")

    def __init__(self, seed: int, number: int) -> None:
        self.faces = []
        self._seed = seed
        self._number = number
        self._pool = 0

    def _face(self, sides: int) -> int:
        # Refill while 64 bits remain, which keeps the bias of the remainder out of sight.
        if self._pool < 1 << 64:
            label = b"%d/%d/%d" % (self._seed, self._number, len(self.faces))
            self._pool = int.from_bytes(blake2b(label).digest())
        self._pool, face = divmod(self._pool, sides)
        return face + 1


class RandomDice(Dice):
    """Dice for a bot's imagined futures."""

    __slots__ = ("_random",)

    def __init__(self, rng: Random) -> None:
        self.faces = []
        self._random = rng.random

    def _face(self, sides: int) -> int:
        return int(self._random() * sides) + 1


class BadScript(Exception):
    """Scripted faces ran out, or one does not fit its die."""


class ScriptedDice(Dice):
    """Faces given in advance: by a record being checked, a lesson or a test."""

    __slots__ = ("_script",)

    def __init__(self, script: Iterable[int] = ()) -> None:
        super().__init__()
        self._script = iter(script)

    def _face(self, sides: int) -> int:
        face = next(self._script, None)
        if face is None:
            raise BadScript(f"a d{sides} was rolled, but no face is left for it")
        if not 1 <= face <= sides:
            raise BadScript(f"a d{sides} cannot show {face}")
        return face
