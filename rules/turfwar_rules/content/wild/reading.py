"""A pasted Wild in the Streets list, as a gang."""

from collections.abc import Sequence

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.pasted.body import SECTION, Body
from turfwar_rules.content.pasted.lines import Line, cited, is_quoted
from turfwar_rules.content.pasted.pieces import Unit, values
from turfwar_rules.content.wild.counts import Counted, count_cards
from turfwar_rules.content.wild.entries import EntryReader
from turfwar_rules.content.wild.words import Words, marks_leader
from turfwar_rules.core.text import fold
from turfwar_rules.wild.cards import EventCard
from turfwar_rules.wild.gang import FREE_EVENT_COST, MAX_ENTRIES, Gang


class WildReader:
    def __init__(self, cards: Cards) -> None:
        self._names = Words(cards)

    def is_entry(self, line: Line) -> bool:
        pieces = self._names.pieces(line)
        leads = len(pieces) == 2 and fold(pieces[0].words) == "leader" and bool(pieces[1].words)
        return leads or any(self._names.card(piece.words) for piece in pieces)

    def could_be_title(self, line: Line, following: Line | None) -> bool:
        names = self._names
        pieces = names.pieces(line)
        worded = [piece for piece in pieces if piece.words]
        if line.cells or not worded or any(map(marks_leader, worded)):
            return False
        first = worded[0].words
        if values([amount for piece in pieces for amount in piece.amounts], Unit.COPIES, Unit.LEADING):
            return False
        if names.is_heading(first) and not names.is_faction(first):
            return bool(SECTION.fullmatch(first)) and not self.is_entry(line)
        if (
            len(worded) == 2
            and worded[1].opener in ("&", "and")
            and not names.may_follow_number(worded[1].words)
        ):
            # As in "Rat & Sons".
            return True
        if fold(first) in names or (is_quoted(first) and names.card(first)):
            # "# Goths" above other headings, and "Goths - Night Out".
            over_headings = line.heading and following is not None and following.heading
            goes_on = len(worded) == 2 and not worded[1].bracketed and not names.card(worded[1].words)
            return names.is_faction(first) and (over_headings or goes_on)
        if any(fold(piece.words) in names and (piece.opener == ":" or piece.listed) for piece in worded):
            return False
        # "The Rats" and "Rats" are gangs, where "Magie" is a slip.
        a_crowd = fold(first).removesuffix("s") in names
        set_apart = line.heading or (following is not None and following.is_under(line))
        return set_apart or a_crowd or not names.is_misspelt(first)

    def is_faction(self, words: str) -> bool:
        return self._names.is_faction(words)

    def is_whole_list(self, before: Line, after: Line) -> bool:
        cards = [piece for piece in self._names.pieces(after) if self._names.card(piece.words)]
        return (
            len(cards) > 1 and self.could_be_title(before, None) and not self._names.is_heading(before.text)
        )

    def read(self, body: Body, name: str) -> Gang:
        counts = count_cards(EntryReader(self._names, body).read(), body)
        fighters: list[str] = []
        events: list[str] = []
        leader = ""
        for each in counts:
            entry, line = each.entry, each.entry.line
            called = entry.card.name if entry.card else line.name(entry.words, "a card's name")
            if entry.card and fold(called) not in fold(entry.words) and each.copies == 1:
                body.notices.add(line, f"{cited(entry.words)} is read as the card {called}.")
            if entry.leads:
                if leader and fold(leader) != fold(called):
                    raise line.error(f"{called} is a second leader, after {leader}: keep one")
                leader = called
            if entry.absent:
                continue
            is_event = (
                isinstance(entry.card, EventCard) if entry.card else entry.among_events and not entry.leads
            )
            into = events if is_event else fighters
            if len(into) + each.copies > MAX_ENTRIES:
                raise line.error(f"the list has more than the limit of {MAX_ENTRIES} entries")
            into += [called] * each.copies
            body.place(called, line)
        _charge([each for each in counts if not each.entry.absent], body)
        return Gang(name=name, leader=leader, cards=tuple(fighters), events=tuple(events))


def _charge(counts: Sequence[Counted], body: Body) -> None:
    """The free events go first to those that the list calls free."""
    free = sum(
        each.copies for each in counts if each.entry.card and not isinstance(each.entry.card, EventCard)
    )
    for each in sorted(counts, key=lambda each: 0 not in each.costs):
        card, line = each.entry.card, each.entry.line
        if card is None:
            body.tally.charge(line, each.entry.words, None, each.costs)
            continue
        gratis = min(free, each.copies) if isinstance(card, EventCard) and card.cost == FREE_EVENT_COST else 0
        free -= gratis
        what = card.name if each.copies == 1 else f"{each.copies}x {card.name}"
        paid = card.cost * (each.copies - gratis)
        body.tally.charge(line, what, paid, each.costs, (card.cost, card.cost * each.copies))
