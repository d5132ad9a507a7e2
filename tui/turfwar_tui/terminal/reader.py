"""Cuts a terminal's bytes into text and escape sequences. A sequence that is no key is dropped whole."""

import re

from textual.events import Key, Paste
from textual.message import Message
from textual.messages import TerminalSupportsSynchronizedOutput

from turfwar_tui.terminal.keys import AltOrEscape, key_of, keys_in
from turfwar_tui.terminal.mouse import Mouse
from turfwar_tui.terminal.pastes import LONGEST_PASTE, Typing, cleaned

ESCAPE_DELAY = 0.1
"""Seconds. A lone Escape is known only by the silence after it."""
STALL = 2.0
"""How many seconds a slow link may leave between the first bytes of a sequence, or within a paste."""

_ESC = b"\x1b"
_INTRODUCERS = b"[O]P_^X"
_PASTE_START, _PASTE_END = b"[200~", b"\x1b[201~"
_LONGEST_SEQUENCE = 256

_WIDE = rb"(?:\xc2[\xa0-\xbf]|[\xc3-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}|[\xf0-\xf4][\x80-\xbf]{3})"
_TEXT = re.compile(rb"(?:[\t\n\r -~]|%b)+" % _WIDE)
_PART_OF_A_CHARACTER = re.compile(rb"(?:[\xc2-\xdf]|[\xe0-\xef][\x80-\xbf]?|[\xf0-\xf4][\x80-\xbf]{0,2})\Z")
_EIGHT_BIT_INTRODUCER = re.compile(rb"\xc2?([\x8f\x90\x98\x9b\x9d-\x9f])")
_WORD = re.compile(rb"[\[OPX][a-z][^\x07\x1b]+\Z")
"""Text that only looks like the rest of a sequence, since nothing in it could end one."""
_SYNCHRONISED_OUTPUT = re.compile(rb"\[\?2026;[123]\$y")

# What follows ESC, by ECMA-48 and its exceptions. A sequence that has no `end` is unfinished or was cut off.
_NUMBER = rb"(?>[\xc2-\xdf][\x80-\xbf]|(?![\xc2-\xdf]\Z)[^\x1b\x03])"
_SEQUENCES = [
    re.compile(pattern)
    for pattern in (
        rb"\[M(?:(?P<end>%b{3})|[^\x1b\x03]*)" % _NUMBER,  # An old-style mouse report.
        rb"\[\[(?P<end>[A-E])?",  # The Linux console's function keys.
        rb"\[\d+(?P<end>\$)",  # rxvt's shifted keys.
        rb"\[[ -?]*(?P<end>[@-~])?",
        rb"O[\d;]*(?P<end>[@-~])?",
        # A string, such as a colour, a title, a version or the clipboard.
        rb"(?:\](?![^\dlL])|[P_^X])(?:%b|[^\x00-\x1f\x9c])*+(?:(?P<end>\x07|\x1b\\|\x9c)|\x1b\Z)?" % _WIDE,
    )
]


