"""Who plays whom."""

from collections.abc import Sequence

from turfwar_rules.storage.league_log import Format, Pair

Round = tuple[Pair, ...]


def rounds_needed(format: Format, entrants: int) -> int:
    if format == "knockout":
        return (entrants - 1).bit_length()
    return entrants if entrants % 2 else entrants - 1


def round_robin(seeds: Sequence[int]) -> list[Round]:
    """Every round, by the circle method. Everyone has the first seat in half their games, to within one."""
    circle = list(seeds)
    hub = None if len(circle) % 2 else circle.pop()
    size, rounds = len(circle), []
    for turn in range(size):
        pairs: list[Pair] = []
        for step in range(1, size // 2 + 1):
            ahead, behind = circle[(turn + step) % size], circle[(turn - step) % size]
            pairs.append((ahead, behind) if step % 2 else (behind, ahead))
        pairs.append((hub, circle[turn]) if hub is not None and turn % 2 else (circle[turn], hub))
        rounds.append(tuple(pairs))
    return rounds


def bracket(seeds: Sequence[int]) -> Round:
    """A knockout's first round. The best seeds have any byes, and meet as late as can be."""
    order = [0]
    while len(order) < len(seeds):
        order = [place for best in order for place in (best, 2 * len(order) - 1 - best)]
    return tuple(
        (seeds[best], seeds[worst] if worst < len(seeds) else None)
        for best, worst in zip(order[::2], order[1::2], strict=True)
    )


def next_in_bracket(through: Sequence[int]) -> Round:
    return tuple(zip(through[::2], through[1::2], strict=True))
