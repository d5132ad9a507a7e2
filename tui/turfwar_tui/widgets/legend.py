"""The rows of a battlefield's key."""

from collections.abc import Mapping

from turfwar_tui.drawing.lines import Line, Span
from turfwar_tui.drawing.look import Look
from turfwar_tui.widgets.scenery import tile
from turfwar_tui.widgets.tokens import Standing, Token, badge, face, small


def sample_row(text: str, style: str, meaning: str) -> Line:
    return [Span(text, style), f"  {meaning}"]


def token_row(token: Token, meaning: str) -> Line:
    return [*small(token), f"  {meaning}"]


def figure_rows(look: Look, standings: Mapping[Standing, str]) -> list[Line]:
    """`standings` has the game's word for each that it uses, the highest first."""
    marks = look.marks
    leader, hollow = badge(marks, "leader", hurt=False), badge(marks, "leader", hurt=True)
    return [
        token_row(Token("A", " ", 0), "One of yours: a capital from its name. Type it to go there."),
        token_row(Token("a", " ", 1), "Another gang's: a small letter."),
        token_row(Token("a", " ", 2, face=face(2, 0)), "A further gang's: set like its name at the top."),
        *(token_row(Token("A", badge(marks, name, hurt=False), 0), word) for name, word in standings.items()),
        token_row(Token("A", hollow, 0, hurt=True), "Wounded: the badge changes, and turns red."),
        token_row(Token("A", leader, 0, acted=True), "It has acted this turn: the letter goes dark."),
        token_row(Token("A", leader, 0, marked=True), "It has or stands on loot, or is the target."),
    ]


def terrain_row(look: Look, kind: str, meaning: str) -> Line:
    sample = tile(look, kind)
    return sample_row(sample.text, f"{sample.ink} on {sample.ground}", meaning)


def mark_row(look: Look, name: str, tint: str, meaning: str) -> Line:
    return sample_row(look.marks[name].ljust(2), f"{tint} on road/{tint}/16", meaning)


def reach_rows(look: Look) -> list[Line]:
    return [
        mark_row(look, "walk", "walk", "Within a walk."),
        sample_row(look.marks["run"], "run on road/walk/11", "Within a run. No throwing afterwards."),
    ]


def reading_rows(look: Look, threat: str) -> list[Line]:
    """`threat` says what the game's bands of danger stand for."""
    marks = look.marks
    return [
        mark_row(look, "path", "cursor", "The path to the cursor."),
        mark_row(
            look, "threat", "threat", "Enemies can attack there before you act again: the thicker, the more."
        ),
        f"    Point at one enemy for its own reach. {threat}",
        sample_row("a" + marks["steps"][5], "italic side2", "Where that figure set off, since your move."),
        sample_row(marks["fallen"] + "a", "italic side2", "Where it fell or fled, since your move."),
        sample_row(marks["objective"] * 2, "bold reverse objective", "A place to hold or a wall to tag."),
        sample_row(marks["objective"] + "A", "bold side1", "One that is that gang's, by its initial."),
        sample_row(marks["loot"] * 2, "bold reverse objective", "Loot."),
        sample_row(marks["home"][0] + "A", "bold reverse objective", "That gang's way out, or drop-off."),
        mark_row(look, "area", "objective", "Ground that counts for the mission."),
        mark_row(look, "seen", "warn", "In sight of the cursor, while sight is shown."),
    ]
