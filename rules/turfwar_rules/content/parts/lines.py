"""One line of a typed list: its bullet, its count, its cost and the name among them."""

import json
import re
from collections.abc import Container
from typing import NamedTuple

from turfwar_rules.core.errors import FileError
from turfwar_rules.core.text import MAX_NAME, fold, tidy

QUOTED = r'"(?:[^"\\]|\\["\\])+"'
POINTS = r"(?:points?|pts?\.?|p)"

_BULLET = re.compile(r"(?:[>•·◦▪●○‣⁃–—-]|[*+](?![*+])|#+ |\d{1,3}[.)](?!\d)|\[[ xX]?\] ) ?")
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+?)\1")
_COUNTS = (
    re.compile(r"(?P<count>\d{1,9}) ?(?:[x×*] |[×*])(?P<rest>.+)", re.I),
    re.compile(r"[x×] ?(?P<count>\d{1,9}) (?P<rest>.+)", re.I),
    re.compile(r"(?P<rest>.+?)(?: x| ?[×*]) ?(?P<count>\d{1,9})", re.I),
    re.compile(r"(?P<rest>.+?) (?P<count>\d{1,9}) ?[x×]", re.I),
    re.compile(r"(?P<rest>.+?) ?[(\[](?=[^()]*[x×])[x×]? ?(?P<count>\d{1,9}) ?[x×]?[)\]]", re.I),
)
# These could be part of a name, so they count only if a known name is left.
_BARE_COUNTS = (
    re.compile(r"(?P<count>\d{1,9}) ?x(?P<rest>.+)", re.I),
    re.compile(r"(?P<count>\d{1,9}) (?P<rest>.+)"),
    re.compile(r"(?P<rest>.+)x(?P<count>\d{1,9})", re.I),
)
_REMARK = re.compile(
    rf"(?P<rest>.+?)(?: ?[(\[] ?(?:\d+ ?{POINTS}?(?: each)?|free|ally|(?P<leader>leader)) ?[)\]]"
    rf"|[ ,:=–—-]+(?:\d+ ?{POINTS}|(?P<also_leader>(?<=[,:–—-] )leader))| ?[,;])",
    re.I,
)


class Line(NamedTuple):
    source: str
    number: int
    text: str

    def error(self, cause: str) -> FileError:
        return FileError(self.source, f"line {self.number}", cause)

    def name(self, words: str) -> str:
        """A name of this line, out of its quotes if it has any."""
        name = tidy(json.loads(words) if re.fullmatch(QUOTED, words) else words)
        if not name:
            raise self.error("a name is empty")
        if len(name) > MAX_NAME:
            raise self.error(f'"{name[:20]}..." is longer than the limit of {MAX_NAME} characters a name')
        return name


class Entry(NamedTuple):
    words: str
    copies: int = 1
    leads: bool = False


def undecorated(text: str, known: Container[str] = ()) -> str:
    """A line without its bullets and its chat formatting."""
    while fold(text) not in known and (bullet := _BULLET.match(text)):
        text = text[bullet.end() :]
    if fold(text) in known or re.search(QUOTED, text):
        return text
    return _EMPHASIS.sub(r"\2", text).strip()


def entry_of(line: Line, words: str, known: Container[str]) -> Entry:
    """Peels counts and remarks off a name, and stops as soon as what is left is a known one."""
    counts: list[int] = []
    leads = False
    while fold(words) not in known and not re.fullmatch(QUOTED, words):
        if match := _REMARK.fullmatch(words):
            leads = leads or bool(match["leader"] or match["also_leader"])
        elif match := _count_in(words, known):
            counts.append(int(match["count"]))
        else:
            break
        words = match["rest"].strip()
    if len(counts) > 1:
        raise line.error(f"this has two counts, {counts[0]} and {counts[1]}: keep one")
    if counts == [0]:
        raise line.error("a count must be 1 or more")
    return Entry(words, counts[0] if counts else 1, leads)


def _count_in(words: str, known: Container[str]) -> re.Match[str] | None:
    for pattern in _COUNTS + _BARE_COUNTS:
        match = pattern.fullmatch(words)
        if match and (pattern in _COUNTS or fold(match["rest"]) in known):
            return match
    return None
