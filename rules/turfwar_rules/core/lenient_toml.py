"""TOML as people type it: read forgivingly, and refused in plain words."""

import re
from collections.abc import Collection, Mapping
from typing import Any, TypeVar

import msgspec

from turfwar_rules.core.errors import FileError, suggestion
from turfwar_rules.core.files import convert, decode_text, parse_toml
from turfwar_rules.core.text import tidy

T = TypeVar("T")

_FENCE = r"^[ \t>]*(?:```+|~~~+)(?:[a-z]+[ \t]*$)?|(?<!`)```[ \t]*$"
_PLAN = r"^[ \t]*(?i:plan)[ \t]*=[ \t]*(?:['‘’]{3}(?s:.*?)(?:['‘’]{3}|\Z)|\x22{3}(?s:.*?)(?:\x22{3}|\Z))"
"""A map's rows, which may begin with the tildes of water."""
_PLAN_OR_FENCE = re.compile(f"(?m)({_PLAN})|{_FENCE}")
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")
_WORD_PROCESSED = str.maketrans("“”„‘’\xa0\u202f\u3000", '"""\'\'   ', "\ufeff\u200b")
_TYPE_WORDS = {
    "str": "text in quotes",
    "int": "a whole number",
    "float": "a fraction",
    "bool": "true or false",
    "array": "a list",
    "object": "a table",
}
_PLAINER = (
    (r"Expected str of length <= (\d+)", r"it is longer than the limit of \1 characters"),
    (r"Expected str of length >= 1", "it is empty"),
    (r"Expected array of length <= (\d+)", r"it has more than the limit of \1 entries"),
    (r"Expected int <= (-?\d+)", r"it must be \1 or less"),
    (r"Expected int < (-?\d+)", r"it must be less than \1"),
    (r"Expected int >= (-?\d+)", r"it must be \1 or more"),
    (r"Object missing required field (.*)", r'"\1" is missing'),
    (r"Object contains unknown field (.{,60}).*", r'there is no key "\1"'),
    (r"Invalid (?:enum )?value (.{,60}).*", r"\1 is not one of the choices"),
)


def decode_pasted(data: bytes, source: str) -> str:
    """Text without what a chat or a terminal put around it. Lines keep their numbers."""
    return _PLAN_OR_FENCE.sub(r"\1", _COLOUR_CODE.sub("", decode_text(data, source)))


def parse_typed(text: str, source: str) -> dict[str, Any]:
    """A document with keys in lower case, even if a word processor has curled its quotes."""
    try:
        document = parse_toml(text, source)
    except FileError:
        document = parse_toml(text.translate(_WORD_PROCESSED), source)
    return lower_keys(document, source)


def lower_keys(table: Mapping[str, Any], source: str) -> dict[str, Any]:
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        if (lower := key.strip().lower()) in lowered:
            raise FileError(source, lower[:60], "this key is given twice")
        lowered[lower] = value
    return lowered


def tidied(value: Any, source: str, *, verbatim: Collection[str] = ()) -> Any:
    """A value with lower-case keys and single-line strings, but for those under a `verbatim` key."""
    if isinstance(value, str):
        return tidy(value)
    if isinstance(value, list):
        return [tidied(item, source, verbatim=verbatim) for item in value]
    if isinstance(value, dict):
        return {
            key: item if key in verbatim else tidied(item, source, verbatim=verbatim)
            for key, item in lower_keys(value, source).items()
        }
    return value


def check_keys(table: Mapping[str, Any], known: Collection[str], source: str, place: str = "") -> None:
    for key in table:
        if key not in known:
            hint = suggestion(key[:60], known) or f" The keys are: {', '.join(known)}."
            raise FileError(source, place, f'there is no key "{key[:60]}".{hint}')


def convert_typed(table: Mapping[str, Any], kind: type[T], source: str) -> T:
    """A table as a struct. A number may stand in quotes."""
    assert issubclass(kind, msgspec.Struct)
    fields = {field.name: field.type for field in msgspec.inspect.type_info(kind).fields}  # type: ignore[attr-defined]
    check_keys(table, [*fields, *filter(None, [kind.__struct_config__.tag_field])], source)
    numbers = {
        key: int(value)
        for key, value in table.items()
        if isinstance(fields.get(key), msgspec.inspect.IntType) and re.fullmatch(r"[+-]?\d{1,9}", str(value))
    }
    try:
        return convert({**table, **numbers}, kind, source)
    except FileError as error:
        cause = _plainer(error.cause)
        if isinstance(choices := fields.get(error.place), msgspec.inspect.LiteralType):
            cause += f" ({', '.join(map(str, choices.values))})"
        raise FileError(source, error.place, cause) from error


def _plainer(cause: str) -> str:
    for pattern, words in _PLAINER:
        if match := re.fullmatch(pattern, cause):
            return match.expand(words)
    if match := re.fullmatch(r"Expected (\w+)(?: \| null)?, got (\w+)", cause):
        wanted, given = (_TYPE_WORDS.get(name, f"a {name}") for name in match.groups())
        return f"it must be {wanted}, not {given}"
    return cause
