"""Cards, points and problems as lines, for every screen of the builder."""

from collections.abc import Iterable, Sequence

from turfwar_rules.content.parts.face import Face, TraitFace
from turfwar_rules.core.text import counted
from turfwar_tui.commands.gangs import Report
from turfwar_tui.drawing.lines import (
    Line,
    Span,
    bar,
    beside,
    fit,
    framed,
    joined,
    paragraphs,
    spans,
    spread,
    wrap,
)

Marks = dict[str, str]

CARD_WIDTH = 36


def inset(lines: Iterable[Line]) -> list[Line]:
    return [[" ", *spans(line)] for line in lines]


def price(face: Face) -> Span:
    return Span(
        face.price, "bad" if face.cost is None else "good" if face.cost < 0 or face.role == "free" else "warn"
    )


def entry(face: Face, marks: Marks, width: int, detail: str = "") -> Line:
    """A line of a list: the name, what it is to the gang, and its cost."""
    name = [Span(face.name, "bad" if face.cost is None else "")]
    if face.role == "leader":
        name.append(Span(f" {marks['star']} leader", "accent"))
    elif face.role == "ally":
        name.append(Span(" (ally)", "side1"))
    return spread(name, [Span(detail, "dim"), *fit([price(face)], 5, "right")], width)


def entry_with_traits(face: Face, marks: Marks, width: int, detail: str = "") -> list[Line]:
    """With the traits that the list bought for it on a line below."""
    bought = ", ".join(trait.name for trait in face.traits if trait.bought)
    return [
        entry(face, marks, width, detail),
        *([fit([Span(f"  {bought}", "side1")], width)] if bought else []),
    ]


def points_bar(report: Report, marks: Marks, width: int) -> Line:
    spent, limit = report.verdict.points, report.gang.points
    left = f"{spent - limit} over" if spent > limit else f"{limit - spent} left"
    words: Line = [Span(f" {spent}", "bold"), f"/{limit}, ", Span(left, "bad" if spent > limit else "dim")]
    room = width - 2 * len(str(limit)) - max(3, len(str(limit))) - 10
    return [*bar(spent / limit, room, "bad" if spent > limit else "good", marks), *words]


def state(report: Report) -> Span:
    if not report.legal:
        return Span("illegal", "bad")
    return Span("changed", "warn") if report.changes else Span("legal", "good")


def findings(report: Report, width: int) -> list[Line]:
    """What has changed under the list, each of its problems, and what was guessed in reading it."""
    lines: list[Line] = [[Span("~ ", "bold warn"), change.message] for change in report.changes]
    lines += [[Span("! ", "bold bad"), problem.message] for problem in report.verdict.problems]
    lines += [[Span("? ", "bold warn"), str(notice)] for notice in report.notices]
    return [*paragraphs(lines, width, 2)]


def strength(faces: Sequence[Face]) -> str:
    return counted(sum(len(face.wounds) for face in faces), "figure")


def _stats(face: Face) -> Line:
    return joined(([Span(f"{label} ", "dim"), Span(value, "bold")] for label, value in face.stats), "  ")


def caption(face: Face, width: int, height: int) -> list[Line]:
    """A card in two or three lines, where there is no room for its frame."""
    head = spread([Span(face.name, "bold accent"), Span(f"  {face.kind}", "dim")], [price(face)], width)
    named: list[Line] = [[Span(trait.name, "side1")] for trait in face.traits]
    flavour: Line = [Span(face.flavour, "italic dim")]
    # The fullest that fits.
    for body in (
        [_stats(face), *map(_trait, face.traits), face.rules, flavour],
        [_stats(face), *map(_trait, face.traits), face.rules],
        [_stats(face), *map(_trait, face.traits)],
        [_stats(face), *named, face.rules],
    ):
        lines = wrap(joined(filter(None, body), "  "), width)
        if len(lines) < height:
            break
    return [head, *lines]


def _trait(trait: TraitFace) -> Line:
    return [Span(f"{trait.name}: ", "side1"), trait.text]


def card(face: Face, marks: Marks, *, lit: bool = False, height: int = 0) -> list[Line]:
    """A card in its frame, with at least `height` lines inside."""
    inner = CARD_WIDTH - 4
    lines: list[Line] = [spread([Span(face.name, "bold accent" if lit else "bold")], [price(face)], inner)]
    lines += [*wrap([Span(face.kind, "dim")], inner), [Span(marks["rule"] * inner, "border")]]
    if face.stats:
        columns = [
            [[Span(label, "dim")], fit([Span(value, "bold")], len(label), "centre")]
            for label, value in face.stats
        ]
        lines += [fit(row, inner, "centre") for row in beside(columns, 1 if len(columns) > 4 else 3)]
    lines += wrap(face.rules, inner) if face.rules else []
    lines += paragraphs(map(_trait, face.traits), inner)
    flavour = wrap([Span(face.flavour, "italic dim")], inner) if face.flavour else []
    gap = max(1 if flavour else 0, height - len(lines) - len(flavour))
    lines += [*[""] * gap, *flavour]
    title = [Span(f" {face.role} ", "accent")] if face.role in ("leader", "ally") else ""
    frame, ink = ("strong_frame", "accent") if lit else ("frame", "border")
    return [*framed(inset(fit(line, inner) for line in lines), CARD_WIDTH, marks[frame], ink, title)]


def card_grid(faces: Sequence[Face], marks: Marks, width: int, height: int) -> list[Line]:
    """As many whole rows of cards as fit, and how many cards that leaves out."""
    across = max(1, (width + 1) // (CARD_WIDTH + 1))
    lines: list[Line] = []
    for start in range(0, len(faces), across):
        row = faces[start : start + across]
        tallest = max(len(card(face, marks)) for face in row)
        is_last = start + across >= len(faces)
        if len(lines) + tallest > (height if is_last else height - 1):
            return [*lines, [Span(f" and {len(faces) - start} more", "dim")]]
        lines += beside([card(face, marks, height=tallest - 2) for face in row])
    return lines
