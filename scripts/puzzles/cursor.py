"""Plays a puzzle on its real screen, with no thought: Enter alone, or Enter with the cursor on the quarry."""

import asyncio
from pathlib import Path
from tempfile import TemporaryDirectory

from turfwar_rules.analysis.puzzles.goals import quarry_of
from turfwar_rules.analysis.puzzles.verdict import judge
from turfwar_tui.app import TurfwarApp
from turfwar_tui.player.profile import Profile
from turfwar_tui.player.settings import FILE
from turfwar_tui.puzzles.modes import PuzzleMode

MOST_KEYS = 30


def _point_at_quarry(screen):
    offered, piece = screen.plan, screen.position.pieces.get(screen.quarry)
    if piece:
        screen.go_to(piece.cell)
    if offered and not screen.plan:
        screen.offer(offered)


async def _line_of_enter(puzzle, folder, pointing):
    (folder / FILE).write_text('pace = "instant"\n')
    mode, profile = PuzzleMode(puzzle, "You"), Profile.local(folder)
    app, table = TurfwarApp(profile, opening=lambda app: app.sit(mode)), mode.table
    async with app.run_test() as pilot:
        await pilot.pause()
        for _ in range(MOST_KEYS):
            if table.over:
                break
            if pointing:
                _point_at_quarry(app.screen)
            app.screen.press("enter")
    profile.store.close()
    return table.commands if table.over else None


def enter_solves(puzzle):
    for pointing in {False, quarry_of(puzzle.goal) is not None}:
        with TemporaryDirectory() as folder:
            line = asyncio.run(_line_of_enter(puzzle, Path(folder), pointing))
        if line and judge(puzzle, line).solved:
            return True
    return False
