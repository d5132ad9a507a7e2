"""Places on a board."""

from collections.abc import Iterable


def places(merits: Iterable[object]) -> list[int]:
    """For merits that are in order already. Equals share a place: 1, 2, 2, 4."""
    first: dict[object, int] = {}
    return [first.setdefault(merit, place) for place, merit in enumerate(merits, 1)]
