"""The TOML tables of a pack."""

from collections.abc import Mapping
from typing import Any, get_args

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import fold

Table = dict[str, Any]

_AS_TYPED = ("name", "figure_name", "flavour")


def by_tag(union: Any) -> dict[str, Any]:
    """The structs of a tagged union, under the words that a file uses for them."""
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


def lowered(value: Any) -> Any:
    """Keywords and factions mean the same in any letter case."""
    if isinstance(value, dict):
        return {key: item if key in _AS_TYPED else lowered(item) for key, item in value.items()}
    if isinstance(value, list):
        return list(map(lowered, value))
    return fold(value) if isinstance(value, str) else value


def chosen_kind(table: Table, key: str, kinds: Mapping[str, Any], place: str) -> Any:
    if str(table.get(key)) not in kinds:
        raise FileError("", place, f"it must be one of: {', '.join(kinds)}")
    return kinds[table[key]]
