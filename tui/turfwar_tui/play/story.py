"""The log of a game in sentences, told only as far back as anyone looks."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from turfwar_tui.drawing.lines import Line, Span, paragraphs, styled


def speech(speaker: Span, words: str) -> Line:
    """It is quoted, so that it cannot pass for the game's own words."""
    return [speaker, Span(": ", "dim"), Span(f'"{words}"', "italic")]


class Story:
    def __init__(self, tell: Callable[[int], Sequence[Line]]) -> None:
        """`tell` gives the sentences of a step."""
        self._tell = tell
        self._told: dict[int, Sequence[Line]] = {}
        self._asides: dict[int, list[Line]] = defaultdict(list)
        self._tail: tuple[tuple[int, int, int], list[list[Span]]] | None = None
        self._fits: tuple[tuple[int, int, int, int], bool] | None = None

    def set(self, step: int, lines: Sequence[Line]) -> None:
        self._told[step] = lines
        self._tail = self._fits = None

    def forget(self) -> None:
        """For when the viewer or the look has changed, and so may the words."""
        self._told.clear()
        self._tail = self._fits = None

    def add_aside(self, step: int, line: Line) -> None:
        """Something said at the table, which is no part of the game."""
        self._asides[step].append(line)
        self._tail = self._fits = None

    def take_back(self, to: int) -> None:
        for step in sorted(step for step in self._asides if step > to):
            self._asides[to] += self._asides.pop(step)

    def _backwards(self, step: int, first: int = 0) -> Iterator[list[Line]]:
        for earlier in range(step, first - 1, -1):
            if earlier not in self._told:
                self._told[earlier] = self._tell(earlier)
            if lines := [*self._told[earlier], *self._asides.get(earlier, ())]:
                yield lines

    def tail(self, step: int, width: int, height: int) -> list[list[Span]]:
        """The latest rows. All but the newest passage are dimmed."""
        if self._tail is None or self._tail[0] != (step, width, height):
            rows: list[list[Span]] = []
            for lines in self._backwards(step):
                rows[:0] = [styled(row, "dim" if rows else "") for row in paragraphs(lines, width, 2)]
                if len(rows) >= height:
                    break
            self._tail = (step, width, height), rows[-height:]
        return self._tail[1]

    def tail_or_recap(
        self, first: int, step: int, width: int, height: int, recap: Callable[[int], list[list[Span]]]
    ) -> list[list[Span]]:
        """The latest rows, unless they lose something from `first` on. `recap` tells that in so many rows."""
        tail = self.tail(step, width, height)
        if self._holds(first, step, width, height):
            return tail
        said = self._said(first, width)[1 - height :]
        if not (rows := recap(height - len(said))):
            return tail
        # Rows to spare go to the log, which has each die.
        spare = height - len(rows)
        return [
            *(styled(row, "dim") for row in (tail[-spare:] if spare > 1 and not said else ())),
            *rows,
            *said,
        ]

    def _holds(self, first: int, step: int, width: int, height: int) -> bool:
        """Whether the latest rows hold everything from one step on."""
        if self._fits is None or self._fits[0] != (first, step, width, height):
            rows = accumulate(len(paragraphs(lines, width, 2)) for lines in self._backwards(step, first))
            self._fits = (first, step, width, height), all(count <= height for count in rows)
        return self._fits[1]

    def _said(self, first: int, width: int) -> list[list[Span]]:
        """What has been said from one step on."""
        said = [line for step in sorted(self._asides) if step >= first for line in self._asides[step]]
        return paragraphs(said, width, 2)

    def whole(self, step: int) -> list[Line]:
        return [line for lines in reversed(list(self._backwards(step))) for line in lines]
