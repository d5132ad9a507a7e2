"""From the pieces of one clause to a squad: figures that share a rank and a weapon."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from turfwar_rules.content.mean.scraps import Scrap, scraps_of
from turfwar_rules.content.mean.words import ARMED, Found, Words
from turfwar_rules.content.pasted.lines import Field, Line, Notices, cited, is_quoted
from turfwar_rules.content.pasted.pieces import COUNTS, Amount, Piece, Unit, cut, values
from turfwar_rules.core.errors import suggestion
from turfwar_rules.core.text import fold

EXAMPLE = 'write a figure as "Ace: boss, chain"'


@dataclass
class Squad:
    line: Line
    rank: str = ""
    weapon: str = ""
    names: list[str] = field(default_factory=list)
    traits: list[tuple[str, int | None]] = field(default_factory=list)
    """Each with how many of the squad have it, if the list says."""
    amounts: list[Amount] = field(default_factory=list)
    share: int | None = None
    """A count beside the weapon, as in "3 Punks: 2 clubs, 1 blade"."""
    plural: bool = False
    inherits: bool = False
    """Whether its rank is that of the squad before it."""


class SquadReader:
    """Reads one clause. Its squad may lack a rank or a weapon, which a heading above may yet supply."""

    def __init__(self, line: Line, pieces: Sequence[Piece], words: Words, notices: Notices) -> None:
        self._line, self._pieces, self._words, self._notices = line, pieces, words, notices
        self._squad = Squad(line)
        self._rank_place = self._weapon_place = (-1, 0)

    def read(self, *, ranked_above: bool) -> Squad:
        squad = self._squad
        scraps = self._take_rank_and_weapon()
        spare = [Piece(scrap.words) for scrap in scraps if scrap.armed]
        if squad.weapon and any(map(self._words.weapon_in, spare)):
            raise self._line.error(
                f"{cited(self._line.text)} seems to hold two figures: put a comma between them"
            )
        if not squad.weapon:
            self._take_unknown_weapon(scraps)
        if not squad.rank and not ranked_above and squad.weapon:
            self._take_unknown_rank(scraps)
        self._take_names(
            [scrap for at, scrap in enumerate(scraps) if not self._take_trait(scrap, scraps[:at])]
        )
        return squad

    def _last(self, field: Field) -> tuple[int, Found] | None:
        find = self._words.rank_in if field is Field.RANK else self._words.weapon_in
        hits = [(at, found) for at, piece in enumerate(self._pieces) if (found := find(piece))]
        for at, piece in enumerate(self._pieces):
            if piece.field is field and piece.words and not piece.listed and not piece.bracketed:
                typed = Found(
                    self._line.name(piece.words, f"a {field.name.lower()}"), 0, len(piece.words), False
                )
                return at, (None if is_quoted(piece.words) else find(piece)) or typed
        # In "Boss with fists: Blade", the weapon is the one beside the rank.
        beside = [
            (at, found)
            for at, found in hits
            if field is Field.WEAPON
            and re.search(rf"\b{ARMED} (?:an? )?$", self._pieces[at].words[: found.start])
        ]
        return (beside or hits)[-1] if hits else None

    def _take_rank_and_weapon(self) -> list[Scrap]:
        squad = self._squad
        rank, weapon = self._last(Field.RANK), self._last(Field.WEAPON)
        if rank:
            squad.rank, squad.plural = rank[1].card, rank[1].plural
            self._rank_place = (rank[0], rank[1].start)
        if weapon and rank and weapon[0] < rank[0] and self._is_named_as_a_weapon(weapon[0], rank[0]):
            weapon = None
        if weapon:
            squad.weapon, self._weapon_place = weapon[1].card, (weapon[0], weapon[1].start)
        scraps: list[Scrap] = []
        for at, piece in enumerate(self._pieces):
            taken = sorted(
                (found.start, found.end) for hit, found in filter(None, (rank, weapon)) if hit == at
            )
            counts = values(piece.amounts, *COUNTS)
            if counts and weapon and at == weapon[0] and rank and at > rank[0] and piece.field is None:
                squad.share = counts[0]
                squad.amounts += [amount for amount in piece.amounts if amount.unit not in COUNTS]
            elif self._words.is_trait(piece.words) and at > max(self._rank_place[0], 0):
                squad.amounts += [
                    Amount(Unit.POINTS, cost) for cost in values(piece.amounts, Unit.POINTS, Unit.UNSAID)
                ]
            else:
                squad.amounts += piece.amounts
            edges = [0, *(edge for span in taken for edge in span), len(piece.words)]
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                scraps += scraps_of(piece, at, start, end)
        return scraps

    def _is_named_as_a_weapon(self, weapon: int, rank: int) -> bool:
        """As in "Blade (boss, knife)"."""
        later = [piece.words for piece in self._pieces[rank + 1 :]]
        return weapon == 0 and any(map(self._words.could_be_weapon, later))

    def _take_unknown_weapon(self, scraps: list[Scrap]) -> None:
        """It is kept, so that the verdict can name it and offer the real ones."""
        squad, words = self._squad, self._words
        free = [
            scrap
            for scrap in scraps
            if scrap.piece.field not in (Field.NAME, Field.TRAITS, Field.REMARK)
            and not words.is_trait(scrap.words)
        ]
        later = [
            scrap
            for scrap in free
            if scrap.place > max(self._rank_place, (0, 0)) and not scrap.words.isdecimal()
        ]
        sure = [scrap for scrap in later if scrap.armed or words.could_be_weapon(scrap.words)]
        name = next((scrap for scrap in scraps if scrap.piece.field is Field.NAME or scrap in free), None)
        others = [scrap for scrap in later if scrap is not name and not words.could_be_trait(scrap.words)]
        named_first = name is not None and name.place < self._rank_place
        likely = [
            scrap
            for scrap in others
            if named_first
            or not squad.plural
            or (scrap.words.islower() and name and not name.words.islower())
        ]
        if sure or (likely and squad.rank):
            chosen = sure[-1] if sure else likely[0]
            scraps.remove(chosen)
            squad.weapon, self._weapon_place = self._line.name(chosen.words, "a weapon"), chosen.place

    def _take_unknown_rank(self, scraps: list[Scrap]) -> None:
        squad, words = self._squad, self._words
        free = [
            scrap
            for scrap in scraps
            if scrap.piece.field is not Field.NAME and not words.is_trait(scrap.words)
        ]
        near = [scrap for scrap in free if words.could_be_rank(scrap.words)]
        counted = values(squad.amounts, *COUNTS)
        if not near and not (free and (len(scraps) > 1 or counted)):
            hints = (
                suggestion(word, words.ranks)
                for scrap in free
                for word in scrap.words.split()
                if words.could_be_rank(word)
            )
            ranks = ", ".join(words.ranks)
            raise self._line.error(
                f"{cited(self._line.text)} has no rank ({ranks}): {EXAMPLE}.{next(hints, '')}"
            )
        # The name usually comes first.
        after_name = [scrap for scrap in free if scrap is not scraps[0]]
        chosen = near[-1] if near else (after_name or free)[0]
        scraps.remove(chosen)
        squad.rank, self._rank_place = self._line.name(chosen.words, "a rank"), chosen.place

    def _take_trait(self, scrap: Scrap, before: Sequence[Scrap]) -> bool:
        words, piece = self._words, scrap.piece
        counts = values(piece.amounts, *COUNTS)
        if piece.field is Field.TRAITS:
            if fold(scrap.words) == "none":
                return True
        elif piece.field in (Field.NAME, Field.REMARK) or not words.could_be_trait(scrap.words):
            return False
        elif not (before or scrap.armed or counts or piece.opener in ("\n", "+", "and", "&")):
            # Nothing else names the figure, and it may well be called Bruiser.
            weapon = self._pieces[self._weapon_place[0]].words
            is_name = scrap.words[0].isupper() and not weapon[self._weapon_place[1] :][:1].isupper()
            if scrap.place < max(self._weapon_place, self._rank_place) or not words.is_trait(scrap.words):
                return False
            if scrap.words[0].isupper():
                what = "figure's name" if is_name else "trait"
                self._notices.add(self._line, f"{cited(scrap.words)} is read as the {what}.")
            if is_name:
                return False
        elif scrap.place < self._weapon_place and (self._squad.plural or not words.is_trait(scrap.words)):
            return False
        self._squad.traits.append((self._line.name(scrap.words, "a trait"), counts[0] if counts else None))
        return True

    def _take_names(self, scraps: list[Scrap]) -> None:
        squad, line = self._squad, self._line
        labelled = [scrap for scrap in scraps if scrap.piece.field is Field.NAME]
        names: list[Scrap] = []
        for scrap in scraps:
            if scrap.words.isdecimal() and scrap not in labelled:
                follows_rank = scrap.place[0] == self._rank_place[0] and scrap.place > self._rank_place
                if follows_rank and len(scrap.words) == 1:
                    names.append(scrap._replace(words=f"{squad.rank.title()} {scrap.words}"))
                else:
                    squad.amounts.append(Amount(Unit.UNSAID, int(scrap.words[:9])))
            elif scrap not in labelled and (amounts := self._only_amounts(scrap)):
                squad.amounts += amounts
            elif scrap in labelled or not (labelled or self._is_remark(scrap, names)):
                names.append(scrap)
            else:
                self._notices.skip(line, "it is no name, rank, weapon or trait", scrap.words)
        several = (
            squad.plural or not squad.rank or max(values(squad.amounts, *COUNTS), default=1) == len(names)
        )
        if len(names) > 1 and not several:
            names = self._one_name(names)
        squad.names = [line.name(scrap.words, "a figure's name") for scrap in names]

    def _only_amounts(self, scrap: Scrap) -> list[Amount]:
        """As between the rank and the weapon of "Punk x3 Club"."""
        pieces = cut(scrap.words, self._words)
        if any(piece.words for piece in pieces):
            return []
        return [amount for piece in pieces for amount in piece.amounts]

    def _is_remark(self, scrap: Scrap, names: Sequence[Scrap]) -> bool:
        lower_case = scrap.words.islower() and bool(names) and not names[0].words.islower()
        adjective = (
            scrap.words.islower()
            and scrap.place[0] in (self._weapon_place[0], self._rank_place[0])
            and self._squad.plural
        )
        after_weapon = bool(names) and names[0].place < self._weapon_place < scrap.place
        afterthought = after_weapon or (bool(names) and scrap.piece.opener == "\n")
        return scrap.armed or scrap.piece.field is Field.REMARK or lower_case or adjective or afterthought

    def _one_name(self, names: list[Scrap]) -> list[Scrap]:
        """With one rank, "Salt & Pepper (punk)" is one figure, but "Punk: Salt, Pepper" is two."""
        first, last = names[0], names[-1]
        apart = first.place < self._rank_place < last.place or first.place < self._weapon_place < last.place
        series = first.place > self._rank_place and all(scrap.piece.opener == "," for scrap in names[1:])
        if not (apart or series or self._line.cells):
            words = self._line.row[first.column : last.column + len(last.words)]
            words += ")" * (words.count("(") - words.count(")"))
            self._notices.add(self._line, f"{cited(words)} is read as the name of one figure.")
            return [first._replace(words=words)]
        if series:
            self._notices.add(self._line, f"These are read as the names of {len(names)} figures.")
            return names
        raise self._line.error(
            f"either {cited(first.words)} or {cited(names[1].words)} could be the name: {EXAMPLE}"
        )
