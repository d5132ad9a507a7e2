"""A scrap of street and a few cards, to judge a theme by."""

from turfwar_rules.street.grid import cells_of
from turfwar_rules.street.maps import Sign, StreetMap
from turfwar_tui.drawing.lines import Line, Span, bar, beside, framed, joined
from turfwar_tui.drawing.look import Look, side
from turfwar_tui.widgets.battlefield import Canvas
from turfwar_tui.widgets.scenery import common_kind, scenery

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
    canvas = Canvas(look, scenery(look, _STREET, lambda cell: common_kind(_STREET, cell) or "facade"))
    here, ground = grid.cell(3, 4), _STREET.cells(".,-")
    canvas.shade(grid.within(here, 4) & ground, "walk", "walk", 22)
    canvas.shade(grid.within(here, 8) & ~grid.within(here, 4) & ground, "run", "run", 11)
    for seat, (x, y) in enumerate(((3, 4), (8, 3), (10, 5), (12, 2), (14, 4), (16, 5))):
        canvas.figure(grid.cell(x, y), f"{'ABCDEF'[seat]}1", seat)
    tiles = [canvas.tiles[cell] for cell in cells_of(grid.all)]
    spans = [Span(tile.text, f"{tile.ink} on {tile.ground}") for tile in tiles]
    cards = [
        framed([[Span(f" {colour.upper()} 3", f"bold {colour}")]], 10, marks["frame"], colour)
        for colour in ("red", "gold", "green", "blue", "violet", "pink")[: width // 11]
    ]
    return [
        *(spans[start : start + grid.width] for start in range(0, len(spans), grid.width)),
        "",
        [Span("A1 Don", f"bold {side(0)}"), " fights ", Span("B1 Dave", f"bold {side(1)}"), "."],
        [
            *bar(0.63, 12, "good", marks),
            " ",
            *joined(([Span(role, role)] for role in ("good", "warn", "bad", "dim")), " "),
        ],
        *beside(cards),
    ]
