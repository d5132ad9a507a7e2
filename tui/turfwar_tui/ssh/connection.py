"""One SSH connection: whether it may come in, who it is, and when it must go."""

import ipaddress
import logging
from collections.abc import Callable
from functools import partial
from typing import Protocol

import asyncssh

from turfwar_rules.core.text import printable
from turfwar_rules.host.accounts import Accounts
from turfwar_rules.host.clock import Timer
from turfwar_rules.host.limits import duration
from turfwar_rules.host.workers import WorkerShare
from turfwar_tui.internals.remote import drop_padding_packets
from turfwar_tui.player.display import Display
from turfwar_tui.ssh.app import RemoteApp
from turfwar_tui.ssh.authorized_keys import AuthorizedKeys
from turfwar_tui.ssh.collector import Collector
from turfwar_tui.ssh.key_line import Address, Rights
from turfwar_tui.ssh.login import Login
from turfwar_tui.ssh.session import Session
from turfwar_tui.ssh.spare_time import SpareTime

_MOST_SESSIONS = 4
_MOST_REFUSALS_LOGGED = 6
_PARTING_SECONDS = 3

log = logging.getLogger("turfwar")


def peer_address(host: str) -> Address:
    """Without an IPv6 zone, and as IPv4 if that is what it stands for."""
    address = ipaddress.ip_address(host.partition("%")[0])
    if isinstance(address, ipaddress.IPv6Address) and address.ipv4_mapped:
        return address.ipv4_mapped
    return address


def origin(host: str) -> str:
    """What the limits count as one address. An IPv6 customer is given a whole /64 to choose from."""
    address = peer_address(host)
    if address.version == 4 or address.is_loopback:
        return str(address)
    return str(ipaddress.IPv6Network((int(address), 64), strict=False).network_address)


class ConnectionServer(Protocol):
    """What a connection needs of its server."""

    accounts: Accounts
    authorized_keys: AuthorizedKeys | None
    display: Display
    app_type: type[RemoteApp]
    spare_time: SpareTime
    collector: Collector
    connections: set["Connection"]

    def refusal(self, address: str) -> str | None: ...
    def can_explain(self, address: str) -> bool: ...
    def reload_keys(self) -> None: ...


class Connection(asyncssh.SSHServer):
    """Forwarding of ports and sockets is refused because nothing here accepts it."""

    def __init__(self, server: ConnectionServer) -> None:
        self.server = server
        self.accounts, self.lobby = server.accounts, server.accounts.lobby
        self.display, self.app_type, self.spare_time = server.display, server.app_type, server.spare_time
        self.sessions: set[Session] = set()
        self.share = WorkerShare(self.lobby.workers, self.lobby.clock, self._slowed)
        self.refusal: str | None = None
        self.rights = Rights()
        self._doubted = False
        self._refusals_logged = 0
        self._farewell: str | None = None
        self._offered: asyncssh.SSHKey | None = None
        self._key: asyncssh.SSHKey | None = None
        self._logged_in = False
        self._timer: Timer | None = None
        self._stirred = self.lobby.clock.monotonic()

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self.link = conn
        drop_padding_packets(conn)
        self.server.collector.check()
        self._host = conn.get_extra_info("peername")[0]
        self.address = origin(self._host)
        self.refusal = self.server.refusal(self.address)
        if self.refusal and not self.server.can_explain(self.address):
            conn.abort()
            return
        self.server.connections.add(self)
        seconds = self.lobby.limits.login_seconds
        self._after(seconds, partial(self._drop, f"Logging in took more than {duration(seconds)}."))

    def connection_lost(self, exc: Exception | None) -> None:
        self.server.connections.discard(self)
        if self._timer:
            self._timer.cancel()
        if self._logged_in:
            # A client can give its own reason for leaving.
            log.info("%s has gone%s", self.login.label, f" ({printable(str(exc))[:200]})" if exc else "")

    def _after(self, seconds: float, run: Callable[[], object]) -> None:
        """In place of whatever was due before."""
        if self._timer:
            self._timer.cancel()
        self._timer = self.lobby.clock.later(seconds, run)

    def _drop(self, reason: str, code: int = asyncssh.DISC_BY_APPLICATION) -> None:
        log.info("%s was disconnected: %s", self.address, reason)
        self.link.disconnect(code, reason)

    # Logging in.

    def begin_auth(self, username: str) -> bool:
        if self.refusal:
            self._drop(self.refusal, asyncssh.DISC_TOO_MANY_CONNECTIONS)
        return True

    def public_key_auth_supported(self) -> bool:
        return not self.refusal

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        """Also called for a key that is only offered. It proves nothing until `auth_completed`."""
        self._offered = key
        self.server.reload_keys()
        rights = self._rights_of(key)
        self.rights = rights or Rights()
        if rights is None and self._refusals_logged < _MOST_REFUSALS_LOGGED:
            self._refusals_logged += 1
            log.info("%s is not let in from %s", key.get_fingerprint(), self._host)
        return rights is not None

    def _rights_of(self, key: asyncssh.SSHKey) -> Rights | None:
        keys = self.server.authorized_keys
        return keys.rights(key, peer_address(self._host), self.lobby.clock.now()) if keys else Rights()

    def kbdint_auth_supported(self) -> bool:
        return not self.refusal

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """Clients try this when they have no key to give. It asks nothing, and makes them a guest."""
        self._offered = None
        if self.server.authorized_keys:
            reason = "This server is private. Ask its host to add your public key."
            self._drop(reason, asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE)
        return self.server.authorized_keys is None

    def auth_completed(self) -> None:
        self._key, self._logged_in = self._offered, True
        key, user = self._key.public_data if self._key else None, self.link.get_extra_info("username")
        self.login = Login(self.accounts, key, user, self.address, guests=not self.server.authorized_keys)
        log.info("%s has logged in from %s", self.login.label, self._host)
        self._stirred = self.lobby.clock.monotonic()
        if not self._farewell:
            self._check_idle()

    # Once in.

    def check_key(self) -> None:
        """Hangs up if two checks in a row fail. One alone may have caught an editor writing the file."""
        if self._key is None:
            return
        doubted_before, self._doubted = self._doubted, self._rights_of(self._key) != self.rights
        if self._doubted and doubted_before:
            self.hang_up("Your key has expired, or the host has removed it or changed what it may do.")

    def session_requested(self) -> Session:
        if self._farewell:
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, self._farewell)
        if len(self.sessions) >= _MOST_SESSIONS:
            reason = f"A connection can have {_MOST_SESSIONS} sessions at once."
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        session = Session(self)
        self.sessions.add(session)
        return session

    def stir(self) -> None:
        self._stirred = self.lobby.clock.monotonic()
        self.server.collector.hear_typing()

    def _check_idle(self) -> None:
        limit = self.lobby.limits.idle_seconds
        if (left := self._stirred + limit - self.lobby.clock.monotonic()) > 0:
            self._after(left, self._check_idle)
        else:
            self.hang_up(f"You were idle for {duration(limit)}.")

    def _slowed(self, message: str) -> None:
        for session in self.sessions:
            session.tell("The bots are resting", message)

    def hang_up(self, farewell: str) -> None:
        """Leaves the sessions a moment to restore their terminals and say why."""
        if self._farewell:
            return
        self._farewell = farewell
        self._after(_PARTING_SECONDS if self.sessions else 0, partial(self._drop, farewell))
        for session in list(self.sessions):
            session.hang_up(farewell)
