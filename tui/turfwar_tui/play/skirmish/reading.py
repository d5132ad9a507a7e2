"""All that a skirmish's screen works out from one update, each part once and only when it is needed."""

from collections.abc import Callable, Collection
from functools import cached_property
from typing import Generic, NamedTuple

from turfwar_rules.core.game import Decision, EventT, Viewer, ViewT
from turfwar_rules.street.grid import holds
from turfwar_rules.table.timeline import Update
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import Look
from turfwar_tui.drawing.memo import Memo
from turfwar_tui.play.past import Past
from turfwar_tui.play.skirmish.danger import DangerView
from turfwar_tui.play.skirmish.position import Entry, Piece, Position
from turfwar_tui.play.skirmish.recap import Recap, last_move
from turfwar_tui.play.skirmish.remembered import remembered
from turfwar_tui.play.skirmish.roster import Roster
from turfwar_tui.widgets.figures import GoTo


class Exposure(NamedTuple):
    """Whose risk is shown, and on which cell."""

    figure: int
    cell: int
    place: str
    """The word for that cell."""


class Reading(Generic[ViewT, EventT]):
    def __init__(
        self,
        update: Update[ViewT, EventT],
        look: Look,
        past: Past[ViewT, EventT],
        viewer: Viewer,
        position_of: Callable[[ViewT], Position[EventT]],
        moves: Collection[str],
        memo: Memo,
    ) -> None:
        """`memo` outlives it, and has the parts that the last update left as they were."""
        self.update, self.look, self._past, self.viewer = update, look, past, viewer
        self._position_of, self._moves, self._memo = position_of, moves, memo
        self.position = position_of(update.view)

    @cached_property
    def recap(self) -> Recap:
        update_at, step = self._past.at, self.update.step
        if self._past.is_undone(step):
            return Recap(step, self.position, (), self.position, self.viewer)
        first = last_move(update_at, step, self.viewer, self._moves)
        events = [event for since in range(first, step + 1) for event in update_at(since).events]
        start = update_at(max(0, first - 1)).view
        before = self._memo.of("before", lambda view, look: self._position_of(view), start, self.look)
        return Recap(first, before, events, self.position, self.viewer)

    @remembered
    def recap_rows(self, width: int, log_key: str, height: int) -> list[list[Span]]:
        return self.recap.rows(width, height, log_key)

    @remembered
    def danger(self, figure: int) -> DangerView:
        return DangerView(self.position, figure)

    @remembered
    def risk(self, exposed: Exposure, width: int, height: int) -> list[Line]:
        return self.danger(exposed.figure).lines(exposed.cell, exposed.place, width, height)

    @remembered
    def pieces_with(self, mover: int | None) -> list[Piece]:
        """With the figure in hand picked out, and those that the mission turns on."""
        summary = self.position.summary
        loot = {marker.spot for marker in summary.markers if marker.kind == "loot"}
        marked = {badge.figure for badge in summary.badges}
        marked |= {piece.figure for piece in self.position.pieces.values() if piece.cell in loot}
        return [
            Piece(figure, cell, token._replace(active=figure == mover, marked=figure in marked))
            for figure, cell, token in self.position.pieces.values()
        ]

    @remembered
    def roster(self, mover: int | None, go_to: GoTo) -> Roster:
        position, grid = self.position, self.position.street.grid
        centre = position.pieces[mover].cell if mover in position.pieces else 0

        def remoteness(entry: Entry) -> int:
            return grid.distance(centre, entry.cell) if entry.cell is not None else grid.width * grid.height

        rule = self.look.marks["divider"]
        return Roster(position.roster(), position.naming.gang, go_to, rule, remoteness, self._memo)

    def _side(self, mover: int | None) -> Viewer:
        """Through whose eyes threats are seen. An onlooker takes the side that is moving."""
        return (
            self.position.naming.seat_of(mover) if self.viewer is None and mover is not None else self.viewer
        )

    def piece(self, figure: int | None) -> Piece | None:
        return None if figure is None else self.position.pieces.get(figure)

    def enemy_at(self, cell: int, mover: int | None) -> int | None:
        piece = self.position.piece_at(cell)
        return piece.figure if piece and piece.token.seat != self._side(mover) else None

    @remembered
    def exposure(self, mover: int | None, destination: int | None, cursor: int) -> Exposure | None:
        """Where the plan in hand ends. Failing that, the cursor's cell, for whoever is likeliest meant."""
        position, seat = self.position, self._side(mover)
        if not isinstance(self.update.pending, Decision):
            return None
        friends = [piece for piece in position.pieces.values() if piece.token.seat == seat]
        under = position.piece_at(cursor)
        if mover is not None and position.naming.seat_of(mover) == seat:
            if destination is not None:
                return Exposure(mover, destination, "here" if destination == cursor else "after")
            figure = mover
        elif friends:
            figure = min(friends, key=lambda piece: position.street.grid.distance(piece.cell, cursor)).figure
        else:
            return None
        if under in friends and under:
            return Exposure(under.figure, cursor, "here")
        if not under and holds(position.floor, cursor):
            return Exposure(figure, cursor, "here")
        return Exposure(figure, position.pieces[figure].cell, "now") if figure in position.pieces else None
