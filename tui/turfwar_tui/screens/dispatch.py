"""Hands each key and paste to the page on top: to its text field, or else to its controls."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Protocol

from textual.events import Key, Paste
from textual.widget import Widget

from turfwar_tui.player.keymap import QUIT_KEYS
from turfwar_tui.screens.page import Page
from turfwar_tui.terminal.keys import AltOrEscape
from turfwar_tui.terminal.pastes import Burst
from turfwar_tui.widgets.app import WidgetApp

_WHILE_TYPING = frozenset(("enter", "escape", "tab", "shift+tab", "up", "down", "pageup", "pagedown"))
"""The keys that still reach a screen's controls while a text field has the focus."""

_WORD_KEYS = {"alt+b": "ctrl+left", "alt+f": "ctrl+right", "alt+backspace": "ctrl+w"}
"""A shell's keys for whole words, and what a text field calls them."""


class InputApp(WidgetApp, Protocol):
    @property
    def screen(self) -> object: ...
    def exit(self) -> None: ...
    def suspend_job(self) -> bool: ...
    async def type_into(self, widget: Widget, event: Key | Paste) -> None: ...


async def dispatch_key(app: InputApp, event: Key) -> None:
    if event.key in QUIT_KEYS:
        app.exit()
        return
    page, key = await _listening_page(app), _name_in_keymap(event)
    if key == "ctrl+z" and not (page and page.has_use_for(key)) and app.suspend_job():
        return
    if page is None:
        return
    if page.focused and key not in _WHILE_TYPING:
        await app.type_into(page.focused, Key(_WORD_KEYS[key], None) if key in _WORD_KEYS else event)
    elif isinstance(event, AltOrEscape) and not page.has_use_for(key):
        for each in event.apart:
            await dispatch_key(app, each)
    else:
        app.act(partial(page.press, key), page)


async def dispatch_paste(app: InputApp, event: Paste) -> None:
    page = await _listening_page(app)
    if page is None:
        return
    if isinstance(event, Burst) and event.is_one_line and page.focused:
        for key in event.as_keys():
            await dispatch_key(app, key)
    else:
        await app.type_into(page.focused or page, Paste(event.text))


def _name_in_keymap(event: Key) -> str:
    return event.character if event.character and event.is_printable and event.key != "space" else event.key


async def _listening_page(app: InputApp) -> Page | None:
    """Waits for a page that is still opening, so that keys typed ahead reach it."""
    page = app.screen
    if not isinstance(page, Page) or page.cramped:
        return None
    if not page.ready.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(page.ready.wait(), 5)
    return page
