"""A season as a document to keep. Every word goes through its format's escape, so names stay text."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from itertools import count
from pathlib import Path
from typing import Literal, NamedTuple

from turfwar_rules import catalog
from turfwar_rules.campaign.city import LOCALS
from turfwar_rules.campaign.state import Night, Scene
from turfwar_rules.content.gangs.exports import literal
from turfwar_rules.core.files import exists, write_atomically
from turfwar_rules.core.text import counted, printable
from turfwar_rules.streetwar.city import SIDE
from turfwar_themes.palette import DEFAULT, built_in
from turfwar_tui.campaign.biography import fate, record
from turfwar_tui.campaign.naming import fighter_name, gang_name, in_a_list, letters, ranked
from turfwar_tui.campaign.paper.stories import editions
from turfwar_tui.drawing.lines import Line, percent, plain

Format = Literal["markdown", "html"]
FORMATS: tuple[Format, ...] = ("markdown", "html")

_LIST_MARK = re.compile(r"^(\d*)([-+.)])")

_START = """\
<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">"""
_STYLE = """\
body {{ background: {background}; color: {text}; font: 17px/1.5 Georgia, serif }}
body {{ max-width: 46em; margin: 2em auto; padding: 0 1em }}
h1, h2 {{ color: {accent}; font-family: sans-serif }}
h2 {{ border-bottom: 3px double {border}; margin-top: 2em }}
h3 {{ margin-bottom: 0 }}
h3 + p {{ margin-top: 0.2em }}
table {{ border-spacing: 3px; font: 14px sans-serif; width: 100% }}
th {{ color: {dim}; text-align: left }}
td {{ background: {panel}; padding: 0.4em 0.6em }}
"""


class _Heading(NamedTuple):
    level: int
    text: str


class _Cell(NamedTuple):
    text: str
    seat: int = LOCALS


class _Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[_Cell]]


_Part = _Heading | _Table | str


def chronicle(scene: Scene, form: Format) -> str:
    """Of a season that is under way, it tells the nights so far."""
    parts = list(_parts(scene))
    if form == "markdown":
        return "\n\n".join(map(_markdown, parts)) + "\n"
    colours = built_in(DEFAULT).colours
    sides = "".join(f".seat{seat} {{ color: {colours[f'side{seat + 1}']} }}\n" for seat in scene.seats)
    head = f"<title>{_text(_title(scene))}</title>\n<style>\n{_STYLE.format_map(colours)}{sides}</style>"
    return "\n".join([_START, head, *map(_html, parts), "</html>\n"])


def save_chronicle(scene: Scene, form: Format, folder: Path) -> Path:
    """Under `chronicles`, over no other file."""
    suffix = "md" if form == "markdown" else "html"
    paths = (folder / "chronicles" / f"season-{number}.{suffix}" for number in count(1))
    path = next(path for path in paths if not exists(path))
    write_atomically(path, chronicle(scene, form).encode())
    return path


def verdict(scene: Scene) -> Line:
    if not (outcome := scene.outcome):
        return f"Under way, on night {len(scene.nights)} of {scene.setup.nights}."
    winners = in_a_list([gang_name(scene, seat) for seat in outcome.winners])
    verb = "win" if len(outcome.winners) == 1 else "share the city"
    return [
        *winners,
        f" {verb}, with {max(outcome.scores)} rep after {counted(len(scene.nights), 'night')}.",
    ]


