"""A gang list at a glance."""

from turfwar_rules.mean.game import MeanKit
from turfwar_rules.mean.gang import Gang, cards_of, traits_of
from turfwar_tui.drawing.lines import Line, Span, fit, spread


def roster(gang: Gang, kit: MeanKit, width: int) -> list[Line]:
    width = min(width, 44)
    lines: list[Line] = [spread("", [Span("Rank     CR Weapon", "dim")], width)]
    for member in gang.figures:
        rank, weapon = cards_of(member, kit.cards)
        standing = f"{rank.name:<8}{rank.combat_rating:>3}" if rank else f"{'?':<11}"
        lines.append(spread(member.name, f"{standing} {weapon.name if weapon else '?':<6}", width))
        if member.traits:
            known = [card.name for card in traits_of(member, kit.cards)]
            lines.append(fit([Span(f"  {', '.join(known)}", "accent")], width))
    return lines
