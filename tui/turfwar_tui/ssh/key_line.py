"""One line of an authorized_keys file, read as sshd reads it.

asyncssh's own reader ignores an option that it does not know, or that is not in lower case, and so lets in
keys that sshd keeps out.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from fnmatch import fnmatchcase
from ipaddress import IPv4Address, IPv4Network, IPv6Address, IPv6Network, ip_network
from typing import NamedTuple

import asyncssh

from turfwar_rules.core.errors import suggestion

Address = IPv4Address | IPv6Address

_SWITCHES = (
    "agent-forwarding", "port-forwarding", "pty", "touch-required", "user-rc", "verify-required",
    "x11-forwarding",
)  # fmt: skip
_FLAGS = ("cert-authority", "restrict", *_SWITCHES, *(f"no-{switch}" for switch in _SWITCHES))
_UNUSED_VALUES = {
    "environment": r"\w+=.*",
    "permitlisten": r"(.+[:/])?(\*|[\w-]+)",
    "permitopen": r".+[:/](\*|[\w-]+)",
    "tunnel": r"\d+|(?i:any)",
}
"""The options that have nothing to act on here, and the form that their values must have even so."""
_WITH_VALUES = ("command", "expiry-time", "from", "principals", *_UNUSED_VALUES)

_QUOTED = r'"(?:\\"|[^"])*+"'
_OPTIONS_THEN_KEY = re.compile(rf'((?:{_QUOTED}|[^" \t])++)[ \t]+(.*)')
_OPTION = re.compile(rf'(?:{_QUOTED}|[^",])++')
_KEY = re.compile(r"([\w@.-]+)[ \t]+([A-Za-z0-9+/=]+)(?:[ \t].*)?")
_EXPIRY = re.compile(r"(\d{4})(\d\d)(\d\d)(?:(\d\d)(\d\d)(\d\d)?)?(z|utc)?", re.ASCII | re.IGNORECASE)
_WILDCARD = re.compile(r"(?=.*[*?])[\da-f.:*?]+", re.ASCII)
_HOST_NAME = re.compile(r"(?=.*[a-z])(?!0x)[\w.*?-]+")


class Rights(NamedTuple):
    """What a key may do once it is in."""

    terminal: bool = True
    command: str | None = None
    """Runs in place of whatever the client asks for."""


class _Source(NamedTuple):
    """One pattern of a `from` option."""

    negated: bool
    pattern: IPv4Network | IPv6Network | str

    def matches(self, address: Address) -> bool:
        if isinstance(self.pattern, str):
            return fnmatchcase(str(address), self.pattern)
        return address in self.pattern


class ListedKey(NamedTuple):
    key: asyncssh.SSHKey
    rights: Rights
    sources: tuple[_Source, ...]
    """Empty if it may come from anywhere."""
    expires: float | None

    def has_expired(self, now: float) -> bool:
        return self.expires is not None and now > self.expires

    def allows(self, address: Address) -> bool:
        matching = [source for source in self.sources if source.matches(address)]
        return not self.sources or (bool(matching) and not any(source.negated for source in matching))


def read_line(line: str) -> ListedKey:
    """Raises ValueError, with the cause, if the line lets nobody in."""
    if key := _read_key(line):
        return ListedKey(key, Rights(), (), None)
    parts = _OPTIONS_THEN_KEY.fullmatch(line)
    if not (parts and (key := _read_key(parts[2]))):
        raise ValueError(_why_no_key(line))
    try:
        return _with_options(key, [_read_option(text) for text in _OPTION.findall(parts[1])])
    except ValueError as error:
        raise ValueError(f"this key is kept out, because {error}") from error


def _read_key(text: str) -> asyncssh.SSHKey | None:
    parts = _KEY.fullmatch(text)
    try:
        return asyncssh.import_public_key(f"{parts[1]} {parts[2]}") if parts else None
    except (ValueError, OverflowError):
        return None


def _why_no_key(line: str) -> str:
    words = line.split()
    if any(_read_key(" ".join(words[start : start + 2])) for start in range(min(len(words), 50))):
        return "this key is kept out, because what stands before it has a stray space or an unclosed quote"
    return "this is not a public key"


def _read_option(text: str) -> tuple[str, str]:
    """Its name in lower case, and its value."""
    written, equals, value = text.partition("=")
    name = written.lower()
    if name in _WITH_VALUES:
        if not re.fullmatch(_QUOTED, value):
            raise ValueError(f'{name} needs a value in straight double quotes: {name}="..."')
        if name in _UNUSED_VALUES and not re.fullmatch(_UNUSED_VALUES[name], value[1:-1]):
            raise ValueError(f"{value} is no value for {name}")
        return name, value[1:-1].replace('\\"', '"')
    if name not in _FLAGS:
        raise ValueError(f'there is no option "{written}".{suggestion(name, _FLAGS + _WITH_VALUES)}')
    if equals:
        raise ValueError(f"{name} takes no value")
    return name, ""


def _with_options(key: asyncssh.SSHKey, options: list[tuple[str, str]]) -> ListedKey:
    names, values = [name for name, _ in options], dict(options)
    for name in ("command", "from"):
        if names.count(name) > 1:
            raise ValueError(f"{name} is given twice")
    if "cert-authority" in names or "principals" in names:
        raise ValueError("it is listed for certificates, which this server does not accept")
    if key.get_algorithm().startswith("sk-") and _last(names, "verify-required", "no-verify-required"):
        raise ValueError("this server cannot check verify-required")
    terminal = _last(names, "pty", "no-pty", "restrict") is not False
    sources = _read_sources(values["from"]) if "from" in values else ()
    expires = min((_read_expiry(value) for name, value in options if name == "expiry-time"), default=None)
    return ListedKey(key, Rights(terminal, values.get("command")), sources, expires)


def _last(names: list[str], on: str, *off: str) -> bool | None:
    """How a switch was last set, if it was."""
    return next((name == on for name in reversed(names) if name in (on, *off)), None)


def _read_sources(patterns: str) -> tuple[_Source, ...]:
    """Host names are not looked up, as sshd by default does not, so they match nothing."""
    sources = []
    for written in patterns.lower().split(","):
        negated, pattern = written.startswith("!"), written.removeprefix("!")
        if not pattern:
            raise ValueError("from has an empty pattern")
        if _WILDCARD.fullmatch(pattern):
            sources.append(_Source(negated, pattern))
        elif not _HOST_NAME.fullmatch(pattern):
            sources.append(_Source(negated, _read_network(pattern)))
    if all(source.negated for source in sources):
        raise ValueError("from allows no address. Host names are not looked up")
    return tuple(sources)


def _read_network(text: str) -> IPv4Network | IPv6Network:
    _, slash, length = text.partition("/")
    with suppress(ValueError):
        if not slash or length.isdecimal():
            return ip_network(text)
    raise ValueError(f'"{text}" is not an address, or a network such as 192.0.2.0/24')


def _read_expiry(text: str) -> float:
    """In the server's time zone, unless it ends in Z."""
    problem = ValueError(f'expiry-time "{text}" is not a date as YYYYMMDD or YYYYMMDDHHMM[SS]')
    if not (parts := _EXPIRY.fullmatch(text)):
        raise problem
    year, month, day, hour, minute, second = (int(part or 0) for part in parts.groups()[:6])
    try:
        return datetime(year, month, day, hour, minute, second, tzinfo=UTC if parts[7] else None).timestamp()
    except (ValueError, OverflowError, OSError):
        raise problem from None
