"""`turfwar admin`. A change is a request of `host/admin.py`. A command that only reads opens the store."""

import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_tui.cli import arguments as arg

if TYPE_CHECKING:
    from turfwar_rules.host.admin import Request
    from turfwar_rules.storage.server import ServerStore

app = typer.Typer(help="Look after this machine's server, while it runs or not.", rich_markup_mode=None)

Who = Annotated[str, typer.Argument(metavar="NAME", help="A nickname, an id or a key's fingerprint.")]


@app.command()
def players(as_json: arg.Json = False) -> None:
    """List every account, with its keys."""
    from turfwar_tui.commands import accounts

    with _open_store() as store:
        listed = accounts.list_accounts(store)
    if as_json:
        arg.print_json(listed)
    else:
        print(accounts.accounts_text(listed), end="")


@app.command()
def ban(who: Who) -> None:
    """Disconnect a player, and keep all their keys out. What they own is kept."""
    from turfwar_rules.host.admin import Ban

    _ask(Ban(_text(who)))


@app.command()
def unban(who: Who) -> None:
    """Let a banned player back in."""
    from turfwar_rules.host.admin import Unban

    _ask(Unban(_text(who)))


@app.command()
def rename(who: Who, name: Annotated[str, typer.Argument(metavar="NEW_NAME")]) -> None:
    """Change a player's nickname, in their past games too."""
    from turfwar_rules.host.admin import Rename

    _ask(Rename(_text(who), _text(name)))


@app.command()
def link(
    who: Who,
    key_file: Annotated[str, typer.Argument(metavar="KEY_FILE", help="A public key; - is standard input.")],
    only: Annotated[bool, typer.Option("--only", help="Remove the player's other keys.")] = False,
) -> None:
    """Add a key to a player's account, with all that the key owns already."""
    from turfwar_rules.host.admin import Link

    _ask(Link(_text(who), _public_key(*arg.read_input(key_file)), only))


@app.command()
def remove(who: Who) -> None:
    """Delete a player's account for good. Their games with others are conceded, and stay."""
    from turfwar_rules.host.admin import Remove

    _ask(Remove(_text(who)))


@app.command()
def announce(
    words: Annotated[list[str] | None, typer.Argument(metavar="TEXT")] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Take down the earlier announcements.")] = False,
) -> None:
    """Tell everyone something, such as that a restart is coming, and put it on the noticeboard."""
    from turfwar_rules.host.admin import Announce, ClearAnnouncements

    if clear:
        _ask(ClearAnnouncements())
    if words or not clear:
        _ask(Announce(_text(" ".join(words or ()))))


@app.command()
def results(
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")] = False,
) -> None:
    """List every finished game, with its winner and scores."""
    from turfwar_tui.commands.results import all_results, games_text, write_csv

    with _open_store() as store:
        games, damaged = all_results(store)
    if as_csv:
        write_csv(games, sys.stdout)
    else:
        print(games_text(games), end="")
    for error in damaged:
        print(error, file=sys.stderr)


@app.command()
def backup(target: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")]) -> None:
    """Copy the database, the players' files and the host key, consistently."""
    from turfwar_rules.core.text import counted
    from turfwar_rules.storage.backup import back_up

    count = back_up(_server_folder(), target)
    print(f"Backed up {counted(count, 'account')} to {_text(str(target))}.")


def _server_folder() -> Path:
    from turfwar_rules.core.files import exists
    from turfwar_rules.storage.server import FILE
    from turfwar_tui.player.folders import home_folder

    folder = home_folder() / "server"
    if not exists(folder / FILE):
        raise BadRequest(f"No server has run in {folder}. Set TURFWAR_HOME as it is set for `turfwar serve`.")
    return folder


def _open_store() -> "closing[ServerStore]":
    from turfwar_rules.storage.server import ServerStore

    return closing(ServerStore(_server_folder()))


def _ask(request: "Request") -> None:
    from turfwar_tui.ssh.admin import ask

    print(ask(_server_folder(), request))


def _text(argument: str) -> str:
    """An argument can hold bytes that are no text, and so cannot be encoded."""
    from turfwar_rules.core.text import tidy

    return tidy(argument)


def _public_key(data: bytes, source: str) -> bytes:
    import warnings

    from turfwar_rules.core.files import decode_text

    with warnings.catch_warnings():
        # asyncssh imports ciphers that cryptography has deprecated.
        warnings.simplefilter("ignore")
        from turfwar_tui.ssh.keys import read_public_key

    try:
        return read_public_key(decode_text(data, source))
    except ValueError as error:
        raise FileError(source, "", str(error)) from error
