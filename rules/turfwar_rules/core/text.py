"""Text that people typed: made safe to show, and matched forgivingly."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Protocol, TypeVar

from msgspec import Meta

MAX_NAME = 40

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]

# Control codes, direction overrides, invisible spaces and lone surrogates. Emoji keep their joiners.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff\ud800-\udfff]")


class Named(Protocol):
    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


def printable(text: str) -> str:
    """The text without anything that a terminal would obey."""
    return _UNSAFE.sub("", text)


def printable_lines(text: str) -> str:
    """Pasted text: its lines are kept, and so are the tabs that divide a spreadsheet's cells."""
    return "\n".join("\t".join(map(printable, line.split("\t"))) for line in text.splitlines())


def tidy(text: str) -> str:
    """One printable line, in composed form, with single spaces."""
    return " ".join(unicodedata.normalize("NFC", printable(" ".join(text.split()))).split())


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """What two spellings of one name have in common."""
    return tidy(unicodedata.normalize("NFKC", name)).casefold().replace("’", "'")


def find_named(name: str, among: Iterable[NamedT]) -> NamedT | None:
    wanted = fold(name)
    return next((item for item in among if fold(item.name) == wanted), None)


def counted(count: int, noun: str) -> str:
    """ "1 card", "2 cards"."""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
