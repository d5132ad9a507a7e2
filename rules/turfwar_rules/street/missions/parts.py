"""A mission as its file gives it. The names here are part of the pack and record formats."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.core.text import Name
from turfwar_rules.street.maps import MAX_GANGS

Role = Literal["attacker", "defender"]
Who = Literal["all", "marked"]
Site = Literal[
    "centre", "flanks", "yards", "interior", "interiors", "roof", "roofs", "walls", "caches",
    "stops", "subways", "far-subway", "side", "opposite",
]  # fmt: skip
"""A kind of place, found on whichever map is played."""

Sites = Annotated[tuple[Site, ...], Meta(min_length=1, max_length=4)]
Points = Annotated[int, Meta(ge=0, le=1000)]
Turn = Annotated[int, Meta(ge=-200, le=200)]
"""From the end if negative: -1 is the last turn."""
Seats = Annotated[int, Meta(ge=2, le=MAX_GANGS)]
Goal = Annotated[str, Meta(max_length=55)]

SEAT_SITES: tuple[Site, ...] = ("side", "opposite", "far-subway")
"""Those that differ from seat to seat."""


class Part(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    points: Points
    role: Role | None = None
    """Who can score it. None is everyone."""


class Prize(Part, frozen=True, kw_only=True):
    """An objective whose worth can change, so that a gang that is behind has a way back."""

    first_turn: Turn = 1
    """It scores nothing sooner."""
    rise: Points = 0
    """Added for each turn since the first."""
    comeback: Points = 0
    """Added for a gang that is behind."""


class Hold(Prize, frozen=True, kw_only=True, tag="hold"):
    """As a turn ends, each place scores for the gang with the most figures on it."""

    at: Sites
    moves_every: Annotated[int, Meta(ge=0, le=200)] = 0
    """If set, one place counts at a time, each for this many turns."""


class Grab(Prize, frozen=True, kw_only=True, tag="grab"):
    """Loot lies at each place. Ending a move on it picks it up, and carrying it `to` a place scores."""

    at: Sites
    to: tuple[Site, ...] = ()
    """With nowhere to take it, it scores for its carrier as each turn ends."""
    name: Name = "the loot"
    snatch: bool = True
    """Whether wounding its carrier hand to hand takes it."""
    returns: bool = False
    """Whether more appears where it first lay, at the end of a turn in which it was delivered."""


class Escape(Prize, frozen=True, kw_only=True, tag="escape"):
    """A figure that ends a move at one of the places leaves the map, and scores."""

    to: Sites
    who: Who = "all"
    cost_a_point: Points = 0
    """If set, a figure also scores its cost divided by this."""
    final: bool = False
    """Whether the game ends with it."""


class TakeDown(Prize, frozen=True, kw_only=True, tag="take-down"):
    """Taking out a rival's marked figure scores."""

    passes: bool = False
    """Whether the mark then passes to the dearest figure left in that gang."""
    final: bool = False


class Tag(Part, frozen=True, kw_only=True, tag="tag"):
    """Painting a wall scores, and takes as much from the gang whose tag it covers."""

    each_turn: Points = 0
    """What a wall also scores as each turn ends."""


class Survive(Prize, frozen=True, kw_only=True, tag="survive"):
    """As each turn from `first_turn` ends, each of these figures that is on the street scores."""

    who: Who = "marked"
    first_turn: Turn = -1


Objective = Hold | Grab | Escape | TakeDown | Tag | Survive


class Start(Struct, frozen=True, forbid_unknown_fields=True):
    """Figures that set up somewhere other than their own side."""

    at: Site
    role: Role | None = None
    who: Who = "all"


class Mark(Struct, frozen=True, forbid_unknown_fields=True):
    """Singles out one figure of each gang, or of each gang in a role."""

    figure: Literal["leader", "cheapest"] = "leader"
    role: Role | None = None
    name: Name = "the mark"


class Mission(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    game: str
    id: Annotated[str, Meta(pattern=r"^[a-z][a-z0-9-]{0,39}\Z")]
    title: Name
    briefing: Annotated[str, Meta(min_length=1, max_length=400)]
    goal: Goal = ""
    """How to win, in a few words."""
    defender_goal: Goal = ""
    seats: tuple[Seats, Seats] = (2, MAX_GANGS)
    turns: Annotated[int, Meta(ge=1, le=200)] | None = None
    """Its length, unless the table sets another."""
    takeouts: Annotated[int, Meta(ge=0, le=1000)] = 100
    """The percentage of its usual points that taking a figure out scores."""
    mark: Mark | None = None
    starts: Annotated[tuple[Start, ...], Meta(max_length=4)] = ()
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=8)] = ()

    def __post_init__(self) -> None:
        if self.seats[0] > self.seats[1]:
            raise ValueError("seats gives the fewest gangs first, and then the most")
        if not self.objectives and not self.takeouts:
            raise ValueError("nothing scores: give it an objective, or points for take-outs")
        if sum(isinstance(objective, Tag) for objective in self.objectives) > 1:
            raise ValueError("a wall shows one tag, so a mission has at most one tag objective")
        for part in (*self.objectives, *self.starts):
            self._check_mark(part)

    def _check_mark(self, part: Objective | Start) -> None:
        own = isinstance(part, Escape | Survive | Start) and part.who == "marked"
        if not own and not isinstance(part, TakeDown):
            return
        if self.mark is None:
            raise ValueError("it speaks of a marked figure, but has no mark")
        if own and part.role and self.mark.role and part.role != self.mark.role:
            raise ValueError(f"the {part.role} has no marked figure: the mark is the {self.mark.role}'s")

    @property
    def name(self) -> str:
        """What packs and look-ups know it by."""
        return self.id

    @property
    def has_roles(self) -> bool:
        marks = [self.mark] if self.mark else []
        return any(part.role for part in (*self.objectives, *self.starts, *marks))

    @property
    def sites(self) -> tuple[Site, ...]:
        """Every kind of place that it needs."""
        sites: list[Site] = ["side", *(start.at for start in self.starts)]
        for objective in self.objectives:
            if isinstance(objective, Hold | Grab):
                sites += objective.at
            if isinstance(objective, Grab | Escape):
                sites += objective.to
            if isinstance(objective, Tag):
                sites.append("walls")
        return tuple(dict.fromkeys(sites))
