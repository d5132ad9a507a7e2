"""How many cards each entry of a pasted list stands for. "3 Skinheads" may be three cards, or one."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from turfwar_rules.content.pasted.body import Body, is_count, one_count
from turfwar_rules.content.pasted.pieces import Unit, values
from turfwar_rules.content.wild.entries import Entry
from turfwar_rules.core.text import counted, fold
from turfwar_rules.wild.cards import Character, EventCard, Personality
from turfwar_rules.wild.gang import FREE_EVENT_COST

_STALE = 0.1
"""How far off a stated total may be, as a share, and still tell which reading was meant."""


@dataclass
class Counted:
    entry: Entry
    copies: int
    costs: list[int]
    """What the line says that it costs."""
    guessed: bool = False
    """Whether the count was a bare number after the name."""

    @property
    def as_figures(self) -> int:
        """The cards that it would be if it counted figures. The same, if it cannot be doing so."""
        card = self.entry.card
        if not isinstance(card, Character) or self.copies % card.figures:
            return self.copies
        settled = self.copies * card.cost in self.costs or values(self.entry.amounts, Unit.FIGURES)
        return self.copies if settled else self.copies // card.figures


def count_cards(entries: Sequence[Entry], body: Body) -> list[Counted]:
    if _numbers_the_lines(entries):
        body.notices.add(
            entries[0].line, "The numbers 1, 2, 3 and so on are read as numbering, not as counts."
        )
        for entry in entries:
            del entry.amounts[0]
    counts = [_count(entry, body) for entry in entries]
    if _starts_with_a_faction(entries) and not body.exported:
        first, rest = entries[0], counts[1:]
        if _cost([(each, each.copies) for each in rest]) in body.totals:
            body.notices.add(
                first.line, f"{first.words} is read as the faction, which fits the list's total."
            )
            counts = rest
        else:
            body.notices.add(
                first.line, f"{first.words} is read as a card, not as a heading or the gang's name."
            )
    evidence = _figures_are_meant(counts, body)
    for each in counts:
        card, line = each.entry.card, each.entry.line
        if isinstance(card, Character) and each.as_figures != each.copies:
            _choose(each, card, evidence, body)
        elif each.guessed and each.copies > 1:
            body.notices.add(
                line, f"The {each.copies} is read as a count: {each.copies} {each.entry.words} cards."
            )
    return counts


def _starts_with_a_faction(entries: Sequence[Entry]) -> bool:
    """As "Skinheads" does, alone on the line above the leader."""
    if len(entries) < 2 or entries[0].amounts or entries[0].line.cells or entries[0].line is entries[1].line:
        return False
    card = entries[0].card
    return isinstance(card, Character) and fold(card.name) == f"{fold(card.faction)}s" and entries[1].leads


def _numbers_the_lines(entries: Sequence[Entry]) -> bool:
    firsts = [values(entry.amounts[:1], Unit.LEADING, Unit.UNSAID) for entry in entries]
    in_order = len(entries) > 1 and firsts == [[number + 1] for number in range(len(entries))]
    return in_order and (
        len(entries) > 4 or any(isinstance(entry.card, Personality) for entry in entries[1:])
    )


def _count(entry: Entry, body: Body) -> Counted:
    card, line = entry.card, entry.line
    cost = card.cost if card else None
    counts, costs = values(entry.amounts, Unit.COPIES), values(entry.amounts, Unit.POINTS)
    leading, bare = values(entry.amounts, Unit.LEADING), values(entry.amounts, Unit.UNSAID)
    if leading == [cost] and leading[0] >= 10:
        leading, costs = [], leading + costs
    if len(bare) > 3:
        body.notices.skip(line, "the card's own stats are used", " ".join(map(str, bare[:-1])))
        bare = [] if is_count(bare[-1], cost) else bare[-1:]
    copies, guessed = one_count(line, counts + leading), False
    for number in bare:
        paid_for = cost is not None and 0 < number < 10 and number * cost in bare + costs
        if copies is None and (paid_for or is_count(number, cost)):
            copies, guessed = number, not paid_for
        else:
            costs.append(number)
    figures = values(entry.amounts, Unit.FIGURES)
    if figures and card and not isinstance(card, EventCard):
        copies = copies or max(1, ceil(figures[0] / card.figures))
        if figures[0] not in (card.figures, copies * card.figures):
            has = counted(card.figures, "figure")
            body.notices.add(
                line, f"A {card.name} card has {has}, so {figures[0]} is read as {counted(copies, 'card')}."
            )
    return Counted(entry, copies or 1, costs, guessed)


def _figures_are_meant(counts: Sequence[Counted], body: Body) -> bool | None:
    """What the list's total says about its counts, if anything. One list counts in one way."""
    as_cards = _cost([(each, each.copies) for each in counts])
    as_figures = _cost([(each, each.as_figures) for each in counts])
    for total in body.totals:
        nearest = min((as_cards, as_figures), key=lambda cost: abs(cost - total))
        if abs(nearest - total) <= _STALE * total:
            return nearest != as_cards
    return None


def _cost(counts: Sequence[tuple[Counted, int]]) -> int:
    cards = [(each.entry.card, copies) for each, copies in counts if each.entry.card]
    fighters = sum(copies for card, copies in cards if not isinstance(card, EventCard))
    cheap = sum(
        copies for card, copies in cards if isinstance(card, EventCard) and card.cost == FREE_EVENT_COST
    )
    return sum(card.cost * copies for card, copies in cards) - FREE_EVENT_COST * min(fighters, cheap)


def _choose(each: Counted, card: Character, evidence: bool | None, body: Body) -> None:
    """Takes a count as cards or as figures, and says which."""
    line, count = each.entry.line, each.copies
    singular = fold(each.entry.words) != fold(card.name)
    priced_so = each.as_figures > 1 and each.as_figures * card.cost in each.costs
    leans_to_figures = singular or priced_so or (each.guessed and count == card.figures)
    if evidence or (evidence is None and leans_to_figures):
        each.copies = each.as_figures
        why = ", which fits the list's total" if evidence else ""
        body.notices.add(
            line, f"{count} {card.name} is read as {count} figures, or {counted(each.copies, 'card')}{why}."
        )
    elif (evidence is None or each.guessed) and not (body.exported and line.text == f"{count}x {card.name}"):
        advice = f'For {count} figures, write "{each.as_figures}x {card.name}".'
        body.notices.add(
            line, f"{count} {card.name} is read as {count} cards of {card.figures} figures. {advice}"
        )
