"""The gang that each rival brings to each skirmish game."""

from functools import cache
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.bots.rivals.roster import Rival
from turfwar_rules.content.gangs.fill import refitted
from turfwar_rules.content.streets import skirmish_of
from turfwar_rules.core.files import convert, load_data
from turfwar_rules.core.game import AnyKit


@cache
def _lists(game: str) -> dict[str, dict[str, Any]]:
    return load_data("turfwar_rules.bots.rivals", f"{game}.toml", dict[str, dict[str, Any]])


def list_of(rival: Rival, game: str) -> Any:
    """As it is written."""
    gang_type = skirmish_of(game, "gangs").gang_type
    return convert({"name": rival.gang, **_lists(game)[rival.id]}, gang_type, f"{game}.toml")


def gang_of(rival: Rival, game: str, points: int = 100, kit: AnyKit | None = None) -> Any:
    """Trimmed or filled to a points limit, with the built-in cards unless a kit is given."""
    return refitted(list_of(rival, game), (kit or catalog.load(game).kit()).cards, points)
