"""Turns what has changed in some rows into as few bytes as a terminal needs."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, compress, count
from operator import attrgetter, is_not
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.color import Color, ColorSystem

from turfwar_rules.core.text import printable
from turfwar_themes.xterm import number_of
from turfwar_tui.drawing.lines import Span
from turfwar_tui.drawing.look import Look

Stroke = tuple[int, int, str, str]
"""A span in its place: its first column, the column after its last, its text and its style."""

_ATTRIBUTES = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_SEEN_ON_A_SPACE = frozenset("479")
_text, _style = attrgetter("text"), attrgetter("style")
_printable = lru_cache(maxsize=8192)(printable)
_columns = lru_cache(maxsize=8192)(cell_len)


def strokes(row: list[Span], width: int) -> list[Stroke]:
    """As much of a row as fits."""
    texts = list(map(_printable, map(_text, row)))
    edges = list(accumulate(map(_columns, texts), initial=0))
    placed = list(zip(edges, edges[1:], texts, map(_style, row), strict=False))
    if edges[-1] <= width:
        return placed
    *whole, (start, _, text, style) = [stroke for stroke in placed if stroke[0] < width]
    return [*whole, (start, width, set_cell_size(text, width - start), style)]


class ShownRow:
    """One row of a terminal, which can say what it takes to turn it into another."""

    def __init__(self, row: list[Span], width: int) -> None:
        self._row, self._width = row, width
        self._strokes = strokes(row, width)

    def change_to(self, row: list[Span]) -> list[Stroke]:
        changed = self._retouch(row)
        self._row = row
        return self._redo(row) if changed is None else changed

    def _retouch(self, row: list[Span]) -> list[Stroke] | None:
        """The short way, if every span keeps its place, as the cells of a map do."""
        if not len(self._strokes) == len(self._row) == len(row):
            return None
        changed = {}
        for index in compress(count(), map(is_not, self._row, row)):
            start, end, _, _ = old = self._strokes[index]
            text = _printable(row[index].text)
            if _columns(text) != end - start:
                return None
            if text and (new := (start, end, text, row[index].style)) != old:
                changed[index] = new
        for index, new in changed.items():
            self._strokes[index] = new
        return list(changed.values())

    def _redo(self, row: list[Span]) -> list[Stroke]:
        before, after = self._strokes, strokes(row, self._width)
        self._strokes, there = after, set(before)
        changed = [stroke for stroke in after if stroke not in there and stroke[2]]
        end, old_end = after[-1][1] if after else 0, before[-1][1] if before else 0
        if end < old_end:
            changed.append((end, old_end, " " * (old_end - end), ""))
        return changed


def colour_code(colour: Color, colours: ColorSystem, *, ink: bool) -> str:
    if colours == ColorSystem.EIGHT_BIT and colour.triplet:
        colour = Color.from_ansi(number_of(colour.triplet.hex))
    return ";".join(colour.downgrade(colours).get_ansi_codes(foreground=ink))


class _Pen(NamedTuple):
    """What a terminal is set to draw with, in the numbers of its escape codes."""

    attributes: str
    ink: str
    fill: str


class Brush:
    """For one look on one terminal."""

    def __init__(self, look: Look, colours: ColorSystem, *, no_colour: bool) -> None:
        self._look, self._colours, self._no_colour = look, colours, no_colour
        self._pens: dict[tuple[str, str], _Pen] = {}

    def paint(self, rows: Mapping[int, list[Stroke]], left: int, top: int, ground: str) -> str:
        """The rows are counted from `top`, and their columns from `left`."""
        codes: list[str] = []
        held: _Pen | None = None
        pens = self._pens
        for y, row in rows.items():
            at = row[0][0]
            codes.append(f"\x1b[{top + y + 1};{left + at + 1}H")
            for start, end, text, style in row:
                if start != at:
                    codes.append(f"\x1b[{start - at}C")
                pen = pens.get((style, ground)) or self._pen(style, ground)
                change, held = _change(held, pen, text.isspace())
                codes += change, text
                at = end
        drawing = "".join(codes) + "\x1b[m"
        return drawing.translate(self._look.plainer) if self._look.plainer else drawing

    def _pen(self, spec: str, ground: str) -> _Pen:
        style = self._look.style(spec, ground)
        attributes = "".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name))
        pen = _Pen(attributes, "", "")
        if style.color and style.bgcolor and not self._no_colour:
            ink = colour_code(style.color, self._colours, ink=True)
            pen = _Pen(attributes, ink, colour_code(style.bgcolor, self._colours, ink=False))
        self._pens[spec, ground] = pen
        return pen


@lru_cache(maxsize=16384)
def _change(held: _Pen | None, wanted: _Pen, blank: bool) -> tuple[str, _Pen]:
    """The shortest code from one pen to another, and the pen that is then held."""
    if held and blank and _SEEN_ON_A_SPACE.isdisjoint(held.attributes + wanted.attributes):
        wanted = held._replace(fill=wanted.fill)
    if held is None or not set(held.attributes) <= set(wanted.attributes):
        numbers = ["0", *wanted.attributes, wanted.ink, wanted.fill]
    else:
        numbers = [code for code in wanted.attributes if code not in held.attributes]
        numbers += [new for old, new in zip(held[1:], wanted[1:], strict=True) if new != old]
    code = ";".join(filter(None, numbers))
    return f"\x1b[{code}m" if code else "", wanted
