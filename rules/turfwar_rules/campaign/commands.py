"""What a seat may do in a season. The tags and field names are part of the stored format."""

from msgspec import Struct

from turfwar_rules.campaign.fights import Order as Order
from turfwar_rules.campaign.fights import Result


class Recruit(Struct, frozen=True, tag="recruit"):
    fighter: int


class Dismiss(Struct, frozen=True, tag="dismiss"):
    fighter: int


class Treat(Struct, frozen=True, tag="treat"):
    """Pays the doctor."""

    fighter: int


class Buy(Struct, frozen=True, tag="buy"):
    """An event card for the gang, or a weapon for one fighter."""

    ware: str
    fighter: int | None = None


class Advance(Struct, frozen=True, tag="advance"):
    fighter: int
    choice: str


class Reply(Struct, frozen=True, tag="reply"):
    """To a call for a sit-down."""

    fight: int
    accept: bool


class Send(Struct, frozen=True, tag="send"):
    """Picks who goes to a fight: nobody, for a sit-down. The first leads, if the gang's leader stays home."""

    fight: int
    fighters: tuple[int, ...]
    hand_over: bool = False


class HandOver(Struct, frozen=True, tag="hand-over"):
    """Leaves the rest of a fight to a bot."""

    fight: int


class Report(Struct, frozen=True, tag="report"):
    """The result of a fight. It comes from no seat."""

    night: int
    fight: int
    result: Result


class Miss(Struct, frozen=True, tag="miss"):
    """Time has run out for all that some gangs owe, or else for them in one fight. It comes from no seat."""

    seats: tuple[int, ...]
    fight: int | None = None


class NextNight(Struct, frozen=True, tag="next-night"):
    """The paper has been read. Any seat may say so."""


Command = (
    Recruit | Dismiss | Treat | Buy | Advance | Order | Reply | Send | HandOver | Report | Miss | NextNight
)
