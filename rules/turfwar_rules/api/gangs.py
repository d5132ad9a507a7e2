"""A bot author's own gang."""

import warnings

from turfwar_rules.content.gangs import reading
from turfwar_rules.content.gangs.lists import AnyGang
from turfwar_rules.content.library import Library
from turfwar_rules.core.errors import Refusal


def read_gang(text: str) -> AnyGang:
    """A list in the text form or as TOML, for `make_setup`. Refuses an illegal one, with every reason."""
    cards_of = Library().cards
    read = reading.read_gang(text.encode(errors="replace"), "the gang", cards_of)
    if problems := read.verdict(cards_of(read.gang.game)).problems:
        raise Refusal(problems[0].rule, "\n".join(problem.message for problem in problems))
    for notice in read.notices:
        warnings.warn(f"the gang: {notice}", stacklevel=2)
    return read.gang
