"""Turns what has changed in some rows into as few bytes as a terminal needs."""

import re
from collections.abc import Mapping
from functools import lru_cache
from itertools import accumulate, compress, count
from operator import attrgetter, is_not

from msgspec import Struct
from rich.cells import set_cell_size
from rich.color import Color, ColorSystem

from turfwar_rules.core.text import printable
from turfwar_themes.xterm import number_of
from turfwar_tui.drawing.lines import Span, columns_of
from turfwar_tui.drawing.look import Look

Stroke = tuple[int, int, str, str]
"""A span in its place: its first column, the column after its last, its text and its style."""
Changes = Mapping[int, list[Stroke]]
"""By row."""

_ATTRIBUTES = {"bold": "1", "italic": "3", "underline": "4", "reverse": "7", "strike": "9"}
_SEEN_ON_A_SPACE = frozenset("479")
_text, _style = attrgetter("text"), attrgetter("style")
_ODD = re.compile("[^ -~\xa1-\xac\xae-\u02ff\u2010-\u2027\u2030-\u205e\u2190-\u22ff\u2500-\u25fc⌂★☆♣♥♡♦⚑✗✦]")
"""Whatever is not certain to be printable and one column wide."""


def strokes(row: list[Span], width: int) -> list[Stroke]:
    """As much of a row as fits."""
    texts = list(map(_text, row))
    if _ODD.search("".join(texts)):
        texts = list(map(printable, texts))
        edges = [0, *accumulate(map(columns_of, texts))]
    else:
        edges = [0, *accumulate(map(len, texts))]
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
        changed = self._retouch(row) if len(self._strokes) == len(self._row) == len(row) else None
        self._row = row
        return self._redo(row) if changed is None else changed

    def _retouch(self, row: list[Span]) -> list[Stroke] | None:
        """The short way, if every span keeps its place, as the cells of a map do."""
        changed, after = [], self._strokes.copy()
        for index in compress(count(), map(is_not, self._row, row)):
            span, (start, end, text, style) = row[index], after[index]
            if span.text != text:
                text = span.text
                if len(text) != end - start or _ODD.search(text):
                    return None
            elif span.style == style or not text:
                continue
            after[index] = stroke = start, end, text, span.style
            changed.append(stroke)
        self._strokes = after
        return changed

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


class _Pen(Struct, frozen=True, cache_hash=True):
    """What a terminal is set to draw with, in the numbers of its escape codes."""

    attributes: str
    ink: str
    fill: str


class Brush:
    """For one look on one kind of terminal."""

    def __init__(self, look: Look, colours: ColorSystem, *, no_colour: bool) -> None:
        self._look, self._colours, self._no_colour = look, colours, no_colour
        self._pen = lru_cache(maxsize=4096)(self._find_pen)
        self._switch = lru_cache(maxsize=16384)(self._find_switch)

    def paint(self, rows: Changes, left: int, top: int, ground: str) -> str:
        """The rows are counted from `top`, and their columns from `left`."""
        codes: list[str] = []
        held: _Pen | None = None
        switch = self._switch
        for y, row in rows.items():
            at = row[0][0]
            codes.append(f"\x1b[{top + y + 1};{left + at + 1}H")
            for start, end, text, style in row:
                if start != at:
                    codes.append(f"\x1b[{start - at}C")
                change, held = switch(held, style, ground, text.isspace())
                codes += change, text
                at = end
        drawing = "".join(codes) + "\x1b[m"
        return drawing.translate(self._look.plainer) if self._look.plainer else drawing

    def _find_switch(self, held: _Pen | None, spec: str, ground: str, blank: bool) -> tuple[str, _Pen]:
        return _change(held, self._pen(spec, ground), blank)

    def _find_pen(self, spec: str, ground: str) -> _Pen:
        style = self._look.style(spec, ground)
        attributes = "".join(code for name, code in _ATTRIBUTES.items() if getattr(style, name))
        pen = _Pen(attributes, "", "")
        if style.color and style.bgcolor and not self._no_colour:
            ink = colour_code(style.color, self._colours, ink=True)
            pen = _Pen(attributes, ink, colour_code(style.bgcolor, self._colours, ink=False))
        return pen


brush_for = lru_cache(maxsize=32)(Brush)
"""A server's visitors mostly look alike, and so share the codes that have been worked out."""


def _change(held: _Pen | None, wanted: _Pen, blank: bool) -> tuple[str, _Pen]:
    """The shortest code from one pen to another, and the pen that is then held."""
    if held and blank and _SEEN_ON_A_SPACE.isdisjoint(held.attributes + wanted.attributes):
        wanted = _Pen(held.attributes, held.ink, wanted.fill)
    if held is None or not set(held.attributes) <= set(wanted.attributes):
        numbers = ["0", *wanted.attributes, wanted.ink, wanted.fill]
    else:
        numbers = [code for code in wanted.attributes if code not in held.attributes]
        numbers += [new for old, new in ((held.ink, wanted.ink), (held.fill, wanted.fill)) if new != old]
    code = ";".join(filter(None, numbers))
    return f"\x1b[{code}m" if code else "", wanted
