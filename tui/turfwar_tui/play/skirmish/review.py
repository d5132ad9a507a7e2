"""A skirmish's debrief, in words."""

from collections.abc import Callable, Sequence

from turfwar_rules.analysis.debrief.deeds import Deeds
from turfwar_rules.analysis.debrief.luck import Luck
from turfwar_rules.core.text import counted
from turfwar_tui.drawing.lines import Line, Span, joined

Who = Callable[[int], Span]
"""Names a figure."""


def rolls_won(luck: Luck) -> str:
    if not luck.trials:
        return "rolled no dice"
    return f"won {luck.actual:g} of {counted(luck.trials, 'roll')}, par {luck.expected:.0f}"


def best_figure(done: Sequence[Deeds], who: Who) -> list[tuple[str, Line]]:
    """As a highlight, if any figure scored."""
    best = max(range(len(done)), key=lambda figure: (done[figure].points, done[figure].wounds_dealt))
    points = done[best].points
    return [("Best figure", [who(best), f" scored {counted(points, 'point')}."])] if points else []


def deeds_in_words(deeds: Deeds, who: Who) -> Line:
    parts: list[Line] = []
    if deeds.points:
        parts.append([Span(f"+{deeds.points}", "bold good")])
    if deeds.victims:
        parts.append(["took out ", *joined(([who(victim)] for victim in deeds.victims), ", ")])
    elif deeds.wounds_dealt:
        parts.append(f"dealt {counted(deeds.wounds_dealt, 'wound')}")
    elif deeds.attacks:
        parts.append([Span(f"{counted(deeds.attacks, 'attack')}, no wound", "dim")])
    return joined(parts, " ")


def departure(how: str, deeds: Deeds, who: Who, style: str = "bad") -> Line:
    """The fate of a figure that left the street, such as "out in turn 3 by Halo"."""
    when = "" if deeds.left_on_turn is None else f" in turn {deeds.left_on_turn}"
    by: Line = [] if deeds.taken_out_by is None else [Span(" by ", "dim"), who(deeds.taken_out_by)]
    return [Span(how, style), Span(when, "dim"), *by]


def still_standing(wounds: int) -> Line:
    return [Span(counted(wounds, "wound"), "warn") if wounds else Span("unhurt", "good")]
