"""A gang as a TOML file."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from turfwar_rules.content.gangs.lists import GANG_TYPES, AnyGang, game_named
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Problem
from turfwar_rules.core.lenient_toml import convert_typed, parse_typed, tidied
from turfwar_rules.core.text import tidy

_ILLEGAL = "# ILLEGAL: "
_SEEN = "# The cards as they were at the last edit, to show what has changed since."
_WIDTH = 100
_KEY = re.compile(r"""(?im)^[^\S\n]*(["']?)(game|name|points|leader|cards|events|figures)\1[^\S\n]*=""")


def is_toml(text: str) -> bool:
    return bool(_KEY.search(text))


def read_toml(text: str, source: str) -> tuple[AnyGang, dict[str, str]]:
    """The gang, and its `seen` table."""
    document = parse_typed(text, source)
    seen = document.pop("seen", {})
    if not isinstance(seen, dict) or not all(isinstance(value, str) for value in seen.values()):
        raise FileError(source, "seen", "Turfwar writes this table, and it is damaged: delete it")
    document = tidied(document, source)
    given = str(document.get("game", "mean" if "figures" in document else "wild"))
    game = game_named(given)
    if game not in GANG_TYPES:
        raise FileError(source, "game", f'a gang is for "wild" or "mean", not "{given[:60]}"')
    return convert_typed(document | {"game": game}, GANG_TYPES[game], source), seen


def comments_in(text: str) -> list[str]:
    """The whole-line comments that a person wrote."""
    lines = (tidy(line) for line in text.split("\n"))
    return [line for line in lines if line.startswith("#") and not line.startswith((_ILLEGAL, _SEEN))]


def write_toml(
    gang: AnyGang,
    problems: Sequence[Problem],
    seen: Mapping[str, str] | None = None,
    comments: Iterable[str] = (),
) -> str:
    document = msgspec.to_builtins(gang)
    figures = document.pop("figures", ())
    lines = [*comments, *(_ILLEGAL + problem.message for problem in problems), *_pairs(document)]
    for figure in figures:
        lines += ["", "[[figures]]", *_pairs(figure)]
    if seen:
        lines += ["", _SEEN, "[seen]", *(f"{quoted(name)} = {quoted(was)}" for name, was in seen.items())]
    return "\n".join(lines) + "\n"


def quoted(value: object) -> str:
    """JSON's printable strings, whole numbers and lists of them are also TOML's."""
    return json.dumps(value, ensure_ascii=False)


def _pairs(table: Mapping[str, object]) -> Iterable[str]:
    for key, value in table.items():
        line = f"{key} = {quoted(value)}"
        if isinstance(value, tuple) and len(line) > _WIDTH:
            line = "\n".join([f"{key} = [", *(f"    {quoted(item)}," for item in value), "]"])
        yield line
