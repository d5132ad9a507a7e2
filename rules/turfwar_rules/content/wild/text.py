"""The body of a Wild in the Streets list, as text."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import groupby

from turfwar_rules.content.parts.cards import Cards, by_name
from turfwar_rules.content.parts.lines import QUOTED, Entry, Line, entry_of
from turfwar_rules.core.text import fold
from turfwar_rules.wild.gang import MAX_ENTRIES, Gang

_ABSENT = " (not in the list)"
_LEADER = re.compile(r"leader ?[:=–—-] ?(.*)", re.I)
_HEADING = re.compile(
    r"(?:(?P<events>(?:free )?events?(?: cards)?)|cards|personalit(?:y|ies)|characters?|all(?:y|ies))"
    r"(?: ?\([^()]*\))?(?: ?: ?(?P<rest>.*))?",
    re.I,
)


def is_entry(line: Line, cards: Cards) -> bool:
    known = by_name(cards)
    return bool(_LEADER.fullmatch(line.text)) or fold(entry_of(line, line.text, known).words) in known


def read_body(lines: Sequence[Line], cards: Cards, places: dict[str, int]) -> dict[str, object]:
    """The fields of the gang. The line on which each card is first named goes into `places`."""
    known = by_name(cards)
    fighters: list[str] = []
    events: list[str] = []
    part, leader = fighters, ""
    for line in lines:
        words, leads, into = line.text, False, part
        if fold(words) not in known:
            if match := _LEADER.fullmatch(words):
                words, leads, into = match[1], True, fighters
            elif match := _HEADING.fullmatch(words):
                words, into = match["rest"] or "", events if match["events"] else fighters
                part = part if words else into
        absent = leads and words.lower().endswith(_ABSENT)
        for entry in _entries(line, words[: -len(_ABSENT)] if absent else words, known):
            name = line.name(entry.words)
            places.setdefault(name, line.number)
            if leads or entry.leads:
                if leader and fold(leader) != fold(name):
                    raise line.error(f"{name} is a second leader, after {leader}: keep one")
                leader, leads = name, False
            if len(into) + entry.copies > MAX_ENTRIES:
                raise line.error(f"the list has more than the limit of {MAX_ENTRIES} entries")
            into += [] if absent else [name] * entry.copies
    return {"leader": leader, "cards": fighters, "events": events}


def _entries(line: Line, words: str, known: Container[str]) -> list[Entry]:
    """Usually one, but several cards may share a line, between commas."""
    if not words:
        return []
    parts = [part.strip() for part in re.split("[,;]", words) if part.strip()]
    if len(parts) > 1 and fold(words) not in known and not re.search(QUOTED, words):
        entries = [entry_of(line, part, known) for part in parts]
        if sum(fold(entry.words) in known for entry in entries) > 1:
            return entries
    return [entry_of(line, words, known)]


def write_body(gang: Gang, written: Callable[[str], str]) -> Iterator[str]:
    """The leader keeps its place in the list, so that the order reads back too."""
    if gang.leader in gang.cards:
        at = gang.cards.index(gang.leader)
        yield from _runs(gang.cards[:at], written)
        yield f"Leader: {written(gang.leader)}"
        yield from _runs(gang.cards[at + 1 :], written)
    else:
        if gang.leader:
            yield f"Leader: {written(gang.leader)}{_ABSENT}"
        yield from _runs(gang.cards, written)
    if gang.events:
        yield "Events:"
        yield from _runs(gang.events, written)


def _runs(names: Sequence[str], written: Callable[[str], str]) -> Iterator[str]:
    for name, run in groupby(names):
        count = len(list(run))
        yield f"{count}x {written(name)}" if count > 1 else written(name)
