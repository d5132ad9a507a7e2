"""The body of a Mean Streets list, as text: a figure a line."""

import re
from collections.abc import Callable, Iterator, Sequence

from turfwar_rules.content.parts.cards import Cards
from turfwar_rules.content.parts.lines import QUOTED, Line, entry_of
from turfwar_rules.core.errors import suggestion
from turfwar_rules.mean.cards import ranks, weapons
from turfwar_rules.mean.gang import MAX_MEMBERS, Gang

_FIELD = rf'{QUOTED}|[^\s,:"]+'
_FIGURE = re.compile(rf"({QUOTED}|.+?) ?: ?({_FIELD}) ?, ?({_FIELD})")
_COST = re.compile(r" ?[(\[]\d+ ?(?:points?|pts?)?[)\]]", re.I)
_FILLER = re.compile(r"(?:[ ,;:|/(\[–—-]|\b(?:the|an?|with|armed)\b)*$", re.I)
_SEPARATORS = " ,;:|/–—-"
_EXAMPLE = 'write a figure as "Ace: boss, chain"'


def is_entry(line: Line, cards: Cards) -> bool:
    return all(_last_word(line.text, kind) for kind in (ranks(cards), weapons(cards)))


def read_body(lines: Sequence[Line], cards: Cards, places: dict[str, int]) -> dict[str, object]:
    """The fields of the gang. The line on which each card is first named goes into `places`."""
    figures: list[dict[str, str]] = []
    for line in lines:
        if re.fullmatch("figures ?:?", line.text, re.I):
            continue
        entry = entry_of(line, line.text, ())
        if len(figures) + entry.copies > MAX_MEMBERS:
            raise line.error(f"the list has more than the limit of {MAX_MEMBERS} entries")
        name, rank, weapon = _figure(line, entry.words, cards)
        places.setdefault(rank, line.number)
        places.setdefault(weapon, line.number)
        for _ in range(entry.copies):
            called = name or f"{rank.title()} {len(figures) + 1}"
            figures.append({"name": called, "rank": rank, "weapon": weapon})
    return {"figures": figures}


def _figure(line: Line, words: str, cards: Cards) -> tuple[str, str, str]:
    """Name, rank and weapon: in the written form if it fits, else wherever they stand."""
    if not re.search(QUOTED, words):
        words = _COST.sub("", words)
    written = _FIGURE.fullmatch(words)
    rank, weapon = _last_word(words, ranks(cards)), _last_word(words, weapons(cards))
    if written and not (rank and weapon and _out_of_order(written, rank)):
        return line.name(written[1]), line.name(written[2]), line.name(written[3])
    if not rank or not weapon:
        noun, kind = ("weapon", weapons(cards)) if rank else ("rank", ranks(cards))
        names = [card.name.lower() for card in kind]
        others = [word for word in re.findall(r"\w+", words)[::-1] if not _last_word(word, cards)]
        hint = next(filter(None, (suggestion(word, names) for word in others)), "")
        raise line.error(f'"{words[:60]}" has no {noun} ({", ".join(names)}): {_EXAMPLE}.{hint}')
    first, second = sorted((rank, weapon), key=re.Match.start)
    pieces = (words[: first.start()], words[first.end() : second.start()], words[second.end() :])
    names = [name for piece in pieces if (name := _bare(piece))]
    if len(names) > 1:
        raise line.error(f'either "{names[0][:60]}" or "{names[1][:60]}" could be the name: {_EXAMPLE}')
    return line.name(names[0]) if names else "", rank[1], weapon[1]


def _out_of_order(written: re.Match[str], rank: re.Match[str]) -> bool:
    """As in "Boss: Ace, chain" and "Ace: chain, boss"."""
    return rank.span() != written.span(2) and '"' not in written[2] + written[3]


def _last_word(words: str, cards: Cards) -> re.Match[str] | None:
    """The last, because a figure may well be called Blade."""
    names = "|".join(card.name for card in cards)
    found = list(re.finditer(rf"\b({names})s?\b", words, re.I))
    return found[-1] if found else None


def _bare(piece: str) -> str:
    """What is left of a piece of a line without the words and marks that join it to the next."""
    piece = _FILLER.sub("", piece).lstrip(_SEPARATORS + ")]")
    return "" if piece in ("", ".") else piece


def write_body(gang: Gang, written: Callable[[str], str]) -> Iterator[str]:
    for member in gang.figures:
        yield f"{written(member.name)}: {written(member.rank)}, {written(member.weapon)}"
