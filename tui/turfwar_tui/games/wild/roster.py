"""A gang list at a glance."""

from collections import Counter

from turfwar_rules.wild.game import WildKit
from turfwar_rules.wild.gang import Gang, muster
from turfwar_tui.drawing.lines import Line, Span, spread, wrap


def roster(gang: Gang, kit: WildKit, width: int) -> list[Line]:
    crew, width = muster(gang, kit.cards), min(width, 44)
    lines: list[Line] = [spread("", [Span("M F T D W", "dim")], width)]
    for card in crew.cards:
        note = (
            " (leader)"
            if card.name == crew.leader
            else f" ({card.figures} figures)"
            if card.figures > 1
            else ""
        )
        stats = f"{card.move} {card.fight} {card.throw} {card.dodge} {card.wounds}"
        lines.append(spread([card.name, Span(note, "dim")], stats, width))
    counts = Counter(event.name for event in crew.events)
    events = ", ".join(f"{name} x{count}" if count > 1 else name for name, count in counts.items())
    return [*lines, "", *wrap([Span("Events: ", "dim"), Span(events or "none", "warn")], width)]
