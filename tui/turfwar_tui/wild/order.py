"""The turn order: the cards drawn so far and those still to come, as a strip and as a screen."""

from collections.abc import Sequence
from typing import NamedTuple

from turfwar_rules.wild.state import Drawn
from turfwar_tui.lines import (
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
from turfwar_tui.look import side
from turfwar_tui.wild.cast import Cast, event_name, timing

_CARD = 18


class Face(NamedTuple):
    seat: int
    name: str
    lines: Sequence[Line]


def _face(cast: Cast, card: Drawn) -> Face:
    if card.unit is None:
        event = cast.scene.setup.event(card.seat, card.name)
        kind = "event, at once" if event.immediate else "event, held"
        return Face(card.seat, card.name, [[Span(kind, "warn")], ""])
    stats = cast.unit(card.unit).card
    crew = joined(
        ([Span(cast.label(mate), side(card.seat))] for mate in cast.scene.survivors(card.unit)), " "
    )
    numbers = f"M{stats.move} F{stats.fight} T{stats.throw} D{stats.dodge}"
    return Face(card.seat, card.name, [[Span(numbers, "dim")], crew or [Span("all out", "dim")]])


def _framed(cast: Cast, face: Face, *, strong: bool = False, note: str = "") -> list[list[Span]]:
    lines = [[Span(face.name, "bold")], *face.lines, *([[Span(note, "accent")]] if note else [])]
    frame = cast.marks["strong_frame" if strong else "frame"]
    title = [Span(f" {cast.letters[face.seat]} ", f"bold {side(face.seat)}")]
    style = side(face.seat) if strong or note else f"background/{side(face.seat)}/55"
    return framed([[" ", *line] for line in lines], _CARD, frame, style, title)


def _to_come(cast: Cast) -> int:
    return len(cast.scene.deck) + len(cast.scene.added)


def strip(cast: Cast, width: int, height: int) -> list[Line]:
    marks, drawn, left = cast.marks, cast.scene.drawn, _to_come(cast)
    if height > 1:
        back = [Span(marks["card_back"] * 12, "border")]
        count = fit([Span(f"{left} to come", "bold")], 12, "centre")
        deck = framed([back, count, back] if left else ["", count, ""], 14, marks["frame"])
        shown = drawn[-((width - 17) // (_CARD + 1)) :]
        cards = [_framed(cast, _face(cast, card), strong=card is drawn[-1]) for card in shown]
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


def in_full(cast: Cast, width: int) -> list[Line]:
    scene = cast.scene
    each = f"next: {percent(1 / max(1, _to_come(cast)))}"
    drawn = [_framed(cast, _face(cast, card), strong=card is scene.drawn[-1]) for card in scene.drawn]
    units = [cast.unit(unit) for unit in scene.deck]
    faces = [_face(cast, Drawn(first.seat, first.card.name, first.unit)) for first in units]
    faces += [Face(seat, "Face down", [[Span("event", "warn")], ""]) for seat in scene.added]
    coming = [_framed(cast, face, note=each) for face in sorted(faces, key=lambda face: face.seat)]
    shares: list[Line] = [
        [cast.gang(seat), f" {percent(count / len(faces))}"]
        for seat in scene.seats
        if (count := sum(face.seat == seat for face in faces))
    ]
    held: list[Line] = [
        [cast.gang(seat), " hold ", event_name(card.name), f". {card.effect.describe()} {timing(card)}"]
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
