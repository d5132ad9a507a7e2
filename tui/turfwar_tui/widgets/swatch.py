"""A scrap of street and a few cards, to judge a theme by."""

from turfwar_rules.street.maps import Sign, StreetMap
from turfwar_tui.drawing.lines import Line, Span, bar, beside, framed, joined
from turfwar_tui.drawing.look import Look, side
from turfwar_tui.widgets.canvas import Canvas, by_cell
from turfwar_tui.widgets.scenery import SMALL, common_kind, scenery
from turfwar_tui.widgets.tokens import Token, badge

_PLAN = """
######,,#########
######,d#########
,,,,,,,,,,,,,,,,,
.............cc..
-.-.-.-.-.-.-.-.-
.................
,,,,,,,,,,,""t"",
"""
_STREET = StreetMap("wild", "Swatch", 2, 2, _PLAN, (Sign(1, 0, "RECORDS"), Sign(11, 0, "ARCADE")))


def swatch(look: Look, width: int) -> list[Line]:
    grid, marks = _STREET.grid, look.marks
    tiles = scenery(look, _STREET, lambda cell: common_kind(_STREET, cell) or "facade")
    canvas = Canvas(look, grid, SMALL, by_cell(tiles))
    here, ground = grid.cell(3, 4), _STREET.cells(".,-")
    canvas.shade(grid.within(here, 4) & ground, "walk", "walk", 22)
    canvas.shade(grid.within(here, 8) & ~grid.within(here, 4) & ground, "walk", "run", 10, ink="run")
    canvas.hatch(grid.within(grid.cell(12, 4), 5) & ground, "threat", "threat", 30, 1)
    for seat, (x, y) in enumerate(((3, 4), (8, 3), (10, 5), (12, 2), (14, 4), (16, 5))):
        mark = badge(marks, "veteran" if seat % 2 else "leader", hurt=seat == 2)
        canvas.tokens[grid.cell(x, y)] = Token("Ddcrsv"[seat], mark, seat, hurt=seat == 2)
    cards = [
        framed([[Span(f" {colour.upper()} 3", f"bold {colour}")]], 10, marks["frame"], colour)
        for colour in ("red", "gold", "green", "blue", "violet", "pink")[: width // 11]
    ]
    return [
        *canvas.lines(range(grid.height), range(grid.width)),
        "",
        [Span("Don", f"bold {side(0)}"), " fights ", Span("Dave", f"bold {side(1)}"), "."],
        [
            *bar(0.63, 12, "good", marks),
            " ",
            *joined(([Span(role, role)] for role in ("good", "warn", "bad", "dim")), " "),
        ],
        *beside(cards),
    ]
