"""What the marks in the city mean, for the help."""

from turfwar_rules.streetwar.cards import EFFECTS
from turfwar_rules.streetwar.state import Setup
from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.games.streetwar.faces import EFFECT_NAMES


def legend(setup: Setup, marks: dict[str, str]) -> list[Line]:
    keys = (
        (marks["cursor"][::-1], "bold cursor", "The cursor. Put it on any card, live or burnt, to read it."),
        (marks["legal"], "dim", "A block where the card that you picked may go."),
        (marks["star"], "bold", "Part of a combo."),
        (marks["empty"] * 2, "dim", "A burnt card."),
        (marks["dot"], "bold side2", "Played by another since your last move."),
    )
    lines: list[Line] = [[Span(f"{mark:<4}", style), meaning] for mark, style, meaning in keys]
    return [*lines, ""] + [
        [Span(f"{colour.upper()} {EFFECT_NAMES[effect]}", f"bold {colour}"), f"  {EFFECTS[effect]}"]
        for colour, effect in zip(setup.colours, setup.effects, strict=True)
    ]
