"""Drives the app as a player would, by keys and clicks, and reads its screen."""

import asyncio
from contextlib import asynccontextmanager

from textual import events
from textual.keys import key_to_character

from tests.rules.table.playing import new_table
from turfwar_rules.core.game import Outcome
from turfwar_tui.app import TurfwarApp
from turfwar_tui.play.screen import GameScreen
from turfwar_tui.player.display import Display
from turfwar_tui.player.profile import Profile
from turfwar_tui.player.settings import FILE

__all__ = ["User", "make_app", "new_table", "running"]

PATIENCE = 120
"""Seconds before a wait is taken for a hang."""


def make_app(folder, table=None, **display):
    """An app with no pauses, at the home screen or else seated at a table."""
    folder.mkdir(parents=True, exist_ok=True)
    if not (folder / FILE).exists():
        (folder / FILE).write_text('pace = "instant"\n')
    return TurfwarApp(Profile.local(folder), Display(**display), table and (lambda app: app.play(table)))


@asynccontextmanager
async def running(app, size=(80, 24)):
    async with app.run_test(size=size) as pilot:
        user = User(pilot)
        await user.settle()
        yield user
    app.profile.store.close()


class User:
    def __init__(self, pilot):
        self.pilot = pilot
        self.app = pilot.app

    @property
    def screen(self):
        return self.app.screen

    async def press(self, *keys):
        """Keys by Textual's names, or as single characters. Much quicker than the pilot's `press`."""
        for key in keys:
            character = key if len(key) == 1 else key_to_character(key)
            self.app.post_message(events.Key(key, character))
        await self._drain(self.app)

    async def type(self, text):
        await self.press(*["space" if character == " " else character for character in text])

    async def _drain(self, pump):
        done = asyncio.Event()
        if pump.call_later(done.set):
            await self.until(done.is_set)

    async def until(self, condition):
        async with asyncio.timeout(PATIENCE):
            await asyncio.sleep(0)
            while not condition():
                if self.app.return_code:
                    raise self.app._exception
                await asyncio.sleep(0.002)

    async def turn(self):
        """Waits until a game asks the player something, or has put another screen on top."""

        def waiting_on_player():
            screen = self.screen
            if not isinstance(screen, GameScreen):
                return True
            thinking = any(worker.group == "thinking" and not worker.is_finished for worker in screen.workers)
            over = isinstance(screen.now.pending, Outcome)
            return (screen.question or over) and not screen.playback.busy and not thinking

        await self.until(waiting_on_player)

    async def settle(self):
        await self.pilot.pause(0)
        await self.until(self.screen.ready.is_set)
        await self.pilot.pause(0)
        await self.pilot.pause(0)

    async def lines(self):
        """The screen as it is sent to the terminal, without its colours."""
        await self.settle()
        with self.app._context():
            return [strip.text for strip in self.screen._compositor.render_strips()]

    async def sees(self):
        return "\n".join(await self.lines())

    async def find(self, text):
        from rich.cells import cell_len

        lines = await self.lines()
        y = next((y for y, line in enumerate(lines) if text in line), None)
        assert y is not None, f"{text!r} is not on the screen:\n" + "\n".join(lines)
        return cell_len(lines[y][: lines[y].index(text)]), y

    async def click(self, text):
        """Clicks the first place where the screen shows some text."""
        await self.pilot.click(offset=await self.find(text))
        await self.settle()
