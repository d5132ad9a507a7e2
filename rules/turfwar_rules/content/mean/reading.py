"""A pasted Mean Streets list, as a gang."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from turfwar_rules.content.mean.clauses import clauses
from turfwar_rules.content.mean.squads import Squad, SquadReader
from turfwar_rules.content.mean.statements import Statement, StatementReader, is_armed, is_group, is_talk
from turfwar_rules.content.mean.words import UNARMED, Words
from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.pasted.body import Body, one_count
from turfwar_rules.content.pasted.lines import Field, Line
from turfwar_rules.content.pasted.pieces import Unit, values
from turfwar_rules.core.text import counted, fold
from turfwar_rules.mean.gang import MAX_MEMBERS, Gang, Member, cards_of, cost, traits_of

_MOST_TRAITS = 20
_CHEAPEST = 10
"""No rank costs less, so a smaller bare number is a count."""


class MeanReader:
    def __init__(self, cards: Cards) -> None:
        self._cards = cards
        self._words = Words(cards)

    def is_entry(self, line: Line) -> bool:
        words = self._words
        pieces = words.pieces(line)
        ranked = [piece for piece in pieces if words.rank_in(piece)]
        if is_talk(line, pieces, words):
            return False
        if not ranked:
            return any(map(words.is_lone_weapon, pieces[1:]))
        titled = any(fold(piece.words).rpartition(" the ")[2] in words.ranks for piece in ranked)
        return titled or is_armed(pieces, words) or any(map(words.is_lone_rank, ranked))

    def could_be_title(self, line: Line, following: Line | None) -> bool:
        words = self._words
        pieces = words.pieces(line)
        below = words.pieces(following) if following else []
        if line.cells or words.as_written(line, exported=False):
            return False
        if (
            pieces
            and pieces[0].field is Field.NAME
            and below
            and below[0].field in (Field.RANK, Field.WEAPON)
        ):
            return False
        if (
            len(pieces) == 1
            and words.is_lone_rank(pieces[0])
            and not pieces[0].amounts
            and not line.text.endswith(":")
        ):
            # A gang may be called Punks.
            return fold(line.text) not in words.ranks and following is not None and self.is_entry(following)
        has_count = any(values(piece.amounts, Unit.COPIES, Unit.LEADING) for piece in pieces)
        unknown_rank = (has_count or len(pieces) > 2) and is_armed(pieces, words)
        return not (unknown_rank or self.is_entry(line))

    def is_faction(self, words: str) -> bool:
        return False

    def is_whole_list(self, before: Line, after: Line) -> bool:
        words = self._words
        first, *others = clauses(words.pieces(after), words)
        named_before = (
            is_group(Statement(after, first), words) and words.is_lone_rank(first[0]) and not first[0].amounts
        )
        return bool(others) and self.could_be_title(before, None) and not named_before

    def read(self, body: Body, name: str) -> Gang:
        roster = _Roster(self._cards, self._words, body)
        for statement in StatementReader(self._words, body).read():
            roster.add(statement)
        return Gang(name=name, figures=tuple(roster.figures))


class _Hired(NamedTuple):
    squad: Squad
    members: list[Member]
    costs: list[int]
    """What the list says that they cost."""


class _Roster:
    """The figures so far."""

    def __init__(self, cards: Cards, words: Words, body: Body) -> None:
        self._cards, self._words, self._body = cards, words, body
        self.figures: list[Member] = []

    def add(self, statement: Statement) -> None:
        squads = self._squads(statement, None)
        if not statement.members:
            self._hire_all(squads, statement)
            return
        group, before = squads[0], len(self.figures)
        self._body.tally.heading(group.line, f"{group.rank.title()}s", values(group.amounts, Unit.POINTS))
        for member in statement.members:
            self._hire_all(self._squads(member, group), member)
        self._body.tally.end_section(statement.members[-1].line)
        counts = values(group.amounts, Unit.COPIES, Unit.LEADING, Unit.FIGURES)
        counts += [number for number in values(group.amounts, Unit.UNSAID) if 0 < number < _CHEAPEST]
        self._check_count(group.line, counts[0] if counts else None, len(self.figures) - before)

    def _check_count(self, line: Line, stated: int | None, given: int) -> None:
        if stated not in (None, given):
            self._body.notices.add(
                line, f"This says {stated}, but what follows makes {counted(given, 'figure')}."
            )

    def _squads(self, statement: Statement, group: Squad | None) -> list[Squad]:
        squads: list[Squad] = []
        for pieces in clauses(statement.pieces, self._words):
            above = squads[-1] if squads else group
            squad = SquadReader(statement.line, pieces, self._words, self._body.notices).read(
                ranked_above=bool(above)
            )
            if above and not squad.rank:
                squad.rank, squad.inherits = above.rank, bool(squads)
            if group:
                squad.weapon, squad.traits = squad.weapon or group.weapon, group.traits + squad.traits
            if not squad.rank:
                raise statement.line.error(f"this figure has no rank ({', '.join(self._words.ranks)})")
            squads.append(squad)
        return squads

    def _hire_all(self, squads: Sequence[Squad], statement: Statement) -> None:
        hired: list[_Hired] = []
        for index, squad in enumerate(squads):
            shared = index + 1 < len(squads) and squads[index + 1].inherits
            hired.append(self._hire(squad, statement, shared=shared))
        for index, each in enumerate(hired):
            self._check_shares(hired[index:])
            self._charge(each, hired[index:], hired)

    def _check_shares(self, hired: Sequence[_Hired]) -> None:
        """In "3 Punks: 2 clubs, 1 blade", the shares must add up."""
        squad = hired[0].squad
        size = next((at for at, each in enumerate(hired) if at and not each.squad.inherits), len(hired))
        counts = values(squad.amounts, Unit.COPIES, Unit.LEADING)
        if size > 1 and counts and not squad.inherits:
            self._check_count(squad.line, counts[0], sum(len(each.members) for each in hired[:size]))

    def _hire(self, squad: Squad, statement: Statement, *, shared: bool) -> _Hired:
        line, body = squad.line, self._body
        copies, costs = self._copies(squad, shared=shared)
        if len(self.figures) + copies > MAX_MEMBERS:
            raise line.error(f"the list has more than the limit of {MAX_MEMBERS} entries")
        if len(squad.traits) > _MOST_TRAITS:
            raise line.error(f"a figure has more than the limit of {_MOST_TRAITS} traits")
        if not squad.weapon:
            who = ", ".join(squad.names) or f"the {squad.rank.title()}"
            body.notices.add(line, f"No weapon is given for {who}: it is read as {UNARMED}.")
        for trait, count in squad.traits:
            if count and count < copies:
                body.notices.add(line, f"{trait} goes to {count} of these {copies} figures.")
        names = squad.names * copies if len(squad.names) == 1 and not squad.plural else squad.names
        members = []
        for index in range(copies):
            name = (
                names[index] if index < len(names) else f"{squad.rank.title()[:35]} {len(self.figures) + 1}"
            )
            traits = tuple(trait for trait, count in squad.traits if not count or index < count)
            members.append(Member(name, squad.rank, squad.weapon or UNARMED, traits))
            self.figures.append(members[-1])
            for used in (squad.rank, squad.weapon, *traits):
                body.place(used, statement.lines.get(used, line))
        return _Hired(squad, members, costs)

    def _copies(self, squad: Squad, *, shared: bool) -> tuple[int, list[int]]:
        """How many figures the squad is, and the costs that it states. A bare number may be either."""
        line, notices = squad.line, self._body.notices
        counts, costs = values(squad.amounts, Unit.COPIES, Unit.FIGURES), values(squad.amounts, Unit.POINTS)
        leading, bare = values(squad.amounts, Unit.LEADING), values(squad.amounts, Unit.UNSAID)
        is_one = len(squad.names) == 1 and not squad.plural
        if leading and is_one and not squad.inherits:
            if leading != [1]:
                notices.add(line, f"The {leading[0]} is not read as a count, since one figure is named.")
            leading = []
        copies = one_count(line, counts + leading)
        if len(bare) > 3:
            notices.skip(line, "the rank's own stats are used", " ".join(map(str, bare[:-1])))
            bare = bare[-1:]
        for number in bare:
            if copies is not None or not 0 < number < _CHEAPEST:
                costs.append(number)
            elif is_one and number > 1:
                notices.add(line, f"The {number} is not read as a count, since one figure is named.")
            else:
                copies = number
                if number > 1 and not squad.plural and len(bare) == 1:
                    notices.add(line, f"The {number} is read as a count: {counted(number, 'figure')}.")
        if shared:
            copies = squad.share or len(squad.names) or copies
        elif squad.share and copies is None:
            copies = squad.share if not is_one else 1
        elif squad.share not in (None, 1, copies):
            notices.add(
                line,
                f"All {copies} figures are given the {squad.weapon}, though the list says {squad.share}.",
            )
        if copies is None and squad.plural and not squad.names:
            notices.add(line, f"The list does not say how many {squad.rank.title()}s: it is read as one.")
        if copies is not None and copies < len(squad.names):
            self._check_count(line, copies, len(squad.names))
        return max(copies or 1, len(squad.names)), costs

    def _charge(self, hired: _Hired, onwards: Sequence[_Hired], statement: Sequence[_Hired]) -> None:
        first, cards = hired.members[0], self._cards
        # A cost may be of one figure, of several squads on its line, or of each card in turn.
        also_right = {
            cost(first, cards),
            *accumulate(map(self._cost, onwards)),
            sum(map(self._cost, statement)),
        }
        if len(hired.costs) > 1:
            also_right |= {card.cost for card in (*cards_of(first, cards), *traits_of(first, cards)) if card}
        what = first.name if len(hired.members) == 1 else f"{len(hired.members)}x {first.rank.title()}"
        paid = self._cost(hired) if cards_of(first, cards)[0] else None
        self._body.tally.charge(hired.squad.line, what, paid, hired.costs, also_right)

    def _cost(self, hired: _Hired) -> int:
        return sum(cost(member, self._cards) for member in hired.members)
