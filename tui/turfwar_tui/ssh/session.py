"""One SSH session: the app on the visitor's terminal, or else a single command."""

import asyncio
import logging
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Protocol

import asyncssh

from turfwar_rules.core.errors import BadRequest, TurfwarError
from turfwar_rules.core.text import printable
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.notices import Told
from turfwar_rules.host.places import Person
from turfwar_rules.host.workers import WorkerShare
from turfwar_tui.commands.statuses import BAD_CALL, CRASHED, SENT_AWAY
from turfwar_tui.internals.remote import ChannelDriver, forget_finished_apps, unsent
from turfwar_tui.player.display import Display
from turfwar_tui.ssh.app import RemoteApp
from turfwar_tui.ssh.commands.call import Call, Reply, way_back
from turfwar_tui.ssh.commands.registry import USAGE, obey
from turfwar_tui.ssh.key_line import Rights
from turfwar_tui.ssh.keyboard import Keyboard
from turfwar_tui.ssh.login import Login
from turfwar_tui.ssh.spare_time import SpareTime
from turfwar_tui.ssh.terminal import Terminal

MOST_UNSENT = 1_000_000

log = logging.getLogger("turfwar")


class SessionConnection(Protocol):
    """What a session needs of its connection."""

    accounts: Accounts
    login: Login
    rights: Rights
    share: WorkerShare
    display: Display
    app_type: type[RemoteApp]
    spare_time: SpareTime
    link: asyncssh.SSHServerConnection
    sessions: set["Session"]

    def stir(self) -> None:
        """The visitor is not idle."""


class Session(asyncssh.SSHServerSession[bytes]):
    """Subsystems, SFTP among them, are refused because nothing here accepts one."""

    def __init__(self, connection: SessionConnection) -> None:
        self._connection = connection
        self._lobby = connection.accounts.lobby
        self._keyboard = Keyboard(self._lobby.limits)
        self._given = bytearray()
        self._all_given = asyncio.Event()
        self._app: RemoteApp | None = None
        self._farewell: str | None = None
        self._task: asyncio.Task[None] | None = None
        self.plays = False

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    @property
    def _command(self) -> str | None:
        forced = self._connection.rights.command
        return self._channel.get_command() if forced is None else forced

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self._keyboard.resize(*term_size[:2])
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self._keyboard.resize(width, height)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True

    def session_started(self) -> None:
        self._task = self._lobby.spawn(self._run())

    def data_received(self, data: bytes, datatype: asyncssh.DataType) -> None:
        self._connection.stir()
        if self._command is None:
            if not self._keyboard.receive(data):
                self.hang_up("Far more input arrived than anyone could type.")
        elif not self._all_given.is_set():
            self._given += data
            if len(self._given) > self._lobby.limits.gang_kilobytes * 1000:
                self._all_given.set()

    def eof_received(self) -> bool:
        self._all_given.set()
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.sessions.discard(self)
        self.hang_up("")

    def hang_up(self, farewell: str) -> None:
        """Ends the session against the visitor's wish, so their seat waits for them."""
        if self._farewell is not None:
            return
        self._farewell = farewell
        if self._app:
            self._lobby.depart(self._app.visitor, dropped=True)
            self._app.exit()
        else:
            if self._task:
                self._task.cancel()
            self._finish(Reply("", farewell, SENT_AWAY))

    def tell(self, title: str, text: str) -> None:
        if self._app:
            self._app.hear(Told(title, text))

    async def _run(self) -> None:
        line = self._command
        try:
            reply = await (self._play() if line is None else obey(line, self._call_with))
        except TurfwarError as error:
            reply = Reply("", str(error), BAD_CALL)
        except (Exception, SystemExit) as error:
            reply = Reply("", self._lobby.report_crash(error), CRASHED)
        self._finish(reply)

    def _finish(self, reply: Reply) -> None:
        complaint = "".join(f"{printable(line)}\n" for line in reply.complaint.splitlines())
        # No terminal driver stands between us and the client to add the carriage returns.
        end = "\n" if self._channel.get_terminal_type() is None else "\r\n"
        with suppress(BrokenPipeError):
            self._channel.write(reply.output.replace("\n", end).encode(errors="replace"))
            self._channel.write_stderr(complaint.replace("\n", end).encode(errors="replace"))
        self._channel.exit(reply.status)

    def _call_with(self, words: list[str]) -> Call:
        connection = self._connection
        return Call(words, connection.login, connection.accounts, connection.share, self._read_input)

    async def _read_input(self) -> bytes:
        await self._all_given.wait()
        if len(self._given) > (most := self._lobby.limits.gang_kilobytes) * 1000:
            raise BadRequest(f"standard input: it is larger than the limit of {most} kB")
        return bytes(self._given)

    async def _play(self) -> Reply:
        term = self._channel.get_terminal_type()
        if not self._connection.rights.terminal:
            raise BadRequest(f"The host allows your key no terminal, so it cannot play.\n{USAGE}")
        if term is None:
            raise BadRequest(f"Playing needs a terminal: try ssh -t.\n{USAGE}")
        if term == "dumb":
            raise BadRequest("Playing needs a terminal that can move its cursor, and TERM is dumb.")
        if any(other.plays for other in self._connection.sessions):
            raise BadRequest("This connection is playing already. Open another: ssh -S none.")
        self.plays = True
        given = self._channel.get_environment_bytes().items()
        environment = {name.decode("latin-1"): value.decode("latin-1") for name, value in given}
        terminal = Terminal.of(term, environment, self._connection.display)
        app = await self._run_app(self._connection.login.person(), terminal)
        while app.successor and self._farewell is None:
            app = await self._run_app(self._lobby.members.again(app.successor), terminal, app.handover)
        if self._farewell is not None:
            app.parting, status = f"{self._farewell} Every move that you saw is saved.", SENT_AWAY
        else:
            status = app.return_code or 0
        return Reply("", "\n".join(filter(None, (app.parting, way_back(app.visitor.person)))), status)

    async def _run_app(self, person: Person, terminal: Terminal, news: Told | None = None) -> RemoteApp:
        connection, driver = self._connection, partial(ChannelDriver, send=partial(self._draw, terminal))
        app = self._app = connection.app_type(
            connection.accounts, person, connection.login.address, terminal.display, connection.share, driver
        )
        app.when_free = connection.spare_time.add
        self._lobby.arrive(app.visitor)
        if news:
            app.hear(news)
        typing = asyncio.create_task(self._type_into(app))
        try:
            await app.run_async(mouse=app.wants_mouse, size=self._keyboard.size)
        finally:
            typing.cancel()
            self._app = None
            self._lobby.depart(app.visitor, dropped=False)
            forget_finished_apps()
        return app

    async def _type_into(self, app: RemoteApp) -> None:
        try:
            await self._keyboard.serve(app)
        except Exception as error:
            app.parting = app.crashed(error)
            app.exit(return_code=CRASHED)

    def _draw(self, terminal: Terminal, drawing: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(terminal.encode(drawing))
            if self._channel.get_write_buffer_size() + unsent(self._connection.link) > MOST_UNSENT:
                log.info("%s has stopped reading", self._connection.login.address)
                self._connection.link.abort()
