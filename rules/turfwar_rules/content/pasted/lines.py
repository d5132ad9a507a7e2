"""A line of a pasted list, and what the reader has to say about one."""

import json
import re
from enum import Enum, auto
from typing import NamedTuple

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import MAX_NAME, tidy

QUOTED = r'"(?:[^"\\]|\\["\\])+"'
POINTS = r"(?:points?|pts?\.?|p)"

_SHOWN = 40


class Field(Enum):
    """What a column's header, or a label such as "Weapon:", says of a value."""

    NAME = auto()
    CARD = auto()
    GANG = auto()
    RANK = auto()
    WEAPON = auto()
    TRAITS = auto()
    KIND = auto()
    LEADER = auto()
    COUNT = auto()
    FIGURES = auto()
    COST = auto()
    REMARK = auto()


class Line(NamedTuple):
    source: str
    number: int
    row: str
    """Without bullets or markup, but with its tabs."""
    indent: int = 0
    bulleted: bool = False
    heading: bool = False
    """Whether it was marked as one, as in "## Goths" or "+ Goths +"."""
    cells: tuple[tuple[Field, str], ...] = ()
    """If it is a row of a table that has a header."""

    @property
    def text(self) -> str:
        return " ".join(self.row.split())

    def is_under(self, other: "Line") -> bool:
        return (self.indent, self.bulleted) > (other.indent, other.bulleted)

    def error(self, cause: str) -> FileError:
        return FileError(self.source, f"line {self.number}", cause)

    def name(self, words: str, whose: str = "a name") -> str:
        """A name of this line, out of its quotes if it has any."""
        name = tidy(json.loads(tidy(words)) if is_quoted(words) else words)
        if not name:
            raise self.error(f"{whose} is empty")
        if len(name) > MAX_NAME:
            raise self.error(
                f"{cited(name)} is read as {whose}, and is over the limit of {MAX_NAME} characters"
            )
        return name


class Notice(NamedTuple):
    """Something that was skipped or guessed, or a stated cost that is not the real one."""

    line: int
    message: str

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class Notices:
    """Collects the notices of one reading."""

    def __init__(self) -> None:
        self._notices: list[Notice] = []

    def add(self, line: Line, message: str) -> None:
        self._notices.append(Notice(line.number, message))

    def skip(self, line: Line, why: str, words: str = "") -> None:
        """For the whole line, unless `words` is a part of it."""
        self.add(line, f"Skipped {cited(words or line.text)}: {why}.")

    def in_order(self) -> tuple[Notice, ...]:
        return tuple(sorted(dict.fromkeys(self._notices), key=lambda notice: notice.line))


def is_quoted(words: str) -> bool:
    return bool(re.fullmatch(QUOTED, words))


def cited(words: str) -> str:
    """Someone's words, short enough to stand in a message."""
    return f'"{words}"' if len(words) <= _SHOWN else f'"{words[: _SHOWN - 3].rstrip()}..."'
