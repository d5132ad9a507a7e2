"""The real program on a real pseudo-terminal."""

import os
import re
import select
import shlex
import shutil
import signal
import struct
import subprocess
import sys
from contextlib import contextmanager, suppress

import pytest

from tests.seeding import SEEDED_APP
from tests.tui.driving import PATIENCE
from turfwar_rules.storage.games import Store

fcntl, termios = pytest.importorskip("fcntl"), pytest.importorskip("termios")

RESTORED = b"\x1b[?1049l"


class Terminal:
    def __init__(self, folder, arguments, environment):
        self.master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, 80, 0, 0))
        unset = ("COLORTERM", "NO_COLOR", "COLUMNS", "LINES")
        inherited = {name: value for name, value in os.environ.items() if name not in unset}
        usual = {"TURFWAR_HOME": str(folder), "TERM": "xterm-256color", "PYTHONUTF8": "1"}
        self.process = subprocess.Popen(
            [sys.executable, *arguments],
            stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
            env=inherited | usual | environment,
        )  # fmt: skip
        os.close(slave)
        self.output = b""

    def send(self, data, until):
        start = len(self.output)
        os.write(self.master, data)
        while until not in self.output[start:]:
            assert select.select([self.master], [], [], PATIENCE)[0], self.output[-2000:]
            self.output += os.read(self.master, 65536)

    @property
    def is_raw(self):
        return not termios.tcgetattr(self.master)[3] & termios.ICANON

    def colours(self):
        """The kinds of colour code that have been sent."""
        codes = b";".join(re.findall(rb"\x1b\[([\d;]*)m", self.output)) + b";"
        kinds = set()
        for kind, code in (
            ("true", rb"[34]8;2;\d+;\d+;\d+;"),
            ("256", rb"[34]8;5;\d+;"),
            ("16", rb"\b[349][0-7];"),
        ):
            codes, found = re.subn(code, b"", codes)
            kinds |= {kind} if found else set()
        return kinds


@contextmanager
def terminal(folder, *arguments, program=SEEDED_APP, **environment):
    opened = Terminal(folder, [*program, *arguments], environment)
    try:
        yield opened
    finally:
        opened.process.kill()
        opened.process.wait()
        with suppress(OSError):
            os.close(opened.master)


@pytest.mark.parametrize(
    ("environment", "colours"), [({"NO_COLOR": "1"}, set()), ({"TERM": "linux"}, {"16"}), ({}, {"256"})]
)
def test_only_the_colours_and_bytes_that_the_terminal_has_are_sent(tmp_path, environment, colours):
    with terminal(tmp_path, "play", "wild", "--ascii", "--no-mouse", **environment) as tty:
        tty.send(b"", until=b"menu")
        tty.send(b"\x1b", until=b"Concede")
        tty.send(b"\x03", until=RESTORED)
        assert tty.process.wait(PATIENCE) == 0
        assert tty.output.isascii()
        assert tty.colours() == colours
        assert b"\x1b[?1000h" not in tty.output


@pytest.mark.parametrize(
    ("environment", "colours", "is_ascii"),
    [
        ({"TERM": "foot"}, {"true"}, False),
        ({"LC_ALL": "", "LC_CTYPE": "", "LANG": "de_DE.ISO-8859-1"}, {"256"}, True),
    ],
)
def test_the_terminal_is_judged_as_it_is_over_ssh(tmp_path, environment, colours, is_ascii):
    with terminal(tmp_path, **environment) as tty:
        tty.send(b"", until=b"Quick fight")
        assert (tty.colours(), tty.output.isascii()) == (colours, is_ascii)


