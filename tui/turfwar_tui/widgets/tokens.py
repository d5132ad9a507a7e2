"""How a figure is drawn, on the map and in a line of text.

A token is a letter and a badge. The letter says who it is, in capitals for the player's own gang, and is a
solid chip until the figure has acted. The badge gives its standing, and is hollow once it is hurt. A badge
is never a letter or a chip, so neighbours stand apart, and none of this needs colour.
"""

from collections.abc import Sequence
from functools import lru_cache
from string import ascii_uppercase, digits
from typing import Literal, NamedTuple

from turfwar_tui.drawing.lines import Span
from turfwar_tui.drawing.look import side

Standing = Literal["leader", "veteran", "regular", "least"]

_SPENT = 36
"""How much of its colour a chip keeps once its figure has acted, as a percentage."""
_LETTERS = "".join(letter for letter in ascii_uppercase if letter not in "IO")
"""Handed out in place of an initial. An I or an O might be read as a digit, or as a mark."""
_FACES = ("", "underline", "italic", "italic underline", "strike")


class Token(NamedTuple):
    letter: str
    badge: str
    seat: int
    hurt: bool = False
    acted: bool = False
    active: bool = False
    marked: bool = False
    """Whether the mission turns on this figure."""
    below: str = ""
    """Up to three columns, shown under the letter on a large map."""
    face: str = ""
    """The type that its letter is set in, which tells one rival gang from another."""


def badge(marks: dict[str, str], standing: Standing, *, hurt: bool) -> str:
    whole, hollow = tuple(marks[standing])
    return hollow if hurt else whole


def face(seat: int, home: int) -> str:
    """The `home` gang and its first rival are set in plain type, since the case tells those two apart."""
    if seat == home:
        return ""
    return _FACES[seat if seat < home else seat - 1]


def _styles(token: Token, *, pointed: bool) -> tuple[str, str]:
    """Of the letter and of the badge. A chip is reversed, not filled, so that it shows without colour."""
    colour = "cursor" if pointed else side(token.seat)
    shadow = f"background/{side(token.seat)}/14"
    # A line under the chip alone is hard to see, so a gang's goes under the badge too.
    line = " underline" if token.active or pointed or "underline" in token.face else ""
    if token.acted and not pointed:
        letter = f"bold{line} {colour}/text/40 on background/{colour}/{_SPENT}"
    else:
        letter = f"bold reverse{line} {f'{colour}/cursor/55' if token.active else colour} on background"
    letter = f"{token.face} {letter}".lstrip()
    if token.marked:
        return letter, f"bold{line} reverse objective on background"
    if token.hurt:
        return letter, f"bold{line} bad/text/45 on background/threat/45"
    return letter, f"bold{line} {colour} on {shadow}"


@lru_cache(maxsize=1024)
def small(token: Token, *, pointed: bool = False) -> tuple[Span, Span]:
    """Two columns."""
    letter, mark = _styles(token, pointed=pointed)
    return Span(token.letter, letter), Span(token.badge, mark)


@lru_cache(maxsize=1024)
def large(
    token: Token, shoulders: str, width: int, ground: str, *, pointed: bool = False
) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """Two rows: the letter between its shoulders, and under it the badge and whatever is `below`."""
    letter, mark = _styles(token, pointed=pointed)
    colour = "cursor" if pointed else side(token.seat)
    edge = f"{colour}/cursor/55" if token.active else colour
    if token.acted and not pointed:
        edge, shoulders = f"background/{colour}/{_SPENT}", shoulders if not shoulders.isascii() else "  "
    left, right = (Span(glyph, f"{edge} on {ground}") for glyph in shoulders)
    under = (token.badge.strip() + token.below)[:3]
    inset = Span(" " * ((3 - len(under)) // 2), f"on {ground}")
    foot = mark if token.hurt or token.marked else f"bold {colour} on {ground}"
    rest = Span(" " * (width - len(inset.text) - len(under)), f"on {ground}")
    spare = Span(" " * (width - 3), f"on {ground}")
    return (left, Span(token.letter, letter), right, spare), (inset, Span(under, foot), rest)


def _offers(name: str) -> list[str]:
    """The letters that would remind a player of a name, the likeliest first."""
    words = name.upper().removeprefix("THE ").split()
    firsts = [word[0] for word in words if word[0] in ascii_uppercase]
    return firsts + [letter for letter in "".join(words) if letter in _LETTERS]


def initials(names: Sequence[str], spare: str = _LETTERS) -> list[str]:
    """A different capital for each name, for as long as there are any. Initials are given out first."""
    letters = [""] * len(names)
    free = set(ascii_uppercase + spare)
    for last_round in (False, True):
        for index, name in enumerate(names):
            offers = [*_offers(name), *spare, *ascii_uppercase] if last_round else _offers(name)[:1]
            if not letters[index] and (letter := next((one for one in offers if one in free), "")):
                letters[index] = letter
                free.remove(letter)
    return [letter or spare[index % len(spare)] for index, letter in enumerate(letters)]


@lru_cache(maxsize=64)
def lettering(units: tuple[tuple[int, str], ...], home: int) -> tuple[str, ...]:
    """A letter for each seat and name: capitals for the `home` seat, and small letters for all the rest."""
    own = iter(initials([name for seat, name in units if seat == home], _LETTERS + "&?"))
    others = iter(initials([name for seat, name in units if seat != home], _LETTERS + digits))
    return tuple(next(own) if seat == home else next(others).lower() for seat, _ in units)
