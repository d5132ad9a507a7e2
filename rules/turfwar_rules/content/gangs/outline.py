"""What a pasted list says about itself (its name, game and points), set apart from its entries."""

import re
from collections.abc import Container, Sequence
from dataclasses import dataclass, field

from turfwar_rules import catalog
from turfwar_rules.content.games import GANG_PARTS, game_named
from turfwar_rules.content.gangs.points import AMOUNT, Meaning, Stated, stated_in
from turfwar_rules.content.parts.game import ListReader
from turfwar_rules.content.pasted.body import SECTION
from turfwar_rules.content.pasted.lines import POINTS, QUOTED, Line, Notices, cited, is_quoted
from turfwar_rules.content.pasted.prose import is_aside, is_chat_stamp, is_sentence
from turfwar_rules.core.text import MAX_NAME, fold

_TITLES = "|".join(re.escape(game.title) for game in catalog.GAMES)
_IDS = "|".join(game.id for game in catalog.GAMES)
_IS = r" ?[:=,;|–—-]? ?"
_SOME_POINTS = rf"[(\[]? ?{AMOUNT} ?{POINTS}? ?[)\]]?"
_GAME_LINE = re.compile(
    rf"(?:(?:game|system|game system){_IS})?(?P<game>{_TITLES}|{_IDS})(?: gang| list| roster)?"
    rf"(?: ?[,:;|/–—-]? ?{_SOME_POINTS})?[.,]?",
    re.I,
)
_EXPORTED = re.compile(rf"(?:{_TITLES}), \d+ points")
_POINTS_LINES = tuple(
    (meaning, re.compile(pattern, re.I))
    for meaning, pattern in (
        (Meaning.LIMIT, rf"(?:(?:points? |pts )?limit|max(?:imum)?(?: points)?|budget){_IS}{_SOME_POINTS}"),
        (Meaning.LIMIT, rf"{AMOUNT}[ -]?{POINTS} (?:limit|game|max)"),
        (
            Meaning.TOTAL,
            rf"(?:(?:grand |gang |army |list |points )?total(?: army| gang)?(?: points| cost| pts)?"
            r"|sum|spent|cost|=)"
            rf"[ :=,;|–—.-]*(?:\d+[ ,;|]+)??{_SOME_POINTS}\.?",
        ),
        (Meaning.TOTAL, rf"{AMOUNT} ?{POINTS}? (?:in )?(?:total|spent|used)\.?"),
        (None, rf"[(\[]?{AMOUNT} ?{POINTS}[)\]]?"),
        (None, rf"(?:points|pts){_IS}{_SOME_POINTS}"),
        (None, rf"(?=\d+ ?/){AMOUNT}"),
    )
)
_VERDICT = re.compile(r"illegal(?: ?: .*[.?])?", re.I)
_NAME_LABEL = re.compile(
    r"(?:(?:gang|list|army|roster|crew)(?: name)?|name|title) ?(?:[:=\t]|[,;](?=\S)) ?", re.I
)
_OTHER_LABEL = re.compile(
    r"(?:faction(?: keyword)?|player|author|owner|by|date|version|notes?|comments?|tactics|mission"
    r"|remaining|points left|leftover|subject|from|to|(?:number of|total) (?:cards|figures|models|units))"
    r" ?(?:[:\t]|[,;](?=\S))",
    re.I,
)
_TITLE_POINTS = re.compile(
    rf"(?: ?[,:;|\t–—-]? ?[(\[]| ?[,:;|\t–—-] ?| (?=\d+ ?(?:/ ?\d+ ?)?p[ot]))"
    rf"{AMOUNT} ?{POINTS}(?: list)?[)\]]?$",
    re.I,
)
_TITLE_GAME = re.compile(
    rf"(?:^|(?<=[(\[])|(?<=[,:|–—-] )|(?<=\t))(?P<game>{_TITLES})(?= ?(?:$|[)\],:|\t–—-]))", re.I
)
_TITLE_PARTS = re.compile(r" [–—-] |[()\[\]|\t]|[,:] ")


@dataclass
class Outline:
    game: str = ""
    name: str = ""
    entries: list[Line] = field(default_factory=list)
    points: list[Stated] = field(default_factory=list)
    exported: bool = False


