"""A mission on the screen: the line that says how it is won, and its marks on the map."""

from collections.abc import Sequence
from typing import Any

from turfwar_rules.street.grid import cells_of, holds, mask_of
from turfwar_rules.street.missions.summary import Marker, Summary
from turfwar_tui.drawing.lines import Line, Span, width_of
from turfwar_tui.drawing.look import side
from turfwar_tui.widgets.canvas import Canvas
from turfwar_tui.widgets.figures import Names

_GLYPHS = {"hold": "objective", "next": "objective", "wall": "objective", "loot": "loot"}
_WAYS_OUT = ("exit", "drop-off")
_NOTES = {
    "hold": "{} a turn to whoever holds it",
    "next": "{} a turn, from turn {}",
    "loot": "worth {} once delivered",
    "drop-off": "deliver here for {}",
    "exit": "a way out",
    "wall": "{} to whoever tags it",
}


def goal_line(summary: Summary, width: int) -> Line:
    goal = Span(summary.goal, "objective/text/45")
    titled = [Span(f"{summary.title}: ", "bold objective"), goal]
    return titled if width_of(titled) <= width else [goal]


def paint_areas(canvas: Canvas, summary: Summary, viewer: int | None) -> None:
    """The ground that counts. It lights up whatever reach or threat is on it."""
    for marker in summary.markers:
        if marker.cells.bit_count() > 1:
            theirs = marker.kind in _WAYS_OUT and marker.seat not in (None, viewer) and viewer is not None
            faint = marker.kind == "next" or theirs
            canvas.light(
                marker.cells, _colour(marker) if theirs else "objective", "area", 12 if faint else 30
            )


def paint_flags(
    canvas: Canvas, summary: Summary, letters: Sequence[str], viewer: int | None, taken: int
) -> None:
    """Each is lit while there is something in it for the viewer, and bears the initial of its gang.

    A flag makes way for loot, and for a figure on one of the `taken` cells, if its place has room.
    """
    loot = mask_of(marker.spot for marker in summary.markers if marker.kind == "loot")
    for marker in summary.markers:
        glyph = canvas.look.marks[_GLYPHS.get(marker.kind, "home")][0]
        text = glyph + (glyph if marker.seat is None else letters[marker.seat])
        ours = marker.seat is not None and marker.seat == viewer
        if marker.kind in _WAYS_OUT:
            lit = ours or marker.seat is None or viewer is None
        else:
            lit = marker.kind != "next" and not ours
        style = "bold reverse objective" if lit else f"bold {_colour(marker)}"
        spot = next(cells_of(canvas.grid.nearest(marker.spot, marker.cells & ~(taken | loot))), marker.spot)
        canvas.put(spot, text, style, "background" if lit else None)


def _colour(marker: Marker) -> str:
    return "objective" if marker.seat is None else side(marker.seat)


def describe(summary: Summary, cell: int, naming: Names[Any]) -> Line:
    """Whatever the mission has on a cell, for the side panel."""
    marker = next((marker for marker in reversed(summary.markers) if holds(marker.cells, cell)), None)
    if marker is None:
        return ""
    name = Span(marker.name[:1].upper() + marker.name[1:], "bold objective")
    whose: Line = [] if marker.seat is None else [" (", naming.gang(marker.seat), ")"]
    worn = marker.kind == "loot" and marker.from_turn
    note = "{} a turn to whoever has it, from turn {}" if worn else _NOTES[marker.kind]
    return [name, *whose, f": {note.format(marker.points, marker.from_turn)}"]


def roles(summary: Summary, figure: int) -> list[Line]:
    """What the mission makes of a figure, for the side panel."""
    return [
        [Span(f"Has {badge.name}" if badge.kind == "carrier" else badge.name.capitalize(), "bold objective")]
        for badge in summary.badges
        if badge.figure == figure
    ]
