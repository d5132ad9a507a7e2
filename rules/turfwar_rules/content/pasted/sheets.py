"""Rows of a spreadsheet or of a Markdown table. A header, if there is one, says what each cell is."""

import csv
import html
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from turfwar_rules.content.pasted.lines import QUOTED, Field, Line, Notices, cited
from turfwar_rules.content.pasted.prose import is_sentence
from turfwar_rules.core.text import fold, tidy

_TITLES = {
    Field.NAME: "name|nickname|figure|figure name|model|fighter|member|ganger|character",
    Field.CARD: "card|card name|unit|unit name|entry|item",
    Field.GANG: "gang|gang name",
    Field.RANK: "rank|class",
    Field.WEAPON: "weapons?|gear|equipment|wargear|armed with",
    Field.TRAITS: "traits?|skills?|upgrades?",
    Field.KIND: "type|kind|role|category|section|card type",
    Field.LEADER: "(?:is )?leader",
    Field.COUNT: "qty|quantity|count|copies|number|num|amount|how many|x|#|no|nr",
    Field.FIGURES: "figures|figs|models|minis",
    Field.COST: "(?:total |unit )?(?:points?|pts?|cost|price)(?: each| total| cost)?|each|(?:sub)?total",
    Field.REMARK: "notes?|comments?|remarks?",
}
_NAMING = {Field.NAME, Field.CARD, Field.RANK, Field.KIND}
# The cards decide these, whatever a table says.
_STATS = re.compile("move|fight|throw|dodge|wounds|combat|morale|command|vp|rules|effect|faction|[mftdw]")
_ROW_NUMBERS = ("#", "no", "nr")

_PIPE, _SPACES = "|", "  "
_DELIMITERS = ("\t", _PIPE, ";", ",", _SPACES)
_QUOTED_CELL = re.compile(r'"([,;\t])(?:\S|$)|\S([,;\t])"')
_BOLD_CELL = re.compile(r"^\*\*([^*]+)\*\*$")
_TOTAL = re.compile(r"(?:grand |gang )?(?:total|sum)\b.{,8}", re.I)
_WHOLE = re.compile(r"[x×]? ?(\d{1,9})(?:[.,]0{1,2})? ?[x×]?", re.I)


def field_named(words: str) -> Field | None:
    title = _title(words)
    return next((field for field, titles in _TITLES.items() if re.fullmatch(titles, title)), None)


def _title(words: str) -> str:
    return re.sub(r"\(.*\)|[*_.:?]", "", fold(words)).strip().replace("_", " ")


def _leaves_a_cell_open(row: str) -> bool:
    return row.count('"') % 2 == 1 and bool(re.search(r'(?:^|[,;\t])"[^"]*$', row))


def _begins_with_bar(row: str) -> bool:
    return row.lstrip().startswith((_PIPE, "│"))


class _Header(NamedTuple):
    delimiter: str
    fields: tuple[Field | None, ...]
    unframed: bool
    """Whether it has bars between its titles, but none before the first."""


