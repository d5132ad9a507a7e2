"""Mouse reports, in each of the forms that terminals send. All count in cells: pixels are never asked for."""

import re

from textual import events

_DECIMAL = re.compile(rb"\[(<?)(\d{1,3});(\d{1,5});(\d{1,5})([Mm])")
_OFFSET = 32
"""The older forms add this, to make a number a printable character."""
_SHIFT, _ALT, _CTRL, _MOTION, _WHEEL, _EXTRA_BUTTON = 4, 8, 16, 32, 64, 128
_NO_BUTTON = 3
_WHEELS = (events.MouseScrollUp, events.MouseScrollDown, events.MouseScrollLeft, events.MouseScrollRight)


class Mouse:
    def __init__(self) -> None:
        self._held = 0
        """The older forms do not say which button was let go."""

    def read(self, sequence: bytes) -> events.MouseEvent | None:
        """`sequence` is without its ESC."""
        if found := _DECIMAL.fullmatch(sequence):
            code, column, row = map(int, found.group(2, 3, 4))
            if found[1]:
                return self._event(code, column, row, released=found[5] == b"m")
        elif sequence.startswith(b"[M") and len(numbers := _numbers(sequence[2:])) == 3:
            code, column, row = numbers[0], numbers[1] - _OFFSET, numbers[2] - _OFFSET
        else:
            return None
        code -= _OFFSET
        return self._event(code, column, row, released=code % 4 == _NO_BUTTON)

    def _event(self, code: int, column: int, row: int, *, released: bool) -> events.MouseEvent | None:
        if column < 1 or row < 1 or not 0 <= code < _EXTRA_BUTTON:
            return None
        kind: type[events.MouseEvent]
        button = (code + 1) % 4
        if code & _WHEEL:
            kind, button = _WHEELS[code % 4], 0
        elif code & _MOTION or not (button or released):
            kind = events.MouseMove
        elif released:
            kind, button, self._held = events.MouseUp, button or self._held, 0
        else:
            kind, self._held = events.MouseDown, button
        shift, alt, ctrl = (bool(code & bit) for bit in (_SHIFT, _ALT, _CTRL))
        return kind(None, column - 1, row - 1, 0, 0, button, shift, alt, ctrl)


def _numbers(report: bytes) -> list[int]:
    """A number takes one byte, unless the terminal writes it as a character in UTF-8."""
    return list(report) if len(report) == 3 else [*map(ord, report.decode("utf-8", "ignore"))]
