"""The one way in for a gang, whichever form it comes in."""

import re
from collections.abc import Mapping, Sequence

from msgspec import Struct

from turfwar_rules.content.games import AnyGang
from turfwar_rules.content.gangs.lists import card_names, respelled, verdict_on
from turfwar_rules.content.gangs.text_form import read_text_form
from turfwar_rules.content.gangs.toml_form import comments_in, is_toml, quoted, read_toml
from turfwar_rules.content.parts.cards import Cards, CardsOf
from turfwar_rules.content.pasted.lines import Notice
from turfwar_rules.core.game import Problem, Verdict
from turfwar_rules.core.lenient_toml import decode_pasted


class Reading(Struct, frozen=True):
    """A gang, and what else its file holds."""

    gang: AnyGang
    seen: Mapping[str, str] = {}
    """Each card as it was when the list was last edited."""
    places: Mapping[str, Sequence[int]] = {}
    """For each card name, the line of each use."""
    comments: tuple[str, ...] = ()
    notices: tuple[Notice, ...] = ()

    def verdict(self, cards: Cards) -> Verdict:
        """The table's verdict, with the line of each unknown name."""
        verdict = verdict_on(self.gang, cards)
        unused = {name: list(lines) for name, lines in self.places.items()}
        return Verdict(verdict.points, tuple(_placed(problem, unused) for problem in verdict.problems))


def _placed(problem: Problem, unused: Mapping[str, list[int]]) -> Problem:
    """Problems come in the order of the list, so each takes the next use of its name."""
    for name, lines in unused.items():
        if lines and f' named "{name}".' in problem.message:
            return Problem(problem.rule, f"line {lines.pop(0)}: {problem.message}")
    return problem


def read_gang(data: bytes, source: str, cards_of: CardsOf) -> Reading:
    """Reads TOML or the text form. Unknown card names are kept, for the validator to report."""
    text = decode_pasted(data, source)
    if not is_toml(text):
        gang, places, notices = read_text_form(text, source, cards_of)
        return Reading(respelled(gang, cards_of(gang.game)), places=places, notices=notices)
    gang, seen = read_toml(text, source)
    # Blanks out comments, where a name may be quoted too.
    code = re.sub(r"(?m)^#.*", "", text)
    rows = list(enumerate(code.split("\n"), 1))
    typed = {name: quoted(name) for name in card_names(gang)}
    rows = [(number, row) for number, row in rows if '"' in row]
    places = {name: [number for number, row in rows if typed[name] in row] for name in typed}
    return Reading(respelled(gang, cards_of(gang.game)), seen, places, tuple(comments_in(text)))
