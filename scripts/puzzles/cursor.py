"""Plays a puzzle on its real screen, pressing nothing but Enter."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from turfwar_rules.analysis.puzzles.verdict import judge
from turfwar_tui.app import TurfwarApp
from turfwar_tui.player.profile import Profile
from turfwar_tui.player.settings import FILE
from turfwar_tui.puzzles.modes import PuzzleMode

MOST_KEYS = 30


async def _line_of_enter(puzzle, folder):
    (folder / FILE).write_text('pace = "instant"\n')
    mode, profile = PuzzleMode(puzzle, "You"), Profile.local(folder)
    app, table = TurfwarApp(profile, opening=lambda app: app.sit(mode)), mode.table
    async with app.run_test() as pilot:
        await pilot.pause()
        for _ in range(MOST_KEYS):
            if not table.over:
                app.screen.press("enter")
    profile.store.close()
    return table.commands if table.over else None


def enter_solves(puzzle):
    with TemporaryDirectory() as folder:
        line = asyncio.run(_line_of_enter(puzzle, Path(folder)))
    return line is not None and judge(puzzle, line).solved
