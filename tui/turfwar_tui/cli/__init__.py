"""The `turfwar` command: one module a subcommand, each importing what it needs only when it runs."""

import errno
import io
import os
import sys
from pathlib import Path
from typing import NoReturn

from turfwar_rules.core.errors import Refusal, TurfwarError
from turfwar_rules.core.text import printable
from turfwar_tui.commands.statuses import BAD_CALL, CRASHED, ILLEGAL, INTERRUPTED

__all__ = ["BAD_CALL", "ILLEGAL", "complain", "main"]


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        try:
            _run(sys.argv[1:])
        finally:
            sys.stdout.flush()
    except TurfwarError as error:
        from turfwar_rules.table.audit import IllegalRecord

        complain(str(error))
        sys.exit(ILLEGAL if isinstance(error, Refusal | IllegalRecord) else BAD_CALL)
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.EPIPE, errno.ENOSPC):
            _give_up_on_output(error)
        from turfwar_tui.player.crash import report_crash
        from turfwar_tui.player.folders import home_folder

        try:
            folder = home_folder()
        except TurfwarError:
            folder = Path.cwd()
        complain(report_crash(error, folder))
        sys.exit(CRASHED)


def _give_up_on_output(error: OSError) -> NoReturn:
    # Python would complain again when it flushes at exit.
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    if error.errno == errno.EPIPE:
        # The reader has had enough, as `head` does.
        sys.exit(0)
    complain(f"standard output: it cannot be written ({error.strerror})")
    sys.exit(BAD_CALL)


def complain(message: str) -> None:
    for line in message.split("\n"):
        print(f"turfwar: {printable(line)}", file=sys.stderr)


def _run(arguments: list[str]) -> None:
    if arguments:
        from turfwar_tui.cli.commands import app

        app(arguments, prog_name="turfwar")
    else:
        # The home screen takes no arguments, so it need not wait for the parser to load.
        from turfwar_tui.cli.launch import launch

        launch()
