"""The rows of a battlefield's key."""

from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import Look
from turfwar_tui.widgets.scenery import tile


def sample_row(text: str, style: str, meaning: str) -> Line:
    return [Span(text, style), f"  {meaning}"]


def figure_row(label: str) -> Line:
    return sample_row(label, "bold ink on side1", "A figure: its gang's letter, then its own mark.")


def terrain_row(look: Look, kind: str, meaning: str) -> Line:
    sample = tile(look, kind)
    return sample_row(sample.text, f"{sample.ink} on {sample.ground}", meaning)


def mark_row(look: Look, name: str, tint: str, meaning: str) -> Line:
    return sample_row(look.marks[name], f"{tint} on road/{tint}/16", meaning)


def reach_rows(look: Look) -> list[Line]:
    return [
        mark_row(look, "walk", "walk", "Within a walk."),
        mark_row(look, "run", "run", "Within a run. No throwing afterwards."),
        mark_row(look, "path", "cursor", "The path to the cursor."),
        mark_row(look, "seen", "warn", "In sight of the cursor, while sight is shown."),
    ]
