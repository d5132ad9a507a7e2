"""The nearest of a 256-colour terminal's colours.

Rich's own choice turns dark tints into loud primaries, so that a pavement comes out navy.
"""

from functools import cache, lru_cache
from itertools import product
from math import dist

_CUBE = (0, 95, 135, 175, 215, 255)
_GREYS = range(8, 239, 10)
_HUE_WEIGHT = 1.6
"""There are so many more greys than dark colours that a true distance would turn most things grey."""


def _oklab(rgb: tuple[int, ...]) -> tuple[float, float, float]:
    """A space in which distance is close to the difference that people see."""
    r, g, b = ((channel / 255) ** 2.2 for channel in rgb)
    long = (0.4122 * r + 0.5363 * g + 0.0514 * b) ** (1 / 3)
    medium = (0.2119 * r + 0.6807 * g + 0.1074 * b) ** (1 / 3)
    short = (0.0883 * r + 0.2817 * g + 0.6300 * b) ** (1 / 3)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        _HUE_WEIGHT * (1.9780 * long - 2.4286 * medium + 0.4506 * short),
        _HUE_WEIGHT * (0.0259 * long + 0.7828 * medium - 0.8087 * short),
    )


@cache
def _colours() -> dict[tuple[int, ...], tuple[float, float, float]]:
    """Without the first sixteen, which every terminal sets for itself."""
    return {rgb: _oklab(rgb) for rgb in (*product(_CUBE, repeat=3), *((grey,) * 3 for grey in _GREYS))}


@lru_cache(maxsize=2048)
def nearest(colour: str) -> str:
    if not colour.startswith("#"):
        return colour
    wanted, colours = _oklab(tuple(bytes.fromhex(colour[1:]))), _colours()
    return "#" + bytes(min(colours, key=lambda rgb: dist(colours[rgb], wanted))).hex()


@lru_cache(maxsize=2048)
def number_of(colour: str) -> int:
    """The terminal's number for the nearest to a colour such as "#102030"."""
    return 16 + list(_colours()).index(tuple(bytes.fromhex(nearest(colour)[1:])))
