"""From the pieces of one statement to squads: figures that share a rank and a weapon."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from turfwar_rules.content.mean.words import ARMED, Found, Words
from turfwar_rules.content.pasted.lines import Field, Line, Notices, cited, is_quoted
from turfwar_rules.content.pasted.pieces import Amount, Piece, Unit, cut, values
from turfwar_rules.core.errors import suggestion
from turfwar_rules.core.text import fold

EXAMPLE = 'write a figure as "Ace: boss, chain"'

_JOINING = rf"{ARMED}|the|my|an?|is|as|armed|named|called|each|all|both|plus|and"
_LEADING_FILLER = re.compile(rf"^(?:[ .-]|(?:named|called|is|{ARMED})\b(?: an?\b)?)+")
_TRAILING_FILLER = re.compile(rf"(?:[ -]|(?<![^ -])(?:{_JOINING}))+$", re.I)
_COUNTS = (Unit.COPIES, Unit.LEADING, Unit.FIGURES)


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


class _Scrap(NamedTuple):
    """Words that are neither the rank nor the weapon."""

    words: str
    piece: Piece
    place: tuple[int, int]
    """The index of its piece, and its column there."""
    armed: bool
    """Whether "with" stands before it."""


def clauses(pieces: Sequence[Piece], words: Words) -> Iterator[list[Piece]]:
    """Cuts before each further figure, which shows by a second rank, or by a second weapon with an owner."""
    current: list[Piece] = []
    pieces = _weapons_dealt(pieces, words)
    for index, piece in enumerate(pieces):
        is_last = not any(later.words for later in pieces[index + 1 :])
        same_figure = is_last and _ends_a_figure_named_as_a_rank(current, piece, words)
        at = None if same_figure else _next_figure_starts(current, piece, words)
        if at is not None:
            yield current[:at]
            current = current[at:]
        current.append(piece)
    yield current


def _ends_a_figure_named_as_a_rank(current: Sequence[Piece], piece: Piece, words: Words) -> bool:
    """As in "Boss Hogg: blade, punk"."""
    if not current or not words.is_lone_rank(piece) or values(piece.amounts, *_COUNTS):
        return False
    name = current[0]
    return bool(words.rank_in(name)) and not words.is_lone_rank(name) and not words.weapon_in(name)


def _weapons_dealt(pieces: Sequence[Piece], words: Words) -> Sequence[Piece]:
    """In "3 Punks: club, club, blade", each weapon is one figure's."""
    weapons = [at for at, piece in enumerate(pieces) if words.is_lone_weapon(piece) and not piece.amounts]
    counts = [count for piece in pieces for count in values(piece.amounts, *_COUNTS)]
    if len(weapons) < 2 or counts != [len(weapons)]:
        return pieces
    one = (Amount(Unit.COPIES, 1),)
    return [piece._replace(amounts=one) if at in weapons else piece for at, piece in enumerate(pieces)]


