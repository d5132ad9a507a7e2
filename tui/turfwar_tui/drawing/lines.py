"""Styled text as plain values. Nothing here is parsed as markup, so what people type stays text."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from operator import attrgetter
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace
from rich.cells import cell_len, chop_cells, set_cell_size


class Span(Struct, frozen=True):
    text: str
    style: str = ""
    """In the theme's roles: see `Look`."""
    tap: Any = None
    """What a click on it means: a value that its panel hands to `on_tap`."""


Line = Sequence[Span | str]
Draw = Callable[[int, int], Iterable[Line]]
"""Gives the lines for a width and a height."""


columns_of = lru_cache(maxsize=8192)(cell_len)
_WORD = re.compile(r"\S+ *| +")
_text = attrgetter("text")


def spans(line: Line) -> list[Span]:
    if type(line) is str:
        return [Span(line)]
    return [part if type(part) is Span else Span(str(part)) for part in line]


def plain(line: Line) -> str:
    if isinstance(line, str):
        return line
    return "".join([part.text if type(part) is Span else str(part) for part in line])


def width_of(line: Line) -> int:
    """Layout asks this more than anything else, so it does not go through `plain`."""
    text = ""
    for part in (line,) if type(line) is str else line:
        text += part.text if type(part) is Span else str(part)
    return len(text) if text.isascii() and text.isprintable() else columns_of(text)


def styled(line: Line, style: str = "", tap: Any = None) -> list[Span]:
    """The line over a common style and tap. A span's own colours and tap still win."""
    return [
        Span(span.text, f"{style} {span.style}", tap if span.tap is None else span.tap)
        for span in spans(line)
    ]


def fit(line: Line, width: int, align: Literal["left", "centre", "right"] = "left") -> list[Span]:
    """Exactly `width` columns: padded, or cut with an ellipsis."""
    parts = spans(line)
    spare = width - width_of(parts)
    if spare >= 0:
        before = 0 if align == "left" else spare if align == "right" else spare // 2
        return [*filter(_text, (Span(" " * before), *parts, Span(" " * (spare - before))))]
    kept: list[Span] = []
    room = width - 1
    for span in parts:
        size = columns_of(span.text)
        if size > room >= 0:
            return [*kept, replace(span, text=set_cell_size(span.text, room) + "…")]
        kept.append(span)
        room -= size
    return []


def clipped(line: Line, width: int) -> list[Span]:
    """Like `fit`, but a short line is not padded."""
    return fit(line, width) if width_of(line) > width else spans(line)


def spread(left: Line, right: Line, width: int) -> list[Span]:
    """`right` against the right edge, and as much of `left` as there is room for."""
    room = width - width_of(right)
    return [*fit(left, room - 1), Span(" "), *spans(right)] if room > 0 else fit(right, width)


def joined(parts: Iterable[Line], gap: Span | str) -> list[Span]:
    line: list[Span] = []
    for part in parts:
        if line:
            line.append(gap if isinstance(gap, Span) else Span(gap))
        line += spans(part)
    return line


def wrap(line: Line, width: int, indent: int = 0) -> list[list[Span]]:
    """Broken at spaces. Lines after the first are indented."""
    if width_of(line) <= width or width - indent < 2:
        return [spans(line)]
    rows: list[list[Span]] = [[]]
    used = 0
    for text, word in _words(line, width - indent):
        if used + columns_of(text.rstrip()) > width and rows[-1]:
            rows.append([Span(" " * indent)])
            used = indent
        rows[-1] += word
        used += columns_of(text)
    for row in rows:
        row[-1] = replace(row[-1], text=row[-1].text.rstrip())
    return rows


def _words(line: Line, longest: int) -> Iterator[tuple[str, list[Span]]]:
    """Each word with the spaces after it, as text and as spans. Its style may change, as in "Dave."."""
    text, word = "", list[Span]()
    for span in spans(line):
        for found in _WORD.findall(span.text):
            for piece in (found,) if columns_of(found) <= longest else chop_cells(found, longest):
                ended = text.endswith(" ") and not piece.isspace()
                if ended or (text and columns_of((text + piece).rstrip()) > longest):
                    yield text, word
                    text, word = "", []
                text += piece
                word.append(Span(piece, span.style, span.tap))
    yield text, word


def paragraphs(lines: Iterable[Line], width: int, indent: int = 0) -> list[list[Span]]:
    return [row for line in lines for row in wrap(line, width, indent)]


def beside(blocks: Sequence[Sequence[Line]], gap: int = 1) -> list[list[Span]]:
    """Blocks of lines side by side, each as wide as its widest line."""
    widths = [max(map(width_of, block), default=0) for block in blocks]
    return [
        joined((fit(line, width) for line, width in zip(row, widths, strict=True)), " " * gap)
        for row in zip_longest(*blocks, fillvalue="")
    ]


def tiled(blocks: Sequence[Sequence[Line]], width: int) -> list[Line]:
    """Blocks of one width, as many to a row as fit."""
    across = max(1, (width + 1) // (width_of(blocks[0][0]) + 1)) if blocks else 1
    return [
        line for first in range(0, len(blocks), across) for line in beside(blocks[first : first + across])
    ]


def framed(
    lines: Sequence[Line], width: int, marks: str, style: str = "border", title: Line = "", tap: Any = None
) -> list[list[Span]]:
    """A box `width` wide, drawn with one of the glyph set's frames."""
    top_left, across, top_right, down, bottom_left, bottom_right = tuple(marks)
    inner = width - 2
    heading = fit(title, min(inner, width_of(title)))
    top = [Span(top_left, style), *heading, Span(across * (inner - width_of(heading)) + top_right, style)]
    body = [[Span(down, style), *fit(line, inner), Span(down, style)] for line in lines]
    rows = [top, *body, [Span(bottom_left + across * inner + bottom_right, style)]]
    return rows if tap is None else [styled(row, tap=tap) for row in rows]


def bar(share: float, width: int, style: str, marks: dict[str, str]) -> list[Span]:
    filled = round(max(0.0, min(1.0, share)) * width)
    return [Span(marks["full"] * filled, style), Span(marks["empty"] * (width - filled), "border")]


def percent(chance: float) -> str:
    """Never 0% for what can happen, nor 100% for what can fail."""
    if 0 < chance < 0.005:
        return "<1%"
    return ">99%" if 0.995 <= chance < 1 else f"{chance:.0%}"
