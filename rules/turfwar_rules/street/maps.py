"""Maps drawn as text, a character a cell. Each game has its own legend."""

from collections.abc import Collection
from functools import cached_property
from typing import Annotated

from msgspec import Meta, Struct

from turfwar_rules.core.text import Name, counted
from turfwar_rules.street.grid import Grid, grid_of

MAX_SIDE = 96
MAX_GANGS = 6
MAX_GANG_FIGURES = 35

MARKS = "123456789abcdefghijklmnopqrstuvwxyz"
"""What tells a gang's figures apart on the map."""

OPEN_GROUND = {
    ".": "street",
    ",": "pavement",
    "-": "road marking",
    "|": "road marking",
    "=": "crossing",
    '"': "grass",
    ";": "gravel",
    ":": "boardwalk",
    "+": "track",
}
"""The symbols that both games read as ground. They differ only to the eye."""
SCENERY = {"c": "car", "t": "tree", "s": "stall", "K": "freight", "~": "water"}
"""Those that both read as in the way. Freight alone blocks sight, as a wall does."""

Coordinate = Annotated[int, Meta(ge=0, lt=MAX_SIDE)]


class Sign(Struct, frozen=True, forbid_unknown_fields=True):
    """Lettering over a building, two letters a cell. It has no part in the rules."""

    x: Coordinate
    y: Coordinate
    text: Name


class Point(Struct, frozen=True, forbid_unknown_fields=True):
    x: Coordinate
    y: Coordinate


class StreetMap(Struct, frozen=True, forbid_unknown_fields=True, dict=True):
    game: str
    name: Name
    gangs: Annotated[int, Meta(ge=2, le=MAX_GANGS)]
    figures: Annotated[int, Meta(ge=2, le=MAX_GANGS * MAX_GANG_FIGURES)]
    plan: str
    signs: tuple[Sign, ...] = ()
    sides: tuple[Point, ...] = ()
    """Where the gangs come from in a mission, on a map without zones. They face each other in pairs."""

    def __post_init__(self) -> None:
        rows = self.rows
        if not rows:
            raise ValueError("the plan is empty")
        if len(rows) > MAX_SIDE or len(rows[0]) > MAX_SIDE:
            raise ValueError(
                f"the plan is {len(rows[0])}x{len(rows)}, and the limit is {MAX_SIDE}x{MAX_SIDE}"
            )
        for number, row in enumerate(rows, 1):
            if len(row) != len(rows[0]):
                raise ValueError(
                    f"plan row {number} has {counted(len(row), 'cell')}, but row 1 has {len(rows[0])}"
                )
        if len(self.sides) not in (0, self.gangs):
            raise ValueError(f"sides needs a point for each of the {self.gangs} gangs, not {len(self.sides)}")
        for number, side in enumerate(self.sides, 1):
            if side.x >= len(rows[0]) or side.y >= len(rows):
                raise ValueError(f"side {number} lies outside the plan, which is {len(rows[0])}x{len(rows)}")

    @cached_property
    def rows(self) -> tuple[str, ...]:
        return tuple(row.strip() for row in self.plan.split("\n") if row.strip())

    @cached_property
    def grid(self) -> Grid:
        return grid_of(len(self.rows[0]), len(self.rows))

    def symbol(self, cell: int) -> str:
        x, y = self.grid.xy(cell)
        return self.rows[y][x]

    def cells(self, symbols: str) -> int:
        """Every cell drawn with one of these symbols."""
        return sum(cells for symbol, cells in self._cells_by_symbol.items() if symbol in symbols)

    @cached_property
    def _cells_by_symbol(self) -> dict[str, int]:
        found: dict[str, int] = {}
        for cell, symbol in enumerate("\n".join(self.rows)):
            found[symbol] = found.get(symbol, 0) | 1 << cell
        return found

    def place(self, cell: int) -> str:
        """A cell as the author of the plan would count it."""
        x, y = self.grid.xy(cell)
        return f"plan row {y + 1}, column {x + 1}"

    def misprints(self, game: str, legend: Collection[str]) -> list[str]:
        """What keeps a game from reading the plan at all."""
        if self.game != game:
            return [f'this map is for "{self.game}", not "{game}"']
        return [
            f'{self.place(cell)}: "{symbol}" is none of {" ".join(legend)}'
            for cell, symbol in enumerate("\n".join(self.rows))
            if symbol != "\n" and symbol not in legend
        ]

    def overcrowding(self, gangs: int, figures: int) -> list[str]:
        """Why a set-up is too large for this map, if it is."""
        asked = (("gangs", self.gangs, gangs), ("figures", self.figures, figures))
        return [
            f"{self.name} holds {room} {what}, not {count}." for what, room, count in asked if count > room
        ]
