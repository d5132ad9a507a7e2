"""Which tile draws each cell of a map, what each means for play, and the key to them."""

from functools import partial

from turfwar_rules.mean.board import LEGEND, ZONES
from turfwar_rules.mean.state import Scene
from turfwar_rules.street.grid import holds
from turfwar_rules.street.maps import StreetMap
from turfwar_tui.drawing.lines import Line
from turfwar_tui.drawing.look import Look
from turfwar_tui.games.mean.naming import STANDINGS
from turfwar_tui.widgets.legend import figure_rows, mark_row, reach_rows, reading_rows, terrain_row, token_row
from turfwar_tui.widgets.scenery import beside, common_kind, ground_under
from turfwar_tui.widgets.tokens import Token

_NOTES = {
    "#": "blocks movement and sight",
    "*": "blocks movement and sight",
    "K": "blocks movement and sight",
    "~": "nobody can stand in it, but it hides nothing",
    "^": "reached by a ladder; its edge is partial cover",
    "H": "two actions up or down",
    "f": "one action to climb; -1 to attack across",
    "l": "one action to climb; -1 to attack across; partial cover",
} | dict.fromkeys("cdts", "in the way; partial cover")
_OPENINGS = {
    "D": ("one action to open and go through", "+1 to defend; partial cover"),
    "W": ("one action to open and go through", "one action to climb; +2 to defend"),
}


def kind_of(street: StreetMap, cell: int) -> str:
    symbol = street.symbol(cell)
    if symbol in "Wl":
        run = "#*W^" if symbol == "W" else "l"
        across = any((beside(street, cell, dx, 0) or " ") in run for dx in (-1, 1))
        return f"{LEGEND[symbol].replace(' ', '_')}_{'across' if across else 'down'}"
    if symbol in ZONES:
        return ground_under(street, cell)
    return "building" if symbol in "#*" else common_kind(street, cell) or LEGEND[symbol]


def describe(scene: Scene, cell: int) -> str:
    board, symbol = scene.setup.board, scene.setup.map.symbol(cell)
    if symbol in _OPENINGS:
        opened = holds(scene.opened, cell)
        return f"{'Open' if opened else 'Closed'} {board.name(cell)}: {_OPENINGS[symbol][opened]}"
    name = "Street" if symbol in ZONES else "Wall" if symbol == "*" else board.name(cell).capitalize()
    return f"{name}: {_NOTES[symbol]}" if symbol in _NOTES else name


def legend(look: Look) -> list[Line]:
    terrain, marks = partial(terrain_row, look), look.marks
    return [
        *figure_rows(look, {standing: f"A {rank}." for rank, standing in STANDINGS.items()}),
        token_row(Token("A", marks["prone"], 0, hurt=True), "Prone."),
        token_row(Token("A", "2", 0), "While dice are shared out: it has two actions."),
        *reach_rows(look),
        mark_row(look, "run", "walk", "Further off, sparser dots: two actions, and then three."),
        *reading_rows(look, "Thickest where that takes one action, and thinnest where three."),
        terrain("building", "A wall."),
        terrain("indoors", "Indoors."),
        terrain("roof", "A roof."),
        terrain("ladder", "A ladder to a roof."),
        terrain("door", "A closed door."),
        terrain("open_door", "An open door."),
        terrain("window_across", "A closed window. It lets sight through."),
        terrain("open_window", "An open window."),
        terrain("fence", "A fence, to climb."),
        terrain("low_wall_across", "A low wall, to climb or shelter behind."),
        terrain("car", "A car. Like a tree or a dumpster, it is partial cover."),
        terrain("stall", "A stall, also partial cover."),
        terrain("freight", "Freight. It counts as a wall."),
        terrain("water", "Water. It blocks movement only."),
        "",
        f"Beside a name: {marks['action']} an action left, {marks['spent_action']} one spent, "
        f"{marks['wound']}2 two wounds. In the roster, the number is Combat Rating.",
        "In the log, each die is in brackets, and Combat Rating (CR) comes next: [4]+6-1 = 9.",
    ]
