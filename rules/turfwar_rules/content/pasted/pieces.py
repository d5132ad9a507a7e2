"""A line cut at its commas, colons and brackets, with the counts and costs taken off each piece."""

import re
from collections.abc import Container, Iterator
from enum import Enum, auto
from typing import NamedTuple, Protocol

from turfwar_rules.content.pasted.lines import POINTS, QUOTED, Field, Line, is_quoted
from turfwar_rules.content.pasted.prose import without_lead_in
from turfwar_rules.content.pasted.sheets import field_named
from turfwar_rules.core.text import MAX_NAME, fold


class Unit(Enum):
    COPIES = auto()
    FIGURES = auto()
    POINTS = auto()
    LEADING = auto()
    """A bare number before a name, as in "3 Punks"."""
    UNSAID = auto()
    """Any other bare number, as in "Goths (2)"."""


COUNTS = (Unit.COPIES, Unit.LEADING, Unit.FIGURES)


class Amount(NamedTuple):
    unit: Unit
    value: int


class Piece(NamedTuple):
    words: str
    """Empty if the piece is only a count or a cost."""
    amounts: tuple[Amount, ...] = ()
    opener: str = ""
    """The mark before it."""
    bracketed: bool = False
    field: Field | None = None
    span: tuple[int, int] = (0, 0)
    """Where its words stand in the line's `row`."""

    @property
    def listed(self) -> bool:
        """Whether it is another item of a series, rather than a remark on the piece before."""
        return self.opener in (",", ";", "&", "+", "and", "plus", "/") and not self.bracketed


class Vocabulary(Container[str], Protocol):
    """A game's names, folded. A number next to one is no part of it."""

    has_free_cards: bool
    """Whether "free" is a price."""
    has_marked_names: bool
    """Whether `has_marks` holds for any name."""

    def may_follow_number(self, words: str) -> bool: ...
    def may_precede_number(self, words: str) -> bool: ...


_MARK = re.compile(
    rf"{QUOTED}|(?P<mark>//|\.{{2,}}|[,;|\t:=–—()\[\]{{}}]|(?<!\S)(?:[-+&/·•#]|->|and|plus)(?!\S)|(?<!\bw)/)",
    re.I,
)
_NUMBER = r"(?P<n>\d{1,9})(?:\.0+)?"
_AMOUNTS = tuple(
    (unit, re.compile(pattern, re.I))
    for unit, pattern in (
        (Unit.POINTS, rf"(?:(?P<rest>.+?)[ @-]+?|@ ?)??{_NUMBER} ?(?:{POINTS}(?: each| ea\.?| total)?|each)"),
        (Unit.POINTS, rf"(?P<rest>.*?) ?@ ?{_NUMBER}"),
        (Unit.POINTS, rf"{_NUMBER} ?(?:points|pts\.?) (?P<rest>.+)"),
        (Unit.COPIES, rf"{_NUMBER} ?(?:[x×*](?: |$)|[×*])(?P<rest>.*)"),
        (Unit.COPIES, rf"[x×] ?{_NUMBER}(?: (?P<rest>.+))?"),
        (Unit.COPIES, rf"(?P<rest>.+?)(?: x| ?[×*]) ?{_NUMBER}"),
        (Unit.COPIES, rf"(?P<rest>.+?) {_NUMBER} ?[x×]"),
        (Unit.COPIES, rf"{_NUMBER} (?:cards?|copies|units?)(?: of (?P<rest>.+))?"),
        (Unit.FIGURES, rf"{_NUMBER} (?:figures?|figs?|models?|minis?)(?: of (?P<rest>.+))?"),
        (Unit.UNSAID, _NUMBER + "(?P<rest>)"),
    )
)
_SPELLED = {
    word: n
    for n, word in enumerate(
        ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"], 1
    )
}
_SPELLED |= {"a pair of": 2, "a couple of": 2}
_LEADING = re.compile(
    rf"(?:(?P<n>\d{{1,9}})(?: ?(?P<x>x)| )|(?P<word>{'|'.join(_SPELLED)}) )(?P<rest>.+)", re.I
)
_TRAILING = re.compile(r"(?P<rest>.+?)(?:(?P<x>x)| | ?-)(?P<n>\d{1,9})", re.I)
_MOST_NUMBERS = 8
_UNITS = {Field.COUNT: Unit.COPIES, Field.FIGURES: Unit.FIGURES, Field.COST: Unit.POINTS}
_LABELS = (Field.NAME, Field.RANK, Field.WEAPON, Field.TRAITS, *_UNITS)


def pieces_of(line: Line, known: Vocabulary) -> list[Piece]:
    if line.cells:
        return [piece for field, cell in line.cells for piece in _cell_pieces(field, cell, known)]
    text = without_lead_in(line.row) if fold(line.text) not in known else line.row
    return _labelled(list(_cut(text, known, line.row.find(text))), known)


def has_marks(name: str) -> bool:
    """Whether a name would be cut, were it not known."""
    return bool(_MARK.search(name))


def values(amounts: tuple[Amount, ...] | list[Amount], *units: Unit) -> list[int]:
    return [amount.value for amount in amounts if amount.unit in units]


