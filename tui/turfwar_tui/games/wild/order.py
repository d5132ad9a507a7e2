"""The turn order: the cards drawn so far and those still to come, as a strip and as a screen."""

from collections.abc import Sequence
from typing import NamedTuple

from turfwar_rules.wild.state import Drawn
from turfwar_tui.drawing.lines import (
    Line,
    Span,
    beside,
    fit,
    framed,
    joined,
    paragraphs,
    percent,
    tiled,
    width_of,
)
from turfwar_tui.drawing.look import side
from turfwar_tui.games.wild.naming import Naming, event_name, timing
from turfwar_tui.games.wild.narration import briefing
from turfwar_tui.widgets import tokens

_CARD = 18


class Face(NamedTuple):
    seat: int
    name: str
    lines: Sequence[Line]


def _face(naming: Naming, card: Drawn) -> Face:
    if card.unit is None:
        event = naming.scene.setup.event(card.seat, card.name)
        kind = "event, at once" if event.immediate else "event, held"
        return Face(card.seat, card.name, [[Span(kind, "warn")], ""])
    stats = naming.unit(card.unit).card
    crew = [span for mate in naming.scene.survivors(card.unit) for span in tokens.small(naming.token(mate))]
    numbers = f"M{stats.move} F{stats.fight} T{stats.throw} D{stats.dodge}"
    return Face(card.seat, card.name, [[Span(numbers, "dim")], crew or [Span("all out", "dim")]])


def _framed(naming: Naming, face: Face, *, strong: bool = False, note: str = "") -> list[list[Span]]:
    lines = [[Span(face.name, "bold")], *face.lines, *([[Span(note, "accent")]] if note else [])]
    frame = naming.marks["strong_frame" if strong else "frame"]
    title = [Span(f" {naming.gang(face.seat).text[: _CARD - 5]} ", side(face.seat))]
    style = side(face.seat) if strong or note else f"background/{side(face.seat)}/55"
    return framed([[" ", *line] for line in lines], _CARD, frame, style, title)


def _to_come(naming: Naming) -> int:
    return len(naming.scene.deck) + len(naming.scene.added)


def cards(naming: Naming, width: int) -> list[Line]:
    marks, drawn, left = naming.marks, naming.scene.drawn, _to_come(naming)
    back = [Span(marks["card_back"] * 12, "border")]
    count = fit([Span(f"{left} to come", "bold")], 12, "centre")
    deck = framed([back, count, back] if left else ["", count, ""], 14, marks["frame"])
    shown = drawn[-((width - 17) // (_CARD + 1)) :]
    faces = [_framed(naming, _face(naming, card), strong=card is drawn[-1]) for card in shown]
    return [[" ", *line] for line in beside([deck, *faces])]


def briefly(naming: Naming, width: int) -> Line:
    """As many of the latest cards as fit, and how many are to come."""
    marks, drawn, left = naming.marks, naming.scene.drawn, _to_come(naming)
    names = [[Span(card.name, "warn" if card.unit is None else side(card.seat))] for card in drawn[:-1]]
    names += [[Span(f"[{card.name}]", f"bold {side(card.seat)}")] for card in drawn[-1:]]
    names.append([Span(f"{left} to come", "dim")])
    gap = Span(f" {marks['then']} ", "dim")
    forms = (joined(names[first:], gap) for first in range(len(names)))
    return next((line for line in forms if width_of(line) <= width), "")


def in_full(naming: Naming, width: int) -> list[Line]:
    scene = naming.scene
    each = f"next: {percent(1 / max(1, _to_come(naming)))}"
    drawn = [_framed(naming, _face(naming, card), strong=card is scene.drawn[-1]) for card in scene.drawn]
    units = [naming.unit(unit) for unit in scene.deck]
    faces = [_face(naming, Drawn(first.seat, first.card.name, first.unit)) for first in units]
    faces += [Face(seat, "Face down", [[Span("event", "warn")], ""]) for seat in scene.added]
    coming = [_framed(naming, face, note=each) for face in sorted(faces, key=lambda face: face.seat)]
    shares: list[Line] = [
        [naming.gang(seat), f" {percent(count / len(faces))}"]
        for seat in scene.seats
        if (count := sum(face.seat == seat for face in faces))
    ]
    held: list[Line] = [
        [naming.gang(seat), " hold ", event_name(card.name), f". {card.effect.describe()} {timing(card)}"]
        for seat, card in enumerate(scene.held)
        if card
    ]
    terms = f"Take-outs score {scene.setup.staged.mission.takeouts}% of a figure's worth."
    mission: list[Line] = [[*briefing(naming), " ", terms]] if scene.setup.has_objectives else []
    return [
        *paragraphs(mission, width),
        *paragraphs(held, width, 2),
        [Span("Drawn so far, the latest first" if drawn else "Nothing is drawn yet.", "bold accent")],
        *tiled(drawn[::-1], width),
        *paragraphs(
            [[Span("Still to come  " if faces else "", "bold accent"), *joined(shares, "  ")]], width
        ),
        *tiled(coming, width),
    ]
