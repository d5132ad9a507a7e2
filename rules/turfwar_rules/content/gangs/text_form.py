"""A gang as the few lines that fit a chat message. docs/formats.md lists what the reader forgives."""

import re
from collections.abc import Callable, Sequence

from turfwar_rules import catalog
from turfwar_rules.content.games import GANG_PARTS, AnyGang, game_named
from turfwar_rules.content.parts.cards import CardsOf, by_name
from turfwar_rules.content.parts.lines import POINTS, Line, undecorated
from turfwar_rules.core.errors import FileError
from turfwar_rules.core.game import Problem
from turfwar_rules.core.lenient_toml import convert_typed
from turfwar_rules.core.text import fold, tidy

MAX_LINES = 500
MAX_LINE = 400
UNNAMED = "Unnamed gang"

_GAMES = "|".join(f"{re.escape(game.title)}|{game.id}" for game in catalog.GAMES)
_LIMIT = r"(?:\d+ ?(?:/|of) ?)?(?P<limit>\d{1,3}(?:,\d{3})+|\d{1,9})"
_GAME_LINE = re.compile(
    rf"(?:game ?: ?)?(?P<game>{_GAMES})(?: ?[,:;|/–—-]? ?[(\[]? ?{_LIMIT} ?{POINTS}? ?[)\]]?)?[.,]?", re.I
)
_LIMIT_LINES = (
    re.compile(rf"{_LIMIT} ?{POINTS}", re.I),
    re.compile(rf"(?:points|limit|points limit) ?: ?{_LIMIT} ?{POINTS}?", re.I),
)
_TITLE = re.compile(
    rf"(?:(?:gang|name) ?: ?)?(?P<name>.+?)(?: ?[(\[]{_LIMIT} ?{POINTS}[)\]])?",
    re.I,
)
# What a list says about itself is worked out afresh.
_DERIVED = re.compile(rf"illegal ?: .*[.?]|total ?:? ?{_LIMIT} ?{POINTS}?|[-=_*~]{{3,}}", re.I)


def read_text_form(text: str, source: str, cards_of: CardsOf) -> tuple[AnyGang, dict[str, int]]:
    """The gang, and the line on which each card is first named."""
    lines = _lines(text, source, cards_of)
    if not lines:
        raise FileError(source, "line 1", "there is no list here")
    title, game, body, limits = _parts(lines, cards_of)
    document: dict[str, object] = {"game": game, "name": UNNAMED}
    if title:
        match = _TITLE.fullmatch(title.text)
        assert match
        document["name"] = title.name(match["name"])
        limits = limits or ([(title, match["limit"])] if match["limit"] else [])
    for line, digits in limits:
        limit = int(digits.replace(",", ""))
        if document.setdefault("points", limit) != limit:
            raise line.error(f"the limit is {document['points']} points above and {limit} here: keep one")
    places: dict[str, int] = {}
    document |= GANG_PARTS[game].read_body(body, cards_of(game), places)
    try:
        return convert_typed(document, GANG_PARTS[game].gang_type, source), places
    except FileError as error:
        # All else has been checked line by line.
        raise limits[0][0].error(f"the points limit: {error.cause}") from error


def _lines(text: str, source: str, cards_of: CardsOf) -> list[Line]:
    known = by_name(cards_of("wild"))
    lines: list[Line] = []
    for number, raw in enumerate(text.split("\n"), 1):
        if not raw.strip():
            continue
        line = Line(source, number, tidy(raw))
        if len(line.text) > MAX_LINE:
            raise line.error(f"the line is longer than the limit of {MAX_LINE} characters")
        if len(lines) == MAX_LINES:
            raise line.error(f"the list is longer than the limit of {MAX_LINES} lines")
        lines.append(line._replace(text=undecorated(line.text, known)))
    return [
        line
        for line in lines
        if line.text and (fold(line.text) in known or not _DERIVED.fullmatch(line.text))
    ]


def _parts(
    lines: list[Line], cards_of: CardsOf
) -> tuple[Line | None, str, list[Line], list[tuple[Line, str]]]:
    """The title, the game, the body, and each points limit that is stated."""
    limits: list[tuple[Line, str]] = []
    rest: list[Line] = []
    game, above = None, 0
    # A gang may be called Wild, if the game's line follows.
    titled = len(lines) > 1 and _GAME_LINE.fullmatch(lines[1].text)
    for line in lines:
        match = _GAME_LINE.fullmatch(line.text) or next(
            filter(None, (pattern.fullmatch(line.text) for pattern in _LIMIT_LINES)), None
        )
        if not match or (titled and line is lines[0]):
            rest.append(line)
            continue
        if match.re is _GAME_LINE:
            if game:
                raise line.error("a second list begins here: give one at a time")
            game, above = game_named(match["game"]), len(rest)
            if game not in GANG_PARTS:
                raise line.error("this game is played without gangs")
        limits += [(line, match["limit"])] if match["limit"] else []
    if above > 1:
        raise rest[0].error("only the gang's name may stand above the game's: delete the other lines")
    game = game or _guess_game(rest or lines, cards_of)
    if above or (rest and not GANG_PARTS[game].is_entry(rest[0], cards_of(game))):
        return rest[0], game, rest[1:], limits
    return None, game, rest, limits


def _guess_game(lines: Sequence[Line], cards_of: CardsOf) -> str:
    for line in lines[::-1]:
        for game, body in GANG_PARTS.items():
            if body.is_entry(line, cards_of(game)):
                return game
    raise lines[0].error(
        'this is not a gang list: put the name first, then "Wild in the Streets" or "Mean Streets"'
    )


def write_text_form(gang: AnyGang, problems: Sequence[Problem], written: Callable[[str], str]) -> str:
    """`written` gives each name as it is to stand in the text."""
    lines = [written(gang.name), f"{catalog.listing(gang.game).title}, {gang.points} points"]
    if problems:
        more = f" And {len(problems) - 1} more." if len(problems) > 1 else ""
        message = problems[0].message if len(problems[0].message) < MAX_LINE - 40 else "See the builder."
        lines.append(f"ILLEGAL: {message}{more}")
    lines += GANG_PARTS[gang.game].write_body(gang, written)
    return "\n".join(lines) + "\n"
