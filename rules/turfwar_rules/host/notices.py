"""All that a host tells a client. Each is a plain value that can be encoded and sent anywhere."""

from msgspec import Struct


class Changed(Struct, frozen=True, tag="changed"):
    """Something has changed in the lobby, or at the visitor's table."""


class Told(Struct, frozen=True, tag="told"):
    title: str
    text: str


class RematchOffered(Struct, frozen=True, tag="rematch_offered"):
    by: str


class Needed(Struct, frozen=True, tag="needed"):
    """Something elsewhere in the club now waits for the visitor."""

    text: str
    game: int | None = None
    """A game whose other players are waiting at the table."""


class BotMoveUnsaved(Struct, frozen=True, tag="bot_move_unsaved"):
    """The bot will try again."""

    cause: str


class SignedOut(Struct, frozen=True, tag="signed_out"):
    """The visit is over, and the client must do nothing more in that person's name."""

    why: str
    linked: bool = False
    """Their account has become part of another, as which they can come straight back."""


Notice = Changed | Told | Needed | RematchOffered | BotMoveUnsaved | SignedOut

SEAT_TAKEN_OVER = Told("You have connected again", "Your newer connection has taken your seat.")
