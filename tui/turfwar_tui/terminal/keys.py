"""The name of the key that a character or an escape sequence stands for."""

import re
import sys

from textual.events import Key

_CONTROLS = {
    "\r": "enter", "\n": "enter", "\t": "tab", "\x1b": "escape", "\x7f": "backspace", "\x08": "backspace",
    " ": "space",
}  # fmt: skip
_BY_LETTER = {
    "A": "up", "B": "down", "C": "right", "D": "left", "F": "end", "H": "home",
    "P": "f1", "Q": "f2", "S": "f4",
}  # fmt: skip
_FUNCTION_NUMBERS = (11, 12, 13, 14, 15, 17, 18, 19, 20, 21, 23, 24)
_BY_NUMBER = {
    1: "home", 2: "insert", 3: "delete", 4: "end", 5: "pageup", 6: "pagedown", 7: "home", 8: "end",
    **{number: f"f{place}" for place, number in enumerate(_FUNCTION_NUMBERS, 1)},
}  # fmt: skip
_FIXED = {
    "[Z": "shift+tab",
    "OR": "f3",
    **{f"O{letter}": name for letter, name in _BY_LETTER.items()},
    # The keypad in application mode.
    **{
        f"O{letter}": character
        for letter, character in zip("MXjklmnopqrstuvwxy", "\r=*+,-./0123456789", strict=True)
    },
    # The Linux console.
    **{f"[[{letter}": f"f{place}" for place, letter in enumerate("ABCDE", 1)},
    # rxvt.
    **{f"[{letter.lower()}": f"shift+{_BY_LETTER[letter]}" for letter in "ABCD"},
    **{f"O{letter.lower()}": f"ctrl+{_BY_LETTER[letter]}" for letter in "ABCD"},
    **{f"[{number}$": f"shift+{name}" for number, name in _BY_NUMBER.items()},
    **{f"[{number}^": f"ctrl+{name}" for number, name in _BY_NUMBER.items()},
}

_KITTY_OWN = range(57344, 63744)
"""The numbers of the keys that type nothing. Shift and Caps Lock are among them, and are not key presses."""
_KEYPAD_MOVES = ("left", "right", "up", "down", "pageup", "pagedown", "home", "end", "insert", "delete")
_KITTY_KEYPAD = dict(enumerate([*"0123456789./*-+\r=,", *_KEYPAD_MOVES], 57399))
_MODIFIERS = {"alt": 2, "ctrl": 4, "hyper": 16, "meta": 32, "shift": 1, "super": 8}
_RELEASED = "3"

# No key has the final letter R: with numbers before it, that is a report of the cursor's position.
_NUMBERED = re.compile(
    r"""\[ (?P<code>\d{0,7}) (?::\d*){0,2}
    (?: ;(?P<modifiers>\d{0,3}) (?::(?P<action>\d))? (?: ;(?P<text>\d{1,7}(?::\d{1,7})*)? )? )?
    (?P<final>[ABCDFHPQSu~])""",
    re.VERBOSE,
)


class AltOrEscape(Key):
    """Most terminals send the same bytes for Alt with a key as for Escape and then that key."""

    def __init__(self, second: Key) -> None:
        name = f"shift+{second.key.lower()}" if second.key.isupper() else second.key
        super().__init__(f"alt+{name}", None)
        self.apart = (key_of("\x1b"), second)


def key_of(character: str) -> Key:
    if name := _CONTROLS.get(character):
        return Key(name, character)
    if character < " ":
        return Key(f"ctrl+{chr(ord(character) + 64).lower()}", character)
    return Key(character, character)


def keys_in(sequence: str) -> list[Key]:
    """What an escape sequence stands for, given without its ESC. Most stand for no key."""
    if name := _FIXED.get(sequence):
        return [_pressed(name, [])]
    found = _NUMBERED.fullmatch(sequence)
    if not found or found["action"] == _RELEASED:
        return []
    code, final = int(found["code"] or 1), found["final"]
    bits = max(1, int(found["modifiers"] or 1)) - 1
    held = [name for name, bit in _MODIFIERS.items() if bits & bit]
    text = [int(number) for number in (found["text"] or "").split(":") if number]
    if final == "u":
        return _by_code(code, held, text)
    if final == "~" and code == 27 and text:
        # xterm's modifyOtherKeys puts the key last.
        return _by_code(text[0], held, [])
    name = _BY_NUMBER.get(code) if final == "~" else _BY_LETTER[final] if code == 1 else None
    return [_pressed(name, held)] if name and not text else []


def _by_code(code: int, held: list[str], text: list[int]) -> list[Key]:
    """A key of the kitty protocol. Its text, if it has any, already allows for Shift and the layout."""
    if text and not {"ctrl", "super"}.intersection(held):
        return [key_of(character) for character in map(_character, text) if character]
    name = _KITTY_KEYPAD.get(code) if code in _KITTY_OWN else _character(code)
    return [_pressed(name, held)] if name else []


def _character(code: int) -> str:
    known = code <= sys.maxunicode and (chr(code).isprintable() or chr(code) in _CONTROLS)
    return chr(code) if known else ""


def _pressed(name: str, held: list[str]) -> Key:
    """`name` is a character, or the name of a key."""
    if held == ["shift"] and len(name) == 1 and name.isalpha():
        return key_of(name.upper()[0])
    key = key_of(name) if len(name) == 1 else Key(name, None)
    return Key("+".join([*held, key.key]), " " if (held, name) == (["shift"], " ") else None) if held else key
