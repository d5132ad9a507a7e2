"""What a seat can do. The tags are part of the record format."""

from msgspec import Struct


class Place(Struct, frozen=True, tag="place"):
    """Sets up the next figure of the card just drawn."""

    cell: int


class AddEvent(Struct, frozen=True, tag="add-event"):
    card: str


class PlayEvent(Struct, frozen=True, tag="play-event"):
    """Plays the seat's held event, on a figure if it needs one."""

    target: int | None = None


class Pass(Struct, frozen=True, tag="pass"):
    """Adds no event, keeps a held one, or ends an activation without attacking."""


class Activate(Struct, frozen=True, tag="activate"):
    figure: int


class Emerge(Struct, frozen=True, tag="emerge"):
    """Comes out of hiding, or gets off a bus or train."""

    cell: int


class Stay(Struct, frozen=True, tag="stay"):
    pass


class Move(Struct, frozen=True, tag="move"):
    """Walks if the cell is near enough, and otherwise runs."""

    cell: int


class Fight(Struct, frozen=True, tag="fight"):
    target: int


class Throw(Struct, frozen=True, tag="throw"):
    target: int


class Hide(Struct, frozen=True, tag="hide"):
    place: int


Command = Place | AddEvent | PlayEvent | Pass | Activate | Emerge | Stay | Move | Fight | Throw | Hide
