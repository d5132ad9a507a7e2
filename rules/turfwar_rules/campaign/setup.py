"""All that a season starts from, embedded so that later edits to packs and lists never change it."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from turfwar_rules.campaign.city import Block, Turf
from turfwar_rules.campaign.games.mean import MeanRules
from turfwar_rules.campaign.games.wild import WildRules
from turfwar_rules.campaign.gangs import Gang
from turfwar_rules.core.text import Name
from turfwar_rules.streetwar.cards import Card

Level = Literal["easy", "normal", "hard", "expert", "random"]
Kind = Literal["human", Level]

DIFFICULTIES: tuple[Level, ...] = ("easy", "normal", "hard", "expert")
GANGS = range(2, 7)
NIGHTS = range(2, 13)
FULL_SEASON, SHORT_SEASON = 8, 4


class Boss(Struct, frozen=True, omit_defaults=True):
    """Who gives a gang its orders."""

    name: Name
    kind: Kind
    rival: str = ""
    """The id of the named rival that a bot is."""

    @property
    def is_human(self) -> bool:
        return self.kind == "human"


class Setup(Struct, frozen=True):
    rules: WildRules | MeanRules
    nights: Annotated[int, Meta(ge=NIGHTS[0], le=NIGHTS[-1])]
    points: int
    """The limit on the first night."""
    bosses: Annotated[tuple[Boss, ...], Meta(min_length=GANGS[0], max_length=GANGS[-1])]
    gangs: tuple[Gang, ...]
    city: Annotated[tuple[Block, ...], Meta(min_length=25, max_length=25)]
    turf: Annotated[tuple[Turf, ...], Meta(min_length=25, max_length=25)]
    deck: tuple[Card, ...]
    """For sit-downs."""

    def __post_init__(self) -> None:
        if len(self.gangs) != len(self.bosses):
            raise ValueError("its gangs do not match its seats")

    @property
    def game(self) -> str:
        return self.rules.game
