"""The log of a season, and its stored form: a header, then one entry a command."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import msgspec
from msgspec import Struct

from turfwar_rules.campaign.commands import Command
from turfwar_rules.campaign.events import Event
from turfwar_rules.campaign.setup import Setup
from turfwar_rules.core.errors import FileError

T = TypeVar("T")

FORMAT = 1


class Header(Struct, frozen=True):
    format: int
    setup: Setup


class Entry(Struct, frozen=True, omit_defaults=True):
    """The first has no command. A later version folds the events, and never judges the command again."""

    seq: int
    seat: int | None
    command: Command | None
    events: tuple[Event, ...]


class _Label(Struct):
    format: int


def _decode(data: bytes, kind: type[T], source: str, place: str) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.ValidationError as error:
        cause = str(error).replace("`", "")
        raise FileError(source, place, f"this is not part of a campaign ({cause})") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise FileError(source, place, "it is not JSON") from error


def decode_setup(header: bytes, source: str) -> Setup:
    if _decode(header, _Label, source, "header").format > FORMAT:
        raise FileError(source, "header", "it was written by a newer version of Turfwar")
    return _decode(header, Header, source, "header").setup


def decode_entries(lines: Iterable[bytes], source: str, first: int = 0) -> Iterator[Entry]:
    """They must be numbered on from `first` without a gap."""
    for seq, line in enumerate(lines, first):
        entry = _decode(line, Entry, source, f"entry {seq}")
        if entry.seq != seq:
            raise FileError(source, f"entry {seq}", "it is missing")
        yield entry
