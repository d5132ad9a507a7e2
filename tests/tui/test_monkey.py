"""Seeded random keys, clicks and resizes, across every screen."""

import os
from random import Random

import pytest
from textual import events

from tests.rules.table.playing import new_table, play_until
from tests.tui.driving import make_app, running
from turfwar_rules import bots
from turfwar_rules.analysis.coach.findings import Advice
from turfwar_rules.analysis.coach.hints import Hint
from turfwar_tui.play import assistant
from turfwar_tui.player.keymap import ACTIONS
from turfwar_tui.screens.dialogs import Choice
from turfwar_tui.screens.home import Home
from turfwar_tui.screens.page import Page

STROKES = 500
SIZES = [(80, 24), (80, 24), (120, 40), (200, 60), (97, 31), (40, 10), (1, 1)]
KEYS = [
    *(action.keys[0] for name, action in ACTIONS.items() if name not in ("quit", "back")),
    *["enter"] * 12, *["tab", "down", "space"] * 4, "backspace", "é", "[", "漢",
]  # fmt: skip
STARTS = ["wild", "mean", "streetwar", "New game", "Gang builder", "History", "Learn to play", "Settings"]
STARTS += ["Campaign", "Ladder", "Daily fight"]
ROUNDS = int(os.environ.get("MONKEY_ROUNDS", "1"))


async def stroke(user, rng):
    app, chance = user.app, rng.random()
    if chance < 0.008 or user.screen.cramped:
        await user.pilot.resize_terminal(*rng.choice(SIZES))
    elif chance < 0.15:
        x, y = rng.randrange(app.size.width), rng.randrange(app.size.height)
        kinds = rng.choice(
            [[events.MouseMove], [events.MouseScrollDown], *[[events.MouseDown, events.MouseUp]] * 3]
        )
        for kind in kinds:
            app.post_message(kind(None, x, y, 0, 0, 1, False, False, False))
        await user.press()
    else:
        await user.press("escape" if chance < 0.17 else rng.choice(KEYS))


@pytest.mark.parametrize("seed", range(ROUNDS))
@pytest.mark.parametrize("start", STARTS)
async def test_nothing_crashes_and_there_is_always_a_way_home(tmp_path, monkeypatch, start, seed):
    # Searching is not what is on trial here, and it would take most of the time.
    monkeypatch.setattr(
        bots, "styled_bot", lambda game, _, style, real=bots.styled_bot: real(game, "random", style)
    )
    monkeypatch.setattr(
        assistant,
        "hint",
        lambda game, view, seed: Hint(Advice((bots.think(game, "", view, seed),), "So."), 0.5, None),
    )
    rng = Random(f"{start}/{seed}")
    seats = rng.choice(["human,normal", "human,human,normal"])
    app = make_app(tmp_path, new_table(start, seats, seed) if start.islower() else None, ascii_only=True)
    if start == "History":
        for game in STARTS[:3]:
            app.profile.store.adopt(play_until(new_table(game, seed=seed)))
    # Now and then a stroke asks to quit, which is no fault.
    monkeypatch.setattr(app, "exit", lambda: None)
    async with running(app) as user:
        if not start.islower():
            await user.click(start)
        for count in range(STROKES):
            await stroke(user, rng)
            assert app.return_code is None
            if count % 50 == 0:
                assert set(await user.sees()) - set(map(chr, range(128))) <= set("é漢É")
        await user.pilot.resize_terminal(80, 24)
        for _ in range(40):
            await user.settle()
            page = user.screen
            if isinstance(page, Home):
                break
            assert isinstance(page, Page)
            ways = {control.action for control in page.controls()} & {"quit", "back"}
            assert ways, f"{page} is a dead end"
            if isinstance(page, Choice) and rng.random() < 0.5:
                # Leaving may ask a question first, such as whether to drop an edit.
                await user.press(app.keymap.keys["down"][0], app.keymap.keys["confirm"][0])
                continue
            await user.press(app.keymap.keys["quit" if "quit" in ways and not page.focused else "back"][0])
        assert isinstance(user.screen, Home)
