"""The commands of `ssh host COMMAND`. They are parsed here: no shell sees them, and none takes a path."""

import re
from pathlib import Path
from typing import NamedTuple

from turfwar_rules.content.gangs.exports import export
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest
from turfwar_rules.core.game import Outcome
from turfwar_rules.core.text import tidy
from turfwar_rules.storage.games import Store
from turfwar_rules.storage.summaries import source_of
from turfwar_rules.table.record import encode_record
from turfwar_tui.commands import gangs as gang_desk
from turfwar_tui.commands.statuses import ILLEGAL

USAGE = """\
This is a Turfwar server. Connect with no command to play, or give one of these:
  gang list
  gang export NAME [--format text|markdown|html|toml]
  gang import - [--replace]
  games
  record NUMBER
"""

_FORMAT = re.compile(r"(?:^| )--format[ =](\S+)")


class Reply(NamedTuple):
    output: str = ""
    complaint: str = ""
    status: int = 0


class Command(NamedTuple):
    verb: str
    subject: str = ""
    form: str = "text"
    replace: bool = False


def parse(line: str) -> Command:
    """The client has already joined its arguments with spaces, so a name needs no quotes."""
    words = tidy(line[:500]).removeprefix("turfwar ").split()
    length = 2 if words[:1] == ["gang"] else 1
    verb, rest = " ".join(words[:length]).casefold(), words[length:]
    if verb in ("help", "--help", "-h") or "--help" in words:
        return Command("help")
    if verb in ("gang list", "games") and not rest:
        return Command(verb)
    if verb == "gang import":
        if [word for word in rest if word != "--replace"] not in ([], ["-"]):
            raise BadRequest("A gang comes in on standard input: ssh HOST gang import - < FILE")
        return Command(verb, replace="--replace" in rest)
    if verb == "gang export" and (name := _FORMAT.sub("", " ".join(rest)).strip()):
        form = _FORMAT.search(" ".join(rest))
        quoted = len(name) > 2 and name[0] == name[-1] and name[0] in "\"'"
        return Command(verb, name[1:-1] if quoted else name, form[1].casefold() if form else "text")
    if verb == "record" and len(rest) == 1:
        return Command(verb, rest[0])
    raise BadRequest(f"There is no such command.\n{USAGE.rstrip()}")


def gang_command(command: Command, folder: Path, max_gangs: int, given: bytes) -> Reply:
    """Runs in a worker process, since it reads whatever a visitor sends."""
    library = Library(folder, max_gangs=max_gangs)
    if command.verb == "gang list":
        return Reply(gang_desk.list_gangs(library), "\n".join(map(str, library.problems())))
    if command.verb == "gang import":
        outcome, report = gang_desk.import_gang(library, given, "standard input", replace=command.replace)
        return Reply(f"{outcome}\n{report.text()}", "", 0 if report.legal else ILLEGAL)
    report = gang_desk.named_gang(library, command.subject)
    remarks = report.text().rstrip() if report.has_remarks else ""
    return Reply(export(report.gang, command.form, library.cards), remarks, 0 if report.legal else ILLEGAL)


def game_command(command: Command, store: Store, owner: str) -> Reply:
    games, damaged = store.survey(owner)
    if command.verb == "games":
        lines = [f"{'Number':>6}  {'Game':<9}  {'State':<10}  Players"]
        for game in games:
            state = "finished" if isinstance(game.pending, Outcome) else "unfinished"
            names = ", ".join(player.name for player in game.players)
            lines.append(f"{game.id:>6}  {game.game:<9}  {state:<10}  {names}")
        return Reply("\n".join(lines) + "\n", "\n".join(map(str, damaged)))
    saved = next((game for game in games if str(game.id) == command.subject), None)
    if saved is None:
        for problem in damaged:
            if problem.source == source_of(command.subject):
                raise problem
        raise BadRequest(f'You have no game numbered "{command.subject}". `games` shows yours.')
    if not isinstance(saved.pending, Outcome):
        raise BadRequest("A record holds every secret, so it waits until the game is over.")
    return Reply(encode_record(store.resume(saved.id).record()).decode())