def _cell_pieces(field: Field, cell: str, known: Vocabulary) -> list[Piece]:
    if field is Field.NAME:
        return [Piece(cell, (), "\t", field=field)]
    if field in _UNITS:
        number = re.search(r"\d{1,9}", cell)
        if number or fold(cell) == "free":
            return [Piece("", (Amount(_UNITS[field], int(number[0]) if number else 0),), "\t", field=field)]
        return []
    return [piece._replace(field=field, opener=piece.opener or "\t") for piece in _cut(cell, known)]


def cut(text: str, known: Vocabulary) -> list[Piece]:
    """The pieces of a text that is not a whole line."""
    return list(_cut(text, known))


def _cut(text: str, known: Vocabulary, offset: int = 0) -> Iterator[Piece]:
    marks = [match.span() for match in _MARK.finditer(text) if match["mark"]] + [(len(text), len(text))]
    start = index = depth = 0
    opener = ""
    while index < len(marks):
        end, index = _piece_end(text, start, marks, index, known)
        typed = " ".join(text[start:end].split())
        if typed:
            words, amounts = _peeled(typed, known)
            at = offset + max(start, text.find(words, start))
            yield Piece(words, amounts, opener, depth > 0, span=(at, at + len(words)))
        mark = text[end : marks[index][1]].strip(" ").lower()
        if mark in ("(", "[", "{"):
            depth += 1
        elif mark in (")", "]", "}"):
            depth = max(0, depth - 1)
        # Of two marks in a row, as in "), ", the later says how the next piece is joined.
        opener = mark if typed or start else ""
        start, index = marks[index][1], index + 1


def _piece_end(
    text: str, start: int, marks: list[tuple[int, int]], index: int, known: Vocabulary
) -> tuple[int, int]:
    """Where the piece ends, and at which mark. A known name may have marks in it, as "Salt & Vinegar" has."""
    if not known.has_marked_names:
        return marks[index][0], index
    reach = [
        at for at in range(index + 1, min(len(marks), index + 8)) if marks[at][0] - start < MAX_NAME + 12
    ]
    for at in reversed(reach):
        if fold(_peeled(" ".join(text[start : marks[at][0]].split()), known)[0]) in known:
            return marks[at][0], at
    return marks[index][0], index


def _peeled(words: str, known: Vocabulary) -> tuple[str, tuple[Amount, ...]]:
    """Takes amounts off both ends, and stops as soon as what is left is a known name."""
    amounts: list[Amount] = []
    while words and fold(words) not in known and not is_quoted(words):
        if known.has_free_cards and fold(words) == "free":
            return "", (*amounts, Amount(Unit.POINTS, 0))
        found = next(((unit, match) for unit, each in _AMOUNTS if (match := each.fullmatch(words))), None)
        if found is None:
            words, bare = _without_bare_numbers(words, known)
            return words, (*amounts, *bare)
        amounts.append(Amount(found[0], int(found[1]["n"])))
        words = (found[1]["rest"] or "").strip()
    return words, tuple(amounts)


def _without_bare_numbers(words: str, known: Vocabulary) -> tuple[str, list[Amount]]:
    """These could be part of a name, so they count only next to a word of the game."""
    rest = words
    trailing: list[Amount] = []
    for _ in range(_MOST_NUMBERS):
        match = _LEADING.fullmatch(rest)
        if match and _is_counted(match["rest"], known, has_trailing=bool(trailing)):
            value = int(match["n"]) if match["n"] else _SPELLED[match["word"].lower()]
            return match["rest"], [Amount(Unit.COPIES if match["x"] else Unit.LEADING, value), *trailing]
        if trailing and known.may_precede_number(rest):
            return rest, trailing
        if not (match := _TRAILING.fullmatch(rest)):
            break
        rest = match["rest"]
        trailing.insert(0, Amount(Unit.COPIES if match["x"] else Unit.UNSAID, int(match["n"])))
    return words, []


def _is_counted(words: str, known: Vocabulary, *, has_trailing: bool) -> bool:
    """Whether a number before these words is no part of them. Those after them must be off first."""
    more_to_come = _TRAILING.fullmatch(words) and fold(words) not in known
    ends_well = not has_trailing or known.may_precede_number(words)
    return known.may_follow_number(words) and ends_well and not more_to_come


def _label(piece: Piece, value: Piece, known: Vocabulary, *, goes_on: bool) -> Field | None:
    """None unless the value suits the label, since a figure may be called X or Total."""
    label = field_named(piece.words) if value.opener in (":", "=") else None
    if label not in _LABELS or piece.amounts or fold(piece.words) in known:
        return None
    if label in _UNITS:
        return None if value.words else label
    return None if label is Field.NAME and fold(value.words) in known and goes_on else label


def _labelled(pieces: list[Piece], known: Vocabulary) -> list[Piece]:
    """A label such as "Weapon:" is no piece itself, and gives its field to what follows."""
    kept: list[Piece] = []
    field = None
    for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
        if following and (label := _label(piece, following, known, goes_on=following is not pieces[-1])):
            field = label
            continue
        if field in _UNITS:
            amounts = tuple(Amount(_UNITS[field], amount.value) for amount in piece.amounts)
            kept.append(piece._replace(amounts=amounts))
        else:
            kept.append(piece._replace(field=field))
        if field is not Field.TRAITS:
            field = None
    return kept
