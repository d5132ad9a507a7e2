"""`turfwar gang`."""

import io
import sys
from typing import TYPE_CHECKING, Annotated

import typer

from turfwar_tui.cli import ILLEGAL, complain
from turfwar_tui.cli import arguments as arg

if TYPE_CHECKING:
    from turfwar_rules.content.library import Library
    from turfwar_tui.commands.gangs import Report

app = typer.Typer(help="List, check, import and export gangs.", rich_markup_mode=None)

File = Annotated[
    str, typer.Argument(metavar="FILE", help="A gang as TOML or in the text form; - is standard input.")
]


@app.command("list")
def list_(as_json: arg.Json = False) -> None:
    """List your gangs and the ready ones."""
    from turfwar_tui.commands import gangs

    library = arg.open_library()
    for problem in library.saved.scan()[1]:
        complain(str(problem))
    if as_json:
        arg.print_json([report.json() | {"ready": report.ready} for report in gangs.all_gangs(library)])
    else:
        print(gangs.list_gangs(library), end="")


@app.command()
def check(file: File, as_json: arg.Json = False) -> None:
    """Say whether a gang is legal, and if not, why not. It may also be one of yours, by name."""
    report = _report(arg.open_library(), file)
    if as_json:
        arg.print_json(report.json())
    else:
        print(report.text(), end="")
    _exit(report)


@app.command("import")
def import_(
    file: File,
    replace: Annotated[bool, typer.Option("--replace", help="Overwrite your gang of the same name.")] = False,
) -> None:
    """Add a gang to yours. An illegal one is kept as a draft."""
    from turfwar_tui.commands.gangs import import_gang

    outcome, report = import_gang(arg.open_library(), *arg.read_input(file), replace=replace)
    print(outcome, report.text(), sep="\n", end="")
    _exit(report)


@app.command()
def export(
    gang: Annotated[str, typer.Argument(metavar="NAME_OR_FILE", help="A gang; - is standard input.")],
    form: Annotated[str, typer.Option("--format", metavar="text|markdown|html|toml")] = "text",
) -> None:
    """Print a gang: for a chat, as Markdown, as a sheet of cards to print, or as a file."""
    from turfwar_rules.content.gangs import exports

    library = arg.open_library()
    report = _report(library, gang)
    # A redirected export is a file, and must not depend on the locale.
    if isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
        sys.stdout.reconfigure(encoding="utf-8")
    print(exports.export(report.gang, form.lower(), library.cards), end="")
    if report.has_remarks:
        complain(report.text().rstrip())
    _exit(report)


def _report(library: "Library", name_or_file: str) -> "Report":
    from turfwar_rules.content.library import names_a_file
    from turfwar_rules.core.text import find_named
    from turfwar_tui.commands import gangs

    if name_or_file != "-" and (
        not names_a_file(name_or_file) or find_named(name_or_file, gangs.all_gangs(library))
    ):
        return gangs.named_gang(library, name_or_file)
    return gangs.check_gang(library, *arg.read_input(name_or_file))


def _exit(report: "Report") -> None:
    if not report.legal:
        raise typer.Exit(ILLEGAL)
