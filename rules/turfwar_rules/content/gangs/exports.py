"""A gang in each form that it can be shared in. Every form says so if the gang is illegal."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from html import escape
from importlib.resources import files
from itertools import groupby

from turfwar_rules import catalog
from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.lists import faces_of, verdict_on
from turfwar_rules.content.gangs.reading import read_gang
from turfwar_rules.content.gangs.text_form import write_text_form
from turfwar_rules.content.gangs.toml_form import quoted, write_toml
from turfwar_rules.content.parts.cards import CardsOf, by_name
from turfwar_rules.content.parts.face import Face
from turfwar_rules.core.errors import BadRequest, FileError, suggestion
from turfwar_rules.core.game import Verdict

FORMATS = {"text": ".txt", "markdown": ".md", "html": ".html", "toml": ".toml"}
"""Each format, with the ending of its file."""

_ROLES = ("leader", "ally")


def export(gang: AnyGang, form: str, cards_of: CardsOf) -> str:
    cards = cards_of(gang.game)
    verdict = verdict_on(gang, cards)
    match form:
        case "text":
            return _text(gang, verdict, cards_of)
        case "toml":
            return write_toml(gang, verdict.problems)
        case "markdown":
            return "\n".join(_markdown(gang, verdict, faces_of(gang, cards))) + "\n"
        case "html":
            return "\n".join(_html(gang, verdict, faces_of(gang, cards))) + "\n"
    hint = suggestion(form, FORMATS)
    raise BadRequest(f'There is no format "{form}". The formats are: {", ".join(FORMATS)}.{hint}')


def _text(gang: AnyGang, verdict: Verdict, cards_of: CardsOf) -> str:
    """Names go in quotes only if one of them would be taken for a count, a cost or a heading."""
    known = by_name(cards_of(gang.game))

    def unless_plain(name: str) -> str:
        return name if name.lower() in known and name.replace(" ", "").isalpha() else quoted(name)

    for written in (str, unless_plain):
        text = write_text_form(gang, verdict.problems, written)
        with suppress(FileError):
            if read_gang(text.encode(), "", cards_of).gang == gang:
                return text
    return write_text_form(gang, verdict.problems, quoted)


def _summary(gang: AnyGang, verdict: Verdict) -> str:
    return f"{catalog.listing(gang.game).title}, {verdict.points} of {gang.points} points"


def literal(text: str) -> str:
    """Text that Markdown shows as it is, with no link, tag, formula or table cell made of it."""
    return re.sub(r"[\\`*_\[\]|#~$@]|:(?=\S)|(?<=www)\.", r"\\\g<0>", escape(text, quote=False))


def _markdown(gang: AnyGang, verdict: Verdict, faces: Sequence[Face]) -> Iterator[str]:
    yield from (f"# {literal(gang.name)}", "", _summary(gang, verdict))
    if verdict.problems:
        yield from ("", "**ILLEGAL**", "")
        yield from (f"- {literal(problem.message)}" for problem in verdict.problems)
    tables: dict[tuple[str, ...], list[Face]] = {}
    for face in faces:
        tables.setdefault(tuple(label for label, _ in face.stats), []).append(face)
    for labels, rows in tables.items():
        cells = [_cells(face, len(list(run))) for face, run in groupby(rows)]
        head = [column for column in cells[0] if any(row[column] for row in cells)]
        rules = (":-:" if column in labels else "--:" if column == "Points" else ":--" for column in head)
        yield from ("", f"| {' | '.join(head)} |", f"|{'|'.join(rules)}|")
        for row in cells:
            yield f"| {' | '.join(literal(row[column]) for column in head)} |"


def _cells(face: Face, copies: int) -> dict[str, str]:
    """A row of a Markdown table, by column."""
    name = f"{copies}x {face.name}" if copies > 1 else face.name
    return {
        "Name": f"{name} ({face.role})" if face.role in _ROLES else name,
        "Type": face.kind,
        **dict(face.stats),
        "Traits": ", ".join(trait.name for trait in face.traits if trait.bought),
        "Rules": " ".join(filter(None, (face.rules, *map(str, face.traits)))),
        "Points": f"{face.price} each" if copies > 1 and face.cost else face.price,
    }


def _html(gang: AnyGang, verdict: Verdict, faces: Sequence[Face]) -> Iterator[str]:
    style = files(__package__).joinpath("data", "sheet.css").read_text(encoding="utf-8")
    name = escape(gang.name)
    yield '<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"<title>{name}</title>\n<style>\n{style}</style>\n</head>\n<body>"
    yield f'<header><h1 dir="auto">{name}</h1><p>{_summary(gang, verdict)}</p></header>'
    if verdict.problems:
        items = "".join(f"<li>{escape(problem.message)}</li>" for problem in verdict.problems)
        yield f'<section class="illegal"><h2>ILLEGAL</h2><ul>{items}</ul></section>'
    # Cards get cut out, so each one bears the mark too.
    owner = f"<bdi>{name}</bdi> <b>ILLEGAL</b>" if verdict.problems else f"<bdi>{name}</bdi>"
    yield "<main>"
    for start in range(0, len(faces), 3):
        yield f'<div class="row">{"".join(_card(face, owner) for face in faces[start : start + 3])}</div>'
    yield "</main>\n</body>\n</html>"


def _card(face: Face, owner: str) -> str:
    stats = "".join(f"<div><dt>{label}</dt><dd>{escape(value)}</dd></div>" for label, value in face.stats)
    wounds = "".join(f"<span>{'<i></i>' * boxes}</span>" for boxes in face.wounds)
    role = f" <b>{face.role}</b>" if face.role in _ROLES else ""
    parts = (
        f'<div class="top"><h2 dir="auto">{escape(face.name)}</h2><span>{face.price}</span></div>',
        f'<p class="kind">{escape(face.kind)}{role}</p>',
        stats and f"<dl>{stats}</dl>",
        face.rules and f'<p class="rules">{escape(face.rules)}</p>',
        *(f'<p class="trait"><b>{escape(trait.name)}</b> {escape(trait.text)}</p>' for trait in face.traits),
        wounds and f'<div class="wounds">{wounds}</div>',
        f'<p class="flavour">{escape(face.flavour)}</p>',
        f"<footer>{owner}</footer>",
    )
    return f'\n<article class="card">{"".join(parts)}</article>'
