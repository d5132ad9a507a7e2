"""The log of a game, and its form as JSON Lines: a header, then one entry a command."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, Generic, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from turfwar_rules import catalog
from turfwar_rules.core.errors import BadRequest, FileError
from turfwar_rules.core.files import read_bytes, write_atomically
from turfwar_rules.core.game import AnyGame, CommandT, EventT, SetupT
from turfwar_rules.core.text import Name

FORMAT = 1
MIXED_FORMAT = 2
"""For a record that spans revisions of the rules, which a reader of format 1 would misjudge."""
MAX_RECORD_BYTES = 32_000_000

HUMAN = "human"

Mover = Literal["player", "stand-in", "clock"]
"""Who really made a move: the seat's own player or bot, a bot in an absent player's place, or a clock."""


Kind = Literal["human", "easy", "normal", "hard", "expert", "random"]
"""A person, or the level of a bot."""


class Player(Struct, frozen=True, omit_defaults=True):
    """Who sits in a seat."""

    name: Name
    kind: Kind
    rival: str = ""
    """The id of the rival whose style and talk a bot has, if any."""


class Header(Struct, Generic[SetupT], frozen=True):
    format: int
    game: str
    revision: int
    players: tuple[Player, ...]
    setup: SetupT


class Entry(Struct, Generic[CommandT, EventT], frozen=True, omit_defaults=True):
    """One thing that a seat did, with the dice that it rolled and the events that followed."""

    seq: int
    kind: Literal["start", "command", "undo", "concede"]
    seat: int | None = None
    command: CommandT | None = None
    dice: tuple[int, ...] = ()
    events: tuple[EventT, ...] = ()
    time: float | None = None
    """Seconds since 1970, if the table had a clock."""
    by: Mover = "player"
    revision: int | None = None
    """The rules that it was played under, unless they are the header's."""


AnyEntry = Entry[Any, Any]


class Record(Struct, frozen=True):
    """A whole log. It holds every secret of the game but the seed."""

    header: Header[Any]
    entries: tuple[AnyEntry, ...]

    def revision_of(self, entry: AnyEntry) -> int:
        return self.header.revision if entry.revision is None else entry.revision


class _Label(Struct):
    """The part of a header that every format version has."""

    format: int
    game: str = ""


def line_of(seq: int) -> str:
    return f"line {seq + 2}"


def encode_line(value: Struct) -> bytes:
    return msgspec.json.encode(value)


def encode_record(record: Record) -> bytes:
    return b"".join(encode_line(line) + b"\n" for line in (record.header, *record.entries))


def labelled(header: Header[Any], entries: Sequence[AnyEntry]) -> Record:
    """A record in the oldest format that can tell it truly, so that the most readers accept it."""
    mixed = any(entry.revision is not None for entry in entries)
    return Record(replace(header, format=MIXED_FORMAT if mixed else FORMAT), tuple(entries))


@cache
def _decoders(game_id: str) -> tuple[msgspec.json.Decoder[Header[Any]], msgspec.json.Decoder[AnyEntry]]:
    game: AnyGame = catalog.load(game_id)
    header: Any = Header
    entry: Any = Entry
    return (
        msgspec.json.Decoder(header[game.setup_type]),
        msgspec.json.Decoder(entry[game.command_type, game.event_type]),
    )


def _decode(decoder: msgspec.json.Decoder[Any], line: bytes, source: str, place: str) -> Any:
    if not line.strip():
        raise FileError(source, place, "the line is blank")
    try:
        return decoder.decode(line)
    except msgspec.ValidationError as error:
        raise FileError(source, place, f"this is not part of a Turfwar record ({error})") from error
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        cause = "the line is cut short" if "truncated" in str(error) else "the line is not JSON"
        raise FileError(source, place, cause) from error


def decode_header(line: bytes, source: str) -> Header[Any]:
    label = _decode(msgspec.json.Decoder(_Label), line, source, "line 1")
    if label.format > MIXED_FORMAT:
        cause = f"this is format {label.format}, from a newer version of Turfwar"
        raise FileError(source, "line 1", f"{cause}; this one reads up to format {MIXED_FORMAT}")
    if label.format < 1:
        raise FileError(source, "line 1", f"there is no format {label.format}")
    try:
        game = catalog.load(label.game)
    except BadRequest as error:
        raise FileError(source, "line 1", str(error)) from error
    header: Header[Any] = _decode(_decoders(game.id)[0], line, source, "line 1")
    _check_revision(game, header.revision, source, "line 1")
    return header


def _check_revision(game: AnyGame, revision: int, source: str, place: str) -> None:
    if revision < 1:
        raise FileError(source, place, f"there is no revision {revision} of these rules")
    if revision > game.revision:
        raise FileError(source, place, "it was played under the rules of a newer version of Turfwar")


def decode_entries(game: str, lines: Iterable[bytes], source: str, first: int = 0) -> Iterator[AnyEntry]:
    """Entries, which must be numbered on from `first` without a gap."""
    decoder = _decoders(game)[1]
    for seq, line in enumerate(lines, first):
        entry: AnyEntry = _decode(decoder, line, source, line_of(seq))
        if entry.seq != seq:
            cause = (
                f"entry {entry.seq} stands where entry {seq} belongs, so lines are missing or out of order"
            )
            raise FileError(source, line_of(seq), cause)
        if entry.revision is not None:
            _check_revision(catalog.load(game), entry.revision, source, line_of(seq))
        yield entry


def _check_size(data: bytes, source: str, verb: str) -> None:
    if len(data) > MAX_RECORD_BYTES:
        raise FileError(source, "", f"it {verb} larger than the limit of {MAX_RECORD_BYTES // 1_000_000} MB")


def decode_record(data: bytes, source: str) -> Record:
    _check_size(data, source, "is")
    lines = data.removeprefix(b"\xef\xbb\xbf").rstrip().splitlines()
    if not lines:
        raise FileError(source, "line 1", "the file is empty")
    header = decode_header(lines[0], source)
    if len(lines) == 1:
        raise FileError(source, "line 2", "the opening entry is missing")
    return Record(header, tuple(decode_entries(header.game, lines[1:], source)))


def read_record(path: Path) -> Record:
    return decode_record(read_bytes(path, MAX_RECORD_BYTES), str(path))


def write_record(path: Path, data: bytes) -> None:
    """Writes an encoded record, unless `read_record` would refuse it."""
    _check_size(data, str(path), "would be")
    write_atomically(path, data)