class OutlineReader:
    def __init__(self, readers: dict[str, ListReader], known: Container[str], notices: Notices) -> None:
        self._readers = readers
        self._known = known
        self._notices = notices
        self._outline = Outline()
        self._game_line: Line | None = None

    def read(self, lines: Sequence[Line]) -> Outline:
        outline = self._outline
        rest = self._without_statements(lines)
        outline.game = outline.game or self._game_in_title(rest) or self._guess_game(rest or lines)
        reader = self._readers[outline.game]
        title = self._title(rest, reader)
        if title:
            for line in rest[: rest.index(title)]:
                self._notices.skip(line, "it stands above the gang's name")
            rest = rest[rest.index(title) + 1 :]
            self._read_title(title, reader)
        elif rest and (split := self._name_before_entries(rest[0], reader)):
            outline.name, rest[0] = split
        for line in rest:
            if self._is_aside(line):
                self._notices.skip(line, "it is no part of the list")
            else:
                outline.entries.append(line)
        first = next((line.number for line in outline.entries if reader.is_entry(line)), lines[-1].number + 1)
        outline.points = [
            each._replace(meaning=Meaning.LIKELY_TOTAL)
            if each.meaning is Meaning.LIKELY_LIMIT
            and first < each.line.number
            and each.line != self._game_line
            else each
            for each in outline.points
        ]
        return outline

    def _without_statements(self, lines: Sequence[Line]) -> list[Line]:
        """Takes out the game's line, the lines of points, and an export's old verdict."""
        rest: list[Line] = []
        in_verdict = False
        # A number alone under a column of costs is their sum.
        numbers = [line for line in lines if line.text.isdecimal()]
        if len(lines) > 2 and numbers == [lines[-1]] and not lines[-1].is_under(lines[-2]):
            lines = [*lines[:-1], lines[-1]._replace(row=f"Total: {lines[-1].text}")]
        for index, line in enumerate(lines):
            # A gang may have any name, even Wild or 100 Points, if the game's line follows.
            is_title = index == 0 and len(lines) > 1 and _GAME_LINE.fullmatch(lines[1].text)
            if line.cells or fold(line.text) in self._known or is_title:
                in_verdict = False
                rest.append(line)
            elif _VERDICT.fullmatch(line.text) or (in_verdict and line.bulleted):
                in_verdict = fold(line.text) == "illegal" or in_verdict
                self._notices.skip(line, "the list is judged afresh")
            elif match := _GAME_LINE.fullmatch(line.text):
                self._take_game(line, match)
            elif not self._take_points(line):
                rest.append(line)
        return rest

    def _take_game(self, line: Line, match: re.Match[str]) -> None:
        if self._game_line:
            raise line.error("a second list begins here: give one at a time")
        outline, self._game_line = self._outline, line
        outline.game, outline.exported = _skirmish(line, match["game"]), bool(_EXPORTED.fullmatch(line.text))
        outline.points += stated_in(line, match, Meaning.LIMIT if outline.exported else Meaning.LIKELY_LIMIT)

    def _take_points(self, line: Line) -> bool:
        for meaning, pattern in _POINTS_LINES:
            if match := pattern.fullmatch(line.text):
                self._outline.points += stated_in(line, match, meaning or Meaning.LIKELY_LIMIT)
                return True
        return False

    def _game_in_title(self, lines: Sequence[Line]) -> str:
        found = [(line, match) for line in lines if (match := _TITLE_GAME.search(line.row))]
        found = [(line, match) for line, match in found if not is_aside(line.text)]
        entries = [line for line in lines if any(reader.is_entry(line) for reader in self._readers.values())]
        for line, _ in found[1:]:
            if any(found[0][0].number < entry.number < line.number for entry in entries):
                raise line.error("a second list begins here: give one at a time")
        return _skirmish(found[0][0], found[0][1]["game"]) if found else ""

    def _guess_game(self, lines: Sequence[Line]) -> str:
        """The game with the most entries. The last entry settles a tie, since a title may mislead."""
        entries = {
            game: [line.number for line in lines if reader.is_entry(line)]
            for game, reader in self._readers.items()
        }
        game = max(entries, key=lambda game: (len(entries[game]), entries[game][-1:]))
        if not entries[game]:
            games = " or ".join(catalog.listing(game).title for game in entries)
            raise lines[0].error(f"no line names a card or a rank of {games}")
        return game

    def _is_aside(self, line: Line) -> bool:
        figure = re.fullmatch(r".+: (\w+), (\w+)(?:, .+)?", fold(line.text))
        if figure and figure[1] in self._known and figure[2] in self._known:
            return False
        typed = not line.cells and fold(line.text) not in self._known and not re.search(QUOTED, line.text)
        return typed and bool(_OTHER_LABEL.match(line.row) or is_aside(line.text))

    def _title(self, lines: Sequence[Line], reader: ListReader) -> Line | None:
        game_line = self._game_line
        above = [line for line in lines if game_line and line.number < game_line.number]
        if len(above) == 1:
            is_talk = self._is_aside(above[0]) or (
                is_sentence(above[0].text) and len(above[0].text) > MAX_NAME
            )
            if self._outline.exported or not is_talk:
                return above[0]
        elif above and not any(map(reader.is_entry, above[:-1])):
            return above[-1] if self._outline.exported else self._likeliest(above)
        head = []
        for line, following in zip(lines, [*lines[1:], None], strict=False):
            if not self._is_aside(line) and not reader.could_be_title(line, following):
                break
            head.append(line)
        return self._likeliest(head)

    def _likeliest(self, head: Sequence[Line]) -> Line | None:
        """Of the lines above the entries, the one that most looks like a gang's name."""
        stamps = [
            index for index, line in enumerate(head) if is_chat_stamp(line.text) and line.text[0] != '"'
        ]
        # A chat may give the sender's name a line of its own, above the time.
        after_stamp = head[stamps[-1] + 1 :] if stamps else head
        lines = [line for line in after_stamp or head if self._may_name(line, is_first=line is head[0])]
        stated = [line for line in lines if _NAME_LABEL.match(line.row) or _TITLE_GAME.search(line.row)]
        fitting = [line for line in lines if len(_bare_title(line)) <= MAX_NAME or is_quoted(line.text)]
        plain = [line for line in fitting if not is_sentence(_bare_title(line))]
        # "Source: the club" is more likely a note than a name.
        plain = [line for line in plain if not re.match(r"\w+: ", line.text)]
        if title := next(iter(stated + plain), None):
            return title
        if title := next((line for line in fitting if not line.text.endswith(":")), None):
            self._notices.add(title, f"{cited(title.text)} is read as the gang's name.")
        return title

    def _may_name(self, line: Line, *, is_first: bool) -> bool:
        """At the very top, even "The Crew" and "Made By Night" are names."""
        if is_first and not re.search(r"[:\d]", title := _bare_title(line)):
            return title.istitle() or not self._is_aside(line)
        return not (self._is_aside(line) or SECTION.fullmatch(_bare_title(line).rstrip(":")))

    def _read_title(self, line: Line, reader: ListReader) -> None:
        name = _NAME_LABEL.sub("", line.row, count=1) if _NAME_LABEL.match(line.row) else line.row
        if (match := _TITLE_POINTS.search(name)) and match.start() and not is_quoted(name):
            name = name[: match.start()]
            self._outline.points += stated_in(line, match, Meaning.LIKELY_TOTAL)
        if not self._outline.exported and not is_quoted(name):
            name = self._name_among(line, name, reader).removesuffix(":")
        self._outline.name = line.name(name, "the gang's name") if name else ""

    def _name_among(self, line: Line, title: str, reader: ListReader) -> str:
        """List builders put the game and the faction in the title too."""
        if not _TITLE_GAME.search(title):
            return title
        parts = [part.strip() for part in _TITLE_PARTS.split(title) if part.strip()]
        parts = [part for part in parts if not re.fullmatch(_TITLES, part, re.I)]
        parts = [part for part in parts if not self._take_points(line._replace(row=part))]
        names = [part for part in parts if not reader.is_faction(part)] or parts[:1] or [""]
        for other in names[1:]:
            self._notices.skip(line, f"the gang's name is read as {cited(names[0])}", other)
        return names[0]

    def _name_before_entries(self, line: Line, reader: ListReader) -> tuple[str, Line] | None:
        """A whole list on one line, as in "Boot Lads: Don, Maggie"."""
        title, colon, entries = line.row.partition(": ")
        name, rest = line._replace(row=title), line._replace(row=entries)
        if not colon or line.cells or is_sentence(f"{title}:") or len(_bare_title(name)) > MAX_NAME:
            return None
        if not reader.is_whole_list(name, rest):
            return None
        self._read_title(name, reader)
        self._notices.add(line, f"{cited(self._outline.name)} is read as the gang's name.")
        return self._outline.name, rest


def _bare_title(line: Line) -> str:
    return _TITLE_POINTS.sub("", line.row)


def _skirmish(line: Line, words: str) -> str:
    game = game_named(words)
    if game is None or game not in GANG_PARTS:
        raise line.error("this game is played without gangs")
    return game
