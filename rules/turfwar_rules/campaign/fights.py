"""Orders, the fights that they lead to, and what comes of a fight."""

from typing import Literal

from msgspec import Struct

from turfwar_rules.campaign.gangs import Fighter

OrderKind = Literal["take", "raid", "sit-down", "lie-low", "downtown"]
Edge = Literal["underdog", "dug-in"]


class Order(Struct, frozen=True, omit_defaults=True, tag="order"):
    """A gang's one order for the night. It is also the command that ends its dusk."""

    kind: OrderKind
    block: int | None = None
    inside_man: bool = False
    """A Take is fought in the block's other mission."""


class Side(Struct, frozen=True, omit_defaults=True):
    """One gang in a fight. Its place among the sides is its seat at that game's table."""

    seat: int
    """In the season, or LOCALS."""
    aim: Literal["take", "raid", "hold"]
    points: int
    """The most that its crew may cost."""
    edges: tuple[Edge, ...] = ()
    crew: tuple[Fighter, ...] | None = None
    """Whoever leads comes first. None until it is picked, and empty at a sit-down."""
    handed_over: bool = False
    """A bot plays it for its human."""


class Blow(Struct, frozen=True, omit_defaults=True):
    """A figure was taken out. Both are ids of fighters."""

    victim: int
    by: int | None
    turn: int
    step: int
    """Where to find it in the replay."""
    chance: float | None = None
    """How likely the roll was to go so well, if one roll did it."""


class Result(Struct, frozen=True, omit_defaults=True):
    """All that a season takes from a finished game. Winners, scores and concessions are by side."""

    winners: tuple[int, ...]
    scores: tuple[int, ...]
    reason: str
    blows: tuple[Blow, ...] = ()
    feats: tuple[int, ...] = ()
    """A fighter's id for each thing that it did for the mission."""
    conceded: tuple[int, ...] = ()
    caught: tuple[int, ...] = ()
    """The fighters who were in contact with an enemy when their side conceded."""


class Fight(Struct, frozen=True, omit_defaults=True):
    night: int
    number: int
    """Its place among the night's fights."""
    kind: Literal["take", "raid", "sit-down", "downtown"]
    block: int
    sides: tuple[Side, ...]
    """The holder comes last."""
    mission: str = ""
    turns: int = 0
    stake: int = 0
    """The cash that is staked on a sit-down."""
    awaits_reply: bool = False
    """A sit-down that its holder has yet to accept."""
    result: Result | None = None

    @property
    def ready(self) -> bool:
        """Whether it can be played now."""
        picked = all(side.crew is not None for side in self.sides)
        return picked and not self.awaits_reply and self.result is None

    @property
    def winner(self) -> Side | None:
        """Unless the win was shared."""
        winners = self.result.winners if self.result else ()
        return self.sides[winners[0]] if len(winners) == 1 else None

    def place_of(self, seat: int) -> int | None:
        return next((place for place, side in enumerate(self.sides) if side.seat == seat), None)

    def find(self, fighter: int) -> tuple[Side, Fighter]:
        """Anyone who was in it, as they were that night."""
        return next((side, each) for side in self.sides for each in side.crew or () if each.id == fighter)
