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
    spread,
    tiled,
    width_of,
)
from turfwar_tui.drawing.look import side
from turfwar_tui.games.wild.naming import Naming, event_name, timing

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
    crew = joined(
        ([Span(naming.label(mate), side(card.seat))] for mate in naming.scene.survivors(card.unit)), " "
    )
    numbers = f"M{stats.move} F{stats.fight} T{stats.throw} D{stats.dodge}"
    return Face(card.seat, card.name, [[Span(numbers, "dim")], crew or [Span("all out", "dim")]])


def _framed(naming: Naming, face: Face, *, strong: bool = False, note: str = "") -> list[list[Span]]:
    lines = [[Span(face.name, "bold")], *face.lines, *([[Span(note, "accent")]] if note else [])]
    frame = naming.marks["strong_frame" if strong else "frame"]
    title = [Span(f" {naming.letters[face.seat]} ", f"bold {side(face.seat)}")]
    style = side(face.seat) if strong or note else f"background/{side(face.seat)}/55"
    return framed([[" ", *line] for line in lines], _CARD, frame, style, title)


def _to_come(naming: Naming) -> int:
    return len(naming.scene.deck) + len(naming.scene.added)


def strip(naming: Naming, width: int, height: int) -> list[Line]:
    marks, drawn, left = naming.marks, naming.scene.drawn, _to_come(naming)
    if height > 1:
        back = [Span(marks["card_back"] * 12, "border")]
        count = fit([Span(f"{left} to come", "bold")], 12, "centre")
        deck = framed([back, count, back] if left else ["", count, ""], 14, marks["frame"])
        shown = drawn[-((width - 17) // (_CARD + 1)) :]
        cards = [_framed(naming, _face(naming, card), strong=card is drawn[-1]) for card in shown]
        return [[" ", *line] for line in beside([deck, *cards])]
    names = [[Span("!" * (card.unit is None) + card.name, side(card.seat))] for card in drawn[:-1]] + [
        [Span(f"[ {card.name.upper()} ]", f"bold {side(card.seat)}")] for card in drawn[-1:]
    ]
    deck_line = [Span(marks["card_back"] * min(left, 3), "border"), Span(f" {left} to come", "dim")]
    gap = Span(f" {marks['then']} ", "dim")
    while len(names) > 1 and width_of(joined(names, gap)) + width_of(deck_line) + 11 > width:
        del names[0]
    lead = Span("Drawn: " if names else "The deck is being shuffled.", "dim")
    return [[" ", *spread([lead, *joined(names, gap)], deck_line, width - 2)]]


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
    return [
        *paragraphs(held, width, 2),
        [Span("Drawn so far, the latest first" if drawn else "Nothing is drawn yet.", "bold accent")],
        *tiled(drawn[::-1], width),
        *paragraphs([[Span("Still to come  " * bool(faces), "bold accent"), *joined(shares, "  ")]], width),
        *tiled(coming, width),
    ]
