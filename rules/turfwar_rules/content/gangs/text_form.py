"""A gang as lines of text: the few that Turfwar writes, or whatever a person pastes."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import msgspec

from turfwar_rules import catalog
from turfwar_rules.content.games import GANG_PARTS, AnyGang
from turfwar_rules.content.gangs.lists import verdict_on
from turfwar_rules.content.gangs.outline import OutlineReader
from turfwar_rules.content.gangs.points import USUAL_LIMIT, Meaning, settle
from turfwar_rules.content.parts.cards import CardsOf, by_name
from turfwar_rules.content.pasted.body import Body
from turfwar_rules.content.pasted.lines import Notice, Notices
from turfwar_rules.content.pasted.markup import MAX_LINE, lines_of
from turfwar_rules.content.pasted.tally import Tally
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Problem
from turfwar_rules.core.lenient_toml import convert_typed

UNNAMED = "Unnamed gang"

_OTHER_FORMATS = (
    (r"<!doctype html|<html", "a web page"),
    (r"<\?xml|<roster\b", "an XML file"),
    (r'\{\s*"[^"\n]*"\s*:|\[\s*\{\s*"', "a JSON file"),
    (r"\{\\rtf", "a word processor's file"),
    (r"%PDF-", "a PDF file"),
)


class TextForm(NamedTuple):
    gang: AnyGang
    places: Mapping[str, Sequence[int]]
    """For each card name, the line of each use."""
    notices: tuple[Notice, ...]


def read_text_form(text: str, source: str, cards_of: CardsOf) -> TextForm:
    """Each line is used, or a notice says that it was not. docs/formats.md lists what the reader takes."""
    for start, what in _OTHER_FORMATS:
        if re.match(start, text.lstrip(), re.I):
            raise FileError(source, "line 1", f"this is {what}: export or copy the list as plain text")
    notices = Notices()
    known = {name for game in GANG_PARTS for name in by_name(cards_of(game))}
    lines = lines_of(text, source, known, notices)
    if not lines:
        raise FileError(source, "line 1", "there is no list here")
    readers = {game: part.reader(cards_of(game)) for game, part in GANG_PARTS.items()}
    outline = OutlineReader(readers, known, notices).read(lines)
    totals = [each.points for each in outline.points if each.meaning is not Meaning.LIMIT]
    limits = [each.points for each in outline.points if each.meaning is Meaning.LIMIT]
    body = Body(
        outline.entries, notices, Tally(notices), totals, max(limits, default=USUAL_LIMIT), outline.exported
    )
    gang: AnyGang = readers[outline.game].read(body, outline.name or UNNAMED)
    body.tally.check_headings()
    cost = verdict_on(gang, cards_of(gang.game)).points
    if limit := settle(outline.points, cost, body.tally.as_stated, notices):
        try:
            gang = convert_typed(msgspec.to_builtins(gang) | {"points": limit.points}, type(gang), source)
        except FileError as error:
            raise limit.line.error(f"the points limit: {error.cause}") from error
    return TextForm(gang, body.places, notices.in_order())


def write_text_form(gang: AnyGang, problems: Sequence[Problem], written: Callable[[str], str]) -> str:
    """`written` gives each name as it is to stand in the text."""
    lines = [written(gang.name), f"{catalog.listing(gang.game).title}, {gang.points} points"]
    if problems:
        more = f" And {len(problems) - 1} more." if len(problems) > 1 else ""
        message = problems[0].message if len(problems[0].message) < MAX_LINE - 40 else "See the builder."
        lines.append(f"ILLEGAL: {message}{more}")
    lines += GANG_PARTS[gang.game].write_body(gang, written)
    return "\n".join(lines) + "\n"
