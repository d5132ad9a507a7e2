"""The cards, factions and headings among the words of a pasted Wild in the Streets list."""

import re

from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.content.pasted.body import SECTION, misspelt
from turfwar_rules.content.pasted.lines import Field, Line, is_quoted
from turfwar_rules.content.pasted.pieces import Piece, Unit, cut, has_marks, pieces_of, values
from turfwar_rules.core.text import fold
from turfwar_rules.wild.cards import Card, Character, EventCard

_LEADS = r"(?:(?:gang|the|my) )?(?:leader|leads|leading|warlord|general|captain|boss|l)|[★☆⭐👑*]"
_LEADER = re.compile(rf"{_LEADS}|led by", re.I)
_WITH_LEADER = re.compile(
    rf"(?:(?:{_LEADS}|led by) |[★☆⭐👑])(?P<after>.+)|(?P<before>.+?)(?: (?:as |is )?(?:{_LEADS})|[★☆⭐👑*])",
    re.I,
)
EVENTS = re.compile(r"(?:free |paid )?events?(?: cards?| deck)?", re.I)
_KINDS = re.compile(
    r"(?:\w+ )?(?:personalit(?:y|ies)|characters?|all(?:y|ies|ied))(?: cards?)?|unknown card", re.I
)
_YES = ("yes", "y", "x", "true", "1", "leader", "✓", "✔", "*")


class Words:
    """The cards and the factions, under every name that a list may use for them."""

    has_free_cards = True

    def __init__(self, cards: Cards) -> None:
        self.exact: dict[str, Card] = by_name(cards)
        self._singular: dict[str, Card] = {
            fold(name): card
            for card in cards
            if isinstance(card, Character)
            for name in (card.figure_name or card.name, card.name.removesuffix("s"))
        }
        self.has_marked_names = any(map(has_marks, self.exact))
        self._pieces: dict[Line, list[Piece]] = {}
        factions = {fold(card.faction) for card in cards if not isinstance(card, EventCard)}
        self._factions = factions | {f"{faction}s" for faction in factions}

    def __contains__(self, words: object) -> bool:
        return words in self.exact

    def card(self, words: str) -> Card | None:
        if is_quoted(words):
            return self.exact.get(fold(words[1:-1]))
        name = fold(words)
        bare = re.sub(r"^(?:the|an?|some) |[.!]$", "", name)
        return self.exact.get(name) or self.exact.get(bare) or self._singular.get(bare)

    def may_follow_number(self, words: str) -> bool:
        return self.card(words) is not None or self.is_misspelt(words)

    def may_precede_number(self, words: str) -> bool:
        return self.card(words) is not None

    def is_misspelt(self, words: str) -> bool:
        return misspelt(fold(words), list(self.exact))

    def is_faction(self, words: str) -> bool:
        return fold(words) in self._factions

    def is_heading(self, words: str) -> bool:
        known = EVENTS.fullmatch(words) or _KINDS.fullmatch(words) or SECTION.fullmatch(words)
        return fold(words) not in self and (bool(known) or self.is_faction(words))

    def pieces(self, line: Line) -> list[Piece]:
        """With the mark of a leader always a piece of its own."""
        if line not in self._pieces:
            self._pieces[line] = self._cut(line)
        return self._pieces[line]

    def _cut(self, line: Line) -> list[Piece]:
        fields = {field for field, _ in line.cells}
        found: list[Piece] = []
        for piece in pieces_of(line, self):
            if piece.field is Field.NAME and line.cells and Field.CARD not in fields:
                found += cut(piece.words, self)
            elif piece.field is Field.LEADER:
                said_yes = fold(piece.words) in _YES or values(piece.amounts, Unit.UNSAID) == [1]
                found += [Piece("leader", opener="(")] if said_yes else []
            elif (
                piece.field is not Field.KIND
                or _LEADER.fullmatch(piece.words)
                or not fields & {Field.NAME, Field.CARD}
            ):
                found.append(piece)
        if Field.CARD in fields:
            found.sort(key=lambda piece: piece.field is not Field.CARD)
        return [part for piece in found for part in self._leader_apart(piece)]

    def _leader_apart(self, piece: Piece) -> list[Piece]:
        match = None if self.card(piece.words) else _WITH_LEADER.fullmatch(piece.words)
        if match and self.card(name := (match["after"] or match["before"]).strip()):
            return [piece._replace(words=name), Piece("leader", opener="(")]
        return [piece]


def marks_leader(piece: Piece) -> bool:
    return bool(_LEADER.fullmatch(piece.words))