def honours(scene: Scene) -> Iterator[tuple[str, Line]]:
    fighters = [fighter for gang in scene.gangs for fighter in gang.fighters]
    if (feared := max(fighters, key=lambda each: each.takeouts)).takeouts:
        yield "Most feared", [fighter_name(scene, feared.id), f", {counted(feared.takeouts, 'take-out')}"]
    if (floored := max(fighters, key=lambda each: each.falls)).falls > 1:
        yield "Most floored", [fighter_name(scene, floored.id), f", {floored.falls} times"]
    fights = [fight for night in scene.nights if night.rep for fight in night.fights]
    blows = [
        (blow.chance, blow.by)
        for fight in fights
        for blow in (fight.result.blows if fight.result else ())
        if blow.chance and blow.by is not None and blow.by >= 0
    ]
    if blows:
        chance, by = min(blows)
        yield "Longest shot", [fighter_name(scene, by), f", at {percent(chance)}"]
    blocks = [fight.block for fight in fights]
    if blocks and (times := blocks.count(block := max(blocks, key=blocks.count))) > 1:
        yield "Most fought over", f"{scene.setup.city[block].name}, {times} times"


def _title(scene: Scene) -> str:
    return f"A season of {catalog.listing(scene.setup.game).title}"


def _parts(scene: Scene) -> Iterator[_Part]:
    yield _Heading(1, _title(scene))
    yield plain(verdict(scene))
    dawns, order = [night for night in scene.nights if night.rep], ranked([gang.rep for gang in scene.gangs])
    yield _Table(
        ["Gang", "Run by", *(f"Night {night.number}" for night in dawns)],
        [
            [
                _Cell(f"{scene.gangs[seat].name} ({letters(scene)[seat]})", seat),
                _Cell(scene.setup.bosses[seat].name),
                *(_Cell(str(night.rep[seat])) for night in dawns),
            ]
            for seat in order
        ],
    )
    yield from (f"{title}: {plain(who)}." for title, who in honours(scene))
    for edition in editions(scene):
        yield _Heading(2, f"Night {edition.night.number}")
        for story in edition.stories:
            yield from (_Heading(3, plain(story.headline)), plain(story.body))
        yield _city(scene, edition.night)
    yield _Heading(2, "What became of everyone")
    for seat in order:
        yield _Heading(3, scene.gangs[seat].name)
        rows = [
            [_Cell(each.title, seat), _Cell(each.card), _Cell(record(each)), _Cell(fate(scene, seat, each))]
            for each in scene.gangs[seat].fighters
        ]
        yield _Table(["Name", "Card", "Record", "Story"], rows)


def _city(scene: Scene, night: Night) -> _Table:
    def cell(number: int) -> _Cell:
        name, turf = scene.setup.city[number].name, night.after[number]
        holder = (
            ""
            if turf.holder == LOCALS
            else f" ({letters(scene)[turf.holder]}{', burnt' if turf.burnt else ''})"
        )
        return _Cell(name + holder, turf.holder)

    rows = [[cell(row * SIDE + column) for column in range(SIDE)] for row in range(SIDE)]
    return _Table(["The city at dawn", *[""] * (SIDE - 1)], rows)


def _markdown(part: _Part) -> str:
    match part:
        case _Heading(level, text):
            return f"{'#' * level} {literal(text)}"
        case _Table(header, rows):
            cells = [header, ["---"] * len(header), *([literal(cell.text) for cell in row] for row in rows)]
            return "\n".join(f"| {' | '.join(row)} |" for row in cells)
        case _:
            # A paragraph may begin with a name, and a name with what would start a list.
            return _LIST_MARK.sub(r"\1\\\2", literal(part))


def _text(text: str) -> str:
    return escape(printable(text))


def _html(part: _Part) -> str:
    match part:
        case _Heading(level, text):
            return f"<h{level}>{_text(text)}</h{level}>"
        case _Table(header, rows):
            head = "".join(f"<th>{_text(text)}</th>" for text in header)
            body = ("".join(map(_html_cell, row)) for row in rows)
            return "\n".join(["<table>", *(f"<tr>{row}</tr>" for row in (head, *body)), "</table>"])
        case _:
            return f"<p>{_text(part)}</p>"


def _html_cell(cell: _Cell) -> str:
    seat = "" if cell.seat == LOCALS else f' class="seat{cell.seat}"'
    return f"<td{seat}>{_text(cell.text)}</td>"
