"""What is said in the lobby or at a table. It is not stored."""

from collections import deque
from collections.abc import Collection
from itertools import filterfalse

from msgspec import Struct

from turfwar_rules.storage.mentions import mentions

_REMARKS_KEPT = 100


class Remark(Struct, frozen=True):
    speaker: str
    """Empty for the host's own news."""
    text: str
    seat: int | None
    owner: str
    """The speaker's, by which they can be muted."""


class Chat:
    def __init__(self) -> None:
        self.remarks: deque[Remark] = deque(maxlen=_REMARKS_KEPT)
        self.changes = 0
        """Grows whenever `remarks` changes."""

    def add(self, text: str, speaker: str = "", seat: int | None = None, owner: str = "") -> None:
        self.remarks.append(Remark(speaker, text, seat, owner))
        self.changes += 1

    def strike_out(self, owner: str, names: Collection[str]) -> None:
        """What an owner has said, and what the host has said of them under any of these names."""

        def goes(remark: Remark) -> bool:
            if remark.speaker:
                return remark.owner == owner
            return any(mentions(remark.text, name) for name in names)

        self.remarks = deque(filterfalse(goes, self.remarks), _REMARKS_KEPT)
        self.changes += 1
