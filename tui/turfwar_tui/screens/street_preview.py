"""What New game shows of a mission and of a map."""

from collections.abc import Callable

from turfwar_rules.host.plan import TablePlan
from turfwar_rules.street.maps import StreetMap
from turfwar_rules.street.missions.staging import stage, terms
from turfwar_tui.drawing.lines import Line, Span, paragraphs
from turfwar_tui.drawing.look import Look
from turfwar_tui.widgets.map_picture import map_picture
from turfwar_tui.widgets.scenery import Tile

SMALLEST_PICTURE = 5


class StreetPreview:
    def __init__(self, plan: TablePlan, look: Look, tiles: Callable[[StreetMap], dict[int, Tile]]) -> None:
        self._plan, self._look, self._tiles = plan, look, tiles

    def mission(self, width: int, height: int) -> list[Line]:
        mission = self._plan.mission
        assert mission
        facts = terms(mission, int(self._plan.options["turns"]))
        title: list[Line] = [[Span(mission.title, "bold")], [Span(facts, "dim")]]
        return self._over_picture([*title, *self._obstacle(), "", mission.briefing], width, height)

    def street(self, width: int, height: int) -> list[Line]:
        street, address = self._plan.street, self._plan.address
        text: list[Line] = [[Span(street.name if street else "Drawing the street", "bold")]]
        if street:
            size = f'{street.grid.width}" by {street.grid.height}", for up to {street.gangs} gangs'
            text.append([Span(size, "dim")])
        blurb = [address.part_of_town.blurb] if address else []
        return self._over_picture([*text, *self._obstacle(), *blurb], width, height)

    def _obstacle(self) -> list[Line]:
        reason = self._plan.obstacle()
        return [[Span(f"! {reason}", "bad")]] if reason else []

    def _over_picture(self, text: list[Line], width: int, height: int) -> list[Line]:
        lines: list[Line] = [*paragraphs(text, width), ""]
        street, room = self._plan.street, height - len(lines) - 1
        if street is None or room < SMALLEST_PICTURE:
            return lines
        marks = self._marks(street)
        picture = map_picture(self._look, street.grid, self._tiles(street), marks, width, room)
        meanings = {self._side: "gangs start", self._objective: "objectives"}
        key = [
            part for mark in meanings if mark in marks.values() for part in self._key(mark, meanings[mark])
        ]
        return [*lines, *picture, key]

    @property
    def _side(self) -> Span:
        return Span(self._look.marks["dot"], "panel/side1/55")

    @property
    def _objective(self) -> Span:
        return Span(self._look.marks["objective"], "objective")

    def _key(self, mark: Span, meaning: str) -> list[Span]:
        return [mark, Span(f" {meaning}  ", "dim")]

    def _marks(self, street: StreetMap) -> dict[int, Span]:
        plan, mission = self._plan, self._plan.mission
        if not mission or not plan.game.skirmish or plan.obstacle():
            return {}
        terrain = plan.game.skirmish.terrain(street)
        places = stage(mission, terrain, len(plan.kinds)).places
        has_sides = terrain.zones or mission.objectives
        sides = [cell for place in places if place.site == "side" and has_sides for cell in place.cells]
        spots = [place.spot for place in places if place.site not in ("side", "opposite")]
        return dict.fromkeys(sides, self._side) | dict.fromkeys(spots, self._objective)
