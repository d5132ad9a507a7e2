"""What packs do to the built-in content, in sentences."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from turfwar_rules import catalog
from turfwar_rules.content.packs.installed import built_in
from turfwar_rules.core.game import AnyKit
from turfwar_rules.core.text import counted, fold

_NAMED = 8


def summary(kits: Mapping[str, AnyKit]) -> Iterator[str]:
    for game, old in built_in().items():
        new = kits.get(game, old)
        for noun, before, after in (
            ("card", old.cards, new.cards),
            ("map", old.maps, new.maps),
            ("mission", old.missions, new.missions),
            ("ready gang", old.gangs, new.gangs),
        ):
            for verb, names in _differences(before, after).items():
                if names:
                    listed = ", ".join(names if len(names) <= _NAMED else [*names[:_NAMED], "..."])
                    yield f"{catalog.listing(game).title}: {counted(len(names), noun)} {verb} ({listed})"


def _differences(before: Sequence[Any], after: Sequence[Any]) -> dict[str, list[str]]:
    old, new = ({fold(item.name): item for item in items} for items in (before, after))
    return {
        "added": [item.name for key, item in new.items() if key not in old],
        "changed": [item.name for key, item in new.items() if old.get(key, item) != item],
        "removed": [item.name for key, item in old.items() if key not in new],
    }
