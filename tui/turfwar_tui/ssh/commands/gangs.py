"""`gang list`, `gang export` and `gang import`. They run in a worker process, as they parse input."""

import asyncio
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from turfwar_rules.content.gangs.exports import export
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import BadRequest
from turfwar_tui.commands import gangs
from turfwar_tui.commands.statuses import ILLEGAL
from turfwar_tui.ssh.commands.call import Call, Command, Misuse, Reply, way_back

_FORMAT = re.compile(r"(?:^| )--format[ =](\S+)")


async def _list(call: Call) -> Reply:
    call.expect(0)
    return await _in_worker(call, _listed)


async def _export(call: Call) -> Reply:
    return await _in_worker(call, partial(_exported, *name_and_format(call.words)))


async def _import(call: Call) -> Reply:
    replace = call.flag("--replace")
    if call.words not in ([], ["-"]):
        raise BadRequest("A gang comes in on standard input: ssh HOST gang import - < FILE")
    person = call.login.person()
    reply = await _in_worker(call, partial(_imported, await call.read_input(), replace))
    return reply._replace(complaint=way_back(person))


def name_and_format(words: list[str]) -> tuple[str, str]:
    line = " ".join(words)
    name, form = _FORMAT.sub("", line).strip(), _FORMAT.search(line)
    if not name:
        raise Misuse
    quoted = len(name) > 2 and name[0] == name[-1] and name[0] in "\"'"
    return name[1:-1] if quoted else name, form[1].casefold() if form else "text"


async def _in_worker(call: Call, work: Callable[[Library], Reply]) -> Reply:
    folder = call.lobby.folder_of(call.login.person())
    return await asyncio.wrap_future(
        call.workers.submit(_with_library, work, folder, call.lobby.limits.gangs)
    )


def _with_library(work: Callable[[Library], Reply], folder: Path, max_gangs: int) -> Reply:
    return work(Library(folder, max_gangs=max_gangs))


def _listed(library: Library) -> Reply:
    return Reply(gangs.list_gangs(library), "\n".join(map(str, library.problems())))


def _exported(name: str, form: str, library: Library) -> Reply:
    report = gangs.named_gang(library, name)
    remarks = report.text().rstrip() if report.has_remarks else ""
    return Reply(export(report.gang, form, library.cards), remarks, 0 if report.legal else ILLEGAL)


def _imported(given: bytes, replace: bool, library: Library) -> Reply:
    outcome, report = gangs.import_gang(library, given, "standard input", replace=replace)
    return Reply(f"{outcome}\n{report.text()}", "", 0 if report.legal else ILLEGAL)


COMMANDS = (
    Command("gang list", ("",), _list),
    Command("gang export", ("NAME [--format text|markdown|html|toml]",), _export),
    Command("gang import", ("- [--replace]",), _import),
)
