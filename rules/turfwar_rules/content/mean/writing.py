"""The figures of a Mean Streets list, as Turfwar writes them."""

from collections.abc import Callable, Iterator

from turfwar_rules.mean.gang import Gang


def write_body(gang: Gang, written: Callable[[str], str]) -> Iterator[str]:
    for member in gang.figures:
        cards = (member.rank, member.weapon, *member.traits)
        yield f"{written(member.name)}: {', '.join(map(written, cards))}"
