import pytest
from msgspec.structs import replace

from tests.tui.driving import make_app, running
from turfwar_rules.analysis.puzzles.collection import ideas_of, puzzles_of
from turfwar_rules.analysis.puzzles.verdict import judge
from turfwar_rules.storage.puzzle_marks import PuzzleMark, note_try, puzzle_marks
from turfwar_tui.puzzles import words
from turfwar_tui.puzzles.modes import VerdictBox, open_puzzle


async def verdict(user):
    await user.until(lambda: isinstance(user.screen, VerdictBox))
    return await user.sees()


async def play(user, commands):
    """All but what the screen answers for the player."""
    screen = user.screen
    if held := getattr(screen, "held", None):
        held.timing = "always"
    for place, command in enumerate(commands):
        if len(screen.mode.table.commands) == place:
            assert screen.submit(command)


async def enter_alone(user):
    screen = user.screen
    while not screen.mode.table.over:
        await user.press("enter")
    return await verdict(user)


async def test_a_solved_puzzle_leads_to_the_next_and_is_still_solved_tomorrow(tmp_path):
    first, second = puzzles_of("streetwar")[:2]
    async with running(make_app(tmp_path)) as user:
        note_try(user.app.profile.progress, "wild-withdrawn", solved=True)
        await user.click("Puzzles")
        await user.press("left", "enter")
        await user.settle()
        await play(user, first.solution()[:1])
        await user.press("u")
        await play(user, first.solution())
        assert ideas_of("streetwar")[first.idea].name in await verdict(user)
        await user.press("enter")
        assert user.screen.mode.puzzle == second
    async with running(make_app(tmp_path)) as user:
        await user.click("1 solved")
        lines = await user.lines()
        assert "solved ★" in next(line for line in lines if f" 1 {first.goal.title}" in line)
        assert any(f"▸  2 {second.goal.title}" in line for line in lines)
        assert not user.app.profile.store.survey(user.app.profile.owner)[0]


@pytest.mark.parametrize(("game", "size"), [("wild", (80, 24)), ("mean", (120, 40))])
async def test_a_wrong_line_is_shown_why_and_then_the_solution(tmp_path, game, size):
    puzzle = puzzles_of(game)[0]
    async with running(make_app(tmp_path), size) as user:
        await user.click("Puzzles")
        open_puzzle(user.app, puzzle)
        await user.settle()
        await user.press("i")
        assert ideas_of(game)[puzzle.idea].hint in await user.sees()
        text = await enter_alone(user)
        assert (f"and the best {puzzle.best:.0%}" in text, "cuts the chance from" in text) == (True, True)
        await user.press("w")
        while "try it yourself" not in await user.sees():
            await user.press("enter")
        assert ideas_of(game)[puzzle.idea].name in await user.sees()
        await user.press("enter")
        await user.settle()
        await play(user, puzzle.solution())
        assert f"Solved: your line works {puzzle.best:.0%}" in await verdict(user)
        assert puzzle_marks(user.app.profile.progress) == {puzzle.id: PuzzleMark(True, 1, True)}


async def test_the_smallest_window_says_what_the_held_event_and_a_needed_trait_do(tmp_path):
    puzzle = next(puzzle for puzzle in puzzles_of("wild") if puzzle.idea == "save-the-card")
    async with running(make_app(tmp_path)) as user:
        open_puzzle(user.app, puzzle)
        await user.settle()
        text = await user.sees()
        assert "You hold Cheap Shot: Add 8 to one fight roll" in text
        assert "Double Kick: When its fight takes someone out" in text


def test_a_line_that_beats_the_solution_is_told_so():
    puzzle = puzzles_of("mean")[0]
    assert words.headline(puzzle, judge(puzzle, puzzle.solution())).startswith("Solved")
    modest = replace(puzzle, best=puzzle.best - 0.01)
    assert words.headline(modest, judge(modest, puzzle.solution())).startswith("Better than the solution")


async def test_a_card_that_is_drawn_is_marked_and_not_offered(tmp_path):
    puzzle = next(puzzle for puzzle in puzzles_of("streetwar") if puzzle.idea == "fill-up")
    async with running(make_app(tmp_path)) as user:
        open_puzzle(user.app, puzzle)
        await user.settle()
        screen, dealt = user.screen, set(user.screen.hand)
        assert " drawn " not in await user.sees()
        for command in puzzle.solution():
            screen.submit(command)
            if drawn := set(screen.hand) - dealt - set(puzzle.position().scene.blocks):
                break
        assert (await user.sees()).count(" drawn ") == len(drawn) > 0
        assert screen.card not in drawn


async def test_it_also_says_who_has_a_missile_and_what_a_take_out_scores(tmp_path):
    thrower = next(puzzle for puzzle in puzzles_of("mean") if puzzle.idea == "throw-first")
    scorer = next(puzzle for puzzle in puzzles_of("wild") if puzzle.idea == "right-card")
    async with running(make_app(tmp_path)) as user:
        for puzzle, text in ((thrower, "has: a missile ready"), (scorer, "Take-outs score: Goth 2")):
            open_puzzle(user.app, puzzle)
            await user.settle()
            assert text in await user.sees()
