"""`turfwar pack`."""

from typing import Annotated

import typer

from turfwar_rules.core.text import counted, printable
from turfwar_tui.cli import BAD_CALL, complain
from turfwar_tui.cli import arguments as arg

app = typer.Typer(help="Bring your own cards, maps and missions.", rich_markup_mode=None)


@app.command()
def new(name: Annotated[str, typer.Argument(metavar="[NAME]", help="The file's name.")] = "my-pack") -> None:
    """Write a commented starter pack into your packs folder, and print its path."""
    packs = arg.open_library().packs
    print(packs.folder.path(packs.write_starter(name)))


@app.command()
def check(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help="A pack; - is standard input. Default: all yours.")
    ] = None,
    as_json: arg.Json = False,
) -> None:
    """Say what a pack changes, and what is wrong with it."""
    from turfwar_rules.content.packs.installed import InstalledPacks, built_in, with_ready_gangs
    from turfwar_rules.content.packs.reading import Pack
    from turfwar_rules.content.packs.summary import summary
    from turfwar_tui.player.folders import home_folder

    if file is None:
        packs = InstalledPacks(home_folder())
        kits, problems = packs.contents()
        subject = f"{counted(len(packs.files()), 'pack')} in {packs.folder.path()}"
    else:
        pack = Pack(*arg.read_input(file), built_in())
        kits, problems, subject = with_ready_gangs(pack.kits), tuple(pack.problems), pack.source
    changes = list(summary(kits))
    if as_json:
        faults = [{"file": p.source, "place": p.place, "message": p.cause} for p in problems]
        arg.print_json({"ok": not problems, "problems": faults, "changes": changes})
    else:
        state = counted(len(problems), "problem") if problems else "no problems"
        print(printable(f"{subject}: {state}"), *changes, sep="\n  ")
    for problem in problems:
        complain(str(problem))
    if problems:
        raise typer.Exit(BAD_CALL)
