"""The server: it listens, counts its connections, and says goodbye when it stops."""

import asyncio
import ipaddress
import logging
import os
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

import asyncssh

from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.text import counted
from turfwar_rules.host.clock import Clock, SystemClock, Timer
from turfwar_rules.host.limits import Limits
from turfwar_rules.storage.layout import HOST_KEY
from turfwar_tui.player.crash import report_crash
from turfwar_tui.player.display import Display
from turfwar_tui.ssh.admin import answer_requests, open_accounts
from turfwar_tui.ssh.app import RemoteApp
from turfwar_tui.ssh.authorized_keys import AuthorizedKeys
from turfwar_tui.ssh.collector import Collector
from turfwar_tui.ssh.connection import Connection
from turfwar_tui.ssh.folder_lock import sole_server
from turfwar_tui.ssh.keys import host_key
from turfwar_tui.ssh.spare_time import SpareTime

_MISSED_KEEPALIVES = 3
_MOST_EXPLAINED = 20
_KEY_CHECK_SECONDS = 2
_LOCK_SECONDS = 2
"""`turfwar admin` may hold the folder for a moment."""

log = logging.getLogger("turfwar")


def _report_crash(folder: Path, error: BaseException) -> str:
    """Tells the host where the details are, and returns what a visitor may be told."""
    log.error(report_crash(error, folder))
    return "Turfwar hit an unexpected error. Every move that you saw is saved, and the host has the details."


def _stop_signals() -> list[signal.Signals]:
    signals = [signal.SIGINT, signal.SIGTERM]
    # Whoever starts the server under nohup means it to outlive the terminal.
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:
        signals.append(signal.SIGHUP)
    return signals


class Server:
    def __init__(
        self,
        folder: Path,
        limits: Limits,
        display: Display | None = None,
        authorized_keys: AuthorizedKeys | None = None,
        clock: Clock | None = None,
    ) -> None:
        """All that it keeps goes in `folder`. With `authorized_keys` it is private."""
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise FileError(str(folder), "", f"it cannot be made ({error.strerror})") from error
        with ExitStack() as held:
            held.enter_context(sole_server(folder, _LOCK_SECONDS))
            self.key = host_key(folder / HOST_KEY)
            self._held = held.pop_all()
        self.display = display or Display()
        self.authorized_keys = authorized_keys
        self.app_type = RemoteApp
        self.spare_time = SpareTime()
        self.accounts = open_accounts(folder, limits, clock or SystemClock(), partial(_report_crash, folder))
        self.lobby = self.accounts.lobby
        self.collector = Collector(self.lobby.clock)
        self.connections: set[Connection] = set()
        self._listeners: list[asyncssh.SSHAcceptor] = []
        self._key_timer: Timer | None = None
        self._answering: asyncio.Task[None] | None = None
        self._keys_readable = True

    async def listen(self, hosts: Sequence[str], port: int) -> int:
        """On one port at every address. Returns the port, which the system chooses if it is given as 0."""
        # A database that cannot be used should stop the server now, and not each visitor later.
        with self.lobby.store.transaction(write=True):
            pass
        self.accounts.sweep()
        self.lobby.open()
        for host in dict.fromkeys(hosts):
            listener = await self._listen_at(host, port)
            port = port or listener.sockets[0].getsockname()[1]
            if any(each.getsockname()[1] != port for each in listener.sockets):
                # A name such as localhost can have several addresses, and each was given a port of its own.
                listener.close()
                listener = await self._listen_at(host, port)
            self._listeners.append(listener)
        if self.authorized_keys:
            self._watch_keys()
        self._answering = self.lobby.spawn(answer_requests(self.accounts))
        return port

    async def _listen_at(self, host: str, port: int) -> asyncssh.SSHAcceptor:
        try:
            return await asyncssh.listen(
                host,
                port,
                server_factory=lambda: Connection(self),
                server_host_keys=[self.key],
                server_version="Turfwar",
                encoding=None,
                line_editor=False,
                agent_forwarding=False,
                x11_forwarding=False,
                gss_host=None,
                compression_algs=["none"],
                # Not ChaCha20, which OpenSSH would choose: here it costs several times as much a packet.
                # And never CBC: see `drop_padding_packets`.
                encryption_algs=[
                    "aes256-gcm@openssh.com",
                    "aes128-gcm@openssh.com",
                    "aes256-ctr",
                    "aes128-ctr",
                ],
                # Connection keeps this time itself, in order to say why it hangs up.
                login_timeout=0,
                keepalive_interval=self.lobby.limits.keepalive_seconds,
                keepalive_count_max=_MISSED_KEEPALIVES,
            )
        except (OSError, UnicodeError) as error:
            number = getattr(error, "errno", None) or 0
            cause = os.strerror(number) if number > 0 else "there is no such address"
            raise BadRequest(f"The server cannot listen on {host}, port {port} ({cause}).") from error

    def reload_keys(self) -> None:
        if not self.authorized_keys:
            return
        try:
            self.authorized_keys.reload(self.lobby.clock.now())
        except FileError as error:
            if self._keys_readable:
                log.error("%s. Nobody is let in until it can be.", error)
            self._keys_readable = False
        else:
            self._keys_readable = True

    def _watch_keys(self) -> None:
        self._key_timer = self.lobby.clock.later(_KEY_CHECK_SECONDS, self._watch_keys)
        self.reload_keys()
        for connection in list(self.connections):
            connection.check_key()

    def refusal(self, address: str) -> str | None:
        """Why there is no room for one more connection from an address, if there is none."""
        limits = self.lobby.limits
        admitted = [other.address for other in self.connections if not other.refusal]
        most = limits.per_loopback if ipaddress.ip_address(address).is_loopback else limits.per_address
        if admitted.count(address) >= most:
            return f"This server takes {counted(most, 'connection')} from one address. Close one first."
        if len(admitted) >= limits.connections:
            return f"This server is full, at {counted(limits.connections, 'connection')}. Try again later."
        return None

    def can_explain(self, address: str) -> bool:
        """Saying why takes a handshake, so in a flood the rest are turned away unanswered."""
        refused = [other.address for other in self.connections if other.refusal]
        return len(refused) < _MOST_EXPLAINED and refused.count(address) < _MOST_EXPLAINED // 4

    async def close(self) -> None:
        for listener in self._listeners:
            listener.close()
        if self._key_timer:
            self._key_timer.cancel()
        if self._answering:
            self._answering.cancel()
        leaving = list(self.connections)
        for connection in leaving:
            connection.hang_up("The server is shutting down. Goodbye!")
        for connection in leaving:
            await connection.link.wait_closed()
        await self.lobby.close()
        self._held.close()

    async def run(self, hosts: Sequence[str], port: int, on_listening: Callable[[int], object]) -> None:
        """Serves, as the only business of this process, until it is told to stop."""
        stop = asyncio.Event()
        for number in _stop_signals():
            # Windows has no such handlers. There Ctrl+C cancels this task, to the same effect.
            with suppress(NotImplementedError):
                asyncio.get_running_loop().add_signal_handler(number, stop.set)
        try:
            port = await self.listen(hosts, port)
            with self.collector.in_charge():
                on_listening(port)
                await stop.wait()
            log.info("Stopping")
        finally:
            await self.close()
