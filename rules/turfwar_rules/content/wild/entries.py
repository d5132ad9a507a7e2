"""The cards that the lines of a pasted Wild in the Streets list name, each with the numbers beside it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from turfwar_rules.content.pasted.body import Body
from turfwar_rules.content.pasted.lines import Field, Line, cited, is_quoted
from turfwar_rules.content.pasted.pieces import Amount, Piece, Unit, values
from turfwar_rules.content.pasted.prose import could_be_a_name, is_sentence
from turfwar_rules.content.wild.words import EVENTS, Words, marks_leader
from turfwar_rules.content.wild.writing import ABSENT
from turfwar_rules.core.text import fold
from turfwar_rules.wild.cards import Card, Character, Personality


@dataclass
class Entry:
    line: Line
    words: str
    card: Card | None
    amounts: list[Amount] = field(default_factory=list)
    leads: bool = False
    absent: bool = False
    """A leader whose card is not in the list."""
    among_events: bool = False


class EntryReader:
    def __init__(self, names: Words, body: Body) -> None:
        self._names = names
        self._body = body
        self._notices = body.notices
        self._entries: list[Entry] = []
        self._among_events = False
        self._next_leads = False

    def read(self) -> list[Entry]:
        lines = self._after_preamble(self._body.lines)
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            pieces = self._names.pieces(line)
            if not (self._adds_to_last(line, pieces) or self._heads_a_section(line, pieces, following)):
                self._read_cards(line, pieces)
        return self._with_one_leader_card()

    def _with_one_leader_card(self) -> list[Entry]:
        """A list may name its leader on one line, and give the card on another."""
        entries = self._entries
        for entry in entries:
            twins = (
                [other for other in entries if other.card is entry.card and not other.leads]
                if entry.leads
                else []
            )
            if (
                isinstance(entry.card, Personality)
                and len(twins) == 1
                and not entry.amounts
                and not self._body.exported
            ):
                twins[0].leads = True
                self._notices.add(
                    entry.line, f"This only names the leader: the card is on line {twins[0].line.number}."
                )
                return [other for other in entries if other is not entry]
        return entries

    def _after_preamble(self, lines: Sequence[Line]) -> Sequence[Line]:
        """Above its first heading, a list builder names the faction and the size of the game."""
        names = self._names
        for index, line in enumerate(lines):
            pieces = [piece for piece in names.pieces(line) if piece.words]
            words = pieces[0].words if len(pieces) == 1 else ""
            if re.fullmatch("personalities|characters", words, re.I) and not self._body.exported:
                for above in lines[:index]:
                    self._notices.skip(above, "it stands above the first heading of cards")
                return lines[index:]
            is_card = not names.is_faction(words) and names.may_follow_number(words)
            is_heading = line.heading or (names.is_heading(words) and not names.is_faction(words))
            counted = any(
                amount.unit is not Unit.POINTS for each in names.pieces(line) for amount in each.amounts
            )
            if not words or is_card or is_heading or counted:
                break
        return lines

    def _adds_to_last(self, line: Line, pieces: Sequence[Piece]) -> bool:
        """List builders put a card's details on lines of their own, under it."""
        last = self._entries[-1] if self._entries else None
        if last is None or line.cells or line.heading or line.text.endswith(":"):
            return False
        worded = [piece for piece in pieces if piece.words]
        amounts = [amount for piece in pieces for amount in piece.amounts]
        under = line.is_under(last.line)
        if (under and all(map(marks_leader, worded))) or (amounts and not worded):
            last.leads = last.leads or bool(worded)
            last.amounts += amounts
            return True
        cards = [self._names.card(piece.words) for piece in worded]
        if under and isinstance(last.card, Character) and cards == [last.card]:
            counts = values(amounts, Unit.COPIES, Unit.LEADING)
            if counts and counts[0] % last.card.figures == 0:
                self._notices.skip(line, f"these are the figures of the card on line {last.line.number}")
                return True
        if line.indent > last.line.indent and not any(cards) and not self._names.is_misspelt(worded[0].words):
            self._notices.skip(line, f"it is read as a remark on {last.words}")
            return True
        return False

    def _heads_a_section(self, line: Line, pieces: Sequence[Piece], following: Line | None) -> bool:
        names = self._names
        worded = [piece for piece in pieces if piece.words]
        amounts = [amount for piece in pieces for amount in piece.amounts]
        if not worded or line.cells:
            return False
        title = worded[0].words
        if len(worded) == 1 and marks_leader(worded[0]):
            self._next_leads = True
        elif len(worded) == 1 and names.is_faction(title) and fold(title) in names:
            if values(amounts, Unit.COPIES, Unit.LEADING) or not self._has_cards_under(line, following):
                return False
            self._notices.add(line, f"{cited(title)} is read as a heading, and adds no card.")
        elif (
            not names.is_heading(title)
            or any(names.card(piece.words) for piece in worded[1:])
            or (names.card(title) and amounts)
            or not all(piece.bracketed for piece in worded[1:])
        ):
            return False
        self._among_events = bool(EVENTS.fullmatch(title))
        self._body.tally.heading(line, title, values(amounts, Unit.POINTS))
        return True

    def _has_cards_under(self, line: Line, following: Line | None) -> bool:
        if following is None:
            return False
        pieces = self._names.pieces(following)
        cards = [card for piece in pieces if (card := self._names.card(piece.words))]
        if line.text.endswith(":") or (line.heading and not following.heading):
            return bool(cards) or any(self._names.is_heading(piece.words) for piece in pieces)
        title, *price = self._names.pieces(line)
        own_figures = bool(price or title.amounts) and cards == [self._names.card(title.words)]
        if own_figures or any(values(piece.amounts, Unit.UNSAID) for piece in (title, *price)):
            return False
        # One bullet in a list that otherwise has none makes no heading of the line above it.
        below = [other for other in self._body.lines if other.number > line.number][:2]
        nested = following.indent > line.indent or (len(below) == 2 and all(o.is_under(line) for o in below))
        return bool(cards) and nested

    def _read_cards(self, line: Line, pieces: Sequence[Piece]) -> None:
        names = self._names
        found: list[Entry] = []
        waiting: list[Amount] = []
        among_events, remarking = self._among_events, False
        has_card = any(names.card(piece.words) for piece in pieces)
        if self._body.exported and not has_card:
            pieces = self._as_one_name(line, pieces)
        for piece, following in zip(pieces, [*pieces[1:], None], strict=False):
            labels = following is not None and following.opener == ":" and bool(following.words)
            card = names.card(piece.words)
            if not piece.words:
                (found[-1].amounts if found else waiting).extend(piece.amounts)
            elif marks_leader(piece) and not card:
                if found and not (labels and piece.listed):
                    found[-1].leads = True
                    found[-1].amounts += piece.amounts
                else:
                    self._next_leads = True
            elif fold(piece.words) == ABSENT and found and found[-1].leads:
                found[-1].absent = True
            elif self._describes(piece, following, found):
                among_events = bool(EVENTS.fullmatch(piece.words)) if labels else among_events
            elif self._is_entry(
                line, piece, following, first=not found, has_card=has_card, remarking=remarking
            ):
                amounts = [*waiting, *piece.amounts]
                found.append(
                    Entry(line, piece.words, card, amounts, self._next_leads, among_events=among_events)
                )
                waiting, self._next_leads, remarking = [], False, False
            elif found or has_card:
                remarking = bool(found)
                self._notices.skip(line, "it names no card", piece.words)
            else:
                break
        if not found:
            self._notices.skip(line, "it names no card")
        self._entries += found

    def _describes(self, piece: Piece, following: Piece | None, found: Sequence[Entry]) -> bool:
        """Whether it only says what sort of card is meant, as in "Allies: Dave" and "Dave (Goths)"."""
        names = self._names
        if names.is_faction(piece.words):
            labels = following is not None and following.opener == ":" and names.card(following.words)
            remark = found and not piece.amounts and (piece.bracketed or fold(piece.words) not in names)
            return bool(labels or remark or not names.card(piece.words))
        return names.is_heading(piece.words)

    def _is_entry(
        self,
        line: Line,
        piece: Piece,
        following: Piece | None,
        *,
        first: bool,
        has_card: bool,
        remarking: bool,
    ) -> bool:
        """A known card, or words that stand where one should."""
        names, words = self._names, piece.words
        if piece.field in (Field.REMARK, Field.TRAITS) or (not first and piece.field is Field.NAME):
            return False
        if names.card(words):
            return first or not piece.bracketed
        counted = bool(values(piece.amounts, Unit.COPIES, Unit.LEADING))
        if not first:
            return piece.listed and not remarking and (counted or could_be_a_name(words))
        if has_card:
            # In "Bruiser (Don)" and "bob: Don", the first words only label the card.
            stands_alone = following and (following.listed or not following.words or marks_leader(following))
            return bool(stands_alone) and could_be_a_name(words)
        priced = bool(piece.amounts or (following and following.amounts and not following.words))
        if counted or line.cells or is_quoted(words) or self._next_leads or names.is_misspelt(words):
            return True
        *above, last = self._body.lines
        if line is last and above and is_sentence(above[-1].text):
            # A signature, under "Cheers".
            return False
        titles = line.heading or line.text.endswith(":")
        return not titles and could_be_a_name(words if priced else line.text)

    def _as_one_name(self, line: Line, pieces: Sequence[Piece]) -> Sequence[Piece]:
        """An export writes an unknown card on a line of its own, whatever marks are in its name."""
        worded = [
            piece
            for piece in pieces
            if piece.words
            and not (marks_leader(piece) or self._names.is_heading(piece.words) or piece.words == ABSENT)
        ]
        if len(worded) < 2 or line.cells:
            return pieces
        words = line.row[worded[0].span[0] : worded[-1].span[1]]
        words += ")" if words.count("(") > words.count(")") else ""
        whole = worded[0]._replace(words=words)
        return [whole if piece is worded[0] else piece for piece in pieces if piece not in worded[1:]]
