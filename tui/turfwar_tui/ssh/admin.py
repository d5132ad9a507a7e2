"""How a request of `turfwar admin` is carried out: by the server if one is running, and otherwise here.

Either way one process at a time changes the accounts, and by the same code.
"""

import asyncio
import logging
import os
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path

import msgspec

from turfwar_rules.core.errors import BadRequest, FileError, TurfwarError
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.admin import Request
from turfwar_rules.host.clock import Clock, SystemClock
from turfwar_rules.host.limits import Limits
from turfwar_rules.host.lobby import Lobby
from turfwar_rules.storage.admin_requests import AdminRequests
from turfwar_rules.storage.server import ServerStore
from turfwar_tui.player.crash import report_crash
from turfwar_tui.player.merging import plan_merge
from turfwar_tui.ssh.folder_lock import FolderInUse, sole_server

_POLL_SECONDS = 0.2
PATIENCE_SECONDS = 20

log = logging.getLogger("turfwar")


class _Answer(msgspec.Struct, frozen=True):
    text: str
    refused: bool = False


def open_accounts(
    folder: Path, limits: Limits, clock: Clock, report: Callable[[BaseException], str]
) -> Accounts:
    return Accounts(Lobby(folder, limits, clock, report), partial(plan_merge, max_gangs=limits.gangs))


# The server's side.


async def answer_requests(accounts: Accounts) -> None:
    """Until it is cancelled. It waits for another process, and so in real time, whatever the host's clock."""
    queue = AdminRequests(accounts.lobby.store)
    while True:
        # The players' own moves report a database that is in trouble.
        with suppress(FileError):
            while taken := queue.take():
                queue.answer(taken[0], msgspec.json.encode(_answer(accounts, taken[1])))
        await asyncio.sleep(_POLL_SECONDS)


def _answer(accounts: Accounts, encoded: bytes) -> _Answer:
    try:
        request: Request = msgspec.json.decode(encoded, type=Request)
        text = request.carry_out(accounts)
    except msgspec.DecodeError:
        return _Answer("The running server is of another version. Restart it first.", refused=True)
    except TurfwarError as error:
        return _Answer(str(error), refused=True)
    except Exception as error:
        accounts.lobby.report_crash(error)
        return _Answer("The server hit an unexpected error. See its crash.log.", refused=True)
    log.info("admin: %s", text.replace("\n", " "))
    return _Answer(text)


# The command's side.


def ask(folder: Path, request: Request) -> str:
    """Returns what to tell the host."""
    with ExitStack() as held:
        if _lock(held, folder):
            held.callback(_give_back, folder)
            return asyncio.run(_carry_out_here(folder, request))
    with closing(ServerStore(folder)) as store:
        answer = _ask_server(folder, AdminRequests(store), request)
    if answer is None:
        return ask(folder, request)
    if answer.refused:
        raise BadRequest(answer.text)
    return answer.text


def _lock(held: ExitStack, folder: Path) -> bool:
    try:
        held.enter_context(sole_server(folder))
    except FolderInUse:
        return False
    return True


async def _carry_out_here(folder: Path, request: Request) -> str:
    accounts = open_accounts(folder, Limits(), SystemClock(), partial(report_crash, folder=folder))
    try:
        return request.carry_out(accounts)
    finally:
        await accounts.lobby.close()


def _ask_server(folder: Path, queue: AdminRequests, request: Request) -> _Answer | None:
    """None if whatever held the folder has let go of it without taking the request."""
    number, deadline = queue.post(msgspec.json.encode(request)), time.monotonic() + PATIENCE_SECONDS
    held = True
    try:
        while (answer := queue.answer_to(number)) is None and held and time.monotonic() < deadline:
            time.sleep(_POLL_SECONDS / 4)
            with ExitStack() as trial:
                held = not _lock(trial, folder)
    finally:
        taken = queue.withdraw(number)
    if answer is not None:
        return msgspec.json.decode(answer, type=_Answer)
    if taken:
        raise BadRequest("The server took the request, but gave no answer. See whether it was done.")
    if held:
        raise BadRequest(f"The server did not answer in {PATIENCE_SECONDS} seconds. Nothing was done.")
    return None


def _give_back(folder: Path) -> None:
    """Whatever root has made in a service's folder must still be the service's to change."""
    if sys.platform != "win32" and os.geteuid() == 0 and (owner := folder.stat()).st_uid != 0:
        for path in folder.rglob("*"):
            if path.lstat().st_uid == 0 and (path.is_dir() or path.lstat().st_nlink == 1):
                os.chown(path, owner.st_uid, owner.st_gid, follow_symlinks=False)
