"""What is said in the lobby or at a table. It is not stored."""

from collections import deque

from msgspec import Struct

_REMARKS_KEPT = 100


class Remark(Struct, frozen=True):
    number: int
    speaker: str
    """Empty for the host's own news."""
    text: str
    seat: int | None
    owner: str
    """The speaker's, by which they can be muted."""


class Chat:
    def __init__(self) -> None:
        self.remarks: deque[Remark] = deque(maxlen=_REMARKS_KEPT)

    def add(self, text: str, speaker: str = "", seat: int | None = None, owner: str = "") -> None:
        number = self.remarks[-1].number + 1 if self.remarks else 1
        self.remarks.append(Remark(number, speaker, text, seat, owner))

    def since(self, number: int) -> list[Remark]:
        return [remark for remark in self.remarks if remark.number > number]
