"""What the lists of the two skirmish games have in common."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.core.game import Kit, Verdict
from turfwar_rules.core.text import fold
from turfwar_rules.mean.gang import Gang as MeanGang
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.gang import Gang as WildGang

__all__ = ["GANG_TYPES", "AnyGang", "Cards", "CardsOf", "MeanGang", "WildGang"]

AnyGang = WildGang | MeanGang
GANG_TYPES: dict[str, type[AnyGang]] = {"wild": WildGang, "mean": MeanGang}

Cards = Sequence[Any]
CardsOf = Callable[[str], Cards]
"""A game's cards, by its id."""


def game_named(words: str) -> str | None:
    """The id of a game, from its id or its title."""
    return next((game.id for game in catalog.GAMES if fold(words) in (game.id, fold(game.title))), None)


def by_name(cards: Cards) -> dict[str, Any]:
    """Cards under their folded names."""
    return {fold(card.name): card for card in cards}


def verdict_on(gang: AnyGang, cards: Cards) -> Verdict:
    """What the table would say of a gang, at the gang's own points limit."""
    skirmish = catalog.load(gang.game).skirmish
    assert skirmish
    return skirmish.check_gang(gang, Kit(tuple(cards)), gang.points)


def card_names(gang: AnyGang) -> list[str]:
    """Each card that a list names, once."""
    if isinstance(gang, WildGang):
        return list(dict.fromkeys(gang.cards + gang.events))
    return list(dict.fromkeys(name for member in gang.figures for name in (member.rank, member.weapon)))


def respelled(gang: AnyGang, cards: Cards) -> AnyGang:
    """The same list with known cards spelled one way, and each in the part of the list where it belongs."""
    known = by_name(cards)

    def spelled(name: str) -> str:
        card = known.get(fold(name))
        if card is None:
            return name
        return str(card.name if isinstance(gang, WildGang) else card.name.lower())

    if isinstance(gang, MeanGang):
        members = (replace(m, rank=spelled(m.rank), weapon=spelled(m.weapon)) for m in gang.figures)
        return replace(gang, figures=tuple(members))
    fighters: list[str] = []
    events: list[str] = []
    for names, written_in in ((gang.cards, fighters), (gang.events, events)):
        for name in names:
            card = known.get(fold(name))
            part = written_in if card is None else events if isinstance(card, EventCard) else fighters
            part.append(spelled(name))
    return replace(gang, leader=spelled(gang.leader), cards=tuple(fighters), events=tuple(events))
