"""The part of a season that differs from game to game, as the rest of the campaign sees it."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Annotated, Any, NamedTuple, Protocol

from msgspec import Meta, Struct

from turfwar_rules.campaign.events import Injury
from turfwar_rules.campaign.fights import Edge
from turfwar_rules.campaign.gangs import Fighter, Gang
from turfwar_rules.core.dice import Dice
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Mission

INJURY_DIE = 20

InjuryTable = dict[Injury, Annotated[int, Meta(ge=0)]]
"""How many faces of the die give each injury, from the lowest face up."""


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    raid: str
    downtown: str
    crowd: str
    """The mission for more gangs than the block's own can seat."""
    not_dealt: tuple[str, ...]
    """The missions that make no sense as a fight for a block."""
    raid_turns: int
    locals_turns: int
    """The most that a fight with them lasts, unless its mission has a timetable."""
    locals_share: float
    """Of the night's limit."""
    advances: tuple[int, ...]
    """The experience that each advance needs."""
    injuries: InjuryTable
    injuries_if_hurt: InjuryTable
    for_points: float
    for_an_edge: float
    for_locals: float
    """The log odds of winning a fight: for each factor of e in points, each edge, and being the locals."""
    for_dug_in: float | None = None
    """If it differs from the other edges."""

    def __post_init__(self) -> None:
        if any(sum(table.values()) != INJURY_DIE for table in (self.injuries, self.injuries_if_hurt)):
            raise ValueError(f"a table of injuries must cover {INJURY_DIE} faces")

    def for_edge(self, edge: Edge) -> float:
        return self.for_dug_in if edge == "dug-in" and self.for_dug_in is not None else self.for_an_edge


class Common(Struct, frozen=True):
    """What both games' rules embed."""

    tables: Tables
    missions: tuple[Mission, ...]
    """The built-in ones, which every generated street can host."""

    @property
    def block_missions(self) -> list[str]:
        for_two = (mission.id for mission in self.missions if mission.seats[0] == 2)
        return [mission for mission in for_two if mission not in self.tables.not_dealt]

    def mission(self, mission_id: str) -> Mission:
        return next(mission for mission in self.missions if mission.id == mission_id)


class Crew(NamedTuple):
    """One side of a fight. Its first fighter leads."""

    name: str
    fighters: Sequence[Fighter]
    edges: Sequence[Edge]
    events: Sequence[str]
    points: int


class Ground(NamedTuple):
    street: StreetMap
    layout: Layout
    turns: int


class Fall(NamedTuple):
    """A take-out. Both are a game's own ids of figures."""

    victim: int
    by: int | None
    chance: float | None


class GameRules(Protocol):
    """In the game that it sets up, figures are numbered as the crews list them."""

    @property
    def tables(self) -> Tables: ...
    @property
    def game(self) -> str: ...
    @property
    def arms_fighters(self) -> bool:
        """Whether wares are weapons for one fighter, or else event cards for the gang."""

    def mission(self, mission_id: str) -> Mission: ...

    def enlist(self, gang_list: Any) -> tuple[list[Fighter], tuple[str, ...]]:
        """A legal list's figures, the leader first, and its events. None has an id, and some no name."""

    def cost(self, fighter: Fighter) -> int: ...
    def rank(self, fighter: Fighter) -> str: ...
    def stats(self, fighter: Fighter) -> tuple[tuple[str, int], ...]: ...
    def printed_traits(self, fighter: Fighter) -> tuple[str, ...]: ...

    def describe(self, name: str) -> str:
        """A trait, scar, ware or edge, in a sentence."""

    def describe_choice(self, fighter: Fighter, choice: str) -> str: ...

    def learnable(self, fighter: Fighter) -> list[str]:
        """The traits that would be new to it, and of use."""

    def trait_cost(self, name: str) -> int: ...
    def scar_names(self) -> list[str]: ...
    def promoted(self, fighter: Fighter) -> Fighter | None: ...
    def as_leader(self, fighter: Fighter) -> Fighter: ...

    def recruit(self, gang: Gang, dice: Dice, *, choice: bool) -> Fighter:
        """Somebody who could join. A `choice` one is of a better sort."""

    def hanger_on(self, gang: Gang) -> Fighter: ...

    def locals(self, points: int, dice: Dice) -> list[Fighter]:
        """The people of a block, their leader first."""

    def wares(self, dice: Dice) -> tuple[str, ...]: ...
    def ware_price(self, name: str) -> int: ...

    def in_order(self, crew: Sequence[Fighter]) -> list[Fighter]:
        """A crew as the game lists it. The first stays first."""

    def game_setup(self, crews: Sequence[Crew], ground: Ground) -> Any: ...

    def falls(self, events: Sequence[Any]) -> Iterator[Fall]:
        """The take-outs among one command's events."""

    def engaged(self, state: Any, seat: int) -> list[int]:
        """A seat's figures that are in contact with an enemy."""


def veteran_cost(base: int, traits: Iterable[int], scars: Iterable[int]) -> int:
    """Traits come at half their price, so that an advance is never a penalty."""
    return max(1, base + (sum(traits) + 1) // 2 + sum(scars))


def figure_ids(crews: Sequence[Crew]) -> dict[int | None, int]:
    """The game's id for each fighter's."""
    fighters = (fighter for crew in crews for fighter in crew.fighters)
    return {fighter.id: figure for figure, fighter in enumerate(fighters)}
