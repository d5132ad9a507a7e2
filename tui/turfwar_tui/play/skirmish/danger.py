"""Threats on the screen: hatching on the map, and the risk on one cell in the side panel."""

from collections.abc import Sequence
from typing import Any

from turfwar_rules.analysis.threats import Bands, Danger, Threat
from turfwar_tui.drawing.lines import Line, Span, fit, percent, spread, width_of
from turfwar_tui.drawing.look import side
from turfwar_tui.play.skirmish.position import Position
from turfwar_tui.widgets import tokens
from turfwar_tui.widgets.canvas import Canvas

HATCHING = ((27, 1), (14, 2), (5, 4))
"""For each band, the strength of its tint and how few cells are marked."""
LEAST_ROWS = 2
_WIDE = 33


class DangerView:
    """The threats to one figure in one position, worked out only as far as anyone looks."""

    def __init__(self, position: Position[Any], figure: int) -> None:
        self._position, self._figure = position, figure
        self._threats = position.threats(figure)

    def paint(self, canvas: Canvas, enemy: int | None = None) -> None:
        """The reach of one enemy, or else of them all."""
        bands: Bands = self._threats.everywhere() if enemy is None else self._threats.reach(enemy)
        for cells, (strength, density) in zip(bands, HATCHING, strict=True):
            canvas.hatch(cells, "threat", "threat", strength, density)

    def lines(self, cell: int, place: str, width: int, height: int) -> list[Line]:
        """Exactly `height` rows: the risk from everyone together, and then from the worst of them."""
        danger, who = self._threats.at(cell), self._position.naming.who(self._figure)
        threats, blank = danger.threats, [""] * height
        if not threats:
            safe: list[Line] = [[who, Span(f" {place}", "dim")], [Span("Out of enemy reach", "good")]]
            return [*safe, *blank][:height]
        heads = [Span(" reach" if width >= _WIDE else "", "dim"), Span(" hurt  out", "dim")]
        head = spread([who, Span(f" {place}", "dim")], heads, width)
        if width_of([who, f" {place} ", *heads]) > width:
            token = tokens.small(self._position.token(self._figure))
            head = spread([*token, Span(f" {place}", "dim")], heads, width)
        each = [self._row(threat, width) for threat in threats[: max(1, height - LEAST_ROWS)]]
        if len(threats) == 1:
            return [head, *each, *blank][:height]
        chances = _chances(danger)
        room = width - width_of(chances) - 1
        crowd = self._crowd(threats, room)
        return [head, spread(crowd, chances, width), *each, *blank][:height]

    def _crowd(self, threats: Sequence[Threat], room: int) -> Line:
        """What the total supposes, and of whom if there is room for their letters."""
        supposing = "If both attack" if len(threats) == 2 else f"If all {len(threats)} attack"
        crowd = [self._position.token(threat.enemy) for threat in threats]
        letters = [Span(f" {token.letter}", f"bold {side(token.seat)}") for token in crowd]
        if width_of([supposing, ":", *letters]) <= room:
            return [supposing, ":", *letters]
        return supposing if len(supposing) <= room else f"If {len(threats)} attack"

    def _row(self, threat: Threat, width: int) -> Line:
        name = self._position.naming.who(threat.enemy)
        how = Span(" throws" if threat.thrown else "", "dim")
        reach = fit([Span(f"{percent(threat.reaches)} ", "dim")], 6, "right") if width >= _WIDE else []
        right = [*reach, *_chances(threat)]
        left: Line = [*tokens.small(self._position.token(threat.enemy)), " ", name]
        return spread([*left, how] if width_of([*left, how, *right]) < width else left, right, width)


def _chances(risk: Danger | Threat) -> list[Span]:
    def cell(chance: float, width: int, grave: float) -> list[Span]:
        tone = "dim" if not chance else "bold bad" if chance >= grave else "warn"
        return fit([Span(percent(chance), tone)], width, "right")

    return [*cell(risk.hurt, 4, 0.6), *cell(risk.out, 5, 0.25)]