class InputReader:
    """Give `feed` each read with its time in seconds, and call `expire` if `deadline` passes in silence."""

    def __init__(self) -> None:
        self._unread = b""
        self._last_time = 0.0
        self._typing = Typing()
        self._mouse = Mouse()
        self._paste: bytearray | None = None
        self._escaped_at = float("-inf")
        self._escape_is_spent = False
        """Whether the ESC that begins `_unread` must not count as a key."""
        self._found: list[Message] = []

    @property
    def deadline(self) -> float | None:
        times = [time for time in (self._typing.deadline, self._giving_up) if time is not None]
        return min(times, default=None)

    @property
    def _giving_up(self) -> float | None:
        """Once three bytes show that a sequence has begun, its end is awaited for as long as it takes."""
        if self._paste is not None:
            return self._last_time + STALL
        if not self._unread.startswith(_ESC) or len(self._unread) > 2:
            return None
        soon = self._unread == _ESC or self._escape_is_spent
        return self._last_time + (ESCAPE_DELAY if soon else STALL)

    def feed(self, data: bytes, now: float) -> list[Message]:
        if not data:
            return []
        if data[0] in _INTRODUCERS and not _WORD.match(data) and now - self._escaped_at < STALL:
            # What was taken for the Escape key may have been the start of this.
            self._unread, self._escape_is_spent = _ESC, True
        elif self._unread == _ESC and data[0] not in _INTRODUCERS and self._paste is None:
            # Alt and its key would have come in one read.
            self._unread = b""
            self._emit(key_of("\x1b"))
        self._escaped_at, self._last_time = float("-inf"), now
        self._unread += data
        while self._unread and self._read_next():
            pass
        return self._take_found()

    def expire(self, now: float) -> list[Message]:
        if self._typing.deadline is not None and now >= self._typing.deadline:
            self._emit()
        if self._giving_up is not None and now >= self._giving_up:
            if self._paste is not None:
                self._end_paste(self._paste + self._unread, b"")
            else:
                if self._unread == _ESC:
                    self._escaped_at = now
                self._read_escape_key()
        return self._take_found()

    def _take_found(self) -> list[Message]:
        found, self._found = self._found, []
        return found

    def _emit(self, *messages: Message) -> None:
        self._found += [*self._typing.release(), *messages]

    def _read_next(self) -> bool:
        """False if it takes more bytes to tell what comes next."""
        unread = self._unread
        if self._paste is not None:
            return self._read_paste(self._paste)
        if unread.startswith(_ESC):
            return len(unread) > 1 and self._read_sequence(unread[1:])
        if text := _TEXT.match(unread):
            self._unread = unread[text.end() :]
            if characters := text[0].decode("utf-8", "ignore"):
                self._found += self._typing.add(characters, self._last_time)
        elif introducer := _EIGHT_BIT_INTRODUCER.match(unread):
            return self._read_sequence(bytes([introducer[1][0] - 0x40]) + unread[introducer.end() :])
        elif _PART_OF_A_CHARACTER.match(unread):
            return False
        else:
            self._unread = unread[1:]
            if 0 < unread[0] < 0x80:
                self._emit(key_of(chr(unread[0])))
        return True

    def _read_sequence(self, body: bytes) -> bool:
        """`body` is all that is unread, from after the ESC."""
        found = next(filter(None, (pattern.match(body) for pattern in _SEQUENCES)), None)
        if found and not found["end"] and found.end() == len(body):
            if len(body) > 2 * _LONGEST_SEQUENCE:
                self._unread = self._unread[:_LONGEST_SEQUENCE] + self._unread[-_LONGEST_SEQUENCE:]
            return False
        if self._unread.startswith(_ESC) and not (found and (found["end"] or found.end() > 1)):
            self._read_escape_key()
        elif found:
            self._unread, self._escape_is_spent = body[found.end() :], False
            if found["end"] and found.end() < _LONGEST_SEQUENCE:
                self._interpret(found[0])
        else:
            self._unread = body[1:]
        return True

    def _read_escape_key(self) -> None:
        """For an ESC that begins no sequence."""
        second = self._unread[1:2]
        if self._escape_is_spent:
            key = key_of(second.decode())
        elif second == b"\t":
            key = Key("shift+tab", None)  # As the Linux console sends it.
        elif b" " < second < b"\x80":
            key = AltOrEscape(key_of(second.decode()))
        else:
            key, second = key_of("\x1b"), b""
        self._unread, self._escape_is_spent = self._unread[1 + len(second) :], False
        self._emit(key)

    def _interpret(self, sequence: bytes) -> None:
        if sequence == _PASTE_START:
            self._emit()
            self._paste = bytearray()
        elif _SYNCHRONISED_OUTPUT.fullmatch(sequence):
            self._found.append(TerminalSupportsSynchronizedOutput())
        elif click := self._mouse.read(sequence):
            self._emit(click)
        elif keys := keys_in(sequence.decode("latin-1")):
            self._emit(*keys)

    def _read_paste(self, paste: bytearray) -> bool:
        text, end, rest = self._unread.partition(_PASTE_END)
        if end:
            self._end_paste(paste + text, rest)
            return True
        # The last bytes may be the start of the closing bracket.
        paste += text[: -len(_PASTE_END)][: LONGEST_PASTE - len(paste)]
        self._unread = text[-len(_PASTE_END) :]
        return False

    def _end_paste(self, paste: bytearray, rest: bytes) -> None:
        self._paste, self._unread = None, rest
        self._emit(Paste(cleaned(paste[:LONGEST_PASTE].decode("utf-8", "ignore"))))