def test_reports_are_no_keys_and_clicks_stay_in_cells(tmp_path):
    reports = b'\x1b[?1;2c\x1b[M \xa0"\x1b]11;rgb:0/0/0\x07\x1b[?2048;2$y\x1b[57441;2u'
    (tmp_path / "settings.toml").write_text('pace = "instant"')
    with terminal(tmp_path, "play", "streetwar", COLUMNS="40") as tty:
        tty.send(b"", until=b"keep")
        tty.send(b"\n", until=b"end turn")
        tty.send(b"z", until=b"does nothing")
        start = len(tty.output)
        tty.send(reports + b"y", until=b"y")
        # Nothing was drawn before the remark about this key.
        assert re.sub(rb"\x1b\[[\d;]*[Hm]|\s", b"", tty.output[start:]).startswith(b"y")
        assert b"\x1b[?1016h" not in tty.output


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_restores_the_terminal(tmp_path, name):
    with terminal(tmp_path) as tty:
        tty.send(b"", until=b"Quick fight")
        assert tty.is_raw
        tty.process.send_signal(signal.Signals[name])
        tty.send(b"", until=RESTORED)
        assert not tty.is_raw
        assert tty.process.wait(PATIENCE) == 128 + signal.Signals[name]


@pytest.mark.skipif(not shutil.which("bash"), reason="It needs a shell with job control.")
def test_ctrl_z_goes_back_to_the_shell_until_fg(tmp_path):
    shell = (
        "import fcntl, os, termios; fcntl.ioctl(0, termios.TIOCSCTTY, 0);"
        "os.execvp('bash', ['bash', '--norc', '--noediting', '+o', 'history', '-i'])"
    )
    launcher = ["sh", "-c", f"{shlex.join([sys.executable, *SEEDED_APP])}; echo left with $?"]
    with terminal(tmp_path, program=("-c", shell)) as tty:
        tty.send(f"{shlex.join(launcher)}\n".encode(), until=b"Quick fight")
        tty.send(b"\x1a", until=b"Stopped")
        assert RESTORED in tty.output
        assert not tty.is_raw
        tty.send(b"fg\n", until=b"Quick fight")
        tty.send(b"z", until=b"does nothing")
        tty.send(b"\x03", until=b"left with 0")


def test_ctrl_z_with_no_shell_to_go_back_to_leaves_the_app_running(tmp_path):
    with terminal(tmp_path) as tty:
        tty.send(b"", until=b"Quick fight")
        tty.send(b"\x1a", until=b"Quick fight")
        tty.send(b"z", until=b"does nothing")


def test_ctrl_c_does_not_wait_for_a_bot(tmp_path):
    endless = (
        "import os, threading\nfrom turfwar_rules import bots\nfrom turfwar_tui import cli\n"
        "bots.think = lambda *given: os.write(1, b'pondering') and threading.Event().wait()\n"
        "cli.main()"
    )
    with terminal(tmp_path, "play", "wild", "--seats", "easy,easy", program=("-c", endless)) as tty:
        tty.send(b"", until=b"pondering")
        tty.send(b"\x03", until=RESTORED)
        assert tty.process.wait(PATIENCE) == 0


def test_junk_bytes_are_ignored_and_losing_the_terminal_ends_the_app_with_the_game_saved(tmp_path):
    with terminal(tmp_path) as tty:
        tty.send(b"", until=b"Quick fight")
        tty.send(b"\xff\xc3\xfe\r", until=b"Set-up")
        os.close(tty.master)
        tty.process.wait(PATIENCE)
    store = Store(tmp_path / "games.sqlite3")
    assert [game.game for game in store.games(finished=False)] == ["wild"]
    store.close()


def test_an_unexpected_error_restores_the_terminal_and_says_where_the_log_is(tmp_path):
    broken = (
        "from turfwar_tui import cli\nfrom turfwar_tui.screens import table_form\n"
        "def quick_fight(*given):\n    hand = 'SEC' + 'RET'\n    1 / 0\n"
        "table_form.quick_fight = quick_fight\n"
        "cli.main()"
    )
    with terminal(tmp_path, program=("-c", broken)) as tty:
        tty.send(b"", until=b"Quick fight")
        tty.send(b"\r", until=b"crash.log")
        assert tty.process.wait(PATIENCE) == 70
        assert b"unexpected error" in tty.output.rpartition(RESTORED)[2]
        assert b"Traceback" not in tty.output
    log = (tmp_path / "crash.log").read_text()
    assert "ZeroDivisionError" in log
    assert "SECRET" not in log
