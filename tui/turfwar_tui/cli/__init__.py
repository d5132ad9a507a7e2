"""The `turfwar` command: one module a subcommand, each importing what it needs only when it runs."""

import sys
from pathlib import Path

from turfwar_rules.core.errors import Refusal, TurfwarError
from turfwar_rules.core.text import printable
from turfwar_tui.cli.streams import prepare_streams
from turfwar_tui.commands.statuses import BAD_CALL, CRASHED, ILLEGAL, INTERRUPTED

__all__ = ["BAD_CALL", "ILLEGAL", "complain", "main"]


def main() -> None:
    prepare_streams()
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
        from turfwar_tui.player.crash import report_crash
        from turfwar_tui.player.folders import home_folder

        try:
            folder = home_folder()
        except TurfwarError:
            folder = Path.cwd()
        complain(report_crash(error, folder))
        sys.exit(CRASHED)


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
