"""A moment of Wild in the Streets, for the shared parts of the screen."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from turfwar_rules.analysis.threats import Threats
from turfwar_rules.analysis.threats.wild import WildThreats
from turfwar_rules.street.missions.summary import Summary, summarise
from turfwar_rules.street.sight import seen_from
from turfwar_rules.wild import events as ev
from turfwar_rules.wild.state import Figure, View
from turfwar_tui.drawing.lines import Line, Span, joined
from turfwar_tui.games.wild import news, terrain
from turfwar_tui.games.wild.naming import Naming
from turfwar_tui.play.skirmish.cues import Cue
from turfwar_tui.play.skirmish.position import Entry, News, Piece, Position

_WHERE = {"hidden": "hiding", "riding": "riding"}


class WildPosition(Position[ev.Event]):
    naming: Naming

    def __init__(self, view: View, naming: Naming) -> None:
        self._view, self.scene, self.naming = view, view.scene, naming
        board = self.scene.setup.board
        self.street, self.floor, self.buildings = board.map, board.floor, board.walls

    def kind_of(self, cell: int) -> str:
        return terrain.kind_of(self.street, cell)

    def seen_from(self, cell: int) -> int:
        return seen_from(self.street.grid, cell, self.floor, self.buildings)

    def list_pieces(self) -> Iterator[Piece]:
        for figure in self.scene.figures:
            if figure.where in ("street", "hidden"):
                yield Piece(figure.id, figure.cell, self.naming.tokens[figure.id])

    def roster(self) -> list[Entry]:
        figures = sorted(self.scene.figures, key=self.naming.group)
        return [self._entry(list(alike)) for _, alike in groupby(figures, self.naming.group)]

    def _entry(self, alike: Sequence[Figure]) -> Entry:
        naming, first = self.naming, alike[0]
        name = first.card.name if len(alike) > 1 else first.name
        left = [figure for figure in alike if figure.where != "out"]
        if not left:
            fate = Span("away" if any(figure.escaped for figure in alike) else "out", "dim")
            return Entry(naming.tokens[first.id], name, ("", [fate]), ("", [fate]), None, gone=True)
        # The one who speaks for a group is whoever has most left to do.
        figure = min(left, key=lambda one: (naming.tokens[one.id].acted, one.where != "street", one.wounds))
        fight, dodge, hearts = naming.stat(figure, "fight"), naming.stat(figure, "dodge"), self._hearts(left)
        state = _WHERE.get(figure.where) or ("acted" if naming.tokens[figure.id].acted else "")
        cell = figure.cell if figure.where in ("street", "hidden") else None
        full: list[Line] = [[*fight, " ", *dodge], hearts, [Span(state, "dim")]]
        return Entry(naming.tokens[figure.id], name, (fight, hearts), full, cell)

    def _hearts(self, left: Sequence[Figure]) -> Line:
        naming = self.naming
        if len(left) > 1 and len({figure.wounds for figure in left}) == 1:
            return [Span(f"{len(left)}{naming.marks['times']}"), *naming.hearts(left[0])]
        return joined((naming.hearts(figure) for figure in left[:3]), " ")

    def summarise(self) -> Summary:
        return summarise(self.scene.contest, self._view.viewer)

    def threats(self, figure: int) -> Threats:
        return WildThreats(self._view, figure)

    def cues(self, events: Sequence[ev.Event]) -> Iterable[Cue]:
        return news.cues(self.naming, events)

    def news(self, events: Sequence[ev.Event], seat: int) -> Iterable[News]:
        return news.recap(self.naming, events, seat)
