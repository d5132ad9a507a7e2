"""The TOML tables of a pack, as typed values. A fault at any depth is named by its place, in plain words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, get_args

import msgspec
from msgspec.inspect import (
    IntType,
    LiteralType,
    NoneType,
    StructType,
    Type,
    UnionType,
    VarTupleType,
    type_info,
)

from turfwar_rules.core.errors import FileError, suggestion
from turfwar_rules.core.lenient_toml import convert_typed
from turfwar_rules.core.text import fold

Table = dict[str, Any]


def by_tag(union: Any) -> dict[str, Any]:
    """The structs of a tagged union, under the words that a file uses for them."""
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


def read_table(table: Table, kind: Any) -> Any:
    """`kind` is a struct or a union of them. Keywords may be in any case, and one item stands for a list."""
    return _read(table, type_info(kind))


def _read(value: Any, kind: Type) -> Any:
    options = (
        [each for each in kind.types if not isinstance(each, NoneType)]
        if isinstance(kind, UnionType)
        else [kind]
    )
    if value is None:
        return None
    if structs := [each for each in options if isinstance(each, StructType)]:
        return _struct(value, structs)
    if isinstance(options[0], LiteralType):
        return _keyword(value, options[0].values)
    if isinstance(options[0], IntType) and re.fullmatch(r"[+-]?\d{1,9}", str(value)):
        return int(value)
    if isinstance(kind, VarTupleType):
        if not isinstance(value, list | tuple):
            return [_read(value, kind.item_type)]
        if not value and kind.min_length:
            raise FileError("", "", "it is empty")
        items = []
        for number, item in enumerate(value, 1):
            with _within(f"#{number}"):
                items.append(_read(item, kind.item_type))
        return items
    return value


def _struct(table: object, kinds: Sequence[StructType]) -> Any:
    if not isinstance(table, dict):
        raise FileError("", "", "it must be a table, as in { key = value }")
    kind, fields = kinds[0], dict(table)
    if kind.tag_field and (len(kinds) > 1 or kind.tag_field in table):
        with _within(kind.tag_field):
            fields[kind.tag_field] = _keyword(table.get(kind.tag_field), [each.tag for each in kinds])
        kind = next(each for each in kinds if each.tag == fields[kind.tag_field or ""])
    for field in kind.fields:
        if field.encode_name in table:
            with _within(field.encode_name):
                fields[field.encode_name] = msgspec.to_builtins(_read(table[field.encode_name], field.type))
    return convert_typed(fields, kind.cls, "")


def _keyword(value: object, choices: Sequence[Any]) -> Any:
    for choice in choices:
        if fold(str(value)) == fold(str(choice)):
            return choice
    words = [str(choice) for choice in choices]
    hint = suggestion(value[:60], words) if isinstance(value, str) else ""
    raise FileError("", "", f"it must be one of: {', '.join(words)}{'.' if hint else ''}{hint}")


@contextmanager
def _within(place: str) -> Iterator[None]:
    try:
        yield
    except FileError as error:
        joint = " " if error.place.startswith("#") else ", "
        raise FileError("", joint.join(filter(None, (place, error.place))), error.cause) from error
