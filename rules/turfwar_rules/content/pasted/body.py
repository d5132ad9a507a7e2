"""The entries of a list, as they are handed to a game to read."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from turfwar_rules.content.pasted.lines import Line, Notices
from turfwar_rules.content.pasted.tally import Tally

SECTION = re.compile(
    r"(?:(?:the|my|gang|army|main) )?(?:roster|list|gang|crew|cards|figures|units|members|models|troops"
    r"|core|hq|characters|fighters|rank and file|configuration|uncategori[sz]ed|others?)",
    re.I,
)
"""The headings that mean the same in any game."""


@dataclass(frozen=True)
class Body:
    lines: Sequence[Line]
    notices: Notices
    tally: Tally
    totals: Sequence[int]
    """Each number that the list gives as its total, or that might be it."""
    limit: int
    exported: bool
    """Whether its head is just as Turfwar writes one."""
    places: dict[str, list[int]] = field(default_factory=dict)
    """For each card name, the line of each use."""

    def place(self, name: str, line: Line) -> None:
        self.places.setdefault(name, []).append(line.number)


def one_count(line: Line, counts: Sequence[int]) -> int | None:
    if len(counts) > 1:
        raise line.error(f"this has two counts, {counts[0]} and {counts[1]}: keep one")
    if counts and counts[0] == 0:
        raise line.error("a count must be 1 or more")
    return counts[0] if counts else None


def is_count(number: int, cost: int | None) -> bool:
    """Whether a bare number beside an entry is how many there are, rather than what they cost."""
    if cost is None:
        return 0 < number < 5
    return 0 < number < max(5, min(10, cost / 2)) and number != cost


def misspelt(words: str, names: Sequence[str]) -> bool:
    """Whether the words are nearly one of the names, all being folded."""
    alike = [name for name in names if name.count(" ") == words.count(" ")]
    return bool(get_close_matches(words, alike, n=1, cutoff=0.75))
