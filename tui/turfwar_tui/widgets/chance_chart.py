"""One side's chance of winning over the course of a game, as a skyline."""

from collections.abc import Mapping, Sequence

from turfwar_tui.drawing.lines import Line, Span

AXIS = 6
PLAIN_MARKS = {"rising": " .:#", "rule": "-"}


def signed(change: float) -> str:
    """A change of chance, in percentage points."""
    points = round(100 * change)
    return f"{points:+}" if points else "0"


class ChanceChart:
    """The set-up, in which little changes, is squeezed into the first column."""

    def __init__(self, chances: Sequence[float], rounds: Sequence[int], width: int) -> None:
        self._chances, self._rounds = chances, rounds
        self._columns = width - AXIS
        self._first = next((step for step, number in enumerate(rounds) if number), 0)
        self._span = max(1, len(chances) - 1 - self._first)
        self.steps = [
            min(len(chances) - 1, self._first + round(x * self._span / (self._columns - 1)))
            for x in range(self._columns)
        ]
        """The step that each column shows."""

    def column(self, step: int) -> int:
        return max(0, round((step - self._first) * (self._columns - 1) / self._span))

    def lines(
        self,
        rows: int,
        marks: Mapping[str, str],
        ink: str,
        lit: range = range(0),
        taps: Sequence[object] = (),
    ) -> list[Line]:
        """The columns in `lit` stand out. `taps` says what a click on each column means."""
        rising, lines = marks["rising"], list[Line]()
        labels = {rows - 1: "100%", rows // 2: "50%", 0: "0%"}
        for row in reversed(range(rows)):
            line = [Span(f"{labels.get(row, ''):>{AXIS - 1}} ", "dim")]
            for x, step in enumerate(self.steps):
                filled = max(0.0, min(1.0, self._chances[step] * rows - row))
                glyph, style = rising[round(filled * (len(rising) - 1))], "accent" if x in lit else ink
                if glyph == " " and row == rows // 2:
                    glyph, style = marks["rule"], "border"
                line.append(Span(glyph, style, taps[x] if taps else None))
            lines.append(line)
        return lines

    def flagged(self, line: Line, flags: Mapping[int, Span]) -> Line:
        """One of `lines`, with a character at each of some steps. One whose column is taken moves aside."""
        label, *row = line
        free = set(range(self._columns))
        for step, flag in flags.items():
            _, column = min((abs(x - self.column(step)), x) for x in free)
            row[column] = flag
            free.remove(column)
        return [label, *row]

    def axis(self, unit: str) -> Line:
        """Each round's number, under the column where it starts."""
        axis, shown = unit.ljust(AXIS), None
        for x, step in enumerate(self.steps):
            number = self._rounds[step]
            if number != shown and (
                x == 0 or len(axis) < AXIS + x <= AXIS + self._columns - len(str(number))
            ):
                axis = axis.ljust(AXIS + x) + str(number)
            shown = number
        return [Span(axis, "dim")]
