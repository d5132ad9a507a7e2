"""The chance in an imagined future, fixed beforehand so that every plan meets the same."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple, TypeVar

from turfwar_rules.core.dice import Dice
from turfwar_rules.wild.secrecy import sample
from turfwar_rules.wild.state import State, View

T = TypeVar("T")

DRAWS = 1021
"""How many numbers a future has. Slots wrap round, and a prime keeps them from doing so in step."""
_A_TURN, _A_FIGURE, _THE_DECK = 389, 7, 200


class Luck(NamedTuple):
    state: State
    """The view, with a guess at the events that others have added."""
    numbers: Sequence[float]
    start: int


def lucks(view: View, rng: Random) -> Iterator[Luck]:
    """They come in opposite pairs, whose errors largely cancel."""
    numbers = [(rng.getrandbits(20) + 0.5) / 2**20 for _ in range(DRAWS)]
    opposites = [1 - number for number in numbers]
    while True:
        start = rng.randrange(DRAWS)
        yield Luck(sample(view, rng), numbers, start)
        yield Luck(sample(view, rng), opposites, start)


class FixedDice(Dice):
    """A figure's dice, and a card's place in the deck, depend on the turn and not on what went before."""

    __slots__ = ("_at", "_numbers", "_start", "_turn")

    def __init__(self, luck: Luck, turn: int, figure: int) -> None:
        self.faces = []
        self._numbers, self._start = luck.numbers, luck.start
        self.hand_to(turn, figure)

    def hand_to(self, turn: int, figure: int) -> None:
        self._turn = self._start + _A_TURN * turn
        self._at = self._turn + _A_FIGURE * figure

    def _face(self, sides: int) -> int:
        self._at += 1
        return int(self._numbers[self._at % DRAWS] * sides) + 1

    roll = _face

    def draw(self, cards: Sequence[int]) -> int:
        numbers, first = self._numbers, self._turn + _THE_DECK
        return min([(numbers[(first + card) % DRAWS], card) for card in cards])[1]
