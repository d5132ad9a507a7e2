"""The parts of the coach's report, each about one seat."""

from collections.abc import Sequence

from turfwar_rules.analysis.coach.findings import Course, Mistake, Swing
from turfwar_tui.drawing.lines import Line, Span, fit, joined, paragraphs, percent, spread
from turfwar_tui.widgets.chance_chart import signed

WHEN = 9
SPLIT_HEADING = "  Chance    Choice  Luck"
_INDENT = 4
_NOTICEABLE = 0.015


def change(amount: float, width: int = 0) -> Span:
    tone = "dim" if abs(amount) < _NOTICEABLE else "bold good" if amount > 0 else "bold bad"
    return Span(signed(amount).rjust(width), tone)


def size(swing: Swing, seat: int) -> float:
    return abs(swing.choice[seat] + swing.luck[seat])


def totals(course: Course, seat: int, whose: str) -> Line:
    labels = (f"{whose} choices ", "Others' choices ", "Luck ")
    parts = ([Span(label), change(share)] for label, share in zip(labels, course.shares(seat), strict=True))
    return joined(parts, "   ")


def swing_row(course: Course, swing: Swing, seat: int, when: str, who: Span, then: str, width: int) -> Line:
    before, after = (percent(course.chances[step][seat]) for step in (swing.start, swing.end))
    split = [Span(f"{before:>4}{then}{after:<4}"), change(swing.choice[seat], 8), change(swing.luck[seat], 6)]
    return spread([*fit([Span(when, "dim")], WHEN), who, f"  {swing.words}"], split, width)


def verdict(mistake: Mistake, key: str, when: str, width: int, *, rows: int) -> list[Line]:
    """In three rows, or as many more of `rows` as its words need."""
    cost = [Span("cost ", "dim"), Span(f"{mistake.loss:.0%}", "bold bad")]
    top = spread(
        [Span(f" {key}  ", "bold accent"), Span(f"{when}  ", "dim"), mistake.played.words], cost, width
    )
    better: Line = [Span("Better: ", "good"), f"{mistake.better.words}."]
    reason: Line = [Span(mistake.reason, "dim")]
    room = width - _INDENT
    body: Sequence[Line] = paragraphs([better, reason], room)
    if len(body) >= rows:
        body = [fit(better, room), fit(reason, room)]
    return [top, *([" " * _INDENT, *line] for line in body)]
