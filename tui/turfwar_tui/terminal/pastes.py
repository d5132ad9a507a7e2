"""Tells pasted text from typed keys, for a terminal that does not put its pastes in brackets."""

import re

from textual.events import Key, Paste

from turfwar_rules.core.text import printable
from turfwar_tui.terminal.keys import key_of

LONGEST_PASTE = 100_000
"""The rest of a longer one is dropped. Whatever takes a paste refuses one of this length."""

_TOGETHER = 0.01
"""Seconds. Nobody types two different keys this close."""
_PASTE_PAUSE = 0.2
"""A paste that comes in pieces is over after this many seconds of silence."""
_LINE_FEED_LAG = 0.25
_SHORTEST_PASTE = 8
_WORD = re.compile(r"[^\W\d_]{3,}")


class Burst(Paste):
    """Text that came too fast to have been typed. A stalled link does that to a typed line too."""

    @property
    def is_one_line(self) -> bool:
        return not re.search("[\t\n]", self.text.removesuffix("\n"))

    def as_keys(self) -> list[Key]:
        return [key_of(character) for character in self.text]


def cleaned(text: str) -> str:
    """With its lines and tabs, and nothing else that a terminal would obey."""
    parts = re.split("([\t\n])", re.sub("\r\n?|[\v\f\x85\u2028\u2029]", "\n", text))
    return "".join(part if part in ("\t", "\n") else printable(part) for part in parts)


def reads_as_text(burst: str) -> bool:
    """Keys that were typed ahead are few, or the same few over and over. Text has words in it."""
    if len(burst) < _SHORTEST_PASTE:
        return False
    has_word = any(len(set(word.lower()) - set("hjkl")) >= 3 for word in _WORD.findall(burst))
    return has_word or (len(burst) >= 40 and len(set(burst) - set("hjkl\t\n ")) >= 8)


class Typing:
    """Passes a lone key on at once, and holds characters that come together until they can be judged."""

    def __init__(self) -> None:
        self._held = ""
        self._pasting = False
        self._last_time = float("-inf")
        self._last_character = ""

    @property
    def deadline(self) -> float | None:
        """When to call `release`, if nothing more has come."""
        return self._last_time + (_PASTE_PAUSE if self._pasting else _TOGETHER) if self._held else None

    def add(self, text: str, now: float) -> list[Key | Paste]:
        found = self.release() if self.deadline is not None and now > self.deadline else []
        pause, previous = now - self._last_time, self._last_character
        self._last_time, self._last_character = now, text[-1]
        if previous == "\r" and pause < _LINE_FEED_LAG:
            text = text.removeprefix("\n")
        self._held += re.sub("\r\n?", "\n", text)[: LONGEST_PASTE - len(self._held)]
        # The end is enough: all before it has been looked at.
        self._pasting = self._pasting or reads_as_text(self._held[-len(text) - 200 :])
        alone = len(self._held) == 1 and (pause > _TOGETHER or self._last_character == previous)
        return [*found, *self.release()] if alone else found

    def release(self) -> list[Key | Paste]:
        text, pasted = self._held, self._pasting
        self._held, self._pasting = "", False
        return [Burst(cleaned(text))] if pasted else [key_of(character) for character in text]
