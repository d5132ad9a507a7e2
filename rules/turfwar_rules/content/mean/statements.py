"""The lines of a pasted list that belong together: a figure and its details, a rank and its names."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from turfwar_rules.content.mean.words import ARMED, Words
from turfwar_rules.content.pasted.body import SECTION, Body
from turfwar_rules.content.pasted.lines import Field, Line
from turfwar_rules.content.pasted.pieces import Piece, Unit, values
from turfwar_rules.content.pasted.prose import could_be_a_name, is_sentence, without_lead_in
from turfwar_rules.core.text import fold

_MOST_PIECES = 100
_LEADER = re.compile("(?:gang )?leaders?|warlord", re.I)


@dataclass
class Statement:
    """A line that gives figures, with the pieces of the lines that add to it."""

    line: Line
    pieces: list[Piece]
    members: list["Statement"] = field(default_factory=list)
    """The lines under a rank such as "Punks:", which have no rank of their own."""
    lines: dict[str, Line] = field(default_factory=dict)
    """The line of each piece that was added, by its words."""


class StatementReader:
    def __init__(self, words: Words, body: Body) -> None:
        self._words = words
        self._body = body
        self._statements: list[Statement] = []
        self._open: Statement | None = None

    def read(self) -> list[Statement]:
        lines = self._body.lines
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            if written := self._words.as_written(line, exported=self._body.exported):
                self._begin(line, written)
            else:
                self._read_line(line, self._words.pieces(line), following)
            if self._open and len(self._open.pieces) > _MOST_PIECES:
                raise line.error(f"one entry has more than the limit of {_MOST_PIECES} parts")
        return self._statements

    def _begin(self, line: Line, pieces: list[Piece]) -> None:
        self._open = Statement(line, pieces)
        self._statements.append(self._open)

    def _read_line(self, line: Line, pieces: list[Piece], following: Line | None) -> None:
        words, notices = self._words, self._body.notices
        worded = [piece for piece in pieces if piece.words]
        if is_talk(line, pieces, words):
            notices.skip(line, "it reads as talk, not as a figure")
        elif self._is_heading(line, worded, following):
            amounts = [amount for piece in pieces for amount in piece.amounts]
            self._body.tally.heading(line, worded[0].words, values(amounts, Unit.POINTS))
            self._open = None
        elif self._open and not line.cells and self._is_detail(line, worded, self._open):
            self._open.pieces += [piece._replace(opener=piece.opener or "\n") for piece in _unled(pieces)]
            self._open.lines |= {piece.words: line for piece in worded}
        elif any(words.rank_in(piece) or piece.field is Field.RANK for piece in pieces):
            is_name = len(worded) > 1 and is_group(Statement(line, _unled(pieces)), words)
            self._begin(line, pieces if is_name else _unled(pieces))
        elif any(_LEADER.fullmatch(piece.words) for piece in pieces):
            notices.add(line, "The leader is read as the Boss.")
            self._begin(line, [p._replace(words="boss") if _LEADER.fullmatch(p.words) else p for p in pieces])
        elif group := self._group_for(line, worded):
            self._open = Statement(line, pieces)
            group.members.append(self._open)
        elif line.cells or is_armed(pieces, words) or self._is_named_above_its_rank(line, worded, following):
            self._begin(line, pieces)
        else:
            notices.skip(line, f"it has no rank ({', '.join(words.ranks)})")

    def _is_heading(self, line: Line, worded: Sequence[Piece], following: Line | None) -> bool:
        if not worded or line.cells:
            return False
        if SECTION.fullmatch(worded[0].words) and not any(map(self._words.rank_in, worded)):
            return all(piece.bracketed for piece in worded[1:])
        if len(worded) > 1:
            return False
        if _LEADER.fullmatch(worded[0].words):
            return not (self._open and line.is_under(self._open.line))
        if following is None or not self._words.is_lone_rank(worded[0]) or worded[0].field:
            return False
        # "Punks:" above figures that give their own rank.
        rank = self._words.rank_in(worded[0])
        below = self._words.pieces(following)
        ranks = {found.card for piece in below if (found := self._words.rank_in(piece))}
        marked = line.heading or line.text.endswith(":")
        bare = all(self._words.is_lone_rank(piece) for piece in below if piece.words)
        has_count = values(worded[0].amounts, Unit.COPIES, Unit.LEADING)
        if rank is None or (has_count and not following.is_under(line)):
            return False
        return rank.card in ranks and (marked or following.is_under(line) or not bare)

    def _is_detail(self, line: Line, worded: Sequence[Piece], above: Statement) -> bool:
        words = self._words
        has_rank = any(words.rank_in(piece) or piece.field is Field.RANK for piece in above.pieces)
        is_member = above is not self._statements[-1]
        indented = line.indent > above.line.indent
        if any(piece.field is Field.NAME for piece in worded):
            return not any(piece.field is Field.NAME for piece in above.pieces) and is_group(above, words)
        if any(words.rank_in(piece) or piece.field is Field.RANK for piece in worded):
            return not has_rank and not is_member and not is_armed(above.pieces, words)
        if worded and is_group(above, words) and is_armed(above.pieces, words) and not indented:
            return all(piece.field for piece in worded)
        if all(piece.field or words.is_equipment(piece) for piece in _unled(worded)):
            return True
        return (
            indented and not is_group(above, words) and all(could_be_a_name(piece.words) for piece in worded)
        )

    def _group_for(self, line: Line, worded: Sequence[Piece]) -> Statement | None:
        """The rank above, if this line gives a figure of it."""
        group = self._statements[-1] if self._statements and self._open else None
        if group is None or line.cells or line.heading or not is_group(group, self._words):
            return None
        introduces = group.line.heading or group.line.text.endswith(":") or line.is_under(group.line)
        if group.members:
            introduces = not group.members[0].line.is_under(line)
        armed = is_armed(worded, self._words)
        plural = any((found := self._words.rank_in(piece)) and found.plural for piece in group.pieces)
        awaits = not is_armed(group.pieces, self._words) and (armed or plural)
        return group if (introduces or awaits) and (armed or could_be_a_name(line.text)) else None

    def _is_named_above_its_rank(self, line: Line, worded: Sequence[Piece], following: Line | None) -> bool:
        if following is None or len(worded) != 1 or not could_be_a_name(worded[0].words):
            return False
        below = Statement(following, self._words.pieces(following))
        counts = [
            count for piece in below.pieces for count in values(piece.amounts, Unit.COPIES, Unit.LEADING)
        ]
        plural = any((found := self._words.rank_in(piece)) and found.plural for piece in below.pieces)
        return is_group(below, self._words) and not plural and max(counts, default=1) == 1


def _unled(pieces: Sequence[Piece]) -> list[Piece]:
    """The Boss leads, whether or not the list says so."""
    return [piece for piece in pieces if not _LEADER.fullmatch(piece.words)]


def is_armed(pieces: Sequence[Piece], words: Words) -> bool:
    """Whether they name a weapon, known or not."""
    for at, piece in enumerate(pieces):
        after_with = re.search(rf"\b{ARMED} (?:an? )?(.+)", piece.words)
        weapon = words.weapon_in(piece)
        ends_with_one = weapon is not None and weapon.end >= len(piece.words.rstrip(".!"))
        if ends_with_one or piece.field is Field.WEAPON or (at and words.could_be_weapon(piece.words)):
            return True
        if after_with and (piece.amounts or words.could_be_weapon(after_with[1])):
            return True
    return False


def is_group(statement: Statement, words: Words) -> bool:
    """Whether it gives one rank, and names nobody."""
    rest = []
    for piece in statement.pieces:
        text = piece.words
        for found in sorted(
            filter(None, (words.rank_in(piece), words.weapon_in(piece))), key=lambda f: -f.start
        ):
            text = text[: found.start] + text[found.end :]
        rest.append(
            "" if words.is_trait(text) else re.sub(rf"\b(?:{ARMED}|an?|the)\b|\W", "", text, flags=re.I)
        )
    return not any(rest) and sum(bool(words.rank_in(piece)) for piece in statement.pieces) == 1


def is_talk(line: Line, pieces: Sequence[Piece], words: Words) -> bool:
    """A sentence may well mention a boss."""
    text = without_lead_in(line.text)
    if line.cells or not is_sentence(text):
        return False
    has_rank = any(words.rank_in(piece) for piece in pieces)
    stands_alone = any(words.is_lone_rank(piece) or words.is_lone_weapon(piece) for piece in pieces)
    tells = re.fullmatch(rf"[^,;]+ is (?:an?|the) \w+ {ARMED} (?:an? )?\w+\.?", fold(text))
    figures = (piece for piece in pieces if words.rank_in(piece) and words.weapon_in(piece))
    # A short line with both a rank and a weapon is a figure, whatever its name, unless it muses.
    brief = len(text.split()) <= 8 and not re.search(
        r"\?|\b(?:i|you|should|maybe|or|not|for|to)\b", fold(text)
    )
    plain_figure = any(brief or not is_sentence(piece.words) for piece in figures)
    return not (stands_alone or plain_figure or (has_rank and tells))
