"""The dice of the turns to come. Every choice meets the same futures, and they are evenly spread."""

from collections.abc import Iterator
from itertools import product
from random import Random
from typing import NamedTuple

from turfwar_rules.mean.odds import FACES, SIDES
from turfwar_rules.mean.state import Scene

_OPPOSED = sorted(product(FACES, FACES), key=lambda pair: pair[0] - pair[1])
_SIXTHS = [_OPPOSED[start : start + SIDES] for start in range(0, len(_OPPOSED), SIDES)]
"""The throws of two opposed dice, from the worst sixth to the best."""


class Throws(NamedTuple):
    """One figure's dice in one turn."""

    command: int
    attack: tuple[int, int]
    follow_up: tuple[int, int]
    leave: tuple[int, int]
    morale: int


class Turn(NamedTuple):
    order: tuple[int, ...]
    throws: dict[int, Throws]
    """By figure."""


Future = tuple[Turn, ...]
"""This turn first."""


def futures(scene: Scene, turns: int, rng: Random) -> Iterator[Future]:
    """In each pair a die falls as well in one as badly in the other, and in each six it shows every face."""
    while True:
        yield from zip(*[_six_turns(scene, rng) for _ in range(turns)], strict=True)


def _six_turns(scene: Scene, rng: Random) -> list[Turn]:
    orders = [tuple(rng.sample(scene.seats, len(scene.seats))) for _ in range(SIDES // 2)]
    turns = [Turn(each, {}) for order in orders for each in (order, order[::-1])]
    for figure in scene.on_street():
        dice = zip(_faces(rng), _opposed(rng), _opposed(rng), _opposed(rng), _faces(rng), strict=True)
        for turn, throws in zip(turns, dice, strict=True):
            turn.throws[figure.id] = Throws._make(throws)
    return turns


def _faces(rng: Random) -> list[int]:
    faces: list[int] = []
    for low in sorted(FACES[: SIDES // 2], key=lambda _: rng.random()):
        high = SIDES + 1 - low
        faces += (low, high) if rng.random() < 0.5 else (high, low)
    return faces


def _opposed(rng: Random) -> list[tuple[int, int]]:
    return [_SIXTHS[face - 1][int(rng.random() * SIDES)] for face in _faces(rng)]
