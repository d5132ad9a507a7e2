"""What a bot most needs from a view, in one form for every game. Only this layer knows them all."""

from msgspec import Struct

from turfwar_rules.core.errors import BadRequest
from turfwar_rules.mean import state as mean
from turfwar_rules.street.grid import INCH, grid_of
from turfwar_rules.streetwar import state as streetwar
from turfwar_rules.streetwar.cards import Card as CityCard
from turfwar_rules.streetwar.city import CITY, blocks_of, holds
from turfwar_rules.wild import state as wild
from turfwar_rules.wild.cards import EventCard

View = wild.View | mean.View | streetwar.View


class Figure(Struct, frozen=True):
    id: int
    """What commands call it."""
    seat: int
    name: str
    card: str
    """The name of its card or rank."""
    where: str
    cell: int | None
    """None unless `where` is "street"."""
    wounds_taken: int


class Map(Struct, frozen=True):
    """A symbol a square inch, in the legend of map files."""

    name: str
    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    def cell(self, x: int, y: int) -> int:
        """What commands call the place `x` across and `y` down, each counted from 0."""
        if not (0 <= x < self.width and 0 <= y < self.height):
            raise BadRequest(f"{self.name} is {self.width}x{self.height}, so it has no cell at {x}, {y}.")
        return grid_of(self.width, self.height).cell(x, y)

    def xy(self, cell: int) -> tuple[int, int]:
        x, y = grid_of(self.width, self.height).xy(cell)
        if not (x < self.width and 0 <= y < self.height):
            raise BadRequest(f"{self.name} has no cell {cell}.")
        return x, y

    def symbol(self, cell: int) -> str:
        x, y = self.xy(cell)
        return self.rows[y][x]

    def distance(self, start: int, end: int) -> float:
        """In inches, as the rules measure it, ignoring terrain."""
        return grid_of(self.width, self.height).distance(start, end) / INCH


class Block(Struct, frozen=True):
    """A place in Streetwar's city. A free one has no card."""

    card: CityCard | None
    burnt: bool


def figures(view: View) -> tuple[Figure, ...]:
    """Every seat's, in play or not, so that a figure's `id` is its index. Streetwar has none."""
    if isinstance(view, wild.View):
        return tuple(
            _figure(each, each.card.name, each.card.wounds - each.wounds) for each in view.scene.figures
        )
    if isinstance(view, mean.View):
        return tuple(_figure(each, each.rank.name, each.wounds) for each in view.scene.figures)
    return ()


def _figure(figure: wild.Figure | mean.Figure, card: str, wounds: int) -> Figure:
    cell = figure.cell if figure.where == "street" else None
    return Figure(figure.id, figure.seat, figure.name, card, figure.where, cell, wounds)


def own_gang(view: View) -> tuple[Figure, ...]:
    return tuple(figure for figure in figures(view) if figure.seat == view.viewer)


def street_map(view: View) -> Map:
    if isinstance(view, streetwar.View):
        raise BadRequest("Experience: Streetwar has no map. Ask for its city.")
    street = view.scene.setup.map
    return Map(street.name, street.rows)


def city(view: View) -> dict[int, Block]:
    """By what commands call each block: 0 to 24 by rows, less 12, where the deck lies."""
    if not isinstance(view, streetwar.View):
        raise BadRequest("Only Experience: Streetwar has a city. Ask for the street_map.")
    scene = view.scene
    return {
        block: Block(None if holds(scene.free, block) else scene.card_on(block), holds(scene.burnt, block))
        for block in blocks_of(CITY)
    }


def hand(view: View) -> dict[int, CityCard | EventCard]:
    """Streetwar's cards by what commands call each, or under 0 the event that is held in Wild."""
    if isinstance(view, streetwar.View):
        return {card: view.scene.setup.cards[card] for card in view.hand}
    if isinstance(view, wild.View) and view.viewer is not None and (held := view.scene.held[view.viewer]):
        return {0: held}
    return {}
