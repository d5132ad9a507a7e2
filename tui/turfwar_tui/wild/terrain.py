"""Which tile draws each cell of a map, and the key to them."""

from turfwar_rules.street.maps import StreetMap
from turfwar_rules.wild.board import LEGEND
from turfwar_tui.lines import Line, Span
from turfwar_tui.look import Look
from turfwar_tui.widgets.scenery import beside, common_kind, tile


def kind_of(street: StreetMap, cell: int) -> str:
    symbol = street.symbol(cell)
    if symbol == "#":
        neighbours = (beside(street, cell, 0, 1), beside(street, cell, 0, -1))
        return "building" if set(neighbours) <= {"#", None} else "facade"
    return common_kind(street, cell) or LEGEND[symbol].replace(" ", "_")


def legend(look: Look, label: str) -> list[Line]:
    def terrain(kind: str, meaning: str) -> Line:
        sample = tile(look, kind)
        return [Span(sample.text, f"{sample.ink} on {sample.ground}"), f"  {meaning}"]

    def mark(name: str, tint: str, meaning: str) -> Line:
        return [Span(look.marks[name], f"{tint} on road/{tint}/16"), f"  {meaning}"]

    return [
        [Span(label, "bold ink on side1"), "  A figure: its gang's letter, then its own mark."],
        [Span(label, "underline side1"), "  A figure in hiding."],
        mark("walk", "walk", "Within a walk."),
        mark("run", "run", "Within a run. No throwing afterwards."),
        mark("path", "cursor", "The path to the cursor."),
        mark("seen", "warn", "In sight of the cursor, while sight is shown."),
        terrain("facade", "A building. It blocks movement and sight."),
        terrain("car", "A car. It blocks movement only."),
        terrain("tree", "A tree. It blocks movement only."),
        terrain("dumpster", "A dumpster, to hide in."),
        terrain("phone_booth", "A phone booth, to hide in."),
        terrain("crate", "A crate, to hide in."),
        terrain("subway_station", "A subway station. End a move on it to ride."),
        terrain("bus_stop", "A bus stop. End a move on it to ride."),
        "",
        "In the log, each die is in brackets: [7]+3 = 10.",
        "On a card, M F T D are Move, Fight, Throw and Dodge.",
    ]