def _next_figure_starts(current: Sequence[Piece], piece: Piece, words: Words) -> int | None:
    rank, weapon = words.rank_in(piece), words.weapon_in(piece)
    ranked = [at for at, each in enumerate(current) if words.rank_in(each)]
    armed = [at for at, each in enumerate(current) if words.weapon_in(each) and at >= max(ranked, default=0)]
    if piece.field or not (ranked if rank else weapon and armed):
        return None
    if rank and not armed:
        # "Punk Pete, punk, club" and "Boss (boss, chain)" are one figure each.
        last = current[ranked[-1]]
        named = not words.is_lone_rank(last) or not piece.listed
        if (
            named
            and not last.bracketed
            and ranked[-1] == len(current) - 1
            and not piece.amounts
            and words.is_lone_rank(piece)
        ):
            return None
    if not rank and not piece.amounts:
        # In "Punks: Minnow, Blade, Tar, clubs", Blade is a name.
        earlier = current[armed[0]]
        if words.is_lone_weapon(earlier) and earlier.words.istitle() and piece.words.islower():
            return None
    done = armed[0] if armed else ranked[-1]
    starts = [
        at
        for at, each in enumerate(current)
        if at > done
        and (each.listed or each.opener in (")", "]"))
        and (each.words or values(each.amounts, *_COUNTS))
    ]
    lone = words.is_lone_rank(piece) or words.is_lone_weapon(piece)
    if piece.listed:
        starts = [at for at in starts if lone and not piece.amounts and not words.is_trait(current[at].words)]
    if starts:
        found = rank or weapon
        return starts[0] if found and found.plural else starts[-1]
    return len(current) if rank or piece.amounts or (piece.listed and not lone) else None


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

    def _take_rank_and_weapon(self) -> list[_Scrap]:
        squad = self._squad
        rank, weapon = self._last(Field.RANK), self._last(Field.WEAPON)
        if rank:
            squad.rank, squad.plural, self._rank_place = (
                rank[1].card,
                rank[1].plural,
                (rank[0], rank[1].start),
            )
        if weapon and rank and weapon[0] < rank[0] and self._is_named_as_a_weapon(weapon[0], rank[0]):
            weapon = None
        if weapon:
            squad.weapon, self._weapon_place = weapon[1].card, (weapon[0], weapon[1].start)
        scraps: list[_Scrap] = []
        for at, piece in enumerate(self._pieces):
            taken = sorted(
                (found.start, found.end) for hit, found in filter(None, (rank, weapon)) if hit == at
            )
            counts = values(piece.amounts, *_COUNTS)
            if counts and weapon and at == weapon[0] and rank and at > rank[0] and piece.field is None:
                squad.share = counts[0]
                squad.amounts += [amount for amount in piece.amounts if amount.unit not in _COUNTS]
            elif self._words.is_trait(piece.words) and at > max(self._rank_place[0], 0):
                squad.amounts += [
                    Amount(Unit.POINTS, cost) for cost in values(piece.amounts, Unit.POINTS, Unit.UNSAID)
                ]
            else:
                squad.amounts += piece.amounts
            edges = [0, *(edge for span in taken for edge in span), len(piece.words)]
            for start, end in zip(edges[::2], edges[1::2], strict=True):
                scraps += _scraps(piece, at, start, end)
        return scraps

    def _is_named_as_a_weapon(self, weapon: int, rank: int) -> bool:
        """As in "Blade (boss, knife)"."""
        later = [piece.words for piece in self._pieces[rank + 1 :]]
        return weapon == 0 and any(map(self._words.could_be_weapon, later))

    def _take_unknown_weapon(self, scraps: list[_Scrap]) -> None:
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
        if not squad.rank:
            likely = []
        if chosen := sure[-1] if sure else likely[0] if likely else None:
            scraps.remove(chosen)
            squad.weapon, self._weapon_place = self._line.name(chosen.words, "a weapon"), chosen.place

    def _take_unknown_rank(self, scraps: list[_Scrap]) -> None:
        squad, words = self._squad, self._words
        free = [
            scrap
            for scrap in scraps
            if scrap.piece.field is not Field.NAME and not words.is_trait(scrap.words)
        ]
        near = [scrap for scrap in free if words.could_be_rank(scrap.words)]
        counted = values(squad.amounts, *_COUNTS)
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
        chosen = near[-1] if near else free[1] if free[0] is scraps[0] and len(free) > 1 else free[0]
        scraps.remove(chosen)
        squad.rank, self._rank_place = self._line.name(chosen.words, "a rank"), chosen.place

    def _take_trait(self, scrap: _Scrap, before: Sequence[_Scrap]) -> bool:
        words, piece = self._words, scrap.piece
        counts = values(piece.amounts, *_COUNTS)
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

    def _take_names(self, scraps: list[_Scrap]) -> None:
        squad, line = self._squad, self._line
        labelled = [scrap for scrap in scraps if scrap.piece.field is Field.NAME]
        names: list[_Scrap] = []
        for scrap in scraps:
            if scrap.words.isdecimal() and scrap not in labelled:
                if (
                    scrap.place[0] == self._rank_place[0]
                    and scrap.place > self._rank_place
                    and int(scrap.words) < 10
                ):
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
            squad.plural or not squad.rank or max(values(squad.amounts, *_COUNTS), default=1) == len(names)
        )
        if len(names) > 1 and not several:
            names = self._one_name(names)
        squad.names = [line.name(scrap.words, "a figure's name") for scrap in names]

    def _only_amounts(self, scrap: _Scrap) -> list[Amount]:
        """As between the rank and the weapon of "Punk x3 Club"."""
        pieces = cut(scrap.words, self._words)
        return (
            []
            if any(piece.words for piece in pieces)
            else [each for piece in pieces for each in piece.amounts]
        )

    def _is_remark(self, scrap: _Scrap, names: Sequence[_Scrap]) -> bool:
        lower_case = scrap.words.islower() and bool(names) and not names[0].words.islower()
        adjective = (
            scrap.words.islower()
            and scrap.place[0] in (self._weapon_place[0], self._rank_place[0])
            and self._squad.plural
        )
        after_weapon = bool(names) and names[0].place < self._weapon_place < scrap.place
        afterthought = after_weapon or (bool(names) and scrap.piece.opener == "\n")
        return scrap.armed or scrap.piece.field is Field.REMARK or lower_case or adjective or afterthought

    def _one_name(self, names: list[_Scrap]) -> list[_Scrap]:
        """With one rank, "Salt & Pepper (punk)" is one figure, but "Punk: Salt, Pepper" is two."""
        first, last = names[0], names[-1]
        apart = first.place < self._rank_place < last.place or first.place < self._weapon_place < last.place
        series = first.place > self._rank_place and all(scrap.piece.opener == "," for scrap in names[1:])
        if not (apart or series or self._line.cells):
            words = self._line.row[
                first.piece.span[0] + first.place[1] : last.piece.span[0] + last.place[1] + len(last.words)
            ]
            words += ")" * (words.count("(") - words.count(")"))
            self._notices.add(self._line, f"{cited(words)} is read as the name of one figure.")
            return [first._replace(words=words)]
        if series:
            self._notices.add(self._line, f"These are read as the names of {len(names)} figures.")
            return names
        raise self._line.error(
            f"either {cited(first.words)} or {cited(names[1].words)} could be the name: {EXAMPLE}"
        )


def _scraps(piece: Piece, at: int, start: int, end: int) -> Iterator[_Scrap]:
    """What stands between the rank and the weapon of a piece, less the words that only join them."""
    text = piece.words[start:end]
    if piece.field is Field.NAME or is_quoted(text):
        yield _Scrap(text, piece, (at, start), armed=False)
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
            yield _Scrap(bare.strip(), piece, (at, column), armed)
