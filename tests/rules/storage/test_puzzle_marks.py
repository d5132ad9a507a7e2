from contextlib import closing

from turfwar_rules.storage.games import LOCAL, Store
from turfwar_rules.storage.progress import Progress
from turfwar_rules.storage.puzzle_marks import PuzzleMark, note_help, note_try, puzzle_marks


def test_only_a_first_unaided_try_is_clean_and_nothing_after_a_solve_counts(tmp_path):
    with closing(Store(tmp_path / "games.sqlite3")) as store:
        progress = Progress(store, LOCAL)
        note_try(progress, "missed", solved=False)
        note_help(progress, "helped")
        for puzzle in ("clean", "missed", "helped"):
            note_try(progress, puzzle, solved=True)
        note_try(progress, "clean", solved=False)
        note_help(progress, "clean")
        marks = puzzle_marks(progress)
    assert marks == {
        "clean": PuzzleMark(solved=True),
        "missed": PuzzleMark(solved=True, misses=1),
        "helped": PuzzleMark(solved=True, helped=True),
    }
    assert [name for name, mark in marks.items() if mark.clean] == ["clean"]
