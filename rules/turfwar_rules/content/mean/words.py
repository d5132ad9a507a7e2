"""The ranks, weapons and traits among the words of a pasted Mean Streets list."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.content.pasted.body import misspelt
from turfwar_rules.content.pasted.lines import POINTS, QUOTED, Field, Line, is_quoted
from turfwar_rules.content.pasted.pieces import Amount, Piece, Unit, cut, has_marks, pieces_of
from turfwar_rules.core.text import fold
from turfwar_rules.mean.cards import ranks, traits, weapons

ARMED = r"(?:(?:each|all|both) )?(?:armed with|with|w/|(?-i:w)(?!/)|wielding|carrying|using|has|have)"
UNARMED = "fists"

_SPELLINGS = {"warchief": "war[ -]?chief", UNARMED: "fist|unarmed|bare[ -]?hand(?:ed)?"}
# Not in the game, but never a figure's name when they stand where a weapon should.
_STREET_WEAPONS = re.compile(
    r"(?:\w+ )?(?:kni(?:fe|ves)|switchblades?|(?:bat|pipe|crowbar|gun|pistol|bottle|knuckle|machete|stick)s?)"
)


class Found(NamedTuple):
    """A rank or a weapon within a piece."""

    card: str
    start: int
    end: int
    plural: bool


class Words:
    has_free_cards = False

    def __init__(self, cards: Cards) -> None:
        self.ranks, self.weapons = by_name(ranks(cards)), by_name(weapons(cards))
        self.traits = by_name(traits(cards))
        self.has_marked_names = any(map(has_marks, self.traits))
        self._pieces: dict[Line, list[Piece]] = {}
        self._found: dict[tuple[re.Pattern[str], str], Found | None] = {}
        self._rank, self._weapon = _any_of(self.ranks), _any_of(self.weapons)
        # After a weapon, a full stop or a counted rank begins another figure.
        next_rank = rf"(?:\d+x?|an?) (?:{'|'.join(self.ranks)})"
        self._run_on = re.compile(rf"({self._weapon.pattern})(?:\. | (?={next_rank}))", re.I)

    def __contains__(self, words: object) -> bool:
        return words in self.ranks or words in self.weapons or words in self.traits

    def may_follow_number(self, words: str) -> bool:
        """As in "3 Punks", "3 big punks", "2 with clubs" and "3 Thugs with bats"."""
        if self._rank.match(words) or self._weapon.match(words) or self.is_trait(words):
            return True
        rank = self.rank_in(Piece(words))
        return bool((rank and rank.plural) or re.match(rf"(?:\w+s )?{ARMED} ", words, re.I))

    def may_precede_number(self, words: str) -> bool:
        """Not after a lone rank, since "Punk 2" is a name."""
        rank, weapon = self.rank_in(Piece(words)), self.weapon_in(Piece(words))
        ends_armed = (
            weapon is not None and weapon.end == len(words) and (rank is not None or weapon.start == 0)
        )
        return ends_armed or (rank is not None and rank.plural and rank.end == len(words))

    def rank_in(self, piece: Piece) -> Found | None:
        return None if piece.field is Field.WEAPON else self._last(self._rank, piece)

    def weapon_in(self, piece: Piece) -> Found | None:
        return self._last(self._weapon, piece)

    def _last(self, pattern: re.Pattern[str], piece: Piece) -> Found | None:
        if piece.field in (Field.NAME, Field.TRAITS, Field.REMARK):
            return None
        if (key := (pattern, piece.words)) not in self._found:
            self._found[key] = None if self.is_trait(piece.words) else self._search(*key)
        return self._found[key]

    def _search(self, pattern: re.Pattern[str], words: str) -> Found | None:
        """The last, because a figure may well be called Blade."""
        unquoted = re.sub(QUOTED, lambda match: "_" * len(match[0]), words)
        if not (matches := list(pattern.finditer(unquoted))):
            return None
        card, typed = str(matches[-1].lastgroup), matches[-1][0].lower()
        return Found(card, *matches[-1].span(), plural=typed.endswith("s") and typed != card)

    def is_lone_rank(self, piece: Piece) -> bool:
        return bool(self.rank_in(piece) and self._rank.fullmatch(piece.words))

    def is_lone_weapon(self, piece: Piece) -> bool:
        bare = re.sub(rf"^(?:{ARMED} )?(?:an? )?|\.$", "", piece.words, flags=re.I)
        return bool(self.weapon_in(piece) and self._weapon.fullmatch(bare))

    def is_trait(self, words: str) -> bool:
        return fold(words) in self.traits

    def is_equipment(self, piece: Piece) -> bool:
        return self.is_lone_weapon(piece) or self.could_be_weapon(piece.words) or self.is_trait(piece.words)

    def could_be_rank(self, words: str) -> bool:
        return misspelt(fold(words), list(self.ranks))

    def could_be_weapon(self, words: str) -> bool:
        return bool(_STREET_WEAPONS.fullmatch(fold(words))) or misspelt(fold(words), list(self.weapons))

    def could_be_trait(self, words: str) -> bool:
        return misspelt(fold(words), list(self.traits))

    def pieces(self, line: Line) -> list[Piece]:
        if line not in self._pieces:
            self._pieces[line] = self._cut(line)
        return list(self._pieces[line])

    def _cut(self, line: Line) -> list[Piece]:
        found = pieces_of(line._replace(row=self._run_on.sub(r"\1; ", line.row)), self)
        if line.cells:
            return self._of_row(found)
        if (
            len(found) > 1
            and not found[0].words
            and [amount.unit for amount in found[0].amounts] == [Unit.UNSAID]
        ):
            found[0] = found[0]._replace(amounts=(Amount(Unit.LEADING, found[0].amounts[0].value),))
        return found

    def _of_row(self, pieces: list[Piece]) -> list[Piece]:
        """A table may have its ranks under any header, even "Name"."""
        ranked = any(self.rank_in(piece) or piece.field is Field.RANK for piece in pieces)
        kinds = [piece for piece in pieces if piece.field is Field.KIND]
        if len(kinds) == 3 and kinds[0].words == "Unknown":
            # How an export writes a figure whose rank or weapon is not known.
            pieces = [piece for piece in pieces if piece not in kinds]
            pieces += [Piece(kinds[1].words, field=Field.RANK), Piece(kinds[2].words, field=Field.WEAPON)]
        found: list[Piece] = []
        for piece in pieces:
            if piece.field is Field.NAME and not ranked and not kinds:
                found += cut(piece.words, self)
            elif piece.field is Field.NAME and (copies := re.fullmatch(r"(\d{1,3})x (.+)", piece.words)):
                found.append(piece._replace(words=copies[2], amounts=(Amount(Unit.COPIES, int(copies[1])),)))
            elif piece.field is not Field.LEADER and piece.words != "-":
                found.append(piece)
        return found

    def as_written(self, line: Line, *, exported: bool) -> list[Piece] | None:
        """The pieces of "Ace: boss, chain", whose name may hold anything at all. None for any other line."""
        value = rf'{QUOTED}|[^,:"]+?'
        match = re.fullmatch(
            rf"(?:(\d{{1,9}}) ?[x×] )?({QUOTED}|.+?) ?: ?({value}) ?, ?({value})((?:, (?:{value}))*)",
            line.text,
        )
        if not match or line.cells:
            return None
        copies, name, rank, weapon, more = match.groups()
        extras = re.findall(rf", ({value})(?=, |$)", more)
        # An export may come from someone whose packs have other traits.
        are_traits = all(
            self.is_trait(each) or (exported and self._could_be_written(each)) for each in extras
        )
        quoted = is_quoted(rank) or is_quoted(weapon)
        exact = fold(rank) in self.ranks and fold(weapon) in self.weapons and are_traits
        priced = re.search(rf"[(\[]\d+ ?{POINTS}?[)\]]$", name)
        if not (quoted or (exact and not priced and (exported or self._is_only_a_name(name)))):
            return None
        amounts = (Amount(Unit.COPIES, int(copies)),) if copies else ()
        return [
            Piece(name, amounts, field=Field.NAME),
            Piece(rank, field=Field.RANK),
            Piece(weapon, field=Field.WEAPON),
            *(Piece(extra, field=Field.TRAITS) for extra in extras),
        ]

    def _could_be_written(self, trait: str) -> bool:
        return trait.islower() and not (re.search(r"[\d(]", trait) or self._rank.search(trait))

    def _is_only_a_name(self, name: str) -> bool:
        is_figure = self._rank.search(name) and self._weapon.search(name) and "," in name
        return is_quoted(name) or not (is_figure or name.isdecimal() or re.search(r": | x\d+$", name))


def _any_of(cards: Iterable[str]) -> re.Pattern[str]:
    spellings = "|".join(f"(?P<{name}>{_SPELLINGS.get(name, name)})" for name in cards)
    return re.compile(rf"(?<![^\W\d])(?:{spellings})(?:e?s)?(?![\w'’])", re.I)
