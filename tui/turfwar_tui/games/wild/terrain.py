"""Which tile draws each cell of a map, and the key to them."""

from functools import partial

from turfwar_rules.street.maps import StreetMap
from turfwar_rules.wild.board import LEGEND
from turfwar_tui.drawing.lines import Line
from turfwar_tui.drawing.look import Look
from turfwar_tui.widgets.legend import figure_rows, reach_rows, reading_rows, terrain_row, token_row
from turfwar_tui.widgets.scenery import beside, common_kind
from turfwar_tui.widgets.tokens import Token

_THREAT = (
    "Thickest where it has yet to act this turn, thinner where it must be drawn before you in the next, "
    "and thinnest where it needs both."
)


def kind_of(street: StreetMap, cell: int) -> str:
    symbol = street.symbol(cell)
    if symbol == "#":
        neighbours = (beside(street, cell, 0, 1), beside(street, cell, 0, -1))
        return "building" if set(neighbours) <= {"#", None} else "facade"
    return common_kind(street, cell) or LEGEND[symbol].replace(" ", "_")


def legend(look: Look) -> list[Line]:
    terrain = partial(terrain_row, look)
    return [
        *figure_rows(look, {"leader": "The leader.", "veteran": "A personality."}),
        token_row(Token("A", look.marks["hidden"], 0), "In hiding. The figures of one card share a letter."),
        *reach_rows(look),
        *reading_rows(look, _THREAT),
        terrain("facade", "A building. It blocks movement and sight."),
        terrain("car", "A car. It blocks movement only."),
        terrain("tree", "A tree. It blocks movement only."),
        terrain("stall", "A stall. It blocks movement only."),
        terrain("water", "Water. It blocks movement only."),
        terrain("freight", "Freight. It blocks movement and sight."),
        terrain("dumpster", "A dumpster, to hide in."),
        terrain("phone_booth", "A phone booth, to hide in."),
        terrain("crate", "A crate, to hide in."),
        terrain("subway_station", "A subway station. End a move on it to ride."),
        terrain("bus_stop", "A bus stop. End a move on it to ride."),
        "",
        "In the log, each die is in brackets: [7]+3 = 10.",
        "On a card, M F T D are Move, Fight, Throw and Dodge.",
    ]
