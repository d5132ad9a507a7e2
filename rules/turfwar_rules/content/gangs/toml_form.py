"""A gang as a TOML file."""

import json
import re
from collections.abc import Iterable, Mapping, Sequence

import msgspec

from turfwar_rules.content.games import GANG_PARTS, SKIRMISH_IDS, AnyGang, game_named
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Problem
from turfwar_rules.core.lenient_toml import convert_typed, parse_typed, tidied
from turfwar_rules.core.text import tidy

_ILLEGAL = "# ILLEGAL: "
_SEEN = "# The cards as they were at the last edit, to show what has changed since."
_WIDTH = 100
_KEY = re.compile(r"""(?im)^[^\S\n]*(["']?)(game|name|points|leader|cards|events|figures)\1[^\S\n]*=""")


def is_toml(text: str) -> bool:
    """A list in the text form may have a line such as "Leader = Don", but most of its lines are not TOML."""
    lines = [line for line in map(str.strip, text.split("\n")) if line]
    like_toml = sum("=" in line or line.startswith(("#", "[", "]", '"', "'", "“")) for line in lines)
    return bool(_KEY.search(text)) and 2 * like_toml >= len(lines)


def read_toml(text: str, source: str) -> tuple[AnyGang, dict[str, str]]:
    """The gang, and its `seen` table."""
    document = parse_typed(text, source)
    seen = document.pop("seen", {})
    if not isinstance(seen, dict) or not all(isinstance(value, str) for value in seen.values()):
        raise FileError(source, "seen", "Turfwar writes this table, and it is damaged: delete it")
    document = tidied(document, source)
    given = str(document.get("game", _game_of(document)))
    game = game_named(given)
    if game is None or game not in GANG_PARTS:
        raise FileError(source, "game", f'a gang is for {SKIRMISH_IDS}, not "{given[:60]}"')
    return convert_typed(document | {"game": game}, GANG_PARTS[game].gang_type, source), seen


def _game_of(document: Mapping[str, object]) -> str:
    """For a file that names no game: the first whose lists have the most of its keys."""
    return max(
        GANG_PARTS, key=lambda game: len(document.keys() & GANG_PARTS[game].gang_type.__struct_fields__)
    )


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
    nested = {key: document.pop(key) for key in list(document) if _holds_tables(document[key])}
    lines = [*comments, *(_ILLEGAL + problem.message for problem in problems), *_pairs(document)]
    for path, tables in nested.items():
        for table in tables:
            # Without its empty lists, a figure that has no traits is written as it always was.
            lines += ["", f"[[{path}]]", *_pairs({key: value for key, value in table.items() if value != ()})]
    if seen:
        lines += ["", _SEEN, "[seen]", *(f"{quoted(name)} = {quoted(was)}" for name, was in seen.items())]
    return "\n".join(lines) + "\n"


def _holds_tables(value: object) -> bool:
    return isinstance(value, tuple) and any(isinstance(item, dict) for item in value)


def quoted(value: object) -> str:
    """JSON's printable strings, whole numbers and lists of them are also TOML's."""
    return json.dumps(value, ensure_ascii=False)


def _pairs(table: Mapping[str, object]) -> Iterable[str]:
    for key, value in table.items():
        line = f"{key} = {quoted(value)}"
        if isinstance(value, tuple) and len(line) > _WIDTH:
            line = "\n".join([f"{key} = [", *(f"    {quoted(item)}," for item in value), "]"])
        yield line
