"""From pasted text to its lines, without what a chat, a forum or a list builder wrapped them in."""

import html
import re
from collections.abc import Container, Iterator

from turfwar_rules.content.pasted.lines import QUOTED, Line, Notices
from turfwar_rules.content.pasted.sheets import SheetReader
from turfwar_rules.core.text import fold, tidy

MAX_LINES = 500
MAX_LINE = 400
_MAX_TABLE_ROW = 2000
"""A row of a Markdown export also holds the rules of its card."""
_MAX_MARKS = 5000
"""Reading takes time for each, and a server reads what any visitor sends."""
_MARKS = re.compile(r"[\t,;:|(\[{/+&=–—·•#-]+| and | plus ")

_BB_TAGS = "b|i|u|url|color|colour|size|font|center|centre|left|right|quote|code|spoiler|list|h[1-6]|indent"
_HTML_TAGS = "b|i|u|em|strong|p|br|ul|ol|div|span|h[1-6]"
_TAG = re.compile(
    rf"{QUOTED}(?!\])|(?P<tag>\[/?(?:{_BB_TAGS}|table|tr|hr)(?:[= ][^\]]*)?\]"
    rf"|</?(?:{_HTML_TAGS}|table|tr) ?/?>"
    r"|\[/(?:li|\*|td|th)\]|</(?:li|td|th)>)|(?P<struck>\[/?s\]|</?(?:s|del)>)"
    r"|(?P<item>\[(?:li|\*)\]|<li>)|(?P<cell>\[t[dh]\]|<t[dh]>)",
    re.I,
)
_DATE = r"\d{1,4}[./-]\d\d?[./-]\d{1,4},? "
_TIME = r"\d\d?:\d\d(?::\d\d)?(?:\s?[ap]m)?"
_WHEN = rf"\u200e?(?:\[(?:{_DATE})?{_TIME}\]|{_DATE}{_TIME}(?: -)?|{_TIME}(?: -|(?= <)))"
_SPEAKER = re.compile(rf"{_WHEN} (?:<[^>]{{1,32}}>|[^:]{{1,32}}:) |<[^>/]{{1,32}}> ", re.I)
_QUOTE_MARKS = re.compile(r"(?: *> ?)*")
_RULE = re.compile(r"[-=_*~+#|:.,;\s─-╿—–]*|sep=.", re.I)
_TABLE_RULE = re.compile(r"(?m)^[ >]*\|? ?:?-{2,}:? ?\|")
_HEADING = re.compile(
    r"#+ (?P<hash>.+?)(?: #+)?"
    r"|(?P<mark>\++|=+|-{2,}|~{3,}|\*{3,}) ?(?P<rest>.+?) ?(?P=mark)(?P<points> [(\[][^()]+[)\]])?"
)
_BULLET = re.compile(r"(?:[>•·◦▪●○‣⁃■□►▸➤→–—-]|[*+](?![*+])|\d{1,3}[.)](?![\d,;])|\[[ xX]?\] |\. )\s?")
# Stars and crowns are left, since they mark a leader.
_PICTURES = re.compile(r"(?:(?![★☆👑])[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f\u200d] ?)+")
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+?)\1|(?<![\w*])([*_])(?=\w)([^*_]+?)(?<=\S)\3(?![\w*])")


def lines_of(text: str, source: str, known: Container[str], notices: Notices) -> list[Line]:
    """Each line that says anything. A `known` name is never taken for markup."""
    sheets = SheetReader(notices, markdown=bool(_TABLE_RULE.search(text)))
    lines = []
    for line in sheets.read(list(_unwrapped(text, source, known, notices))):
        line = line if line.cells else _undecorated(line, known)
        if line.text:
            lines.append(line)
    return lines


def _unwrapped(text: str, source: str, known: Container[str], notices: Notices) -> Iterator[Line]:
    """The lines with their spacing as it was typed, which may be all that marks a table's columns."""
    typed = [Line(source, number, row) for number, row in enumerate(text.split("\n"), 1) if row.strip()]
    if len(typed) > MAX_LINES:
        raise typed[MAX_LINES].error(f"the list is longer than the limit of {MAX_LINES} lines")
    marks = 0
    speaker = _one_speaker(typed, known)
    told = False
    for line in typed:
        limit = _MAX_TABLE_ROW if line.row.startswith("|") else MAX_LINE
        if len(line.text) > limit:
            raise line.error(f"the line is longer than the limit of {limit} characters")
        marks += len(_MARKS.findall(re.sub(QUOTED, "", line.row)))
        if marks > _MAX_MARKS:
            raise line.error(
                f"the list has more than the limit of {_MAX_MARKS:,} commas, brackets and the like"
            )
        row = re.sub(r" {80,}", " " * 80, _QUOTE_MARKS.sub("", line.row, count=1))
        if fold(line.text) in known:
            yield line
            continue
        if said := _SPEAKER.match(_TAG.sub(_untagged, row)) or speaker.match(row):
            if not told:
                notices.skip(line, "the chat's names and times are no part of the list", tidy(said[0]))
            row, told = said.string[said.end() :], True
        bare = _TAG.sub(_untagged, row)
        if re.search("</|<br", row, re.I) and bare != row:
            bare = html.unescape(bare)
        if not _RULE.fullmatch(bare):
            yield line._replace(row=bare)


def _one_speaker(lines: list[Line], known: Container[str]) -> re.Pattern[str]:
    """Matches "bob: ", if every line starts with that."""
    first = re.match(r"([\w.@-]+): ", lines[0].row) if len(lines) > 2 else None
    if first and fold(first[1]) not in known and all(line.row.startswith(first[0]) for line in lines):
        return re.compile(re.escape(first[0]))
    return re.compile("(?!)")


def _untagged(match: re.Match[str]) -> str:
    return {"tag": "", "struck": "~~", "item": "- ", "cell": "\t"}.get(match.lastgroup or "", match[0])


def _undecorated(line: Line, known: Container[str]) -> Line:
    spaced = line.row.expandtabs(4)
    indent = len(spaced) - len(spaced.lstrip())
    text = "\t".join(filter(None, map(tidy, line.row.split("\t"))))
    bulleted = heading = False
    while fold(text) not in known:
        if match := _HEADING.fullmatch(text):
            text, heading = match["hash"] or match["rest"] + (match["points"] or ""), True
        elif (match := _BULLET.match(text)) or (
            (match := _PICTURES.match(text)) and _starts_with_a_card(text[match.end() :], known)
        ):
            text, bulleted = text[match.end() :], True
        elif not re.search(QUOTED, text) and (plain := _EMPHASIS.sub(r"\2\4", text).strip()) != text:
            text = plain
        else:
            break
    return line._replace(row=text, indent=indent, bulleted=bulleted, heading=heading)


def _starts_with_a_card(text: str, known: Container[str]) -> bool:
    """A picture before a card or a count is a bullet. Before anything else, it may be part of a name."""
    words = re.findall(r"[\w']+", fold(text))
    starts = (" ".join(words[:size]) for size in range(1, 5))
    return bool(re.match(r"\d|leader\b", text, re.I)) or any(start in known for start in starts)
