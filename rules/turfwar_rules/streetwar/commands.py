"""What a seat can do. The tags are part of the record format. A card is its index in the setup."""

from msgspec import Struct


class Keep(Struct, frozen=True, tag="keep"):
    """Keeps the opening hand."""


class Mulligan(Struct, frozen=True, tag="mulligan"):
    pass


class Place(Struct, frozen=True, tag="place"):
    """Puts a card on a free block, or a swap card in the place of a live one."""

    card: int
    block: int


class Burn(Struct, frozen=True, tag="burn"):
    """One of the two targets of a burn card."""

    block: int


class Revive(Struct, frozen=True, tag="revive"):
    block: int


class Combo(Struct, frozen=True, tag="combo"):
    """Burns a whole group, listed in block order, and the Exxta card on `exxta` if given."""

    blocks: tuple[int, ...]
    exxta: int | None = None


class Clear(Struct, frozen=True, tag="clear"):
    """Returns a full city's burnt cards to the deck."""


class EndTurn(Struct, frozen=True, tag="end-turn"):
    pass


Command = Keep | Mulligan | Place | Burn | Revive | Combo | Clear | EndTurn
