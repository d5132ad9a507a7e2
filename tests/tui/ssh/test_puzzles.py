from turfwar_rules.analysis.puzzles.collection import puzzles_of
from turfwar_rules.storage.progress import Progress
from turfwar_rules.storage.puzzle_marks import PuzzleMark, puzzle_marks


async def test_a_visitors_line_is_judged_in_the_workers_and_marked_as_theirs(door):
    ana = await door.visit("ana")
    await ana.choose("Puzzles")
    await ana.sees("solved")
    ana.press("right", "enter")
    await ana.sees("Still to act")
    ana.press("e")
    await ana.sees("Your line works 0%")
    marks = puzzle_marks(Progress(door.server.lobby.store, door.owner("ana")))
    assert marks == {puzzles_of("mean")[0].id: PuzzleMark(misses=1)}
