"""What is said of a puzzle: its goal, the moves of a line, and the verdict."""

from collections import Counter
from collections.abc import Callable, Sequence

from turfwar_rules.analysis.coach.wording import capitalised, in_turn
from turfwar_rules.analysis.puzzles.collection import Puzzle, ideas_of
from turfwar_rules.analysis.puzzles.goals import Score, Words
from turfwar_rules.analysis.puzzles.lines import Move
from turfwar_rules.analysis.puzzles.turn import AnyTurn
from turfwar_rules.analysis.puzzles.verdict import Verdict
from turfwar_tui.drawing.lines import Line, Span, joined, percent, styled

Who = Callable[[int], Span]
"""Names a figure."""

GRADE_STYLES = {"easy": "good", "tricky": "warn", "hard": "bad"}


def spoken(words: Words, who: Who) -> list[Span]:
    return [Span(piece) if isinstance(piece, str) else who(piece) for piece in words]


def briefing(turn: AnyTurn, who: Who) -> list[Line]:
    """What matters most comes last, since a small window shows only the end of it."""
    if not (actors := Counter(map(who, turn.actors()))):
        return [[Span("Cards that you draw cannot be played here. Any move can be taken back.", "italic")]]
    names = ([name, Span(f" x{count}" if count > 1 else "")] for name, count in actors.items())
    lines: list[Line] = [
        [Span("The dice are staged: only your line's chance counts.", "italic")],
        ["Still to act: ", *joined(names, ", "), "."],
        *([Span(f"{name}: ", "bold"), Span(text)] for name, text in turn.assets()),
    ]
    if isinstance(turn.goal, Score):
        bounties = dict.fromkeys((who(figure), Span(f" {points}")) for figure, points in turn.bounties())
        lines.append(["Take-outs score: ", *joined(bounties, ", "), "."])
    return lines


def move_in_words(move: Move, who: Who) -> list[Span]:
    if move.figure is not None:
        return [who(move.figure), Span(": "), *spoken(move.words, who), Span(".")]
    first, *rest = spoken(move.words, who)
    return [Span(capitalised(first.text)), *rest, Span(".")]


def point_of(puzzle: Puzzle) -> list[Span]:
    idea = ideas_of(puzzle.game)[puzzle.idea]
    return [Span(f"{idea.name}. ", "bold good"), Span(idea.point)]


def headline(puzzle: Puzzle, verdict: Verdict) -> str:
    if verdict.beats_ours:
        feat = (
            f"works {percent(verdict.chance)} of the time" if puzzle.has_dice else f"scores {verdict.scored}"
        )
        return f"Better than the solution: your line {feat}"
    if not puzzle.has_dice:
        return "Solved" if verdict.solved else f"Short: you scored {verdict.scored}"
    if verdict.solved:
        return f"Solved: your line works {percent(verdict.chance)} of the time"
    return f"Your line works {percent(verdict.chance)} of the time, and the best {percent(puzzle.best)}"


def account(puzzle: Puzzle, verdict: Verdict, who: Who) -> list[Line]:
    """Why the line works or fails, and then its moves."""
    moves = _numbered(verdict.moves, who, verdict.slip)
    if any(move.odds for move in verdict.moves):
        moves.append([Span("The chance counts every fall of the dice, and any follow-up.", "dim")])
    if not verdict.solved:
        return [_fault(puzzle, verdict), "", *moves]
    if verdict.beats_ours:
        return ["The search that made this puzzle missed that.", "", *moves]
    beaten = Span(f" The obvious line has {percent(puzzle.obvious)}." if puzzle.has_dice else "", "dim")
    return [[*point_of(puzzle), beaten], "", *moves]


def _fault(puzzle: Puzzle, verdict: Verdict) -> Line:
    assert verdict.slip is not None
    if verdict.slip == len(verdict.moves):
        prize = "The best chance" if puzzle.has_dice else "The goal"
        return f"{prize} was still there when you ended the turn."
    had, left = map(percent, verdict.drop)
    harm = f"cuts the chance from {had} to {left}" if puzzle.has_dice else "puts the goal out of reach"
    text = f"Move {verdict.slip + 1} {harm}."
    if verdict.suffers:
        text += f" Modifiers that hurt only your line: {in_turn(verdict.suffers)}."
    if verdict.lacks:
        text += f" Modifiers that help only the best line: {in_turn(verdict.lacks)}."
    lost_from_the_start = not (verdict.slip or verdict.suffers or verdict.lacks)
    return f"{text} {ideas_of(puzzle.game)[puzzle.idea].hint}" if lost_from_the_start else text


def _numbered(moves: Sequence[Move], who: Who, slip: int | None) -> list[Line]:
    lines: list[Line] = []
    for place, move in enumerate(moves):
        number = Span(f"{place + 1}{'?' if place == slip else '.'} ", "bold bad" if place == slip else "dim")
        lines.append([number, *styled(move_in_words(move, who), "bad" if place == slip else "")])
        if move.odds:
            lines.append([Span(f"   {move.odds}", "dim")])
    return lines
