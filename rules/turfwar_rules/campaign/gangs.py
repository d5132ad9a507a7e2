"""A gang and its figures, as they stand between fights."""

from typing import Literal

from msgspec import Struct

Health = Literal["fit", "hurt", "out", "gone"]
"""The hurt may fight, at the risk of their lives. Those who are out may not."""

PROMOTION = "Promotion"
"""The one advance that is not a trait."""


class Fighter(Struct, frozen=True, omit_defaults=True):
    id: int
    """Unique in a season. Locals and hangers-on have negative ones, unique in their fight."""
    name: str
    card: str
    """Its rank in Mean, or its card in Wild."""
    weapon: str = ""
    promotions: int = 0
    traits: tuple[str, ...] = ()
    """Those that it came with or has earned, but not those printed on its card."""
    scars: tuple[str, ...] = ()
    nickname: str = ""
    health: Health = "fit"
    experience: int = 0
    advances: int = 0
    choices: tuple[str, ...] = ()
    """An advance that it has earned and not yet taken: one of these."""
    grudge: int | None = None
    """The fighter that it has an edge against."""
    joined: int = 0
    """The night, or 0 for a founder."""
    fights: int = 0
    takeouts: int = 0
    falls: int = 0

    @property
    def title(self) -> str:
        return f'{self.name} "{self.nickname}"' if self.nickname else self.name

    @property
    def can_fight(self) -> bool:
        return self.health in ("fit", "hurt")


class Gang(Struct, frozen=True, omit_defaults=True):
    name: str
    leader: int
    fighters: tuple[Fighter, ...]
    """Everyone who has ever belonged to it."""
    events: tuple[str, ...] = ()
    """Its event cards, in Wild. A crew carries as many as its points allow, from the first."""
    cash: int = 0
    rep: int = 0
    recruits: tuple[Fighter, ...] = ()
    """On offer tonight."""
    wares: tuple[str, ...] = ()
    """The weapons or event cards on offer tonight."""
    feuds: tuple[int, ...] = ()
    """How much it holds against each seat."""

    @property
    def members(self) -> tuple[Fighter, ...]:
        return tuple(fighter for fighter in self.fighters if fighter.health != "gone")

    def fighter(self, number: int) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == number), None)
