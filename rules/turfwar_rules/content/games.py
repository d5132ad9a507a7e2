"""The one place where lists and packs find what a game supplies."""

from collections.abc import Mapping
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.content import streetwar
from turfwar_rules.content.mean import content as mean
from turfwar_rules.content.parts.game import CardPart, GameContent, GangPart
from turfwar_rules.content.wild import content as wild
from turfwar_rules.core.text import fold
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_rules.wild.gang import Gang as WildGang

AnyGang = WildGang | MeanGang

_GAMES: Mapping[str, GameContent] = {
    "wild": wild.CONTENT,
    "mean": mean.CONTENT,
    "streetwar": streetwar.CONTENT,
}

GANG_PARTS: Mapping[str, GangPart[Any]] = {game: each.gangs for game, each in _GAMES.items() if each.gangs}
"""The games that are played with gangs."""
CARD_PARTS: Mapping[str, CardPart] = {game: each.cards for game, each in _GAMES.items() if each.cards}
"""The games whose cards a pack may change."""

SKIRMISH_IDS = " or ".join(f'"{game}"' for game in GANG_PARTS)
"""As a message offers them."""


def game_named(words: str) -> str | None:
    """The id of a game, from its id or its title."""
    return next((game.id for game in catalog.GAMES if fold(words) in (game.id, fold(game.title))), None)
