"""A whole map as a still picture, to choose it by."""

from collections.abc import Mapping

from turfwar_rules.street.grid import Grid
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import Look
from turfwar_tui.widgets.scenery import Tile

_TINT = 45


def map_picture(
    look: Look, grid: Grid, tiles: Mapping[int, Tile], marks: Mapping[int, Span], width: int, height: int
) -> list[Line]:
    """Tile for tile if there is room, and otherwise shrunk. A mark is one character, and one colour role."""
    if 2 * grid.width <= width and grid.height <= height:
        rows = ([grid.cell(x, y) for x in range(grid.width)] for y in range(grid.height))
        return [[_whole(tiles[cell], marks.get(cell)) for cell in row] for row in rows]
    scale = min(1, max(1, width) / grid.width, 2 * max(1, height) / grid.height)
    xs, ys = (_sampled(length, scale) for length in (grid.width, grid.height))
    # A mark moves to a cell that is drawn, so that shrinking loses none.
    marks = {grid.cell(*map(_closest, (xs, ys), grid.xy(cell))): mark for cell, mark in marks.items()}
    pairs = [
        [(grid.cell(x, upper), grid.cell(x, lower)) for x in xs]
        for upper, lower in zip(ys[::2], [*ys[1::2], ys[-1]], strict=False)
    ]
    if not look.glyphs.filled:
        return [[_sketched(pair, tiles, marks) for pair in row] for row in pairs]
    colours = {cell: marks[cell].style if cell in marks else _colour(tile) for cell, tile in tiles.items()}
    upper_half = look.marks["halves"][1]
    return [
        [Span(upper_half, f"{colours[upper]} on {colours[lower]}") for upper, lower in row] for row in pairs
    ]


def _sampled(length: int, scale: float) -> list[int]:
    count = max(1, int(length * scale + 1e-9))
    return [int((index + 0.5) * length / count) for index in range(count)]


def _closest(choices: list[int], wanted: int) -> int:
    return min(choices, key=lambda choice: abs(choice - wanted))


def _whole(tile: Tile, mark: Span | None) -> Span:
    if mark is None:
        return Span(tile.text, f"{tile.ink} on {tile.ground}")
    return Span(f"{mark.text} ", f"{mark.style} on {tile.ground}")


def _colour(tile: Tile) -> str:
    """What the tile amounts to from afar."""
    ink = tile.ink.split()[-1]
    return tile.ground if tile.bare or "/" in ink else f"{tile.ground}/{ink}/{_TINT}"


def _sketched(pair: tuple[int, int], tiles: Mapping[int, Tile], marks: Mapping[int, Span]) -> Span:
    """Without background colours, one character has to stand for two cells."""
    for cell in pair:
        if cell in marks:
            return marks[cell]
    # Half of a sign's letters would spell nothing.
    unlettered = [tiles[cell] for cell in pair if not tiles[cell].ink.startswith("bold neon")]
    if not unlettered:
        return Span(" ")
    tile = min(unlettered, key=lambda tile: (tile.bare, tile.text.isspace()))
    return Span(next((glyph for glyph in tile.text if not glyph.isspace()), " "), tile.ink)
