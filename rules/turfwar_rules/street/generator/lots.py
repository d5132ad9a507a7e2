"""What can stand on a lot. Each is drawn as rows of symbols, from the street front to the back."""

from collections.abc import Callable
from random import Random

from turfwar_rules.street.generator.districts import LotKind

Rows = list[list[str]]


def _filled(width: int, depth: int, symbol: str) -> Rows:
    return [[symbol] * width for _ in range(depth)]


def _framed(width: int, depth: int, frame: str, inside: str) -> Rows:
    rows = _filled(width, depth, frame)
    for row in rows[1:-1]:
        row[1:-1] = inside * (width - 2)
    return rows


def _gated(rows: Rows, ground: str, rng: Random) -> Rows:
    gap = rng.randrange(1, len(rows[0]) - 2)
    rows[0][gap : gap + 2] = ground * 2
    return rows


def _strewn(rows: Rows, symbols: str, count: int, rng: Random) -> Rows:
    """Inside the frame, and never two together, so that nothing is shut in."""
    spots = [(along, back) for back in range(2, len(rows) - 1) for along in range(1, len(rows[0]) - 1)]
    for _ in range(count):
        if spots:
            along, back = rng.choice(spots)
            rows[back][along] = rng.choice(symbols)
            spots = [(x, y) for x, y in spots if max(abs(x - along), abs(y - back)) > 1]
    return rows


def shop(width: int, depth: int, rng: Random) -> Rows:
    """A room, with a door and windows on the street and another way in at each side."""
    rows = _framed(width, depth, "#", "_")
    door = rng.randrange(2, max(3, width - 2))
    for along in range(1, width - 1):
        rows[0][along] = "D" if along == door else "W" if abs(along - door) in (2, 3) else "#"
    for along, opening in zip((0, -1), rng.sample("DW", 2), strict=True):
        rows[rng.randrange(1, depth - 1) if depth < 5 else rng.randrange(2, depth - 2)][along] = opening
    return rows


def pavilion(width: int, depth: int, rng: Random) -> Rows:
    """A shop that stands free. Its halves are alike, so that it favours neither neighbour."""
    rows = _framed(width, depth, "#", "_")
    rows[0][width // 2] = "D"
    rows[0][1] = rows[0][-2] = "W"
    rows[depth // 2][0] = rows[depth // 2][-1] = "D"
    return rows


def block(width: int, depth: int, rng: Random) -> Rows:
    """A flat roof over a blank front."""
    return [["#"] * width, *_filled(width, depth - 1, "^")]


def car_park(width: int, depth: int, rng: Random) -> Rows:
    rows = _filled(width, depth, ".")
    rows[0] = ["l"] * width
    for along in range(1, width - 1, 2):
        if rng.random() < 0.7:
            rows[-2][along] = rows[-3 if depth > 4 else -1][along] = "c"
    return _gated(rows, ".", rng)


def garden(width: int, depth: int, rng: Random) -> Rows:
    return _gated(_strewn(_framed(width, depth, "f", '"'), "t", 1 + width * depth // 16, rng), ",", rng)


def court(width: int, depth: int, rng: Random) -> Rows:
    rows = _framed(width, depth, "f", ".")
    for row in rows[1:-1]:
        row[width // 2] = "|"
    return _gated(rows, ",", rng)


def freight(width: int, depth: int, rng: Random) -> Rows:
    rows = _filled(width, depth, ";")
    for row in rows[1::2]:
        length = rng.choice((3, 4)) if width > 5 else width - 2
        start = rng.randrange(1, width - length)
        row[start : start + length] = "K" * length
    return rows


def dock(width: int, depth: int, rng: Random) -> Rows:
    """Open water, with a jetty."""
    rows = [[":"] * width, *_filled(width, depth - 1, "~")]
    jetty = rng.randrange(1, width - 2)
    for row in rows[1 : max(2, depth - rng.choice((1, 2)))]:
        row[jetty : jetty + 2] = "::"
    return rows


def market(width: int, depth: int, rng: Random) -> Rows:
    rows = _filled(width, depth, ",")
    for row in rows[1::2]:
        for along in range(rng.randrange(2), width - 1, 3):
            if rng.random() < 0.8:
                row[along : along + 2] = "ss"
    return rows


def scrap(width: int, depth: int, rng: Random) -> Rows:
    return _gated(_strewn(_framed(width, depth, "f", ";"), "ccd", 1 + width * depth // 14, rng), ";", rng)


PAINTERS: dict[LotKind, Callable[[int, int, Random], Rows]] = {
    "shop": shop,
    "pavilion": pavilion,
    "block": block,
    "car-park": car_park,
    "garden": garden,
    "court": court,
    "freight": freight,
    "dock": dock,
    "market": market,
    "scrap": scrap,
}
