"""The rules as played: one source for the in-game reference and the manual."""

from functools import cache
from typing import Literal

from msgspec import Struct

from turfwar_rules.core.files import load_data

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
    book = load_data(f"turfwar_rules.{game}", "rules.toml", _Book)
    return book.rules + tuple(rule for shared in book.include for rule in reference(shared))
