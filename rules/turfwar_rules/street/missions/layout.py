"""A mission laid out on one map for one set of seats. A setup embeds this."""

from collections.abc import Iterable
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from turfwar_rules.street.grid import mask_of
from turfwar_rules.street.maps import MAX_SIDE
from turfwar_rules.street.missions.parts import Mission, Role, Site

Cell = Annotated[int, Meta(ge=0, lt=MAX_SIDE * (MAX_SIDE + 1))]


class Place(Struct, frozen=True, dict=True):
    site: Site
    name: str
    spot: Cell
    """Its middle: where loot lies, or the wall that is painted."""
    cells: tuple[Cell, ...]
    """Where a figure stands to be there."""
    seat: int | None = None
    """The only seat that it is for, if any."""

    @cached_property
    def mask(self) -> int:
        return mask_of(self.cells)


class Layout(Struct, frozen=True):
    mission: Mission
    places: tuple[Place, ...]
    shift: int = 0
    """How far the sides were rotated among the seats."""
    defender: int | None = None
    """Every other seat attacks. None in a mission without roles."""

    def role(self, seat: int) -> Role | None:
        if self.defender is None:
            return None
        return "defender" if seat == self.defender else "attacker"

    def plays(self, seat: int, role: Role | None) -> bool:
        """Whether a part that is meant for `role` applies to a seat."""
        return role is None or role == self.role(seat)

    def at(self, sites: Iterable[Site], seat: int | None = None) -> list[Place]:
        """The places of these kinds: all of them, or those that are for one seat."""
        return [
            place
            for site in sites
            for place in self.places
            if place.site == site and (seat is None or place.seat in (None, seat))
        ]

    def cells(self, sites: Iterable[Site], seat: int | None = None) -> int:
        cells = 0
        for place in self.at(sites, seat):
            cells |= place.mask
        return cells

    def start(self, seat: int, *, marked: bool = False) -> int:
        """Where one of a seat's figures sets up."""
        starts = [start for start in self.mission.starts if self.plays(seat, start.role)]
        own = [start.at for start in starts if start.who == "marked"] if marked else []
        return self.cells(own or [start.at for start in starts if start.who == "all"] or ["side"], seat)

    def goal(self, seat: int | None) -> str:
        defending = seat is not None and seat == self.defender
        return (self.mission.defender_goal if defending else "") or self.mission.goal or self.mission.title
