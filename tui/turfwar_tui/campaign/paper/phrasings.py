"""The paper's stock of sentences, dealt out so that they repeat as seldom as they can."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache
from random import Random
from string import Formatter

from msgspec import Struct

from turfwar_rules.core.files import load_data
from turfwar_tui.drawing.lines import Span

Words = Mapping[str, Span | str | int]


class Stock(Struct, frozen=True, forbid_unknown_fields=True):
    titles: tuple[str, ...]
    weather: tuple[str, ...]
    lines: dict[str, tuple[str, ...]]


@cache
def stock() -> Stock:
    return load_data("turfwar_tui.campaign.paper", "phrasings.toml", Stock)


class Phrasebook:
    """The same seed and the same requests give the same words, so an old paper never changes."""

    def __init__(self, seed: int) -> None:
        self._seed = seed
        self._used = Counter[str]()

    def pick(self, kind: str, choices: Sequence[str]) -> str:
        order = Random(f"{self._seed}/{kind}").sample(choices, len(choices))
        self._used[kind] += 1
        return order[self._used[kind] % len(order)]

    def say(self, kind: str, words: Words) -> list[Span]:
        """Only the phrasing is read for braces: a name that has some stays as it is."""
        line: list[Span] = []
        for text, field, _, _ in Formatter().parse(self.pick(kind, stock().lines[kind])):
            word = "" if field is None else words[field]
            line += (Span(text), word if isinstance(word, Span) else Span(str(word)))
        first, *rest = (span for span in line if span.text)
        # A player's own name keeps its small letter.
        return [first if first.style else Span(first.text[0].upper() + first.text[1:]), *rest]
