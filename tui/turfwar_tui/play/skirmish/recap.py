"""What has happened since the player last moved: a few sentences, and trails on the map."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from turfwar_rules.core.game import Decision, Viewer
from turfwar_rules.table.timeline import AnyUpdate
from turfwar_tui.drawing.lines import Line, Span, joined, wrap
from turfwar_tui.drawing.look import side
from turfwar_tui.play.skirmish.cues import Fall, Walk
from turfwar_tui.play.skirmish.position import ROUTINE, News, Position
from turfwar_tui.widgets.canvas import Canvas

_LONGEST = 400
"""Steps. A seat that is out of the game never moves again."""


def last_move(update_at: Callable[[int], AnyUpdate], step: int, seat: Viewer, moves: Collection[str]) -> int:
    """The latest step at which a seat answered one of these questions. For an onlooker, the latest step."""
    if seat is None:
        return step
    for earlier in range(step, max(0, step - _LONGEST), -1):
        asked = update_at(earlier - 1).pending
        if isinstance(asked, Decision) and asked.seat == seat and asked.question in moves:
            return earlier
    return max(0, step - _LONGEST)


class Recap:
    def __init__(
        self, first: int, before: Position[Any], events: Sequence[Any], now: Position[Any], seat: Viewer
    ) -> None:
        """`events` are those of the steps from `first` on, which led from `before` to `now`."""
        self.first = first
        self._before, self._events, self._now, self._seat = before, events, now, seat

    def paint(self, canvas: Canvas) -> None:
        """Each other gang's figures leave their letter where they set off, and anyone who fell a cross."""
        pieces, marks = self._before.pieces, canvas.look.marks
        trails = {figure: [piece.cell] for figure, piece in pieces.items()}
        fallen = []
        for cue in self._now.cues(self._events):
            if isinstance(cue, Walk) and cue.figure in trails:
                trails[cue.figure] += [cell for cell in cue.path if cell != trails[cue.figure][-1]]
            elif isinstance(cue, Fall) and cue.figure in trails:
                fallen.append(cue.figure)
        moved = [
            (pieces[figure].token, trail)
            for figure, trail in trails.items()
            if len(trail) > 1 and pieces[figure].token.seat != self._seat
        ]
        for token, trail in moved:
            for cell, onward in pairwise(trail[1:]):
                canvas.chalk(cell, f"{_arrow(canvas, cell, onward)} ", f"{side(token.seat)}/road/35")
        for token, trail in moved:
            start = token.letter + _arrow(canvas, trail[0], trail[1])
            canvas.chalk(trail[0], start, f"italic {side(token.seat)}/road/35")
        for figure in fallen:
            token = pieces[figure].token
            canvas.chalk(trails[figure][-1], marks["fallen"] + token.letter, f"italic {side(token.seat)}")

    def rows(self, width: int, height: int, log_key: str) -> list[list[Span]]:
        """As much as fits, losing what matters least. Empty if nothing has happened."""
        news = [] if self._seat is None else _once_each(self._now.news(self._events, self._seat))
        if not news:
            return []
        lead = Span("Since your move: ", "accent")
        for kept in _ever_fewer(news):
            more = [Span(f" {len(news) - len(kept)} more in the log ({log_key})", "dim")]
            told: list[Line] = [[*item.line, "."] for item in kept]
            rows = wrap([lead, *joined(told, " "), *(more if len(kept) < len(news) else ())], width)
            if len(rows) <= height:
                break
        return rows[:height]


def movers(names: Iterable[Span]) -> list[News]:
    """One item for all who only moved, since their trails say where."""
    counts = Counter(names)
    who: list[Line] = [[name, f" (x{count})" if count > 1 else ""] for name, count in counts.items()]
    return [News([*joined(who, ", "), " moved"], ROUTINE)] if who else []


def _once_each(news: Iterable[News]) -> list[News]:
    """Figures that share a name can make the same news."""
    counts = Counter(News(tuple(item.line), item.weight) for item in news)
    return [
        News([*line, f" (x{count})"] if count > 1 else line, weight)
        for (line, weight), count in counts.items()
    ]


def _ever_fewer(news: Sequence[News]) -> Iterator[list[News]]:
    """In the order that it happened, each time without the oldest of the lightest."""
    kept = list(news)
    while kept:
        yield kept
        lightest = min(range(len(kept)), key=lambda index: kept[index].weight)
        kept = kept[:lightest] + kept[lightest + 1 :]


def _arrow(canvas: Canvas, start: int, end: int) -> str:
    (x, y), (to_x, to_y) = canvas.grid.xy(start), canvas.grid.xy(end)
    across, down = (to_x > x) - (to_x < x), (to_y > y) - (to_y < y)
    return canvas.look.marks["steps"][3 * (down + 1) + across + 1]
