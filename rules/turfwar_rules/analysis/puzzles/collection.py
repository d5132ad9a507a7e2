"""The puzzles that ship, a file of JSON Lines to each game. `scripts/find_puzzles.py` writes them."""

from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Raw, Struct

from turfwar_rules import catalog
from turfwar_rules.analysis.puzzles.games import turn_of
from turfwar_rules.analysis.puzzles.goals import Goal
from turfwar_rules.analysis.puzzles.turn import AnyTurn
from turfwar_rules.core.files import load_data

PACKAGE = "turfwar_rules.analysis.puzzles"
GRADES = ("easy", "tricky", "hard")


class Idea(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    hint: str
    point: str
    """Why it works, for afterwards."""


class Puzzle(Struct, frozen=True):
    id: str
    """It never changes, so that a mark stays with its puzzle."""
    game: str
    grade: Literal["easy", "tricky", "hard"]
    goal: Goal
    idea: str
    has_dice: bool
    """Without them, a line either works or does not."""
    best: float
    """The chance of the best line."""
    obvious: float
    line: Raw
    """The commands of the best line."""
    view: Raw
    """The position as its player sees it. That embeds the setup, with every card."""

    def position(self) -> Any:
        return msgspec.json.decode(self.view, type=catalog.load(self.game).view_type)

    def turn(self) -> AnyTurn:
        return turn_of(self.game, self.position(), self.goal)

    def solution(self) -> list[Any]:
        commands: Any = list
        found: list[Any] = msgspec.json.decode(self.line, type=commands[catalog.load(self.game).command_type])
        return found


@cache
def puzzles_of(game: str) -> tuple[Puzzle, ...]:
    """The easiest first."""
    lines = files(PACKAGE).joinpath("data", f"{game}.jsonl").read_bytes()
    return tuple(msgspec.json.Decoder(Puzzle).decode_lines(lines))


def shipped_ids() -> set[str]:
    return {puzzle.id for entry in catalog.GAMES for puzzle in puzzles_of(entry.id)}


def puzzle_named(game: str, name: str) -> Puzzle:
    return next(puzzle for puzzle in puzzles_of(game) if puzzle.id == name)


@cache
def ideas_of(game: str) -> dict[str, Idea]:
    return load_data(PACKAGE, "ideas.toml", dict[str, dict[str, Idea]])[game]
