"""The exit status tells of the gang or the record, whatever has become of the output."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")

LEGAL = "gang check 'Boot Party'"
ILLEGAL = "gang check illegal.toml"
BAD_CALL = "gang check"


@pytest.fixture
def shell(tmp_path):
    (tmp_path / "illegal.toml").write_text(
        'game = "wild"\nname = "A"\nleader = "Don"\ncards = ["Don", "Don"]'
    )

    def run(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE):
        command = ["sh", "-c", f'exec "$0" -m turfwar_tui {line}', sys.executable]
        environment = os.environ | {"TURFWAR_HOME": str(tmp_path), "PYTHONUNBUFFERED": "1"}
        done = subprocess.run(command, stdout=stdout, stderr=stderr, cwd=tmp_path, env=environment, text=True)
        assert not (tmp_path / "crash.log").exists()
        return done

    return run


@pytest.fixture
def closed_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    yield writer
    os.close(writer)


@pytest.mark.parametrize(("line", "status"), [("cards wild", 0), ("--help", 0), (ILLEGAL, 1)])
def test_a_reader_that_has_left(shell, closed_pipe, line, status):
    done = shell(line, stdout=closed_pipe)
    assert (done.returncode, done.stderr) == (status, "")


def test_a_reader_of_errors_that_has_left(shell, closed_pipe):
    assert shell(BAD_CALL, stderr=closed_pipe).returncode == 2


@pytest.mark.parametrize(
    ("line", "status"),
    [
        (f"{ILLEGAL} >&-", 1),
        ("gang check missing.toml 2>&-", 2),
        ("sim wild --seats random,random --games 2 --jobs 2 --option turns=1 <&- >&- 2>&-", 0),
    ],
)
def test_closed_streams(shell, line, status):
    done = shell(line)
    assert (done.returncode, done.stdout, done.stderr) == (status, "", "")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_that_is_lost_is_an_error(shell):
    done = shell(f"{LEGAL} >/dev/full")
    assert done.returncode == 2
    assert done.stderr == "turfwar: standard output: it cannot be written (No space left on device)\n"
