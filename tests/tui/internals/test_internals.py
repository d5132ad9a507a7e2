"""Fails if an upgrade moves a private part that `turfwar_tui.internals` uses, or if other code uses one."""

import ast
import asyncio
import inspect
import re
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import asyncssh
import pytest
from asyncssh.constants import MSG_CHANNEL_DATA, MSG_IGNORE
from textual import events
from textual.app import App
from textual.screen import Screen
from textual.widget import Widget

import turfwar_tui
from turfwar_tui.internals import remote
from turfwar_tui.internals.app import CRASHED, QuietApp
from turfwar_tui.internals.local import ConsoleParser, local_driver

PACKAGE = Path(turfwar_tui.__file__).parent


def names_in(path):
    """The private attributes that a file reads or writes, and those that it defines for itself."""
    used, defined = set(), set()
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Attribute):
            used.add(node.attr)
            if isinstance(node.ctx, ast.Store) and ast.unparse(node.value) == "self":
                defined.add(node.attr)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            defined.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            defined.add(node.id)
        elif isinstance(node, ast.ImportFrom):
            used |= {part for part in node.module.split(".") if not node.module.startswith("turfwar")}
    return {name for name in used if name.startswith("_") and not name.endswith("__")}, defined


def test_no_other_code_uses_a_private_part_of_a_library():
    found = {path: names_in(path) for path in PACKAGE.rglob("*.py") if path.parent.name != "internals"}
    ours = {"_replace", "_asdict", "_fields", "_typeshed"}.union(*(defined for _, defined in found.values()))
    assert {path.name: used - ours for path, (used, _) in found.items() if used - ours} == {}


@pytest.mark.parametrize(
    ("make", "names"),
    [
        (App, "_capture_stdout _capture_stderr _check_bindings _close_messages_no_wait _context _driver"),
        (App, "_exception _exception_event _handle_exception _return_code"),
        (lambda: App().console, "_color_system"),
        (App, "_batch_count _display _running"),
        (Widget, "_clear_arrangement_cache _forward_event _styles_cache"),
        (Screen, "_compositor _layout_required _refresh_layout"),
        (lambda: remote.ChannelDriver(App(), send=print), "_app _loop _mouse"),
    ],
)
async def test_what_is_set_or_overridden_is_still_there(make, names):
    """To assign to one that has gone would raise nothing."""
    part = make()
    assert [name for name in names.split() if not hasattr(part, name)] == []


def test_only_asyncssh_s_empty_packets_are_dropped():
    assert "self.send_packet(MSG_IGNORE" in inspect.getsource(asyncssh.SSHServerConnection.send_packet)
    sent = []
    connection = SimpleNamespace(send_packet=lambda *packet, handler: sent.append(packet))
    remote.drop_padding_packets(connection)
    for kind in (MSG_IGNORE, MSG_CHANNEL_DATA):
        connection.send_packet(kind, b"x", handler=None)
    assert sent == [(MSG_CHANNEL_DATA, b"x")]


@pytest.mark.skipif(sys.platform == "win32", reason="It needs termios.")
def test_the_stock_driver_still_has_what_the_local_one_builds_on():
    (stock,) = local_driver().__bases__
    source = inspect.getsource(stock)
    for use in (
        "target=self._run_input_thread",
        "self._get_terminal_size()",
        "self._query_in_band_window_resize()",
        "self.exit_event =",
        "self.fileno =",
        "if not self._mouse:",
    ):
        assert use in source
    assert callable(stock._enable_mouse_support)
    assert callable(stock._disable_mouse_support)


def test_the_stand_in_for_the_parser_of_a_windows_console_has_all_that_is_called():
    source = (Path(inspect.getfile(App)).parent / "drivers" / "win32.py").read_text(encoding="utf-8")
    assert "parser = XTermParser(debug=" in source
    assert set(re.findall(r"\bparser\.(\w+)", source)) == {"feed", "tick"}
    parser = ConsoleParser(debug=False)
    assert [event.key for event in parser.feed("\x1b[?1;2c\x1b[A") + parser.tick()] == ["up"]


async def test_an_app_runs_on_a_channel_and_crashes_quietly(capsys):
    class Fragile(QuietApp):
        def on_ready(self):
            self.stream = sys.stdout
            self.use_mouse(False)
            remote.deliver(self, events.Key("up", None))

        def on_key(self, event):
            raise RuntimeError(event.key)

        def crashed(self, error):
            return f"It was {error}."

    sent = []
    app = Fragile(partial(remote.ChannelDriver, send=sent.append))
    remote.isolate(app)
    await app.run_async(size=(20, 5))
    remote.forget_finished_apps()
    assert (app.return_code, app.parting, app.stream) == (CRASHED, "It was up.", sys.stdout)
    assert capsys.readouterr() == ("", "")
    assert asyncio.get_running_loop().get_task_factory() is None
    assert "".join(sent).index("\x1b[?1000h") < "".join(sent).index("\x1b[?1000l")
