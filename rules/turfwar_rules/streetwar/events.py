"""What happened, as facts. The tags and field names are part of the record format."""

from typing import Literal

from msgspec import Struct

from turfwar_rules.core.game import Outcome, Step
from turfwar_rules.streetwar.state import State

Occasion = Literal["deal", "effect", "refill"]


class FirstChosen(Struct, frozen=True, tag="first-chosen"):
    seat: int


class HeadStarted(Struct, frozen=True, tag="head-started"):
    seat: int
    points: int


class Drew(Struct, frozen=True, tag="drew"):
    """Only the seat itself is told which cards."""

    seat: int
    occasion: Occasion
    count: int
    cards: tuple[int, ...]


class Kept(Struct, frozen=True, tag="kept"):
    seat: int


class Mulliganed(Struct, frozen=True, tag="mulliganed"):
    seat: int


class CornerDealt(Struct, frozen=True, tag="corner-dealt"):
    card: int
    block: int


class TurnStarted(Struct, frozen=True, tag="turn-started"):
    seat: int
    round: int
    obliged: bool
    gridlock: bool


class Placed(Struct, frozen=True, tag="placed"):
    """A card filled a free block. `fires` is whether its effect activates."""

    seat: int
    card: int
    block: int
    fires: bool


class Swapped(Struct, frozen=True, tag="swapped"):
    seat: int
    card: int
    block: int
    taken: int


class HandScored(Struct, frozen=True, tag="hand-scored"):
    seat: int
    points: int


class TargetsAsked(Struct, frozen=True, tag="targets-asked"):
    seat: int
    effect: Literal["burn", "revive"]
    count: int


class Burnt(Struct, frozen=True, tag="burnt"):
    seat: int
    card: int
    block: int


class Revived(Struct, frozen=True, tag="revived"):
    seat: int
    card: int
    block: int


class ComboBurnt(Struct, frozen=True, tag="combo-burnt"):
    seat: int
    cards: tuple[int, ...]
    blocks: tuple[int, ...]
    exxta: int | None
    """The block of the Exxta card that doubled it."""
    points: int


class Cleared(Struct, frozen=True, tag="cleared"):
    """These blocks' cards went back into the deck: the burnt ones or, in gridlock, all."""

    blocks: tuple[int, ...]
    gridlock: bool


class LastRoundBegan(Struct, frozen=True, tag="last-round-began"):
    seat: int


class Asked(Struct, frozen=True, tag="asked"):
    seat: int
    question: str


class Conceded(Struct, frozen=True, tag="conceded"):
    seat: int


class Ended(Struct, frozen=True, tag="ended"):
    outcome: Outcome


Event = (
    FirstChosen
    | HeadStarted
    | Drew
    | Kept
    | Mulliganed
    | CornerDealt
    | TurnStarted
    | Placed
    | Swapped
    | HandScored
    | TargetsAsked
    | Burnt
    | Revived
    | ComboBurnt
    | Cleared
    | LastRoundBegan
    | Asked
    | Conceded
    | Ended
)

StreetwarStep = Step[State, Event]
