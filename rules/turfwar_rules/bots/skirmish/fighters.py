"""What a game tells the judgement about its figures."""

from typing import NamedTuple

from turfwar_rules.street.missions.progress import Piece


class Fighter(NamedTuple):
    """A figure that is still in the game."""

    piece: Piece
    seat: int
    cell: int
    """Where it stands or hides. Negative if it will start from any of `starts` instead."""
    starts: int
    stride: float
    """How many half-inches it covers in a usual turn."""
    moves: float
    """How many strides it has left in this turn."""
    to_act: float
    """How much of its turn is still to come, from 0 to 1."""
    might: float
    """What it is worth in a fight as it is now, on any scale."""
    bounty: float
    """The points for taking it out."""
    damage: float
    """How far it is on the way to being taken out, from 0 to 1."""


Blow = tuple[int, int, float, float]
"""An attacker and its target, by their places among the fighters, and then the share of the target that it
can expect to destroy: in this turn, and in the next."""
