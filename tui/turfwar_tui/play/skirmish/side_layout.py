"""How the side panel shares out its rows: the choice in hand, the risk under the cursor, and the roster."""

from collections.abc import Callable, Iterable, Sequence

from turfwar_tui.drawing.lines import Line, spans, width_of
from turfwar_tui.play.skirmish import danger
from turfwar_tui.play.skirmish.roster import Roster

Draw = Callable[[int], Sequence[Line]]
"""Gives a part's lines for a height."""

_MOST_DANGER_ROWS = 6
_ROOMY = 16
"""The rows that the longest choice takes when each modifier has its own."""


def blank(height: int) -> list[Line]:
    return [""] * height


def stacked(blocks: Sequence[Sequence[Line]], height: int) -> list[Line]:
    """With a blank line between the blocks, if there is room for that."""
    spaced = [line for block in blocks if block for line in (*block, "")][:-1]
    return spaced if len(spaced) <= height else [line for block in blocks for line in block]


def packed(parts: Iterable[Line], width: int) -> list[Line]:
    """As many to a row as fit, with none of them broken."""
    rows: list[Line] = []
    for part in parts:
        if rows and width_of(rows[-1]) + 2 + width_of(part) <= width:
            part = [*spans(rows.pop()), "  ", *spans(part)]
        rows.append(part)
    return rows


def is_tight(roster: Roster, width: int, height: int) -> bool:
    """Whether the choice in hand should be put in as few rows as it can, to leave the roster its own."""
    return height - danger.LEAST_ROWS - roster.least_rows(width) < _ROOMY


def arrange(
    focus: Sequence[Sequence[Line]], risk: Draw | None, roster: Roster, width: int, height: int
) -> list[Line]:
    """The lower parts are laid out from the foot, so that they keep their places as the cursor moves.

    Rows go first to the choice, then to the gist of the risk, to everyone's name, and last to details.
    """
    usual = height // 4 if is_tight(roster, width, height) else _ROOMY - 4
    top = max(sum(map(len, focus)), usual)
    risk_rows = danger.LEAST_ROWS if risk else 0
    spare = max(0, height - top - risk_rows)
    roster_rows = min(spare, roster.least_rows(width))
    spare -= roster_rows
    if risk:
        more = min(spare, 1)
        risk_rows, spare = risk_rows + more, spare - more
    for rows, kept in zip(roster.better_rows, (0, 3, 5), strict=True):
        if roster_rows < rows <= roster_rows + spare - kept:
            roster_rows, spare = rows, roster_rows + spare - rows
    gap = 1 if spare else 0
    if risk:
        risk_rows = min(_MOST_DANGER_ROWS, risk_rows + max(0, spare - 2 * gap))
    foot = [*(risk(risk_rows) if risk else ()), *[""] * gap, *roster.lines(width, roster_rows)]
    room = height - len(foot)
    return [*stacked(focus, room), *[""] * room][:room] + foot
