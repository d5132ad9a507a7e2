"""What is left of a figure's words once its rank and weapon are taken out."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from turfwar_rules.content.mean.words import ARMED
from turfwar_rules.content.pasted.lines import Field, is_quoted
from turfwar_rules.content.pasted.pieces import Piece
from turfwar_rules.core.text import fold

_JOINING = rf"{ARMED}|the|my|an?|is|as|armed|named|called|each|all|both|plus|and"
_LEADING_FILLER = re.compile(rf"^(?:[ .-]|(?:named|called|is|{ARMED})\b(?: an?\b)?)+")
_TRAILING_FILLER = re.compile(rf"(?:[ -]|(?<![^ -])(?:{_JOINING}))+$", re.I)


class Scrap(NamedTuple):
    """Words that are neither the rank nor the weapon."""

    words: str
    piece: Piece
    place: tuple[int, int]
    """The index of its piece, and its column there."""
    armed: bool
    """Whether "with" stands before it."""

    @property
    def column(self) -> int:
        """Where it starts in its line."""
        return self.piece.span[0] + self.place[1]


def scraps_of(piece: Piece, at: int, start: int, end: int) -> Iterator[Scrap]:
    """What stands between the rank and the weapon of a piece, less the words that only join them."""
    text = piece.words[start:end]
    if piece.field is Field.NAME or is_quoted(text):
        yield Scrap(text, piece, (at, start), armed=False)
        return
    for part in re.finditer(rf"(?:^|(?<= )(?={ARMED} ))(?:{ARMED} )?.*?(?= {ARMED} |$)", text):
        whole = part[0]
        armed = bool(re.match(rf" ?{ARMED}\b", whole))
        bare = _LEADING_FILLER.sub("", whole) if start or armed else whole
        column = start + part.start() + len(whole) - len(bare)
        if end < len(piece.words) or part.end() < len(text):
            bare = _TRAILING_FILLER.sub("", bare)
        if armed:
            bare = bare.removesuffix(".")
        if bare.strip(" .!") and fold(bare) not in ("each", "all", "both"):
            yield Scrap(bare.strip(), piece, (at, column), armed)
