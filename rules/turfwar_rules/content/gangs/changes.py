"""What has happened to a list's cards since it was last edited."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.lists import card_names
from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.core.text import fold

_NOT_STATS = ("name", "cost", "flavour", "figure_name", "ability", "text", "trait", "traits")


class Change(NamedTuple):
    name: str
    message: str
    renamed: str | None = None


def _words(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [item for key, item in value.items() if key not in _NOT_STATS]
    if isinstance(value, list | tuple):
        for item in value:
            yield from _words(item)
    else:
        yield str(value)


def _stats(card: Any) -> str:
    return " ".join(_words(msgspec.to_builtins(card)))


def remember(gang: AnyGang, cards: Cards, seen: Mapping[str, str]) -> dict[str, str]:
    """The `seen` table: each card's cost, then its stats. A card that is gone keeps its last entry."""
    known = by_name(cards)
    return {
        name: f"{card.cost} {_stats(card)}" if card else seen[name]
        for name in card_names(gang)
        if (card := known.get(fold(name))) or name in seen
    }


def changes_to(gang: AnyGang, cards: Cards, seen: Mapping[str, str]) -> list[Change]:
    known = by_name(cards)
    before = {fold(name): was for name, was in seen.items()}
    changes = []
    for name in card_names(gang):
        if fold(name) not in before:
            continue
        cost, _, stats = before[fold(name)].partition(" ")
        card = known.get(fold(name))
        if card is None:
            # A card is known again by its stats, if no other has the same.
            twins = [c.name for c in cards if _stats(c) == stats and fold(c.name) not in before]
            if len(twins) == 1:
                changes.append(Change(name, f"{name} has been renamed {twins[0]}.", twins[0]))
            else:
                changes.append(Change(name, f"{name} ({cost} points) has been removed from the cards."))
            continue
        if cost != str(card.cost):
            changes.append(Change(name, f"{name} cost {cost} points, and now costs {card.cost}."))
        if stats != _stats(card):
            changes.append(Change(name, f"{name} has new stats."))
    return changes