class SheetReader:
    """Gives each row under a header its `cells`. Other lines lose only their CSV quotes and empty cells."""

    def __init__(self, notices: Notices, *, markdown: bool) -> None:
        self._notices = notices
        self._markdown = markdown
        self._gang = ""

    def read(self, lines: Sequence[Line]) -> Iterator[Line]:
        header = None
        headers = [self._header(line, lines[index + 1 :]) for index, line in enumerate(lines)]
        for line, found, following in zip(lines, headers, [*headers[1:], None], strict=False):
            if found:
                header = found
            elif header and _leaves_a_cell_open(line.row):
                raise line.error("a cell in quotes goes on to the next line: take the line break out of it")
            elif not header and following and self._spans_columns(line, following):
                self._notices.skip(line, "it seems to title the columns")
            elif header and (cells := self._cells_under(header, line)):
                yield from self._row(line, header, cells)
            else:
                yield line._replace(row=self._plain(line.row))

    def _split(self, row: str, delimiter: str) -> list[str]:
        row = row.replace("\r", "").replace("\0", "")
        if delimiter == _SPACES:
            cells = re.split(" {2,}", row.strip())
        elif delimiter == _PIPE:
            inner = row.strip().replace("│", _PIPE).removeprefix(_PIPE)
            cells = [self._unescaped(cell) for cell in re.findall(r"((?:\\.|[^\\|]|\\$)*)\|?", inner)]
        else:
            cells = next(csv.reader([row], delimiter=delimiter, skipinitialspace=True), [])
        cells = [tidy(cell) for cell in cells]
        while cells and not cells[-1]:
            cells.pop()
        return cells

    def _unescaped(self, text: str) -> str:
        if not self._markdown:
            return text
        text = re.sub(r"(?<!\\)\*\*", "", text)
        return html.unescape(re.sub(r"\\([^\w\s])|\\(_)", r"\1\2", text))

    def _plain(self, row: str) -> str:
        if _begins_with_bar(row):
            return "\t".join(self._split(row, _PIPE))
        if quoted := _QUOTED_CELL.search(re.sub(QUOTED, '"_"', row)):
            cells = [cell for cell in self._split(row, quoted[1] or quoted[2]) if cell]
            if not re.search(r'": |\\"', row):
                return "\t".join(cells)
        if self._markdown and row.startswith("# ") and (title := self._unescaped(row[2:])) != row[2:]:
            return '# "' + re.sub(r'["\\]', r"\\\g<0>", title) + '"'
        return re.sub(r"^[,;]+|[,;]+\s*$", "", row)

    def _header(self, line: Line, below: Sequence[Line]) -> _Header | None:
        for delimiter in _DELIMITERS:
            titles = self._split(line.row, delimiter)
            fields = [field_named(title) for title in titles]
            known = [bool(f or _STATS.fullmatch(_title(t))) for f, t in zip(fields, titles, strict=True) if t]
            numeric = any(re.fullmatch(r"[\d.,]+", title) for title in titles)
            if sum(known) < max(2, len(known) / 2) or numeric or not _NAMING.intersection(fields):
                continue
            names_rows = fields.count(Field.COUNT) > 1 or bool({Field.NAME, Field.CARD}.intersection(fields))
            for column, title in enumerate(titles):
                if (
                    column == 0
                    and names_rows
                    and _title(title) in _ROW_NUMBERS
                    and self._counts_up(below, delimiter, column)
                ):
                    fields[column] = None
                    self._notices.skip(line, "this column seems to number the rows", title)
                elif title and not fields[column] and not _STATS.fullmatch(_title(title)):
                    self._notices.skip(line, "a list has no use for this column", title)
            unframed = delimiter == _PIPE and not _begins_with_bar(line.row)
            return _Header(delimiter, tuple(fields), unframed)
        return None

    def _spans_columns(self, line: Line, header: _Header) -> bool:
        """A row above the header with several titles. One such as "Limit,150" or "Gang,Rats" says more."""
        cells = [cell for cell in self._split(line.row, header.delimiter) if cell]
        says_more = re.search(r"\d|^(?:gang|game|name|leader)\b|, ", line.text, re.I)
        return len(cells) > 1 and not says_more

    def _counts_up(self, lines: Sequence[Line], delimiter: str, column: int) -> bool:
        rows = (self._split(line.row, delimiter)[column:] for line in lines)
        numbers = [row[0].rstrip(".") for row in rows if row and row[0].rstrip(".").isdecimal()]
        return len(numbers) > 1 and numbers == [str(number + 1) for number in range(len(numbers))]

    def _cells_under(self, header: _Header, line: Line) -> list[str]:
        cells = self._split(line.row, header.delimiter)
        bars = len(re.findall(r"(?<!\\)[|│]", line.row))
        if header.unframed and _begins_with_bar(line.row) and bars < len(header.fields):
            cells.insert(0, "")
        full = len(cells) == len(header.fields)
        # Columns that only spaces divide cannot show which cell is the empty one.
        short = 1 < len(cells) < len(header.fields) and header.delimiter != _SPACES
        chat = header.delimiter == "," and is_sentence(line.text) and not re.search(r",\S", line.row)
        return cells if (full or short) and not chat else []

    def _gang_named_in(self, line: Line, cells: Sequence[tuple[Field, str]]) -> Iterator[Line]:
        """A column that repeats the gang's name becomes one line that gives it."""
        for name in (cell for field, cell in cells if field is Field.GANG and cell != self._gang):
            if self._gang:
                raise line.error("a second list begins here: give one at a time")
            self._gang = name
            yield line._replace(row=f"Gang: {name}")

    def _row(self, line: Line, header: _Header, cells: list[str]) -> Iterator[Line]:
        cells = cells if self._markdown else [_BOLD_CELL.sub(r"\1", cell) for cell in cells]
        line = line._replace(row="\t".join(filter(None, cells)))
        given = [(field, cell) for field, cell in zip(header.fields, cells, strict=False) if field and cell]
        names = [cell for field, cell in given if field in _NAMING or field is Field.WEAPON]
        costs = [cell for field, cell in given if field is Field.COST]
        counts = [cell for field, cell in given if field is Field.COUNT]
        quantity = _WHOLE.fullmatch(counts[0]) if counts else None
        is_total = any(map(_TOTAL.fullmatch, cells)) and all(map(_TOTAL.fullmatch, names))
        yield from self._gang_named_in(line, given)
        if len(line.row.split("\t")) == 2 and re.match("(?:limit|points limit|game|gang)\t", line.row, re.I):
            yield line
        elif costs and (is_total or not names):
            yield line._replace(row=f"Total: {costs[-1]}")
        elif is_total and cells[-1].isdecimal() and cells[-1] not in counts:
            yield line._replace(row=f"Total: {cells[-1]}")
        elif is_total:
            self._notices.skip(line, "it is a total, but not of points")
        elif not names:
            self._notices.skip(line, "the row names nothing")
        elif counts and not quantity:
            raise line.error(f"the quantity {cited(counts[0])} is not a whole number")
        elif quantity and int(quantity[1]) == 0:
            self._notices.skip(line, "its quantity is 0")
        else:
            if Field.COUNT in header.fields and not counts:
                self._notices.add(line, f"{cited(names[0])} has no quantity, and is taken once.")
            yield line._replace(cells=tuple(each for each in given if each[0] is not Field.GANG))
