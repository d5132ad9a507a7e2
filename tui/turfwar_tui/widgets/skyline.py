"""The home screen's picture: the name in neon, over a city at night."""

from functools import lru_cache
from itertools import groupby
from random import Random

from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import Look

_LETTERS = (
    "###### ##  ## #####  ###### ##   ##  ####  ##### ",
    "  ##   ##  ## ##  ## ##     ##   ## ##  ## ##  ##",
    "  ##   ##  ## ##  ## #####  ## # ## ##  ## ##  ##",
    "  ##   ##  ## #####  ##     ####### ###### ##### ",
    "  ##   ##  ## ## ##  ##     ### ### ##  ## ## ## ",
    "  ##    ####  ##  ## ##     ##   ## ##  ## ##  ##",
)
_TALLEST = 16


def skyline(look: Look, width: int, height: int) -> list[Line]:
    return _picture(look, width, height) if height > 0 else []


@lru_cache(maxsize=1)
def _picture(look: Look, width: int, height: int) -> list[Line]:
    rng = Random(7)
    name = _name(look, width, height)
    city = min(_TALLEST, height - len(name) - 2)
    star = Span(look.marks["lost_heart"], "border")
    grid = [[star if rng.random() < 0.015 else Span(" ") for _ in range(width)] for _ in range(height)]
    top = (height - max(0, city) - len(name) + 1) // 2
    for y, row in enumerate(name, max(0, top)):
        if y < height:
            left = max(0, (width - len(row)) // 2)
            grid[y][left : left + len(row)] = row
    if city > 2:
        _build(look, grid[-city:], rng)
    return [
        [
            Span("".join(span.text for span in run), style)
            for style, run in groupby(row, lambda span: span.style)
        ]
        for row in grid
    ]


def _name(look: Look, width: int, height: int) -> list[list[Span]]:
    """Two pixels to a character where the glyphs and the height call for it, and otherwise one."""
    halves = look.marks["halves"]
    if height < 16 and not halves.isascii():
        pairs = zip(_LETTERS[::2], _LETTERS[1::2], strict=True)
        rows = [
            "".join(halves[(a == "#") + 2 * (b == "#")] for a, b in zip(*pair, strict=True)) for pair in pairs
        ]
    else:
        scale = 2 if width > 2 * len(_LETTERS[0]) + 8 else 1
        rows = ["".join(halves[3 * (pixel == "#")] * scale for pixel in row) for row in _LETTERS]
    return [
        [Span(glyph, f"accent/neon2/{x * 10 // len(row) * 11}") for x, glyph in enumerate(row)]
        for row in rows
    ]


def _build(look: Look, rows: list[list[Span]], rng: Random) -> None:
    wall, windows = look.glyphs.terrain["building"][0][0], look.glyphs.terrain["facade"][0][0]
    ink, ground = look.glyphs.inks["building"]
    left, width = 0, len(rows[0])
    while left < width:
        size, floors = rng.choice((5, 7, 7, 9, 11)), rng.randint((len(rows) + 2) // 3, len(rows))
        shade = f"background/{ground}/{rng.choice((45, 70, 100))}"
        for floor, row in enumerate(rows[-floors:]):
            for x in range(left, min(left + size, width)):
                lit = floor > 0 and (x - left) % 2 == 1 and rng.random() < 0.4
                light = rng.choice(("lit",) * 9 + ("neon1", "neon2"))
                row[x] = Span(windows, f"{light} on {shade}") if lit else Span(wall, f"{ink} on {shade}")
        left += size + rng.choice((0, 0, 1))
