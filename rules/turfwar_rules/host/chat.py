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

    @property
    def latest(self) -> int:
        """The number of the last remark."""
        return self.remarks[-1].number if self.remarks else 0

    def add(self, text: str, speaker: str = "", seat: int | None = None, owner: str = "") -> None:
        self.remarks.append(Remark(self.latest + 1, speaker, text, seat, owner))
