"""The rules as played: one source for the in-game reference and the manual."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Literal

from msgspec import Struct

from turfwar_rules.core.files import convert

Label = Literal["printed", "reading", "house"]


class Clause(Struct, frozen=True, forbid_unknown_fields=True, array_like=True):
    label: Label
    text: str


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    """One topic. Refusals and decisions point to it by `id`."""

    id: str
    title: str
    clauses: tuple[Clause, ...]


class _Book(Struct, frozen=True, forbid_unknown_fields=True):
    rules: tuple[Rule, ...]
    include: tuple[str, ...] = ()


@cache
def reference(game: str) -> tuple[Rule, ...]:
    """A game's own rules, followed by those that it shares."""
    text = files("turfwar_rules").joinpath(game, "data", "rules.toml").read_text(encoding="utf-8")
    book = convert(tomllib.loads(text), _Book, f"{game}/data/rules.toml")
    return book.rules + tuple(rule for shared in book.include for rule in reference(shared))
