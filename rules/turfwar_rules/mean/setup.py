"""All that a game is played with, embedded so that later edits to files never change it."""

from dataclasses import replace
from functools import cache, cached_property
from typing import Annotated

from msgspec import Meta, Struct

from turfwar_rules.core.files import load_data
from turfwar_rules.mean.board import Board, board_of
from turfwar_rules.mean.cards import Card, RankCard
from turfwar_rules.mean.gang import Gang
from turfwar_rules.mean.terrain import terrain_of
from turfwar_rules.mean.traits import TraitCard
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions import scoring
from turfwar_rules.street.missions.layout import Layout
from turfwar_rules.street.missions.parts import Escape, Mission
from turfwar_rules.street.missions.staging import stage


@cache
def _first_missions() -> dict[str, Mission]:
    missions = load_data("turfwar_rules.mean", "first_missions.toml", dict[str, tuple[Mission, ...]])
    return {mission.id: mission for mission in missions["missions"]}


class Veteran(Struct, frozen=True, omit_defaults=True):
    """What a figure brings from earlier fights. It is outside the rules for lists."""

    figure: int
    """Its id: the gangs' figures are counted in order from 0."""
    traits: tuple[TraitCard, ...] = ()
    rank: RankCard | None = None
    """In place of the printed card."""
    grudge: int | None = None
    """The id of a figure that it attacks with an edge."""


class Setup(Struct, frozen=True, dict=True):
    gangs: Annotated[tuple[Gang, ...], Meta(min_length=2, max_length=6)]
    cards: tuple[Card, ...]
    map: StreetMap
    turns: Annotated[int, Meta(ge=1, le=200)]
    points: int
    mission: str
    knockback: bool
    shift: int
    traits: bool = False
    """Whether the house rule is played. Games of revision 1 had none."""
    layout: Layout | None = None
    """The mission's parts and places, which games of revision 1 did not store. Read `staged` instead."""
    veterans: tuple[Veteran, ...] = ()

    def __post_init__(self) -> None:
        if self.mission not in ([self.layout.mission.id] if self.layout else _first_missions()):
            raise ValueError(f'the parts of the mission "{self.mission}" are missing')

    @cached_property
    def board(self) -> Board:
        return board_of(self.map)

    @cached_property
    def staged(self) -> Layout:
        if self.layout:
            return self.layout
        terrain = replace(terrain_of(self.map), in_order=True)
        return stage(_first_missions()[self.mission], terrain, len(self.gangs), self.shift)

    @cached_property
    def has_objectives(self) -> bool:
        return bool(self.staged.mission.objectives)

    def zone(self, seat: int) -> int:
        """The cells of a seat's own side of the map."""
        return self.staged.cells(["side"], seat)

    def home(self, seat: int) -> int:
        """The cells by which any of a seat's figures may escape: none, in most missions."""
        ways = scoring.objectives(self.staged, Escape, seat)
        return self.staged.cells([site for way in ways for site in way.to], seat)
