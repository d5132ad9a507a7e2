"""The real program on a pseudo-terminal, against a bare Textual app with one label. POSIX only."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import psutil

from benchmarks.ratio import Figure
from turfwar_rules import bots, catalog
from turfwar_rules.content.library import make_setup
from turfwar_rules.core.game import Decision
from turfwar_rules.host.names import name_players
from turfwar_rules.storage.games import Store
from turfwar_rules.table.table import Table

BARE = (
    "-c",
    """
from textual.app import App
from textual.widgets import Label

class Bare(App):
    keys = 0
    def compose(self):
        yield Label("Quick")
    def on_key(self):
        self.keys += 1
        self.query_one(Label).update(str(self.keys))

Bare().run()
""",
)
OURS = ("-m", "turfwar_tui")
_UP, _DOWN, _RIGHT, _LEFT = b"\x1b[A", b"\x1b[B", b"\x1b[C", b"\x1b[D"
ROUND_A_SQUARE = [key for key in (_RIGHT, _DOWN, _LEFT, _UP) for _ in range(2)]
TO_AND_FRO = [*[_RIGHT] * 8, _DOWN, *[_LEFT] * 8, _DOWN] * 3
"""It meets no cell twice, so that nothing worked out for one can be used again."""
_QUIET = 0.04
"""A repaint is taken to be over when nothing more has come for this long."""


class Program:
    def __init__(self, arguments: tuple[str, ...], home: Path) -> None:
        self._tty, theirs = os.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
        environment = os.environ | {"TURFWAR_HOME": str(home), "TERM": "xterm", "COLORTERM": "truecolor"}
        began = perf_counter()
        self.process = psutil.Popen(
            [sys.executable, *arguments],
            stdin=theirs,
            stdout=theirs,
            stderr=subprocess.STDOUT,
            env=environment,
        )
        os.close(theirs)
        self.wait_for(b"Quick")
        self.launch = perf_counter() - began

    def wait_for(self, text: bytes, key: bytes = b"") -> None:
        os.write(self._tty, key)
        output = b""
        while text not in output:
            if not select.select([self._tty], [], [], 60)[0]:
                raise SystemExit(f"{text!r} never came.")
            output += os.read(self._tty, 1 << 16)

    def drain(self, first: float, then: float) -> tuple[float, int]:
        """When the last byte came, and how many there were."""
        last, sent, patience = perf_counter(), 0, first
        while select.select([self._tty], [], [], patience)[0]:
            sent += len(os.read(self._tty, 1 << 16))
            last, patience = perf_counter(), then
        return last, sent

    def press(self, key: bytes) -> tuple[float, int]:
        began = perf_counter()
        os.write(self._tty, key)
        last, sent = self.drain(5, _QUIET)
        return last - began, sent

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._tty)


@contextmanager
def running(arguments: tuple[str, ...], home: Path) -> Iterator[Program]:
    program = Program(arguments, home)
    try:
        yield program
    finally:
        program.close()


def _save_a_game(home: Path, game_id: str) -> None:
    """On the largest map, in the second turn, with a figure of the player's about to move."""
    game = catalog.load(game_id)
    street = max(game.kit().maps, key=lambda street: street.grid.width)
    table = Table.open(game, make_setup(game, 2, street=street), name_players(["human", "normal"]), 1)
    while isinstance(pending := table.pending, Decision):
        update = table.seat(pending.seat).update()
        moves = any(command.__struct_config__.tag == "move" for command in game.legal(update.view))
        if pending.seat == 0 and moves and update.standing.round > 1:
            break
        table.submit(pending.seat, bots.think(game_id, "normal", update.view, 1), update.seq)
    store = Store(home / "games.sqlite3")
    store.adopt(table)
    store.close()


def _launches(home: Path) -> Figure:
    def launch(arguments: tuple[str, ...]) -> float:
        with running(arguments, home) as program:
            return program.launch

    ours, bare = map(median, zip(*((launch(OURS), launch(BARE)) for _ in range(9)), strict=True))
    detail = f"{ours * 1000:.0f} against {bare * 1000:.0f} ms"
    return Figure("launch to the home screen / bare app", ours / bare, "x", most=1.6, detail=detail)


def _cursor(ours: Program, bare: Program, what: str, keys: Iterable[bytes]) -> Iterator[Figure]:
    presses = [(*ours.press(key), bare.press(key)[0]) for key in keys]
    seconds, sent, floor = map(median, zip(*presses, strict=True))
    detail = f"{seconds * 1000:.1f} against {floor * 1000:.1f} ms"
    yield Figure(f"{what}, key to paint / bare app", seconds / floor, "x", most=3, detail=detail)
    detail = f"the median; the most was {max(press[1] for press in presses) / 1000:.1f} KB"
    yield Figure(f"{what}, sent", sent / 1000, "KB", most=4, detail=detail)


def _at_the_table(home: Path, game: str) -> Iterator[Figure]:
    _save_a_game(home, game)
    with running(OURS, home) as ours, running(BARE, home) as bare:
        ours.drain(0.5, 0.5)
        ours.wait_for(b"menu", b"\r")
        for program in (ours, bare):
            program.drain(1, 1)
        yield from _cursor(ours, bare, f"{game}: cursor", islice(cycle(ROUND_A_SQUARE), 80))
        for key in (b"d", _UP, _UP, *[_LEFT] * 4):
            ours.press(key)
        yield from _cursor(ours, bare, f"{game}: in danger", TO_AND_FRO)
        before = sum(ours.process.cpu_times()[:2])
        sleep(5)
        idle = (sum(ours.process.cpu_times()[:2]) - before) / 5
        yield Figure(f"{game}: idle, share of a core", idle * 100, "%", most=0.5)
        yield Figure(f"{game}: memory in play", ours.process.memory_info().rss / 1e6, "MB", most=120)


def measure() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        yield _launches(Path(folder))
        for game in ("wild", "mean"):
            yield from _at_the_table(Path(folder), game)
