"""Each side's score over the course of a game, as stepped lines."""

from collections.abc import Sequence

from turfwar_rules.core.game import Standing
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import side

_AXIS = 6


def score_chart(
    standings: Sequence[Standing],
    letters: Sequence[str],
    unit: str,
    width: int,
    height: int,
    marks: dict[str, str],
) -> list[Line]:
    """Each line ends on its side's letter, so that the chart reads without colour."""
    played = [standing for standing in standings if standing.round] or standings
    rows, columns = height - 1, width - _AXIS - len(letters) - 1
    if rows < 3:
        return []
    samples = [played[round(x * (len(played) - 1) / (columns - 1))] for x in range(columns)]
    top = max(1, *(score for standing in samples for score in standing.scores))
    top_left, across, top_right, down, bottom_left, bottom_right = tuple(marks["frame"])
    grid = [[Span(" ")] * (columns + 1) for _ in range(rows)]
    for seat, letter in enumerate(letters):
        levels = [round(max(0, sample.scores[seat]) * (rows - 1) / top) for sample in samples]
        for x, (was, level) in enumerate(zip([levels[0], *levels], levels, strict=False)):
            stroke = dict.fromkeys(range(min(was, level), max(was, level)), down)
            if level == was:
                stroke[level] = across
            else:
                stroke[was], stroke[level] = (
                    (bottom_right, top_left) if level > was else (top_right, bottom_left)
                )
            for y, glyph in stroke.items():
                grid[y][x] = Span(glyph, side(seat))
        grid[levels[-1]].append(Span(letter, f"bold {side(seat)}"))
    labels = {0: "0", rows - 1: str(top)}
    lines: list[Line] = [
        [Span(f"{labels.get(y, ''):>{_AXIS - 1}} ", "dim"), *grid[y]] for y in reversed(range(rows))
    ]
    return [*lines, [Span(_rounds(samples, unit)[:width], "dim")]]


def _rounds(samples: Sequence[Standing], unit: str) -> str:
    """Each round's number, under the column where it starts."""
    axis = unit.ljust(_AXIS)
    for x, sample in enumerate(samples):
        if x == 0 or (sample.round != samples[x - 1].round and len(axis) < _AXIS + x):
            axis = axis.ljust(_AXIS + x) + str(sample.round)
    return axis
