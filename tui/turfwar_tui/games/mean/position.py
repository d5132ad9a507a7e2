"""A moment of Mean Streets, for the shared parts of the screen."""

from collections.abc import Iterable, Iterator, Sequence

from turfwar_rules.analysis.threats import Threats
from turfwar_rules.analysis.threats.mean import MeanThreats
from turfwar_rules.mean import events as ev
from turfwar_rules.mean.state import Figure, View
from turfwar_rules.street.grid import cells_of, mask_of
from turfwar_rules.street.missions.summary import Summary, summarise
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.mean import news, paint, terrain
from turfwar_tui.games.mean.naming import Naming
from turfwar_tui.play.skirmish.cues import Cue
from turfwar_tui.play.skirmish.position import Entry, News, Piece, Position
from turfwar_tui.widgets.canvas import Canvas


class MeanPosition(Position[ev.Event]):
    naming: Naming

    def __init__(self, view: View, naming: Naming) -> None:
        self._view, self.scene, self.naming = view, view.scene, naming
        self.street, self.floor = self.scene.setup.map, self.scene.setup.board.floor(self.scene.opened)
        self.buildings = self.street.cells("#*^_DW")

    def kind_of(self, cell: int) -> str:
        return terrain.kind_of(self.street, cell)

    def seen_from(self, cell: int) -> int:
        board, opened = self.scene.setup.board, self.scene.opened
        return mask_of(other for other in cells_of(self.floor) if board.sees(cell, other, opened))

    def paint_street(self, canvas: Canvas) -> None:
        paint.signs(canvas, self.scene)
        paint.openings(canvas, self.scene)

    def list_pieces(self) -> Iterator[Piece]:
        return (Piece(figure.id, figure.cell, self.token(figure.id)) for figure in self.scene.on_street())

    def roster(self) -> list[Entry]:
        return [self._entry(figure) for figure in self.scene.figures]

    def _entry(self, figure: Figure) -> Entry:
        naming, rank = self.naming, figure.rank
        name = figure.name
        token = naming.token(figure, counting=False) if self.scene.pool else naming.tokens[figure.id]
        title: Line = [Span(f"{rank.name:<8} ", "dim"), Span(str(rank.combat_rating), "bold")]
        if figure.where not in ("street", "waiting"):
            fate = [Span(figure.where, "dim")]
            return Entry(token, name, ("", fate), (title, fate), None, gone=True)
        rating, wounds = Span(str(rank.combat_rating), "bold"), naming.wounds(figure)
        badges = [
            Span(naming.marks["loot" if badge.kind == "carrier" else "objective"][0], "bold objective")
            for badge in self.summary.badges
            if badge.figure == figure.id
        ]
        actions = Span(f"{naming.marks['action']}{figure.actions}" if figure.actions else "", "good")
        cell = figure.cell if figure.where == "street" else None
        brief, full = ([rating, wounds, *badges], [actions]), (title, [wounds, *badges], naming.pips(figure))
        return Entry(token, name, brief, full, cell)

    def summarise(self) -> Summary:
        return summarise(self.scene.contest, self._view.viewer)

    def threats(self, figure: int) -> Threats:
        return MeanThreats(self._view, figure)

    def cues(self, events: Sequence[ev.Event]) -> Iterable[Cue]:
        return news.cues(self.naming, events)

    def news(self, events: Sequence[ev.Event], seat: int) -> Iterable[News]:
        return news.recap(self.naming, events, seat)
