"""What happens to objectives, as facts. The tags and field names are part of the record format.

`place` and `objective` index the layout's places and the mission's objectives; `loot`, the progress's loot.
"""

from typing import Literal

from msgspec import Struct


class Held(Struct, frozen=True, tag="held"):
    seat: int
    place: int
    points: int


class Kept(Struct, frozen=True, tag="kept"):
    """Points at the end of a turn for what a gang still has."""

    seat: int
    what: Literal["loot", "tags", "marked", "figures"]
    count: int
    points: int


class LootTaken(Struct, frozen=True, tag="loot-taken"):
    """From the ground, or from the figure `victim`."""

    figure: int
    loot: int
    victim: int | None = None


class LootDropped(Struct, frozen=True, tag="loot-dropped"):
    figure: int
    loot: int
    cell: int


class LootDelivered(Struct, frozen=True, tag="loot-delivered"):
    figure: int
    loot: int
    points: int


class LootReturned(Struct, frozen=True, tag="loot-returned"):
    loot: int
    cell: int


class Tagged(Struct, frozen=True, tag="tagged"):
    """The points go to the figure's gang, and are lost by the seat whose tag it painted `over`."""

    figure: int
    cell: int
    over: int | None
    points: int


class GotHome(Struct, frozen=True, tag="got-home"):
    """The figure escapes. The game's own fold takes it off the map."""

    figure: int
    points: int


class MarkDown(Struct, frozen=True, tag="mark-down"):
    """A marked figure is lost. `seat` scores, if anyone does, and the mark passes to `heir`, if anyone."""

    figure: int
    seat: int | None
    points: int
    heir: int | None = None


class Settled(Struct, frozen=True, tag="settled"):
    """An objective has ended the game early. Points decide it."""

    objective: int


MissionEvent = (
    Held | Kept | LootTaken | LootDropped | LootDelivered | LootReturned | Tagged | GotHome | MarkDown
    | Settled
)  # fmt: skip
