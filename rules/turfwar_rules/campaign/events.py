"""What happened in a season, as facts. The tags and field names are part of the stored format.

`fighter` and `by` are ids of fighters, and `fight` is a fight's number in its night.
"""

from typing import Literal

from msgspec import Struct

from turfwar_rules.campaign.city import Turf
from turfwar_rules.campaign.fights import Fight, Order, Result
from turfwar_rules.campaign.gangs import Fighter, Health
from turfwar_rules.core.game import Outcome

Injury = Literal["shaken", "hurt", "out", "scar", "gone"]
Deed = Literal["giant-killer", "revenge", "rampage", "errands", "last-standing", "survivor"]


class NightFell(Struct, frozen=True, tag="night-fell"):
    night: int
    points: int
    prize: int = 0
    """The rep that Downtown is worth, on the last night."""


class Offered(Struct, frozen=True, tag="offered"):
    seat: int
    recruits: tuple[Fighter, ...]
    wares: tuple[str, ...]


class Recruited(Struct, frozen=True, tag="recruited"):
    seat: int
    fighter: int
    price: int


class Dismissed(Struct, frozen=True, tag="dismissed"):
    seat: int
    fighter: int


class Treated(Struct, frozen=True, tag="treated"):
    seat: int
    fighter: int
    price: int


class Bought(Struct, frozen=True, tag="bought"):
    seat: int
    ware: str
    fighter: int | None
    price: int


class Advanced(Struct, frozen=True, tag="advanced"):
    seat: int
    fighter: int
    trait: str


class Promoted(Struct, frozen=True, tag="promoted"):
    seat: int
    fighter: int
    card: str
    rank: str
    """What it has become, in a word."""


class Ordered(Struct, frozen=True, tag="ordered"):
    """Only the seat itself is told the order."""

    seat: int
    order: Order | None


class OrdersRevealed(Struct, frozen=True, tag="orders-revealed"):
    orders: tuple[Order, ...]
    fights: tuple[Fight, ...]


class Accepted(Struct, frozen=True, tag="accepted"):
    seat: int
    fight: int


class Refused(Struct, frozen=True, tag="refused"):
    """The holder would not sit down, and loses `rep` at once."""

    seat: int
    fight: int
    rep: int
    instead: Fight


class Sent(Struct, frozen=True, tag="sent"):
    seat: int
    fight: int
    crew: tuple[Fighter, ...]


class HandedOver(Struct, frozen=True, tag="handed-over"):
    seat: int
    fight: int


class Missed(Struct, frozen=True, tag="missed"):
    """A person's time ran out: for a fight, or else for their order."""

    seat: int
    fight: int | None


class Reported(Struct, frozen=True, tag="reported"):
    fight: int
    result: Result


class BlockTaken(Struct, frozen=True, tag="block-taken"):
    seat: int
    fight: int
    block: int
    loser: int


class BlockHeld(Struct, frozen=True, tag="block-held"):
    seat: int
    fight: int
    block: int


class BlockBurnt(Struct, frozen=True, tag="block-burnt"):
    seat: int
    fight: int
    block: int
    loser: int
    dawns: int
    rep: int = 0
    """What the raiders gain."""


class DowntownWon(Struct, frozen=True, tag="downtown-won"):
    """Each of `seats` gains `rep`."""

    seats: tuple[int, ...]
    fight: int
    rep: int


class Paid(Struct, frozen=True, tag="paid"):
    """Cash changes hands. Either seat may be the locals."""

    seat: int
    payer: int
    cash: int
    reason: Literal["turf", "loot", "stake"]


class FeudsChanged(Struct, frozen=True, tag="feuds-changed"):
    seat: int
    feuds: tuple[int, ...]


class Recovered(Struct, frozen=True, tag="recovered"):
    seat: int
    fighter: int
    health: Health


class Fought(Struct, frozen=True, tag="fought"):
    """What the night adds to a fighter's record."""

    seat: int
    fighter: int
    fights: int
    takeouts: int
    falls: int
    experience: int


class Injured(Struct, frozen=True, tag="injured"):
    """With a clinic there are two rolls, and the lower counts."""

    seat: int
    fighter: int
    fight: int
    by: int | None
    rolls: tuple[int, ...]
    injury: Injury
    health: Health
    scar: str = ""


class GrudgeBorn(Struct, frozen=True, tag="grudge-born"):
    seat: int
    fighter: int
    fight: int
    against: int


class GrudgeEnded(Struct, frozen=True, tag="grudge-ended"):
    """It was settled in `fight`, or else the other has gone."""

    seat: int
    fighter: int
    fight: int | None
    against: int


class Nicknamed(Struct, frozen=True, tag="nicknamed"):
    seat: int
    fighter: int
    fight: int
    deed: Deed
    nickname: str


class Succeeded(Struct, frozen=True, tag="succeeded"):
    """A fighter takes over from a leader who is gone."""

    seat: int
    fighter: int
    after: int
    card: str
    promotions: int


class AdvanceEarned(Struct, frozen=True, tag="advance-earned"):
    seat: int
    fighter: int
    choices: tuple[str, ...]


class Scored(Struct, frozen=True, tag="scored"):
    """`rep` is one for each of `blocks`, and `combo_rep`."""

    seat: int
    rep: int
    blocks: int
    combo: tuple[int, ...] = ()
    exxta: int | None = None
    combo_rep: int = 0


class DayBroke(Struct, frozen=True, tag="day-broke"):
    """The night is over. `turf` is the city for the next, with its fires burnt down."""

    turf: tuple[Turf, ...]


class Ended(Struct, frozen=True, tag="ended"):
    outcome: Outcome


AtDusk = Recruited | Dismissed | Treated | Bought | Advanced | Promoted

News = (
    AtDusk | Refused | BlockTaken | BlockHeld | BlockBurnt | DowntownWon | Paid | Recovered | Fought | Injured
    | GrudgeBorn | GrudgeEnded | Nicknamed | Succeeded | AdvanceEarned | Scored | Missed
)  # fmt: skip
"""The events that a night keeps, for the paper and for each fighter's story."""

Event = (
    News | NightFell | Offered | Ordered | OrdersRevealed | Accepted | Sent | HandedOver | Reported
    | FeudsChanged | DayBroke | Ended
)  # fmt: skip
