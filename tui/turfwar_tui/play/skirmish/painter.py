"""One frame of the map: the backdrop, the plan in hand, the figures, and whatever is being pointed out."""

from typing import TYPE_CHECKING

from turfwar_rules.street.grid import DIAGONAL, mask_of
from turfwar_tui.widgets.canvas import Canvas

if TYPE_CHECKING:
    from turfwar_tui.play.skirmish.screen import AnySkirmishScreen


def paint(screen: "AnySkirmishScreen", bare: Canvas) -> Canvas:
    reading, mover, busy = screen.reading, screen.mover, screen.playback.busy
    screen.field.show_cursor = not busy
    canvas = screen.backdrop.paint(bare, reading, mover, screen.cursor, pointing=screen.pointing and not busy)
    if quarry := reading.piece(screen.quarry):
        canvas.shade(canvas.grid.within(quarry.cell, DIAGONAL), "objective", "spot", 40)
    if not busy:
        _paint_plan(screen, canvas)
    screen.animation.paint(canvas, reading.pieces_with(mover))
    if trail := screen.mode.trail():
        canvas.shade(mask_of(trail), "accent", None, 30)
        canvas.trace(trail, "bold accent", "path")
    if (star := trail[-1] if trail else screen.mode.star(screen)) is not None:
        canvas.put(star, canvas.look.marks["spot"] * 2, "bold reverse objective", "background")
    if screen.finder:
        screen.finder.paint(canvas)
    return canvas


def _paint_plan(screen: "AnySkirmishScreen", canvas: Canvas) -> None:
    """Where the cursor is not at the end of its path, a ghost of the figure is."""
    screen.paint_plan(canvas)
    plan, piece = screen.plan, screen.reading.piece(screen.mover)
    if plan and piece and len(plan.path) > 1:
        canvas.trace(plan.path[1:], "cursor", "path")
        if plan.spot != plan.path[-1]:
            canvas.put(plan.path[-1], f"{piece.token.letter} ", "bold italic underline cursor")
